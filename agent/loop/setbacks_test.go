package loop_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/evidence"
	"errand/agent/gate"
	"errand/agent/tasks"
)

func cutShort(t *testing.T, r *Rig, id, reason string) tasks.Task {
	t.Helper()
	task := r.Fails(id, evidence.CodeCutShort)
	assert.Contains(t, task.Error.Cause.Message, reason)
	assert.Equal(t, "Finished.", task.Answer)
	assert.Empty(t, task.WorkflowID)
	return task
}

func till(r *Rig) string {
	pay := Button("Pay now", func(tab *Tab) { tab.Post(Post{Data: "paid", Then: func(tab *Tab) { tab.Show("Thanks.") }}) })
	return page(r, "https://shop.test/till", nil, pay, Button("Close", func(tab *Tab) { tab.Show("Closed.") }))
}

func TestTheUsersRefusal(t *testing.T) {
	scene(t, "stands, whatever else is done, and going on can still overcome it", func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Pay now"), Click("Close"), "Finished.", Click("Pay now"))
		id := r.Goal("Pay the bill", till(r))
		r.Answer(id, ask.Refused)
		cutShort(t, r, id, "You refused this.")

		next := r.GoOn(id)
		r.Answer(next, ask.Approved)
		assert.True(t, r.Done(next).Sent)
		assert.Equal(t, []string{"paid"}, r.Browser.Posted())
	})

	scene(t, "is as good as an approval that never came", func(t *testing.T, r *Rig) {
		r.Model.Plays(Click("Pay now"))
		cutShort(t, r, r.Goal("Pay the bill", till(r)), "not approved in time")
	})

	scene(t, "of a handover stands too", func(t *testing.T, r *Rig) {
		r.Model.Plays(Call{Tool: "ask_user", Args: args{"question": "Please log in.", "handover": true}})
		id := r.Goal(tea, list(r))
		r.Answer(id, ask.Refused)
		cutShort(t, r, id, "You declined")
	})
}

func TestLimitsAndBlocks(t *testing.T) {
	const blocked = "https://social.test/"
	block := func(r *Rig) { r.Store.With(func(rows *Rows) { rows.Rules.Block = []string{"social.test"} }) }

	scene(t, "a daily limit stops the click", func(t *testing.T, r *Rig) {
		r.Store.With(func(rows *Rows) { rows.Rules.Limits.DailyActions = 2 })
		r.Model.Plays(fillTea, addIt)
		cutShort(t, r, r.Goal(tea, list(r)), "actions are used up")
	})

	scene(t, "the site that the user named is blocked", func(t *testing.T, r *Rig) {
		block(r)
		r.Model.Plays(goTo(blocked), fillTea, addIt)
		cutShort(t, r, r.Goal("Find my favourite tea on social.test and put it on my list", list(r)), "You have blocked social.test.")
	})

	scene(t, "the errand's own link leads to a blocked site", func(t *testing.T, r *Rig) {
		block(r)
		r.Model.Plays(Click("Share"))
		cutShort(t, r, r.Goal("Click Share", page(r, shop, nil, Link("Share", blocked))), "blocked")
	})

	scene(t, "the page in front is blocked", func(t *testing.T, r *Rig) {
		block(r)
		r.Browser.Visit(blocked)
		cutShort(t, r, r.Goal("What is this page about?", ""), "blocked")

		r.Model.Plays(goTo(list(r)))
		r.Done(r.Goal("What is on my list at shop.test?", ""))
	})

	scene(t, "a refusal names the subdomain that was blocked, not its parent", func(t *testing.T, r *Rig) {
		r.Store.With(func(rows *Rows) { rows.Rules.Block = []string{"mail.social.test"} })
		task := r.Fails(r.Goal(tea, "https://eu.mail.social.test/"), tasks.CodeBlocked)
		assert.Equal(t, "You have blocked mail.social.test.", task.Error.Message)
	})

	scene(t, "a blocked start has its reason for a person", func(t *testing.T, r *Rig) {
		block(r)
		assert.Equal(t, "gate_site_blocked", r.Fails(r.Goal(tea, blocked), tasks.CodeBlocked).Error.Cause.Key)
	})

	for name, replies := range map[string][]any{"before": {goTo(blocked), fillTea, addIt}, "after": {fillTea, addIt, goTo(blocked)}} {
		scene(t, "a detour "+name+" the errand is forgiven", func(t *testing.T, r *Rig) {
			block(r)
			r.Model.Plays(replies...)
			assert.NotEmpty(t, r.Done(r.Goal(tea, list(r))).WorkflowID)
		})
	}

	scene(t, "a detour in place of the errand is not, unless it only asks", func(t *testing.T, r *Rig) {
		block(r)
		r.Model.Plays(goTo(blocked), "Finished.", goTo(blocked))
		cutShort(t, r, r.Goal("Add green tea to my list", list(r)), "blocked")
		r.Done(r.Goal("What is on my list?", shop))
	})

	scene(t, "assistive mode leaves the click to the user, as was asked", func(_ *testing.T, r *Rig) {
		r.Model.Plays(addIt)
		r.Done(r.Goal(tea, list(r), func(task *tasks.Task) { task.Mode = gate.Assistive }))
	})
}

func TestTheSitesRefusal(t *testing.T) {
	invalid := Post{Then: func(tab *Tab) { tab.ShowError("We have no such tea.") }}
	for reason, answer := range map[string]Post{"with status 403": {Status: 403}, "We have no such tea.": invalid} {
		scene(t, reason, func(t *testing.T, r *Rig) {
			r.Model.Plays(fillTea, addIt, Click("Help"))
			task := cutShort(t, r, r.Goal(tea, list(r, answer)), reason)
			assert.False(t, task.Sent)
			assert.Contains(t, turns(r)[2].Last(), "The site refused this.")
		})
	}

	scene(t, "a form's own validation sends nothing", func(t *testing.T, r *Rig) {
		add := Button("Add to list", func(tab *Tab) { tab.ShowError("Too short.") })
		r.Model.Plays(fillTea, addIt)
		cutShort(t, r, r.Goal(tea, page(r, shop, nil, Textbox("Item"), add)), "Too short.")
	})

	scene(t, "a corrected form overcomes it", func(t *testing.T, r *Rig) {
		r.Model.Plays(Fill("Item", "gren te"), addIt, fillTea, addIt)
		assert.True(t, r.Done(r.Goal(tea, list(r, invalid))).Sent)
	})

	scene(t, "a tracker's error is not the site's", func(_ *testing.T, r *Rig) {
		add := Button("Add to list", func(tab *Tab) {
			tab.Post(Post{})
			tab.Post(Post{URL: "https://tracker.test/event", Status: -1})
		})
		r.Model.Plays(addIt)
		r.Done(r.Goal(tea, page(r, shop, nil, add)))
	})
}
