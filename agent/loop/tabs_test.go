package loop_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/gate"
	"errand/agent/tasks"
)

func TestATasksOwnTab(t *testing.T) {
	const blank = "about:blank"
	for name, c := range map[string]struct {
		goal    string
		mode    gate.Mode
		replies []any
		kept    bool
	}{
		"closes after a question":       {goal: "What is on my list?"},
		"closes once the site has it":   {goal: tea, replies: []any{fillTea, addIt}},
		"stays with a draft in it":      {goal: "Type green tea, without adding it", replies: []any{fillTea}, kept: true},
		"stays on what was to be shown": {goal: "Click Help", replies: []any{Click("Help")}, kept: true},
		"stays for the user to act in":  {goal: "How do I add tea?", mode: gate.Assistive, kept: true},
	} {
		scene(t, name, func(t *testing.T, r *Rig) {
			r.Model.Plays(c.replies...)
			r.Done(r.Goal(c.goal, list(r), func(task *tasks.Task) { task.Mode = c.mode }))
			assert.Equal(t, c.kept, len(r.Browser.OpenTabs()) == 2)
		})
	}

	scene(t, "is opened again at its last address for a follow-up", func(t *testing.T, r *Rig) {
		page(r, "https://shop.test/help", []string{"Call us on Mondays."})
		r.Model.Plays(Click("Help"))
		first := r.Done(r.Goal("Is there any help?", list(r)))
		assert.Equal(t, []string{blank}, r.Browser.OpenTabs())
		r.Done(r.Goal("When can I call?", "", after(first)))
		assert.Contains(t, lastTurn(r).Last(), "Call us on Mondays.")
		assert.Equal(t, []string{blank}, r.Browser.OpenTabs())
	})

	scene(t, "stays for Go on, which closes it", func(t *testing.T, r *Rig) {
		r.Model.Plays(fillTea, "", "", "", "", addIt)
		id := r.Goal(tea, list(r))
		r.Fails(id, "bad_reply")
		assert.Equal(t, []string{blank, shop}, r.Browser.OpenTabs())
		r.Done(r.GoOn(id))
		assert.Equal(t, once, r.Browser.Posted())
		assert.Equal(t, []string{blank}, r.Browser.OpenTabs())
	})

	scene(t, "is never the user's", func(t *testing.T, r *Rig) {
		r.Browser.Visit(list(r))
		r.Done(r.Goal("What is on my list?", ""))
		assert.Equal(t, []string{shop}, r.Browser.OpenTabs())
	})
}

func TestAnAddressInTheGoal(t *testing.T) {
	scene(t, "is opened in an empty tab before the model is asked", func(t *testing.T, r *Rig) {
		r.Done(r.Goal("Go to "+list(r)+", and tell me what is on it", ""))
		assert.Contains(t, turns(r)[0].Last(), "Your shopping list.")
	})
	scene(t, "is not opened where it is only spoken of", func(t *testing.T, r *Rig) {
		r.Done(r.Goal("Does "+list(r)+" look like a safe link?", ""))
		r.Done(r.Goal("Do not open "+shop+" yet. What is its host?", ""))
		assert.Equal(t, []string{"about:blank"}, r.Browser.OpenTabs())
	})
	scene(t, "is left to the model where the user has a page open", func(t *testing.T, r *Rig) {
		backend(r, 4096, tasks.JSONMode)
		r.Browser.Visit(page(r, "https://news.test/", []string{"Rain today."}))
		r.Done(r.Goal("What is new on "+list(r)+"?", ""))
		assert.Regexp(t, `(?s)Rain today.*First use navigate`, turns(r)[0].Last())
	})
}
