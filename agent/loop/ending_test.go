package loop_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/llm"
	"errand/agent/tasks"
)

func flagsOf(task tasks.Task) (codes []string) {
	for _, flag := range task.Flags {
		codes = append(codes, flag.Code)
	}
	return codes
}

func TestTheModelSaysHowATaskEnds(t *testing.T) {
	const why = "The list is locked."
	for name, c := range map[string]struct {
		mode  tasks.ToolMode
		reply any
		code  string
	}{
		"native, not done":   {tasks.NativeMode, Call{Tool: "give_up", Args: args{"text": why}}, tasks.CodeNotDone},
		"native, needs user": {tasks.NativeMode, Call{Tool: "give_up", Args: args{"reason": why, "needs_user": true}}, tasks.CodeNeedsUser},
		"json, not done":     {tasks.JSONMode, `{"action": "answer", "text": "` + why + `", "outcome": "not_done"}`, tasks.CodeNotDone},
		"json, needs user":   {tasks.JSONMode, `{"action": "answer", "text": "` + why + `", "outcome": "needs_user"}`, tasks.CodeNeedsUser},
	} {
		scene(t, name, func(t *testing.T, r *Rig) {
			backend(r, 4096, c.mode)
			r.Model.Plays(fillTea, c.reply, addIt)
			ended := r.Fails(r.Goal(tea, list(r)), c.code)
			assert.Equal(t, why, ended.Answer)
			assert.Empty(t, ended.WorkflowID)
			assert.Empty(t, r.Done(r.GoOn(ended.ID)).Flags)
			assert.Equal(t, []string{"green tea"}, r.Browser.Posted())
		})
	}

	scene(t, "giving up beside another call ends nothing", func(t *testing.T, r *Rig) {
		r.Model.Plays([]Call{fillTea, {Tool: "give_up", Args: args{"text": why}}})
		r.Done(r.Goal(tea, list(r)))
		assert.Contains(t, lastTurn(r).Last(), "a turn of its own")
	})
}

func TestAnOrderWithNoAction(t *testing.T) {
	for name, c := range map[string]struct {
		said any
		done bool
	}{
		"that the model claims is not done":       {`{"task": "order", "reply": "done"}`, false},
		"that it could not do is not done":        {`{"task": "order", "reply": "could_not"}`, false},
		"that needed none is flagged":             {`{"task": "order", "reply": "information"}`, true},
		"that is a question after all is too":     {`{"task": "question", "reply": "done"}`, true},
		"is only flagged if the check is prose":   {"Nothing to add.", true},
		"is only flagged if the check has failed": {&llm.Error{Code: llm.CodeAuth}, true},
	} {
		scene(t, name, func(t *testing.T, r *Rig) {
			r.Model.Aside(always(c.said))
			r.Model.Plays(readPage, "It is on your list.")
			task := r.Await(r.Goal(tea, list(r)))
			assert.Len(t, turns(r), 2, "a native reply ends the task")
			if c.done {
				assert.Equal(t, tasks.Done, task.Status)
				assert.Equal(t, []string{tasks.FlagNoAction}, flagsOf(task))
			} else {
				r.Fails(task.ID, tasks.CodeNotDone)
			}
		})
	}

	scene(t, "fails no question, even if the model calls everything a claim", func(_ *testing.T, r *Rig) {
		r.Model.Aside(always(`{"task": "order", "reply": "done"}`))
		order := page(r, shop, []string{"Shipped on Monday"})
		r.Model.Follows(always("It has shipped."))
		r.Done(r.Goal("Order status", order))
		backend(r, 4096, tasks.JSONMode)
		r.Model.Follows(always("Yes."))
		r.Done(r.Goal("Book in stock", order))
		r.Fails(r.Goal("Cancel the order", order), tasks.CodeNotDone)
	})

	scene(t, "is sent back once in json mode", func(t *testing.T, r *Rig) {
		backend(r, 4096, tasks.JSONMode)
		r.Model.Plays("Done.", fillTea, addIt)
		assert.Empty(t, r.Done(r.Goal(tea, list(r))).Flags)
		assert.Regexp(t, `Not done yet.\nStill empty: Item`, turns(r)[1].Last())
		assert.NotContains(t, turns(r)[1].Text(), `"Done."`, "a weak model would copy it")

		r.Model.Follows(always("It has shipped."))
		assert.Equal(t, 2, r.Done(r.Goal("Order status", shop)).Steps)
		assert.Equal(t, 1, r.Done(r.Goal("Order status?", shop)).Steps)
	})

	scene(t, "is neither a question nor an order that was carried out", func(t *testing.T, r *Rig) {
		assert.Empty(t, r.Done(r.Goal("What is on my list?", list(r))).Flags)
		r.Model.Plays(fillTea, addIt)
		assert.Empty(t, r.Done(r.Goal(tea, shop)).Flags)
		_, sides := r.Model.Requests()
		assert.Empty(t, sides)
	})
}

func TestAQuestionCanBeAnsweredAtOnce(t *testing.T) {
	for _, question := range []string{
		"What is the difference between save, archive and delete here?", "Share price of Apple?", "Order status?",
		"Post office opening hours?", "Entre os dois planos, qual é o mais barato?",
	} {
		scene(t, question, func(t *testing.T, r *Rig) {
			backend(r, 4096, tasks.JSONMode)
			task := r.Done(r.Goal(question, page(r, shop, nil, Button("Save", nil), Button("Archive", nil))))
			assert.Contains(t, choices(t, turns(r)[0], "control"), "answer")
			assert.Equal(t, 1, task.Usage.ModelCalls)
			assert.Empty(t, task.Flags)
		})
	}
}

func TestWhatNoPageShowedIsFlagged(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Model.Plays("It is 12.50 €, from Sencha House.", "As I said, 12.50 €. Delivery by Rapido is 4.90 €.")
		first := r.Done(r.Goal("What does it cost?", page(r, shop, []string{"Sencha House: 12,50 €"})))
		assert.Empty(t, first.Flags)
		second := r.Done(r.Goal("And in all?", page(r, "https://shop.test/other", nil), after(first)))
		require.Equal(t, []string{tasks.FlagUnseen}, flagsOf(second))
		assert.Equal(t, "4.90; Rapido", second.Flags[0].Params["words"])
	})
}

func TestNothingOfTheExamplesReachesAPage(t *testing.T) {
	typed := func(r *Rig, goal string, values ...string) []string {
		backend(r, 4096, tasks.JSONMode)
		var replies []any
		for _, value := range values {
			replies = append(replies, Call{Tool: "fill_input", On: "Item", Args: args{"value": value, "submit": true}})
		}
		r.Model.Plays(append(replies, goTo("https://shop.test/?q=cafe+lua"))...)
		r.Await(r.Goal(goal, list(r)))
		assert.Contains(r.T, lastTurn(r).Last(), "from the examples")
		return r.Browser.Posted()
	}
	scene(t, "however often it is tried", func(t *testing.T, r *Rig) {
		assert.Equal(t, []string{"Miami"}, typed(r, tea, "Mia", "Mia", "for mia", "Miami"))
	})
	scene(t, "unless the user said it", func(t *testing.T, r *Rig) {
		assert.Equal(t, []string{"Mia"}, typed(r, "Put Mia on my list", "Mia"))
	})
	scene(t, "or it is a figure that the model insists on", func(t *testing.T, r *Rig) {
		assert.Equal(t, []string{"37"}, typed(r, "Put 30 plus 7 on my list", "37", "37"))
	})
}
