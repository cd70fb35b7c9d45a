package loop

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"errand/agent/browser"
	"errand/agent/llm"
	"errand/agent/tasks"
	"errand/agent/tools"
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
	r.recaps, err = r.loadRecaps(context.WithoutCancel(ctx))
	if err != nil {
		return err
	}
	if err := r.withhold(ctx); err != nil {
		return err
	}
	r.inherit()
	r.language = r.userLanguage()
	if err := r.loadOwnModel(ctx); err != nil {
		return err
	}
	if err := r.begin(ctx); err != nil {
		return err
	}
	r.lookForAnswers(ctx)
	if r.state.Prepared {
		return r.lookAgainIfContinuing(ctx)
	}
	r.state.Today, err = r.today(ctx)
	if err != nil {
		return err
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
	today, err := r.today(ctx)
	if err != nil {
		return err
	}
	if today != r.state.Today {
		look.Advice += " " + today
	}
	look.Advice = strings.TrimSpace(look.Advice + " " + r.adviceOnGoingOn())
	return r.save(ctx, tasks.Running, look)
}

// opening returns the task's first messages: a look at the page, unless the goal is only to go to an address.
func (r *run) opening(ctx context.Context) ([]tasks.Message, error) {
	if err := r.readSelection(ctx); err != nil {
		return nil, err
	}
	if answer := r.heed(ctx, r.goal); answer != "" {
		return []tasks.Message{{Role: llm.Assistant, Content: answer}}, nil
	}
	to, err := r.destination(ctx)
	if err != nil {
		return nil, err
	}
	if to != nil && to.URL != "" {
		r.state.Destination = to
		call := llm.Call{ID: "navigate0", Name: tools.Navigate, Arguments: tools.ToAddress(to.URL)}
		return []tasks.Message{{Role: llm.Assistant, Calls: []llm.Call{call}}}, nil
	}
	r.state.MayNameSite = to
	if err := r.agreePlan(ctx); err != nil {
		return nil, err
	}
	if err := r.openPlace(ctx); err != nil {
		return nil, err
	}
	look, err := r.firstLook(ctx)
	if err == nil {
		r.recall(ctx, &look)
		r.state.SiteAdvice = r.adviceOnSite(look)
		err = r.offerWorkflows(ctx, look)
	}
	return []tasks.Message{look}, err
}

// firstLook does not read a tab that the task has just opened empty, which would stand in its record as a failure.
func (r *run) firstLook(ctx context.Context) (tasks.Message, error) {
	if r.state.OwnTab != blankPage || r.goal.Place != "" {
		return r.look(ctx)
	}
	return tasks.Message{Role: llm.User, Content: "The tab is empty. Use navigate to open a page.", Outcome: tasks.Outcome{Navigated: true}}, nil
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
	if err := r.showOutline(ctx, tool, read.Action, &look); err != nil {
		return look, err
	}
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
