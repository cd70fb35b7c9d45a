package loop_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	. "errand/agent/agenttest"
	"errand/agent/ask"
	"errand/agent/llm"
	"errand/agent/model"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

var askSize = Call{Tool: "ask_user", Args: args{"question": "Which size?"}}

// stopWhileWriting plays the replies, and stops the task in the middle of the next.
func stopWhileWriting(r *Rig, written string, start func() string, replies ...any) tasks.Task {
	writing := make(chan struct{})
	script := InTurn(replies...)
	turn := 0
	r.Model.Follows(func(ctx context.Context, prompt Prompt) any {
		if turn++; turn <= len(replies) {
			return script(ctx, prompt)
		}
		prompt.OnPartial(llm.Partial{Text: written})
		close(writing)
		<-ctx.Done()
		return nil
	})
	id := start()
	<-writing
	r.Runner.Stop(id)
	return r.Await(id, tasks.Stopped)
}

// recapFor asks a follow-up question, and returns what its prompt has before its own goal.
func recapFor(r *Rig, earlier tasks.Task) (messages []llm.Message, text string) {
	r.Model.Plays("Nothing more.")
	r.Done(r.Goal("What is left?", "", after(earlier)))
	for _, message := range lastTurn(r).Messages[1:] {
		if strings.Contains(message.Content, "Task: What is left?") {
			break
		}
		messages = append(messages, message)
		text += message.Content + "\n"
	}
	return messages, text
}

func TestAFollowUpKnows(t *testing.T) {
	scene(t, "what was added before a Stop, and what was being written", func(t *testing.T, r *Rig) {
		stopped := stopWhileWriting(r, "The tea is in, so", func() string { return r.Goal("Add tea and milk", list(r)) }, fillTea, addIt)
		_, recap := recapFor(r, stopped)
		assert.Contains(t, recap, "<page>\n"+`fill_input textbox "Item" = "green tea"`+"\n"+`click_element button "Add to list" (sent and taken)`)
		assert.Contains(t, recap, "The tea is in, so")
	})

	scene(t, "what a Stop cut short", func(t *testing.T, r *Rig) {
		r.Model.Plays(enterTea)
		id := r.Goal(tea, list(r, Post{Takes: time.Hour}))
		awaitPost(r)
		r.Runner.Stop(id)
		_, recap := recapFor(r, r.Await(id, tasks.Stopped))
		assert.Contains(t, recap, `= "green tea" (may have been sent)`)
	})

	scene(t, "what the site refused", func(t *testing.T, r *Rig) {
		r.Model.Plays(enterTea)
		_, recap := recapFor(r, r.Await(r.Goal(tea, list(r, Post{Status: 422}))))
		assert.Contains(t, recap, `= "green tea" (refused by the site)`)
	})

	scene(t, "questions, answers and remarks, in their order", func(t *testing.T, r *Rig) {
		r.Model.Plays(askSize, "Noted.")
		id := r.Goal("What would suit me?", list(r))
		waiting := r.Await(id, tasks.WaitingUser)
		time.Sleep(time.Second)
		_, err := r.Runner.Tell(t.Context(), waiting, "nothing with mint")
		require.NoError(t, err)
		r.Answer(id, ask.Approved, func(approval *ask.Approval) { approval.Answer = "The large box" })
		_, recap := recapFor(r, r.Done(id))
		assert.Contains(t, recap, `You asked: "Which size?" The user says: The large box`+"\nThe user says: nothing with mint")
	})

	scene(t, "what a workflow entered, but not its password", func(t *testing.T, r *Rig) {
		start := r.Browser.Serve(shop, func(string) *Page { return &Page{Controls: []*Control{Textbox("Name"), Password("Code")}} })
		fill := func(name, value string) workflow.Step {
			return workflow.Step{Do: workflow.Fill, Target: &workflow.Target{Role: "textbox", Name: name}, Value: value}
		}
		saved := r.Keep("Enter", workflow.Definition{StartURL: start, Steps: []workflow.Step{fill("Name", "Ada"), fill("Code", "hunter2")}})
		id := r.Replay(saved.ID, nil)
		r.Answer(id, ask.Approved)
		_, recap := recapFor(r, r.Done(id))
		assert.Contains(t, recap, `"Name" = "Ada"`)
		assert.Contains(t, recap, `"Code"`)
		assert.NotContains(t, recap, "hunter2")
	})

	scene(t, "a goal once, however often it went on", func(t *testing.T, r *Rig) {
		stopped := stopWhileWriting(r, "", func() string { return r.Goal(tea, list(r)) }, fillTea)
		r.Model.Plays(addIt)
		_, recap := recapFor(r, r.Done(r.GoOn(stopped.ID)))
		assert.Equal(t, 1, strings.Count(recap, "Task: "))
		assert.Contains(t, recap, "(sent and taken)")
		assert.NotContains(t, recap, "not finished")
	})

	for _, mode := range []tasks.ToolMode{tasks.NativeMode, tasks.JSONMode} {
		scene(t, "the end of a long task, within an eighth of a small context: "+string(mode), func(t *testing.T, r *Rig) {
			var calls []any
			for i := range 25 {
				calls = append(calls, Call{Tool: "fill_input", On: "Item", Args: args{"value": fmt.Sprint("tea number ", i), "submit": true}})
			}
			goal := "Add these. " + strings.Repeat("One more kind of tea. ", 100)
			stopped := stopWhileWriting(r, strings.Repeat("So far so good. ", 200), func() string { return r.Goal(goal, list(r)) }, calls...)
			backend(r, 4096, mode)
			messages, recap := recapFor(r, stopped)
			own := messages[len(messages)-2:]
			assert.LessOrEqual(t, model.MessageCost(own[0])+model.MessageCost(own[1]), 4096/8+16)
			assert.Contains(t, recap, `"tea number 24" (sent and taken)`)
			assert.Regexp(t, `\d+ actions, of which \d+ sent something`, recap)
		})
	}
}

