package workflow_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/workflow"
)

// noting serves a page with values and a form, and keeps a workflow that sends what a capture finds there.
func noting(r *Rig, capture workflow.Step, values map[string][]string, more ...*Control) string {
	address := r.Browser.Serve("https://shop.example/bill", func(string) *Page {
		add := Button("Add", func(tab *Tab) { tab.Post(Post{Data: tab.Value("Note")}) })
		return &Page{Values: values, Controls: append([]*Control{Textbox("Note"), add}, more...)}
	})
	capture.Do = workflow.Capture
	capture.Name = "found"
	return r.Keep("Note it", workflow.Definition{Format: 2, StartURL: address, Steps: []workflow.Step{
		capture,
		{Do: workflow.Fill, Target: &workflow.Target{Role: "textbox", Name: "Note"}, Value: "(${found})"},
		{Do: workflow.Click, Target: &workflow.Target{Role: "button", Name: "Add"}},
	}}).ID
}

// approving runs a workflow, and allows whatever it asks.
func approving(r *Rig, id string) string {
	task := r.Replay(id, nil)
	for {
		var ended bool
		r.Until("a question or the end", func() bool {
			now, err := r.Store.Task(r.T.Context(), Owner, task)
			_, asks := r.Store.PendingApproval(task)
			ended = err != nil || now.Status.Ended()
			return ended || asks
		})
		if ended {
			return task
		}
		r.Answer(task, ask.Approved)
	}
}

func TestACaptureNamesAValue(t *testing.T) {
	city := Textbox("City")
	city.Value = "Rome"
	for wanted, capture := range map[string]workflow.Step{
		"(12)":      {Label: "Total"},
		"()":        {Label: "Remark"},
		"(Rome)":    {Target: &workflow.Target{Role: "textbox", Name: "City"}},
		"(Order 7)": {Target: &workflow.Target{Role: "text", Shape: "h1"}},
	} {
		Run(t, func(t *testing.T, r *Rig) {
			values := map[string][]string{"Total": {"12"}, "Remark": {""}, "h1": {"Order 7"}}
			r.Done(approving(r, noting(r, capture, values, new(*city))))
			assert.Equal(t, []string{wanted}, r.Browser.Posted())
		})
	}
}

func TestACaptureWaitsForItsValue(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		values := map[string][]string{"Total": {""}}
		id := noting(r, workflow.Step{Label: "Total"}, values)
		time.AfterFunc(4*time.Second, func() { r.Browser.With(func() { values["Total"] = []string{"12"} }) })
		r.Done(approving(r, id))
		assert.Equal(t, []string{"(12)"}, r.Browser.Posted())
	})
}

func TestACaptureFailsPlainly(t *testing.T) {
	for _, one := range []struct {
		capture    workflow.Step
		code, says string
		oldBrowser bool
	}{
		{capture: workflow.Step{Label: "Sum"}, code: workflow.CodeNoTarget, says: `no value with the label "Sum"`},
		{capture: workflow.Step{Label: "Price"}, code: workflow.CodeAmbiguous, says: `2 values could be meant: "1", "2"`},
		{capture: workflow.Step{Target: &workflow.Target{Role: "textbox", Name: "PIN"}}, code: workflow.CodeFailed, says: "never captured"},
		{capture: workflow.Step{Label: "Price", Optional: true}, code: workflow.CodeFailed, says: "Update the extension", oldBrowser: true},
	} {
		Run(t, func(t *testing.T, r *Rig) {
			id := noting(r, one.capture, map[string][]string{"Price": {"1", "2"}}, Password("PIN"))
			if one.oldBrowser {
				rewriting(r, func(_ browser.Op, result *browser.Result) { result.Captured = nil })
			}
			assert.Contains(t, r.Fails(approving(r, id), one.code).Error.Message, one.says)
			assert.Empty(t, r.Browser.Posted())
		})
	}
}
