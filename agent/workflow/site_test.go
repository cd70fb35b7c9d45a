package workflow_test

import (
	"cmp"
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

const (
	office = "https://office.test"
	guests = office + "/guests"
)

type (
	values = workflow.Values
	step   = workflow.Step
)

func serveGuests(r *Rig, controls func() []*Control) string {
	return r.Browser.Serve(guests, func(string) *Page { return &Page{Controls: controls()} })
}

// guestForm serves a form whose button does what submit says. Serving it again changes the site.
func guestForm(r *Rig, submit func(*Tab)) string {
	return serveGuests(r, func() []*Control { return []*Control{Textbox("Name"), Button("Add guest", submit)} })
}

func posting(post Post) func(*Tab) {
	return func(tab *Tab) {
		post := post
		post.Data = tab.Value("Name")
		tab.Post(post)
	}
}

func shows(text string) func(*Tab) { return func(tab *Tab) { tab.Show(text) } }

func complains(text string) func(*Tab) { return func(tab *Tab) { tab.ShowError(text) } }

// prints adds text that is no message.
func prints(text string) func(*Tab) {
	return func(tab *Tab) { tab.Page.Text = append(tab.Page.Text, text) }
}

var accepting = posting(Post{Then: shows("Guest saved")})

// teach has the scripted model do a goal, and returns the draft.
func teach(t *testing.T, r *Rig, start string, calls ...any) workflow.Workflow {
	t.Helper()
	r.Model.Plays(calls...)
	task := r.Done(r.Goal("Do the errand", start))
	require.NotEmpty(t, task.WorkflowID, "the task left no workflow")
	return r.Workflow(task.WorkflowID)
}

func teachGuest(t *testing.T, r *Rig) string {
	t.Helper()
	return teach(t, r, guestForm(r, accepting), Fill("Name", "Ada"), Click("Add guest")).ID
}

func on(role, name string) *workflow.Target { return &workflow.Target{Role: role, Name: name} }

func click(name string) step { return step{Do: workflow.Click, Target: on("button", name)} }

func enterName(value string) step {
	return step{Do: workflow.Fill, Target: on("textbox", "Name"), Value: value}
}

// imported keeps steps that have no recorded effect, with the parameter "name".
func imported(r *Rig, start string, steps ...step) string {
	params := []workflow.Parameter{{Name: "name", Default: "Bo"}}
	return r.Keep("Imported", workflow.Definition{StartURL: start, Params: params, Steps: steps}).ID
}

func importGuest(_ *testing.T, r *Rig) string {
	return imported(r, guests, enterName("${name}"), click("Add guest"))
}

func inWords(steps []step) (words []string) {
	for _, one := range steps {
		words = append(words, one.String())
	}
	return words
}

func closingTabs(task *tasks.Task) { task.Progress.CloseAfter = true }

func withoutModel(r *Rig) {
	r.Store.With(func(rows *Rows) {
		rows.Backends = nil
		rows.Settings.ActingBackendID = ""
	})
}

// rewriting changes the results of the commands that a test picks.
func rewriting(r *Rig, change func(browser.Op, *browser.Result)) {
	r.Browser.Intercept(func(_ context.Context, command browser.Command, run func() browser.Result) (browser.Result, error) {
		result := run()
		change(command.Op, &result)
		return result, nil
	})
}

func meaning(control *Control, change func(*browser.Meaning)) *Control {
	control.Meaning = cmp.Or(control.Meaning, &browser.Meaning{})
	change(control.Meaning)
	return control
}

// item is a control that a script works.
func item(role, name string, use func(*Tab)) *Control {
	return &Control{Element: browser.Element{Role: role, Name: name}, OnUse: use}
}
