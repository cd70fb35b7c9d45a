// Package replay is the job of a workflow's run. It also makes a draft of a finished goal, and lets a model run a workflow.
package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/model"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/agent/workflow"
	"errand/agent/workflow/logbook"
	"errand/internal/failure"
	"errand/internal/words"
)

// Store keeps workflows and their runs.
type Store interface {
	workflow.Library
	workflow.AdditionStore
	workflow.LedgerStore
	Workflow(ctx context.Context, ownerID, id string) (workflow.Workflow, error)
	// AddWorkflow does nothing if the id is taken.
	AddWorkflow(ctx context.Context, saved *workflow.Workflow, origin workflow.Origin) error
	ThreadActions(ctx context.Context, ownerID, threadID string) ([]act.Action, error)
	Task(ctx context.Context, ownerID, id string) (tasks.Task, error)
	// AppendRow takes an entry once, however often it is given.
	AppendRow(ctx context.Context, entry logbook.Entry) error
}

// Job is the agent.Job of a workflow's run. It touches no backend unless a step needs one.
type Job struct {
	Store    Store
	Models   *model.Pool
	Tools    tools.Set
	News     Teller
	Webhooks Webhooks

	logins   workflow.LoginTurns
	absences absences
}

// run is a replay under way, and the host of its workflow.Player.
type run struct {
	job   *Job
	env   *agent.Env
	state state
	saved string // how far a dry run had acted when it was last saved
}

// Run implements agent.Job.
func (j *Job) Run(ctx context.Context, env *agent.Env) (agent.Result, error) {
	r := &run{job: j, env: env}
	if err := env.Restore(&r.state); err != nil {
		return agent.Result{}, err
	}
	r.state.ActionPrefix = cmp.Or(r.state.ActionPrefix, env.Task.ID)
	turn := j.logins.Join(r.state.BatchID, env.Task.BrowserID, r.state.Tabs)
	if err := env.Begin(ctx, env.Session()); err != nil {
		return agent.Result{}, err
	}
	for _, address := range r.state.Read {
		if err := env.Actor.Gate.MarkRead(ctx, env.Task.OwnerID, env.Task.ConversationID, address); err != nil {
			return agent.Result{}, err
		}
	}
	additions, err := r.additions(ctx)
	if err != nil {
		return agent.Result{}, err
	}
	player := workflow.Player{
		Progress: r.state.Progress, Values: env.Task.Replay.Params, Consent: r.state.Consent, Mode: env.Task.Mode,
		Session: r.session(), Actor: env.Actor, Tools: j.Tools, Library: j.Store, Host: r, Additions: additions,
		OpeningWords: r.openingWords(), Turn: turn,
		Ledger: j.Store, WorkflowID: env.Task.WorkflowID, ThreadID: env.Task.ThreadID,
	}
	player.Timezone = env.Task.Replay.Timezone
	defer j.absences.share(r.state.BatchID, env.Task.Replay.Version, r.state.Progress)()
	output, err := player.Run(ctx)
	env.Task.Replay.Tables = output.Tables
	progress := r.state.Progress
	tellWhatWasSent(env.Task, progress)
	if stop, stopped := errors.AsType[*workflow.Stop](err); stopped {
		r.tellIfUnattended(ctx, stop.Failure)
		return agent.Result{Answer: output.Text, Phrases: progress.Phrases}, stop.Failure
	}
	if err != nil {
		return agent.Result{}, err
	}
	r.state = state{Record: new(progress.Record())}
	keepTabs := progress.Rehearsal == nil && progress.PageIsThePoint()
	return agent.Result{Answer: output.Text, Phrases: progress.Phrases, KeepTabs: keepTabs}, nil
}

// additions are those of the run's batch or schedule, or else its own.
func (r *run) additions(ctx context.Context) (*workflow.Additions, error) {
	task := r.env.Task
	many := cmp.Or(r.state.BatchID, task.ScheduleID)
	series := workflow.Series{OwnerID: task.OwnerID, WorkflowID: task.WorkflowID, ID: cmp.Or(many, task.ThreadID)}
	return workflow.AdditionsOf(ctx, r.job.Store, series, many == "")
}

var (
	nothingLeft = failure.Define("", "go_on_nothing_left", "all of its steps have run; run the workflow again")
	sameTicks   = failure.Define("", "go_on_ticks", "it would stop at the same row; change the workflow or its list, and run it again")
)

