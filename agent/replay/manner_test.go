package replay_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/replay"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

func newRun(r *Rig, id string, manner replay.Manner) (tasks.Task, error) {
	r.Store.With(func(rows *Rows) { manner.Earlier = slices.Clone(rows.Tasks) })
	manner.Earlier = slices.DeleteFunc(manner.Earlier, func(task tasks.Task) bool { return task.Replay == nil })
	slices.Reverse(manner.Earlier)
	return replay.NewRun(r.Workflow(id), nil, manner)
}

func runIn(r *Rig, id string, manner replay.Manner, changes ...func(*tasks.Task)) string {
	r.T.Helper()
	task, err := newRun(r, id, manner)
	require.NoError(r.T, err)
	return r.Start(task, changes...)
}

func reportOf(r *Rig, run tasks.Task) workflow.RunReport {
	report, err := replay.ReportOf(run)
	require.NoError(r.T, err)
	return report
}

// dryRun fails if the run asks anything, or changes anything.
func dryRun(r *Rig, id string) (tasks.Task, workflow.DryRun) {
	r.T.Helper()
	posted, items := r.Browser.Posted(), states(r)
	run := r.Done(runIn(r, id, replay.Manner{DryRun: true}, Supervised))
	assert.Equal(r.T, posted, r.Browser.Posted())
	assert.Equal(r.T, items, states(r))
	return run, *reportOf(r, run).Preview
}

func TestADryRunListsWhatARunWouldDo(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveOrders(r, []string{"A-2", "$150.00"})
		serveNotes(r, nil)
		id := keepFlow(r, shopOrders, byNumber(ifLarge(noting("${row.No}: ${number(row.Amount)}")+
			`, {"do": "notify", "value": "Copied ${row.No}"}`)))
		r.Done(runApproved(r, id))
		threeOrders(r)
		opened := len(visited(r))

		run, preview := dryRun(r, id)

		assert.Equal(t, []workflow.DryRunItem{{Item: "A-1", State: "nothing"}, {Item: "A-2", State: "finished"}, {Item: "A-3", State: "to_do"}}, preview.Items)
		var values []string
		for _, entry := range preview.Entries {
			assert.Equal(t, "A-3", entry.Item)
			assert.False(t, entry.Unsure)
			values = append(values, entry.Step.Value)
		}
		assert.Equal(t, []string{bookNotes, "A-3: 1250", "", "Copied A-3"}, values)
		assert.Contains(t, run.Answer, `enter "A-3: 1250" in textbox "Note"`)
		assert.NotContains(t, run.Answer, "A-1")
		assert.NotContains(t, visited(r)[opened:], bookNotes)
	})
}

func TestADryRunSaysWhatItCannotForesee(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveOrders(r, []string{"A-1", "$1"}, []string{"A-2", "$2"})
		id := keepFlow(r, shopOrders, byNumber(`{"do": "click", "target": {"role": "button", "name": "Ship", "row": ["${row.No}"]}},
			{"do": "extract", "name": "labels"},
			{"do": "if", "value": "${len(labels) > 0}", "steps": [`+noting("${row.No}")+`]}`))

		run, preview := dryRun(r, id)

		unsure := map[string]bool{}
		for _, entry := range preview.Entries {
			unsure[entry.Item+" "+entry.Number] = entry.Unsure
		}
		assert.Subset(t, unsure, map[string]bool{"A-1 2.1": false, "A-1 2.2": true, "A-1 2.3.3": true, "A-2 2.1": false})
		assert.Contains(t, run.Answer, "cannot be foreseen without acting")
	})
}

func TestADryRunOfAnEachTouchesNoItem(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		list := changing(shrinks)
		saved := r.Keep("Tidy", workflow.Definition{StartURL: list.serve(r), Steps: []workflow.Step{eachWith("Acme")}})

		run, preview := dryRun(r, saved.ID)

		assert.Len(t, preview.Items, 4)
		assert.Contains(t, run.Answer, `click link "INV-7"`)
	})
}

