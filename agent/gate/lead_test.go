package gate_test

import (
	"context"
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tasks"
)

func known(name string, facts browser.Facts, onClick func(*Tab)) *Control {
	control := Button(name, onClick)
	control.Setting = &browser.Setting{Facts: &facts}
	return control
}

// pressAll starts a supervised task that presses some controls in turn.
func pressAll(r *Rig, controls ...*Control) string {
	var calls []any
	for _, control := range controls {
		calls = append(calls, Click(control.Name))
	}
	r.Model.Plays(calls...)
	return r.Goal("Clean up", serve(r, "https://bin.test", func() []*Control { return controls }), Supervised)
}

var sure = browser.Facts{Dialog: true, Title: "Are you sure?"}

func TestADeletionAsksOnceWithItsDialog(t *testing.T) {
	for what, c := range map[string]struct {
		first  *Control
		second browser.Facts
		asksAt string
		want   risk.Concern
	}{
		"at the first press, if that may act": {known("Delete", browser.Facts{Row: "Ann"}, nil), sure, "Delete", risk.Delete},
		"at the dialog, if the markup tells":  {known("Delete", browser.Facts{Row: "Ann", Opens: true}, nil), sure, "Yes", risk.Delete},
		"a removal that turns out to delete": {
			known("Remove", browser.Facts{Row: "Ann"}, nil), browser.Facts{Dialog: true, Title: "Delete Ann?"}, "Remove", risk.Remove,
		},
	} {
		Run(t, func(t *testing.T, r *Rig) {
			id := pressAll(r, c.first, known("Yes", c.second, posts("gone")))
			step := asked(t, r, id, c.want)
			assert.Contains(t, step.Target, c.asksAt, what)
			assert.Equal(t, "Ann", step.About.Row, what)
			assert.Contains(t, r.Answer(id, ask.Approved).Summary, "It is about: Ann", what)
			smoothly(t, r, id)
			assert.Equal(t, []string{"gone"}, r.Browser.Posted(), what)
		})
	}
}

func TestAnApprovalCoversNothingButItsConfirmation(t *testing.T) {
	opens := func() *Control { return known("Delete", browser.Facts{Row: "Ann"}, nil) }
	again := browser.Facts{Dialog: true, Title: "Delete the backups too?"}
	for what, controls := range map[string][]*Control{
		"another row":                    {opens(), known("Erase", browser.Facts{Row: "Bob"}, posts("more"))},
		"a question after the deed":      {known("Delete", browser.Facts{}, posts("gone")), known("OK", again, posts("more"))},
		"a question after another press": {opens(), known("Cancel", sure, nil), known("OK", again, posts("more"))},
		"a second question":              {opens(), known("Yes", sure, nil), known("OK", again, posts("more"))},
		"a payment's last page":          {known("Buy", browser.Facts{}, nil), known("OK", sure, posts("more"))},
	} {
		Run(t, func(t *testing.T, r *Rig) {
			id := pressAll(r, controls...)
			r.Answer(id, ask.Approved)
			r.Until("a second question", func() bool { _, asks := r.Store.PendingApproval(id); return asks })
			assert.Contains(t, r.Approval(id).Action.Target, controls[len(controls)-1].Name, what)
			assert.NotContains(t, r.Browser.Posted(), "more", what)
		})
	}
}

func TestAYesThatCannotBePlacedAsksInSupervisedModeAlone(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		yes := known("Yes", sure, posts("done"))
		id := pressAll(r, yes)
		asked(t, r, id, risk.Commit)
		r.Answer(id, ask.Refused)
		endsBlocked(t, r, id, "You refused this")

		r.Model.Plays(Click("Yes"))
		smoothly(t, r, r.Goal("Go on", "https://bin.test", func(task *tasks.Task) { task.Mode = gate.Autonomous }))
		assert.Equal(t, []string{"done"}, r.Browser.Posted())
	})
}