// Continue implements agent.Job.
func (*Job) Continue(ended tasks.Task, choice tasks.Choice, next *tasks.Task) error {
	var stored state
	if err := ended.ReadState(&stored); err != nil {
		return err
	}
	if stored.Progress == nil || stored.Progress.AtEnd() && stored.Progress.LeftCount+stored.Progress.SkippedCount > 0 {
		return nothingLeft.New()
	}
	// The run keeps its list and its steps, and a page that the user has turned by hand has lost the earlier ticks.
	if workflow.WouldLoseTicks(ended.Error) {
		return sameTicks.New()
	}
	stored.ActionPrefix = cmp.Or(stored.ActionPrefix, ended.ID)
	next.WorkflowID = ended.WorkflowID
	next.Replay = ended.Replay
	stored.Progress.Stale = ended.Error != nil && ended.Error.Code == workflow.CodeNoTarget
	switch choice {
	case tasks.Taken:
		stored.Progress.TakeAsDone()
	case tasks.SendAgain:
		stored.Progress.SendAgain()
		stored.ActionPrefix = act.NewID() // after a restore, the browser may know ids that the journal does not
	}
	tellWhatWasSent(next, stored.Progress)
	switch {
	case stored.Progress.Unopened:
		next.Progress.CloseAfter = true // which gives it an empty tab
	case ended.ClosesTabs():
		next.StartURL = stored.Progress.Restart()
	}
	if !ended.Progress.Begun { // it must not end up in whatever tab the user has in front
		next.StartURL = ended.StartURL
	}
	next.SetState(stored)
	return nil
}

func tellWhatWasSent(task *tasks.Task, progress *workflow.Progress) {
	task.Sent = task.Sent || progress.HasSent()
	task.Unconfirmed = nil
	if open := progress.Unconfirmed(); open != nil {
		task.Unconfirmed = &tasks.Unconfirmed{
			ActionID: open.ActionID, Step: open.Number, Target: open.Target, Requests: open.Requests,
		}
	}
}

// TakesRemarks implements agent.Job.
func (*Job) TakesRemarks() bool { return false }

// session tells the gate whose words the run's values are.
func (r *run) session() act.Session {
	session := r.env.Session()
	session.ActionPrefix = r.state.ActionPrefix
	said := slices.Collect(maps.Values(r.env.Task.Replay.Params))
	if caller := r.state.Caller; caller != nil {
		session.ConversationID = caller.ConversationID
		said = []string{caller.Words}
	}
	session.UserWords = r.state.Progress.Definition.Words() + "\n" + strings.Join(said, "\n")
	return session
}

// openingWords has the workflow's words but none of its addresses, which would let its site be sent anything.
func (r *run) openingWords() string {
	own := words.Split(r.state.Progress.Definition.Words())
	return strings.Join(own, "\n") + "\n" + cmp.Or(r.state.Caller, &caller{}).Words
}

func (r *run) tellIfUnattended(ctx context.Context, reason *failure.Failure) {
	task := r.env.Task
	if !task.Replay.OnVisit || task.ContinuesID != "" {
		return
	}
	r.job.News.Tell(ctx, News{
		OwnerID: task.OwnerID, BrowserID: task.BrowserID, WorkflowID: task.WorkflowID, TaskID: task.ID,
		Event: VisitFailed, Message: reason.Message, Failure: reason,
	})
}

func (r *run) Save(ctx context.Context) error {
	if r.hasOnlyListed() {
		return context.Cause(ctx)
	}
	r.env.Task.Steps = r.state.Progress.Done
	tellWhatWasSent(r.env.Task, r.state.Progress)
	return r.env.Save(ctx, tasks.Running)
}

// Mended lets the run go on with its mend even where that cannot be saved, as when the user has edited the workflow.
func (r *run) Mended(ctx context.Context, definition workflow.Definition, origin workflow.Origin) error {
	task := r.env.Task
	if origin == workflow.AfterMend {
		task.Replay.Mended++
	}
	err := r.job.Store.AddVersion(ctx, task.OwnerID, task.WorkflowID, task.Replay.Version, definition, origin)
	if err != nil {
		slog.Warn("a mended workflow was not saved", "workflow", task.WorkflowID, "error", err)
		return context.Cause(ctx)
	}
	task.Replay.Version++
	return nil
}

func (r *run) HandOver(ctx context.Context, id string, request *failure.Failure) (bool, error) {
	answer, err := r.env.Ask(ctx, ask.Approval{ID: id, Kind: ask.Handover, Summary: request.Message, Wording: request})
	if answer.State == ask.Expired {
		return false, nil
	}
	return answer.State == ask.Approved, err
}

// hasOnlyListed reports whether a dry run has not acted since it was saved. After a restart it lists the same again.
func (r *run) hasOnlyListed() bool {
	progress, before := r.state.Progress, r.saved
	r.saved = fmt.Sprint(progress.Done, progress.Address, progress.Pending != nil)
	return progress.Rehearsal != nil && r.saved == before
}

func (r *run) Ask(ctx context.Context, approval ask.Approval) (ask.Approval, error) {
	answer, err := r.env.Ask(ctx, approval)
	if err == nil && approval.Kind == ask.StepKind && answer.State != ask.Approved {
		return answer, agent.ErrStopped
	}
	return answer, err
}
