// Package plan reads and follows the plan that a model writes.
package plan

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errand/agent/tools"
	"errand/internal/failure"
	"errand/internal/words"
)

// MaxSteps bounds a plan, which has to fit a small context beside the work.
const MaxSteps = 12

const maxTextRunes = 200

// Plan is how a task means to reach its goal.
type Plan struct {
	Summary         string     `json:"summary" maxLength:"200"`
	EstimateSeconds int        `json:"estimate_seconds" minimum:"0"`
	Steps           []PlanStep `json:"steps" minItems:"1" maxItems:"12"`
}

// PlanStep is a step of a Plan. Its name is the one that the API's schema shows.
type PlanStep struct { //nolint:revive // see above
	Text       string `json:"text" minLength:"1" maxLength:"200"`
	Tool       string `json:"tool,omitempty" doc:"The tool that will probably do it."`
	DependsOn  []int  `json:"depends_on,omitempty" doc:"Earlier steps, counted from 1."`
	Reversible bool   `json:"reversible" doc:"Whether it can be undone, in the model's opinion."`
	Done       bool   `json:"done,omitempty" doc:"An action that it names has had an effect, and was not refused."`
}

// Prompt asks for a plan. It holds no page text, so a planning backend sees only the user's words.
func Prompt(goal string, offered tools.Set) string {
	return "Plan this errand in a web browser, in 2 to 8 short steps, in the errand's language. Reply with JSON only:\n" +
		`{"summary": "one sentence", "estimate_seconds": 60, "steps": [{"text": "...", "tool": "...", "depends_on": [], "reversible": true}]}` +
		"\ndepends_on lists earlier steps by number. reversible is false for sending, paying and deleting.\nTools: " +
		strings.Join(offered.Names(), ", ") + "\n\nErrand: " + goal
}

// Schema holds a model to the shape that Prompt asks for.
func Schema(offered tools.Set) json.RawMessage {
	step := tools.SchemaOf([]tools.Param{
		{Name: "text", Type: tools.String},
		{Name: "tool", Type: tools.String, Enum: offered.Names()},
	})
	step.Properties = append(step.Properties,
		tools.Property{Name: "depends_on", Schema: tools.Schema{Type: tools.Array, Items: &tools.Schema{Type: tools.Integer}}},
		tools.Property{Name: "reversible", Schema: tools.Schema{Type: tools.Boolean}})
	whole := tools.SchemaOf([]tools.Param{{Name: "summary", Type: tools.String}, {Name: "estimate_seconds", Type: tools.Integer}})
	whole.Properties = append(whole.Properties,
		tools.Property{Name: "steps", Schema: tools.Schema{Type: tools.Array, Items: new(step.Closed())}})
	return whole.Closed().JSON()
}

// Parse reads a model's plan, and rejects one that would mislead more than help.
func Parse(reply string, offered tools.Set) (*Plan, error) {
	var plan Plan
	if err := json.Unmarshal([]byte(tools.ObjectIn(reply)), &plan); err != nil {
		return nil, fmt.Errorf("read the plan: %w", err)
	}
	if err := plan.Tidy(offered); err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, step := range plan.Steps {
		seen[strings.ToLower(step.Text)] = true
	}
	if len(seen) < 2 || len(seen)*2 <= len(plan.Steps) {
		return nil, errors.New("the plan has one step, or repeats itself")
	}
	return &plan, nil
}

var (
	wrongLength = failure.Refusal("plan_length", "A plan has 1 to {most} steps, not {count}.")
	blankStep   = failure.Refusal("plan_blank_step", "Step {number} has no text.")
)

// Tidy drops tool hints and dependencies that cannot be, and clears progress.
func (p *Plan) Tidy(offered tools.Set) error {
	if len(p.Steps) == 0 || len(p.Steps) > MaxSteps {
		return wrongLength.New("most", MaxSteps, "count", len(p.Steps))
	}
	p.Summary = oneLine(p.Summary)
	p.EstimateSeconds = max(p.EstimateSeconds, 0)
	for i := range p.Steps {
		step := &p.Steps[i]
		step.Text = oneLine(step.Text)
		if strings.Trim(step.Text, ". …") == "" {
			return blankStep.New("number", i+1)
		}
		tool, _ := offered.Find(step.Tool)
		step.Tool = tool.Name
		step.Done = false
		step.DependsOn = slices.DeleteFunc(step.DependsOn, func(number int) bool { return number < 1 || number > i })
	}
	return nil
}

// DropSummaryOf takes the summary and the estimate of a proposal out of a plan that no longer has its steps.
func (p *Plan) DropSummaryOf(proposed *Plan) {
	if p.Summary == proposed.Summary && p.String() != proposed.String() {
		p.Summary = ""
		p.EstimateSeconds = 0
	}
}

func oneLine(text string) string {
	return fmt.Sprintf("%.*s", maxTextRunes, words.Line(text))
}

// String writes the steps for a prompt. It leaves out progress, so that the prompt stays the same.
func (p *Plan) String() string {
	lines := make([]string, len(p.Steps))
	for i, step := range p.Steps {
		lines[i] = fmt.Sprintf("%d. %s", i+1, step.Text)
	}
	return strings.Join(lines, "\n")
}

// Clone returns a copy whose progress is its own. A nil plan stays nil.
func (p *Plan) Clone() *Plan {
	if p == nil {
		return nil
	}
	clone := *p
	clone.Steps = slices.Clone(p.Steps)
	return &clone
}
