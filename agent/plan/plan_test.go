package plan

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/tools"
)

func TestBadPlansAreRejected(t *testing.T) {
	for _, reply := range []string{
		"", "I will do it.", `{"steps": []}`, `{"steps": "all"}`, `{"steps": [{"text": "Do it"}]}`,
		`{"steps": [{"text": "..."}, {"text": "Go"}]}`,
		`{"steps": [{"text": "Go"}, {"text": "Click"}, {"text": "click"}, {"text": "Click"}]}`,
	} {
		_, err := Parse(reply, tools.Browser(nil))
		assert.Error(t, err, reply)
	}
}

func FuzzParse(f *testing.F) {
	f.Add(`{"summary": "Buy tea", "steps": [{"text": "Open it", "tool": "navigate"}, {"text": "Pay"}]}`)
	offered := tools.Browser(nil)
	f.Fuzz(func(t *testing.T, text string) {
		if parsed, err := Parse(text, offered); err == nil {
			assert.NoError(t, parsed.Clone().Tidy(offered))
		}
	})
}

func TestAnEditedPlanLosesTheSummaryOfItsOldSteps(t *testing.T) {
	proposed := &Plan{Summary: "Add tea and pay", EstimateSeconds: 60, Steps: []PlanStep{{Text: "Add tea"}, {Text: "Pay"}}}
	same := proposed.Clone()
	same.DropSummaryOf(proposed)
	assert.Equal(t, proposed, same)

	shorter := proposed.Clone()
	shorter.Steps = shorter.Steps[:1]
	shorter.DropSummaryOf(proposed)
	assert.Equal(t, &Plan{Steps: []PlanStep{{Text: "Add tea"}}}, shorter)
}