func TestADryRunHoldsBackWhatALinkSends(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Browser.Serve(bookNotes, func(string) *Page {
			link := Link("More", bookNotes+"#")
			link.OnUse = func(tab *Tab) { tab.Delete(Post{Data: "deleted"}) }
			return &Page{Controls: []*Control{link}}
		})
		id := keepFlow(r, bookNotes, `{"do": "click", "target": {"role": "link", "name": "More"}}, {"do": "read"}`)

		_, preview := dryRun(r, id)

		require.Len(t, preview.Entries, 2)
		assert.True(t, preview.Entries[1].Unsure)
		assert.Empty(t, r.Browser.Held())
	})
}

func TestARunFromAStepHasTheLastRunsPageAndValues(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, nil)
		id := keepFlow(r, shopOrders, `{"do": "extract", "name": "orders"}, `+noting("first")+", "+noting("${len(orders)} orders")+
			`, {"do": "for", "name": "row", "value": "${orders}", "steps": [{"do": "wait", "limit": 1}]}`)
		_, err := newRun(r, id, replay.Manner{From: "6"})
		require.ErrorContains(t, err, "no run has come to step 6")
		r.Done(runApproved(r, id))
		for number, why := range map[string]string{"9": "no step", "8.1": "begin at step 8", "x": "no step", "2.1": "no step"} {
			_, err := newRun(r, id, replay.Manner{From: number})
			require.ErrorIs(t, err, workflow.ErrNoStart)
			require.ErrorContains(t, err, why)
		}
		serveOrders(r)

		run := runIn(r, id, replay.Manner{From: "6"})
		assert.Equal(t, ask.ConsentKind, r.Answer(run, ask.Approved).Kind)

		assert.Equal(t, bookNotes, r.Done(run).StartURL)
		assert.Equal(t, []string{"first", "3 orders", "3 orders"}, r.Browser.Posted())
	})
}

func TestStepByStep(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveNotes(r, nil)
		id := keepFlow(r, bookNotes, noting("a")+", "+noting("b"))
		run := runIn(r, id, replay.Manner{Stepwise: true})

		for _, number := range []string{"1", "2"} {
			assert.Equal(t, number, r.Answer(run, ask.Approved).StepNumber)
		}
		r.Until("the next step", func() bool { return r.Approval(run).StepNumber == "3" })
		r.Restart()
		r.Answer(run, ask.Refused)
		assert.Equal(t, "3", reportOf(r, r.Await(run, tasks.Stopped)).At)
		assert.Empty(t, r.Browser.Posted())

		run = r.GoOn(run)
		r.Answer(run, ask.Approved, func(approval *ask.Approval) { approval.Scope = ask.ForTask })
		r.Done(run)
		assert.Equal(t, []string{"a", "b"}, r.Browser.Posted())
	})
}

func TestARunKeepsItsValuesAndOutcomes(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, map[string]int{"A-3": 422})
		id := keepFlow(r, shopOrders, `{"do": "click", "target": {"role": "button", "name": "Accept"}, "optional": true}, `+
			forOrders(ifLarge(noting("${row.No}"))))

		report := reportOf(r, r.Fails(runApproved(r, id), workflow.CodeRefused))

		outcomes := map[string][]any{}
		for _, step := range report.Steps {
			outcomes[step.Number] = []any{string(step.Outcome), step.Times, step.Held, step.Value}
		}
		assert.Subset(t, outcomes, map[string][]any{
			"1": {"passed", 1, 0, ""}, "2": {"done", 1, 0, ""}, "3.1": {"done", 3, 2, "true"},
			"3.1.2": {"done", 2, 0, "A-3"}, "3.1.3": {"failed", 2, 0, ""},
		})
		require.Len(t, report.Values, 2)
		assert.Equal(t, 3, *report.Values[0].Rows)
		assert.Equal(t, [][]string{{"$1,250.00", "A-3"}}, report.Values[1].Sample)
	})
}