func TestAWeakModelIsRemindedWhatItDid(t *testing.T) {
	asked := func(r *Rig, calls ...any) string {
		stopped := stopWhileWriting(r, "So", func() string { return r.Goal("Add tea and milk", list(r)) }, calls...)
		backend(r, 4096, tasks.JSONMode)
		r.Model.Plays("I will see.")
		r.Done(r.Goal("Did you add it?", "", after(stopped)))
		_, reminder, _ := strings.Cut(lastTurn(r).Text(), "Task: Did you add it?")
		return reminder
	}
	scene(t, "and that nothing was sent", func(t *testing.T, r *Rig) {
		assert.Regexp(t, `(?s)^\nAll that you did:.*fill_input.*Nothing was saved or sent`, asked(r, fillTea))
	})
	scene(t, "unless something was", func(t *testing.T, r *Rig) {
		reminder := asked(r, fillTea, addIt)
		assert.Contains(t, reminder, "(sent and taken)")
		assert.NotContains(t, reminder, "Nothing was saved")
	})
}

func TestGoingOnAfterAFollowUpIsToldOfIt(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		stopped := stopWhileWriting(r, "", func() string { return r.Goal(tea, list(r)) }, fillTea)
		recapFor(r, stopped)
		r.Model.Plays(addIt)
		r.Done(r.GoOn(stopped.ID))
		assert.Contains(t, lastTurn(r).Text(), "What is left?")
		assert.Equal(t, once, r.Browser.Posted())
	})
}

func TestStopKeepsTheReplyThatWasShown(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		stopped := stopWhileWriting(r, "The list holds", func() string { return r.Goal("What is on the list?", list(r)) })
		assert.Equal(t, "The list holds", stopped.UnfinishedReply.Text)
		assert.Empty(t, stopped.Answer)

		r.Model.Plays("Nothing.")
		done := r.Done(r.GoOn(stopped.ID))
		assert.Equal(t, "Nothing.", done.Answer)
		assert.Nil(t, done.UnfinishedReply)
	})
}

func TestABlankAnswerIsNoAgreement(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Model.Plays(askSize, "I do not know.")
		id := r.Goal("What would suit me?", list(r))
		r.Answer(id, ask.Approved)
		r.Done(id)
		assert.Equal(t, "The user gave no answer.", lastTurn(r).Last())
	})
}

func TestTheNoteOnACutAnswerCanBeTranslated(t *testing.T) {
	Run(t, func(t *testing.T, r *Rig) {
		r.Model.Plays(llm.Reply{Partial: llm.Partial{Text: "The list"}, Cut: true})
		task := r.Done(r.Goal("What is on the list?", list(r)))
		require.Len(t, task.Phrases, 1)
		assert.Equal(t, "The list\n\n"+task.Phrases[0].Message, task.Answer)
	})
}