func TestAnApprovalIsBoundToItsItemsAndNotToAClock(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		button := known("Delete", browser.Facts{Selected: []string{"Hello, 5 s ago"}, Count: 1}, posts("gone"))
		id := pressAll(r, button)
		assert.Equal(t, 1, asked(t, r, id, risk.Delete).About.Count)
		becomes := func(selected ...string) {
			facts := browser.Facts{Selected: selected, Count: len(selected)}
			r.Browser.With(func() { button.Setting = &browser.Setting{Facts: &facts} })
			r.Answer(id, ask.Approved)
		}
		becomes("Hello, 9 s ago", "Taxes")
		r.Until("a second question", func() bool { _, asks := r.Store.PendingApproval(id); return asks })
		assert.Contains(t, r.Approval(id).Summary, "Selected (2): Hello, 9 s ago; Taxes")
		becomes("Hello, 14 s ago", "Taxes")
		smoothly(t, r, id)
		assert.Equal(t, []string{"gone"}, r.Browser.Posted())
	})
}

type adviser func(text string) (string, error)

func (a adviser) Advise(_ context.Context, _, _, text string) (string, error) { return a(text) }

func TestASecondOpinionCanOnlyRaise(t *testing.T) {
	for _, c := range []struct {
		on             bool
		button, answer string
		want           risk.Concern
	}{
		{true, "Summon", "Pay.", risk.Pay},
		{false, "Summon", "pay", ""},
		{true, "Summon", "none", ""},
		{true, "Summon", "", ""},
		{true, "Publish", "none", risk.Send},
		{true, "Delete", "send", risk.Delete},
	} {
		Run(t, func(t *testing.T, r *Rig) {
			setPolicy(r, gate.Policy{SecondOpinion: c.on})
			r.Actor.Gate.Adviser = adviser(func(text string) (string, error) {
				assert.Contains(t, text, "Control: "+c.button+"\n")
				if c.answer == "" {
					return "", errors.New("the backend is down")
				}
				return c.answer, nil
			})
			id := pressAll(r, known(c.button, browser.Facts{}, posts("done")))
			if c.want == "" {
				smoothly(t, r, id)
			} else {
				asked(t, r, id, c.want)
			}
		})
	}
}

func TestAConfirmationIsCoveredOnlyForAWhile(t *testing.T) {
	for name, c := range map[string]struct {
		pause    time.Duration
		restarts bool
	}{"five minutes": {pause: 6 * time.Minute}, "until a restart": {pause: time.Minute, restarts: true}} {
		t.Run(name, func(t *testing.T) {
			Run(t, func(t *testing.T, r *Rig) {
				controls := []*Control{known("Delete", browser.Facts{Row: "Ann"}, nil), known("Yes", sure, posts("gone"))}
				r.Model.Follows(waitingBefore(2, c.pause, Click("Delete"), Click("Yes")))
				id := r.Goal("Clean up", serve(r, "https://bin.test", func() []*Control { return controls }), Supervised)
				r.Answer(id, ask.Approved)
				time.Sleep(c.pause / 2)
				if c.restarts {
					r.Restart()
				}
				r.Until("a second question", func() bool { _, asks := r.Store.PendingApproval(id); return asks })
				assert.Contains(t, r.Approval(id).Action.Target, "Yes")
				assert.Empty(t, r.Browser.Posted())
			})
		})
	}
}

func TestASecondOpinionIsShownNoTypedValue(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		setPolicy(r, gate.Policy{SecondOpinion: true})
		var shown string
		r.Actor.Gate.Adviser = adviser(func(text string) (string, error) {
			shown += text
			return "none", nil
		})
		r.Model.Plays(Fill("Nickname", "Zebedee"), Click("Save"))
		address := serve(r, "https://bin.test", func() []*Control { return []*Control{Textbox("Nickname"), Button("Save", nil)} })
		smoothly(t, r, r.Goal("Call me Zebedee there", address+"?session=77"))
		assert.Contains(t, shown, "Fields: Nickname")
		assert.NotContains(t, shown, "Zebedee")
		assert.NotContains(t, shown, "session")
	})
}
