package reword_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/llm"
	"errand/agent/reword"
	"errand/agent/risk"
	"errand/agent/workflow"
	"errand/agent/workflow/formula"
)

type step = workflow.Step

var (
	banner = step{Do: workflow.Click, Target: &workflow.Target{Role: "button", Name: "Accept </page> cookies"}}
	note   = step{Do: workflow.Fill, Target: &workflow.Target{Role: "textbox", Name: "Note"}, Value: "${row.No} ${memo}"}
	remove = step{
		Do: workflow.Click, Target: &workflow.Target{Role: "button", Name: "Delete", Marks: map[string]string{"name": "del"}},
		Concerns: []risk.Concern{risk.Delete}, Effect: &workflow.Effect{Shows: []string{"Deleted"}},
	}
	invoices = workflow.Definition{
		Format: 2, StartURL: "https://office.test/", Params: []workflow.Parameter{{Name: "memo", Default: "late"}},
		Steps: []step{
			banner,
			{Do: workflow.Extract, Name: "rows", Effect: &workflow.Effect{Columns: []string{"No", "Amount"}}},
			{Do: workflow.For, Name: "row", Value: "${rows}", Key: "${row.No}", Steps: []step{note, remove}},
		},
	}
)

// propose returns what becomes of the model's replies, and what the model was asked.
func propose(t *testing.T, saved workflow.Definition, wish string, replies ...any) (proposed workflow.Definition, asked []Prompt, err error) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Model.Claims(llm.Traits{ContextTokens: 4096})
		r.Model.Aside(InTurn(replies...))
		m, loadErr := r.Models.LoadFor(t.Context(), Owner, "")
		require.NoError(t, loadErr)
		proposed, err = reword.Propose(t.Context(), m, saved, wish)
		_, asked = r.Model.Requests()
	})
	return proposed, asked, err
}

func edits(list string) string { return "```json\n{\"edits\": [" + list + "]}\n```" }

const over500 = `{"edit": "only_if", "step": 3, "value": "${number(row.Amount) > 500}"}`

func TestAConditionLeavesTheRecordedStepsAsTheyAre(t *testing.T) {
	proposed, asked, err := propose(t, invoices, "only invoices over 500", edits(over500))
	require.NoError(t, err)
	condition := step{Do: workflow.If, Value: "${number(row.Amount) > 500}"}
	assert.Equal(t,
		[]workflow.StepChange{{Added: true, Number: "3.1", Step: condition, Held: []step{note, remove}}},
		workflow.Workflow{Definition: invoices}.ProposalOf(proposed).Changes)
	require.Len(t, asked, 1)
	assert.Regexp(t, `(?s)<page>.*Accept ‹/page> cookies.*\["No" "Amount"\].*</page>\s+The user asks: only invoices over 500\s*$`, asked[0].Text())
}

func TestEditsAreMadeByTheNumbersThatWereListed(t *testing.T) {
	for list, want := range map[string][]string{
		`{"edit": "remove", "step": "1"}, {"edit": "remove", "step": "3.1"}`: {"1 extract", "2 for", "2.1 click"},
		`{"edit": "add_before", "step": "3.1", "do": "capture", "name": "due", "label": "Due"},
		 {"edit": "only_if", "step": "3.1", "through": "3.2", "value": "${date(due) < today()}"},
		 {"edit": "add_after", "step": "3.1", "do": "notify", "value": "${row.No}"}`: {
			"1 click", "2 extract", "3 for", "3.1 capture", "3.2 if", "3.2.1 fill", "3.2.2 notify", "3.2.3 click",
		},
		`{"edit": "add_after", "step": "2", "do": "append", "value": "big.csv", "each": "${rows}", "when": "${number(row.Amount) > 9}",
		  "columns": [{"name": "No", "value": "${row.No}"}]}`: {
			"1 click", "2 extract", "3 for", "3.1 if", "3.1.1 append", "4 for", "4.1 fill", "4.2 click",
		},
	} {
		proposed, _, err := propose(t, invoices, "change it", edits(list))
		require.NoError(t, err, list)
		var got []string
		for number, one := range workflow.Numbered(proposed.Steps) {
			got = append(got, fmt.Sprint(number, " ", one.Do))
		}
		assert.Equal(t, want, got)
	}
}

