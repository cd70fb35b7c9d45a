package loop

import (
	"cmp"
	"context"
	"encoding/json"
	"strconv"
	"strings"

	"errand/agent/browser"
	"errand/agent/goal"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/internal/words"
)

// prepare does what comes before the first turn, as far as the task's rows show that it is still to do.
func (r *run) prepare(ctx context.Context) (err error) {
	r.messages, err = r.job.Store.Messages(context.WithoutCancel(ctx), r.task.OwnerID, r.task.ThreadID)
	if err != nil {
		return err
	}
	if err := r.noteInterrupted(context.WithoutCancel(ctx)); err != nil {
		return err
	}
	r.earlier, err = r.job.Store.TasksBefore(context.WithoutCancel(ctx), r.task)
	if err != nil {
		return err
	}
	r.inherit()
	r.language = r.userLanguage()
	r.model, err = r.loadModel(ctx, r.task.BackendID, r.task.ToolMode)
	if err != nil {
		return err
	}
	if err := r.begin(ctx); err != nil {
		return err
	}
	r.lookForAnswers(ctx)
	if r.state.Prepared {
		return r.lookAgainIfContinuing(ctx)
	}
	first, err := r.opening(ctx)
	if err != nil {
		return err
	}
	r.state.Prepared = true
	return r.save(ctx, tasks.Running, first...)
}

// lookAgainIfContinuing starts a continuation with a fresh look: the refs of the task before it are void.
func (r *run) lookAgainIfContinuing(ctx context.Context) error {
	if r.task.ContinuesID == "" || len(r.messages) == 0 || r.messages[len(r.messages)-1].TaskID == r.task.ID {
		return nil
	}
	if _, answered := r.answer(); r.state.Destination != nil && !answered {
		return nil
	}
	look, err := r.look(ctx)
	if err != nil {
		return err
	}
	if r.state.Destination != nil {
		replaceContent(&look, "Now at "+cmp.Or(look.Outcome.Page, &browser.Page{}).URL)
	}
	look.Advice = strings.TrimSpace(look.Advice + " " + r.adviceOnGoingOn())
	return r.save(ctx, tasks.Running, look)
}

// opening returns the task's first messages: a look at the page, unless the goal is only to go somewhere else.
func (r *run) opening(ctx context.Context) ([]tasks.Message, error) {
	if err := r.readSelection(ctx); err != nil {
		return nil, err
	}
	if answer := r.keepPreferences(ctx, r.goal); answer != "" {
		return []tasks.Message{{Role: llm.Assistant, Content: answer}}, nil
	}
	to, err := r.destination(ctx)
	if err != nil {
		return nil, err
	}
	r.state.Destination = to
	if to != nil {
		if to.URL == "" {
			return nil, nil
		}
		arguments, err := json.Marshal(map[string]string{"url": to.URL})
		return []tasks.Message{{Role: llm.Assistant, Calls: []llm.Call{{ID: "navigate0", Name: tools.Navigate, Arguments: string(arguments)}}}}, err
	}
	if err := r.agreePlan(ctx); err != nil {
		return nil, err
	}
	look, err := r.look(ctx)
	if err == nil {
		r.recall(ctx, &look)
	}
	return []tasks.Message{look}, err
}

// destination is nil unless the goal only names a site. "Open settings" names none when the page has such a control.
func (r *run) destination(ctx context.Context) (*goal.Destination, error) {
	to := r.goal.Destination
	if to == nil || to.Name == "" {
		return to, nil
	}
	found, err := r.env.Actor.Look(ctx, r.session(), browser.Op{Find: &browser.Find{Query: to.Name}})
	if err != nil {
		return nil, err
	}
	var refs []int
	for _, control := range found.Controls {
		if strings.Contains(words.Fold(control.Name), words.Fold(to.Name)) {
			refs = append(refs, control.Ref)
		}
	}
	if len(refs) == 0 {
		return to, nil
	}
	namesakes, err := r.env.Actor.Look(ctx, r.session(), browser.Op{Survey: &browser.Survey{Refs: refs}})
	for _, element := range namesakes.Elements {
		if to.Reached(element.Href) != "" {
			return to, nil
		}
	}
	return nil, err
}

// look reads the page on the hub's own account.
func (r *run) look(ctx context.Context) (tasks.Message, error) {
	tool, _ := r.tools.Find(tools.ReadPage)
	id := r.task.ID + ".look" + strconv.Itoa(len(r.messages))
	read, err := r.do(ctx, id, tool, "{}")
	look := r.messageOf(tool, read.Action)
	look.Role = llm.User
	look.Outcome.Navigated = true
	if err != nil {
		return look, err
	}
	r.keepWithinShare(&look)
	err = r.orient(ctx, &look)
	return look, err
}

// readSelection tells the gate that the model has words of the selection's site.
func (r *run) readSelection(ctx context.Context) error {
	if r.task.Selection == nil {
		return nil
	}
	return r.env.Actor.Gate.MarkRead(ctx, r.task.OwnerID, r.task.ConversationID, r.task.Selection.URL)
}
