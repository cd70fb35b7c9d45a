package replay_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

const callNote = `{"do": "call", "value": %q, "label": "Note", "name": "got", "with": [{"name": "text", "value": "${row.No}"}]}`

func keepNote(r *Rig) string {
	return keepFlow(r, bookNotes, `{"do": "set", "name": "row", "value": "${lower(text)}"}, `+noting("${text}"), workflow.Parameter{Name: "text"})
}

func TestACalledWorkflowHasValuesOfItsOwnWhereverTheHubDies(t *testing.T) {
	CrashAtEveryWrite(t, func(r *Rig) string {
		serveOrders(r, []string{"A-1", "$5"})
		serveNotes(r, nil)
		return runFlow(r, shopOrders, `{"do": "set", "name": "row", "value": "${{No: 'A-1'}}"}, `+fmt.Sprintf(callNote, keepNote(r))+`,
			{"do": "check", "value": "${got.row == lower(row.No)}"},
			{"do": "click", "target": {"role": "button", "name": "Ship"}, "effect": {"shows": ["Shipped"]}}`)
	}, func(t *testing.T, r *Rig, run tasks.Task) {
		assert.Equal(t, tasks.Done, run.Status, run.Error)
		assert.Equal(t, []string{"A-1", "ship A-1"}, r.Browser.Posted())
	})
}

func TestACalledWorkflowOfTheFirstFormatKeepsItsMeaning(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveOrders(r, []string{"A-1", "$5"})
		serveNotes(r, nil)
		old := r.Workflow(keepFlow(r, bookNotes, noting("${text} ${1 + 1}"), workflow.Parameter{Name: "text"})).Definition
		old.Format = 0

		r.Done(runFlow(r, shopOrders, forOrders(fmt.Sprintf(callNote, r.Keep("Old", old).ID))))

		assert.Equal(t, []string{"A-1 ${1 + 1}"}, r.Browser.Posted())
	})
}

func TestAnErrorInACalledWorkflowSkipsTheCallersItem(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		threeOrders(r)
		serveNotes(r, map[string]int{"A-2": 422})
		call := fmt.Sprintf(callNote, keepNote(r))

		failed := r.Fails(runFlow(r, shopOrders, forOrders(`{`+skips+`, `+call[1:])), workflow.CodePartial)

		assert.Equal(t, []string{"A-1", "A-2", "A-3"}, r.Browser.Posted())
		assert.Contains(t, failed.Error.Message, "A-2: Step 2.1.4 ")
	})
}

func TestARunDoesNothingIfAWorkflowThatItCallsIsGone(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveNotes(r, nil)

		r.Fails(runFlow(r, bookNotes, noting("first")+`, {"do": "call", "value": "gone"}`), workflow.CodeNoWorkflow)

		assert.Empty(t, r.Browser.Posted())
	})
}

func TestAMendIsSavedToTheWorkflowThatHasTheStep(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveOrders(r, []string{"A-1", "$5"}, []string{"A-2", "$6"})
		serveNotes(r, nil, func(page *Page) {
			page.Controls[0].Name = "Remark"
			page.Controls[1].OnUse = func(tab *Tab) { tab.Show("Noted") }
		})
		r.Model.Aside(InTurn(`{"choice": 1}`))
		callee := keepNote(r)
		caller := keepFlow(r, shopOrders, forOrders(fmt.Sprintf(callNote, callee)))

		run := r.Done(runApproved(r, caller))

		assert.Equal(t, "Remark", r.Workflow(callee).Steps[2].Target.Name)
		assert.Equal(t, 1, r.Workflow(caller).Version)
		assert.Equal(t, 1, run.Usage.ModelCalls)
	})
}

func TestACallDoesNotLeaveAFormHalfFilled(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		serveNotes(r, nil)

		failed := r.Fails(runFlow(r, bookNotes, `{"do": "fill", "target": {"role": "textbox", "name": "Note"}, "value": "a"},
			{"do": "call", "value": "`+keepNote(r)+`"}, {"do": "click", "target": {"role": "button", "name": "Add"}}`), workflow.CodeFailed)

		assert.Contains(t, failed.Error.Message, "lose what has been entered")
		assert.Empty(t, r.Browser.Posted())
	})
}
