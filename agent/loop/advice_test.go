package loop_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/tasks"
)

func TestAGuessAboutTheGoalOnlyAdvises(t *testing.T) {
	small := func(name string, test func(*testing.T, *Rig)) {
		scene(t, name, func(t *testing.T, r *Rig) {
			backend(r, 4096, tasks.JSONMode)
			test(t, r)
		})
	}
	sends := func(name string) *Control { return Button(name, func(tab *Tab) { tab.Post(Post{Data: name}) }) }

	small("a question that sounds like orders can be answered at once", func(t *testing.T, r *Rig) {
		r.Done(r.Goal("What is the difference between save, archive and delete here?", page(r, shop, nil, sends("Save"), sends("Archive"))))
		assert.Contains(t, choices(t, turns(r)[0], "control"), "answer")
	})

	small("a control that the goal names later is clicked when nothing comes before it", func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Update"))
		r.Done(r.Goal("Open the cart and click Update", page(r, shop, nil, Link("Home", shop), sends("Update"))))
		assert.Contains(t, choices(t, turns(r)[0], "control")["click_element"], "Update [2]")
		assert.Equal(t, []string{"Update"}, r.Browser.Posted())
	})

	small("the address to work at names no control, and opening it is no step", func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Weekly"), Click("Keep"))
		r.Done(r.Goal("Open "+shop+"?view=archive and tick Weekly, then press Keep", page(r, shop, nil, Link("Archive", shop), Checkbox("Weekly"), sends("Keep"))))
		assert.Contains(t, turns(r)[1].Last(), "Named in the task: Keep [3]\n")
		assert.Equal(t, []string{"Keep"}, r.Browser.Posted())
	})

	small("an action for a question about the last task is put off once", func(t *testing.T, r *Rig) {
		tab := page(r, shop, nil, sends("Keep"))
		earlier := r.Done(r.Goal("What is this?", tab))
		r.Model.Plays(Click("Keep"), "No.")
		r.Done(r.Goal("Did you save it?", tab, after(earlier)))
		assert.Regexp(t, `(?s)Task: Did you save it\?\nReply with.*Not run`, lastTurn(r).Text())
		assert.Empty(t, r.Browser.Posted())

		r.Model.Plays(Click("Keep"), Click("Keep"))
		r.Done(r.Goal("Did you save it?", tab, after(earlier)))
		assert.Equal(t, []string{"Keep"}, r.Browser.Posted())
	})

	small("a step that seems early is put off once", func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Keep"), Click("Keep"))
		r.Done(r.Goal("Tick Weekly and press Keep", page(r, shop, nil, Checkbox("Weekly"), sends("Keep"))))
		assert.Regexp(t, `(?s)Not run.*Named in the task: Weekly \[1\]\n.*in their order`, turns(r)[1].Last())
		assert.NotContains(t, turns(r)[1].Text(), `"control": "Keep`)
		assert.Equal(t, []string{"Keep"}, r.Browser.Posted())
	})

	small("the goal's own words are typed, though it quotes others", func(t *testing.T, r *Rig) {
		r.Model.Plays(Fill("Name", "Bob"))
		r.Done(r.Goal(`Search for Bob and reply saying "Thanks"`, page(r, shop, nil, Textbox("Name"))))
		assert.Contains(t, turns(r)[1].Last(), `= "Bob"`)
	})

	small("a text that the goal does not hold is put off once", func(t *testing.T, r *Rig) {
		r.Model.Plays(Fill("Item", "green tee"), Fill("Item", "sencha"))
		r.Done(r.Goal(`Enter "green tea" as the item`, page(r, shop, nil, Textbox("Item"))))
		assert.Contains(t, turns(r)[1].Last(), `The task says to type "green tea"`)
		assert.NotContains(t, turns(r)[1].Last(), "green tee")
		assert.Contains(t, turns(r)[2].Last(), `= "sencha"`)
	})
}
