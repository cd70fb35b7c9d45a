package loop_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/tasks"
)

func TestAWeakModelIsPointedOn(t *testing.T) {
	weak := func(name string, test func(*testing.T, *Rig)) {
		scene(t, name, func(t *testing.T, r *Rig) {
			backend(r, 4096, tasks.JSONMode)
			test(t, r)
		})
	}
	sends := func(name, data string) *Control {
		return Button(name, func(tab *Tab) {
			tab.Post(Post{Data: data, Then: func(tab *Tab) { tab.Show("Thanks for " + data) }})
		})
	}
	inRow := func(row string) *Control {
		control := sends("Approve", row)
		control.Within = row
		return control
	}
	click := func(ref int) Call { return Call{Tool: "click_element", Args: args{"ref": ref}} }

	weak("at what it has not tried, where the goal names nothing", func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Blue"))
		r.Done(r.Goal("Pick a colour", page(r, shop, nil, sends("Red", "red"), sends("Blue", "blue"))))
		assert.Contains(t, turns(r)[0].Last(), "Not tried yet: Red [1], Blue [2]")
		assert.NotContains(t, turns(r)[1].Last(), "Not tried yet")
	})

	weak("at a button with a word of the goal, once it has typed", func(t *testing.T, r *Rig) {
		r.Model.Plays(Fill("Text", "Yes"))
		r.Done(r.Goal(`Reply with "Yes"`, page(r, shop, nil, Textbox("Text"), sends("Discard reply", "no"), sends("Send reply", "yes"))))
		assert.Contains(t, turns(r)[1].Last(), "Not tried yet: Send reply [3]\n")
	})

	weak("at the fields, when it skips a form", func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Go"), Fill("From", "Faro"))
		r.Done(r.Goal("Book a trip", page(r, shop, nil, Textbox("From"), Textbox("To"), sends("Go", "trip"))))
		assert.Contains(t, turns(r)[1].Last(), "Fill in the fields first")
		assert.Empty(t, r.Browser.Posted())
	})

	weak("at the answer, once Enter has sent the form whose button the goal ends on", func(t *testing.T, r *Rig) {
		enter := Call{Tool: "fill_input", On: "Title", Args: args{"value": "Tea", "submit": true}}
		for goal, done := range map[string]bool{"Set Title to Tea, then press Save": true, "Set Title to Tea, then delete the draft": false} {
			r.Model.Plays(enter)
			r.Done(r.Goal(goal, page(r, shop, nil, Textbox("Title"), sends("Save", "note"))))
			assert.Equal(t, done, strings.Contains(lastTurn(r).Last(), "The site has taken it"), goal)
		}
	})

	weak("at the answer, and away from the next row, once the site has taken the order", func(t *testing.T, r *Rig) {
		r.Model.Plays(click(1), click(2))
		r.Done(r.Goal("Approve the first claim", page(r, shop, nil, inRow("first claim"), inRow("second claim"))))
		assert.Contains(t, turns(r)[1].Last(), "The site has taken it")
		assert.Contains(t, turns(r)[2].Last(), "You have done it to one item")
		assert.Equal(t, []string{"first claim"}, r.Browser.Posted())
	})

	weak("but may insist on a second row", func(t *testing.T, r *Rig) {
		r.Model.Plays(click(1), click(2), click(2))
		r.Done(r.Goal("Approve both claims", page(r, shop, nil, inRow("first claim"), inRow("second claim"))))
		assert.Equal(t, []string{"first claim", "second claim"}, r.Browser.Posted())
	})

	weak("at the button that confirms, though the site took the click before it", func(t *testing.T, r *Rig) {
		asks := Button("Archive", func(tab *Tab) {
			tab.Post(Post{Data: "asked"})
			tab.Page.Controls = append(tab.Page.Controls, sends("Archive", "archived"))
		})
		r.Model.Plays(click(1), click(2))
		r.Done(r.Goal("Archive the note", page(r, shop, nil, asks)))
		assert.Contains(t, turns(r)[1].Last(), "Named in the task: Archive [2]")
		assert.Equal(t, []string{"asked", "archived"}, r.Browser.Posted())
	})

	weak("at the answer, and away from a control that only shows its choice", func(t *testing.T, r *Rig) {
		option := Button("Dark", func(tab *Tab) { tab.Page.Controls = []*Control{sends("Dark", "again")} })
		r.Model.Plays(click(1), click(2))
		r.Done(r.Goal("Select the dark theme", page(r, shop, nil, option)))
		assert.Contains(t, turns(r)[1].Last(), "If that was the last step")
		assert.Empty(t, r.Browser.Posted())
	})

	weak("and is flagged if it has only pressed something else", func(t *testing.T, r *Rig) {
		settings := page(r, shop, nil, sends("Refill", "refill"), sends("Pharmacies", "pharmacy"))
		r.Model.Plays(Click("Refill"))
		assert.Equal(t, []string{tasks.FlagStrayed}, flagsOf(r.Done(r.Goal("Change the pharmacy", settings))))
		r.Model.Plays(Click("Pharmacies"))
		assert.Empty(t, r.Done(r.Goal("Change the pharmacy", settings)).Flags)
	})

	weak("by rank on a busy page, and not at its search box", func(t *testing.T, r *Rig) {
		controls := []*Control{Textbox("Find"), sends("Close issue", "closed")}
		for i := range 25 {
			controls = append(controls, Link(fmt.Sprint("Label ", i), shop))
		}
		r.Model.Plays(Click("Close issue"))
		r.Done(r.Goal("Close the bug", page(r, shop, nil, controls...)))
		assert.Contains(t, turns(r)[0].Last(), "part 1 of 1")
		assert.Contains(t, turns(r)[0].Last(), "Named in the task: Close issue [2]")
		assert.NotContains(t, turns(r)[0].Last(), "Still empty")
	})
}