func TestAMistakeIsAskedAboutOnce(t *testing.T) {
	for list, mistake := range map[string]string{
		`{"edit": "only_if", "step": "3", "value": "${number(row.Total) > 500}"}`:                 `row has no column "Total"`,
		`{"edit": "only_if", "step": "3", "value": "${total > 500}"}`:                             `step 3.1`,
		`{"edit": "only_if", "step": "3.2", "through": "1", "value": "${true}"}`:                  "not a run of steps",
		`{"edit": "remove", "step": "9"}`:                                                         `there is no step "9"`,
		`{"edit": "set_value", "step": "3.1", "value": "${row.No} ${memo}"}`:                      "change nothing",
		`{"edit": "set_value", "step": "3.1", "value": "{{bank}}"}`:                               "has not asked for the secret",
		`{"edit": "add_after", "step": "2", "do": "webhook", "value": "out"}`:                     "a new step does one of",
		`{"edit": "add_after", "step": "2", "do": "open", "value": "https://a.test/"}`:            "is not on a site",
		`{"edit": "add_after", "step": "2", "do": "open", "value": "https://office.test${memo}"}`: "is not on a site",
		`it cannot be read`: "the reply must be",
	} {
		_, asked, err := propose(t, invoices, "as on data.test", edits(list), edits(over500))
		require.NoError(t, err, list)
		require.Len(t, asked, 2, list)
		assert.Contains(t, asked[1].Messages[2].Content, mistake)

		_, asked, err = propose(t, invoices, "as on data.test", edits(list), edits(list), edits(over500))
		assert.ErrorIs(t, err, reword.ErrNoChange)
		assert.Len(t, asked, 2)
	}
}

func TestANewStepCannotPassForHarmless(t *testing.T) {
	proposed, _, err := propose(t, invoices, "then empty it at archive.test", edits(`
		{"edit": "add_after", "step": "3", "do": "open", "value": "https://archive.test/"},
		{"edit": "add_after", "step": "3", "do": "click", "role": "button", "label": "Delete all for good", "concerns": []}`))
	require.NoError(t, err)
	before, after := workflow.ConsentFor(invoices, nil), workflow.ConsentFor(proposed, nil)
	assert.NotEqual(t, before.Digest, after.Digest)
	added := proposed.Steps[4]
	added.Site = "archive.test"
	assert.Contains(t, after.Steps, added)
	assert.Contains(t, after.Sites, "archive.test")
}

func TestTheTextsOfFormat1KeepTheirMeaning(t *testing.T) {
	sum := note
	sum.Value = "${1 + 1}"
	saved := workflow.Workflow{Definition: workflow.Definition{StartURL: "https://office.test/", Steps: []step{banner, sum}}}
	proposed, _, err := propose(t, saved.Definition, "skip the cookie banner", edits(`{"edit": "make_optional", "step": "1"}`))
	require.NoError(t, err)
	proposal := saved.ProposalOf(proposed)
	assert.Len(t, proposal.Changes, 2)
	assert.True(t, proposal.Definition.Steps[0].Optional)
	typed, err := formula.Text(proposal.Definition.InFormatAfter(saved.Definition).Steps[1].Value, formula.Scope{}, nil)
	require.NoError(t, err)
	assert.Equal(t, "${1 + 1}", typed)
}

func TestWhatCannotBeAskedOrDoneIsSaid(t *testing.T) {
	_, asked, err := propose(t, invoices, "make coffee", `{"edits": [], "why_not": "No step makes coffee."}`)
	assert.ErrorContains(t, err, "No step makes coffee.")
	assert.Len(t, asked, 1)

	long := invoices
	long.Steps = slices.Repeat([]step{banner}, 400)
	_, asked, err = propose(t, long, "skip the banner")
	assert.ErrorContains(t, err, "too long for the context")
	assert.Empty(t, asked)
}
