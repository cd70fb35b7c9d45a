// Package loop is the job of a goal: it asks the model, acts, and shows the model what happened, until there is an answer.
package loop

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/budget"
	"errand/agent/evidence"
	"errand/agent/goal"
	"errand/agent/model"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/agent/workflow"
	"errand/internal/failure"
	"errand/search"
)

// Store keeps what a task has said.
type Store interface {
	// TasksBefore returns the latest tasks of the conversation that came before this one, oldest first.
	TasksBefore(ctx context.Context, task *tasks.Task) ([]tasks.Task, error)
	TaskByRunKey(ctx context.Context, ownerID, key string) (tasks.Task, error)
	Messages(ctx context.Context, ownerID, threadID string) ([]tasks.Message, error)
	ThreadActions(ctx context.Context, ownerID, threadID string) ([]act.Action, error)
	Remarks(ctx context.Context, ownerID, threadID string) ([]tasks.Remark, error)
	KeptWorkflows(ctx context.Context, ownerID string) ([]workflow.Workflow, error)
	Settings(ctx context.Context, ownerID string) (tasks.Settings, error)
}

// Workflows is all that the loop has to do with workflows.
type Workflows interface {
	// Tool lets the model run a workflow, as a task of the runner's.
	Tool(runner *agent.Runner) tools.Tool
	// SaveDraft keeps what a task did with these tools as a draft workflow, where that can be done again.
	SaveDraft(ctx context.Context, env *agent.Env, session act.Session, used tools.Set) error
	// Note returns what later tasks should remember of a task's draft, or nil if it left none.
	Note(ctx context.Context, task *tasks.Task, sites []string) *search.Memory
}

// Job is the agent.Job of a goal.
type Job struct {
	Store     Store
	Models    *model.Pool
	Memory    *search.Library // may be nil if every task is WithoutMemory
	Tools     tools.Set       // those that need only a browser
	Workflows Workflows
}

// Options are what a goal's task is told beside the fields of its row.
type Options struct {
	Language        string   `json:"language,omitempty"` // the tag of the user's browser
	Timezone        string   `json:"timezone,omitempty"` // that of the user's browser, or of the schedule
	WithoutWorkflow bool     `json:"without_workflow,omitempty"`
	Retried         []string `json:"retried,omitempty"` // the threads of earlier tries at the goal
}

// state is what the loop has to remember beside a task's messages.
type state struct {
	Options
	Prepared     bool              `json:"prepared,omitempty"`      // the plan and the first look are done
	Destination  *goal.Destination `json:"destination,omitempty"`   // the address that is all of the goal
	MayNameSite  *goal.Destination `json:"may_name_site,omitempty"` // a guess, which only ends the task on arrival
	SiteAdvice   string            `json:"site_advice,omitempty"`   // as the prompt has it
	Today        string            `json:"today,omitempty"`         // as the prompt has it, so it never changes
	Digest       budget.Digest     `json:"digest,omitzero"`
	Digested     int               `json:"digested,omitempty"` // how many of the thread's messages the digest stands for
	ReadingChars int               `json:"reading_chars,omitempty"`
	AllTools     bool              `json:"all_tools,omitempty"`     // the model has asked for the tools beyond the core
	SentBack     bool              `json:"sent_back,omitempty"`     // an answer that came too early has been
	FormsChecked []string          `json:"forms_checked,omitempty"` // those that have been held back once
	Workflows    []string          `json:"workflows,omitempty"`     // those that the prompt names, one line for each
	Sites        []string          `json:"sites,omitempty"`         // once it has ended: the hosts whose words the model had
	Evidence     evidence.Log      `json:"evidence,omitzero"`
	OwnTab       string            `json:"own_tab,omitempty"`   // the address of the tab that it opened to work in, if it did
	LeftOpen     string            `json:"left_open,omitempty"` // the action that the task before it left unconfirmed
	Choice       tasks.Choice      `json:"choice,omitempty"`    // the user's word on that
}

// stateOf is empty for a task of another kind.
func stateOf(task tasks.Task) (stored state) {
	if task.Kind == tasks.GoalKind {
		_ = task.ReadState(&stored) // only this package writes it
	}
	return stored
}

// NewTask makes a task that of a goal, for Runner.Start.
func NewTask(task tasks.Task, options Options) tasks.Task {
	task.Kind = tasks.GoalKind
	task.SetState(state{Options: options})
	return task
}

// Retry is a task that starts a goal afresh in its conversation. first is the task that was given the goal; the model
// is not shown what came of it, or it would only say the same again.
func Retry(first tasks.Task) tasks.Task {
	options := stateOf(first).Options
	options.Retried = append(options.Retried, first.ThreadID)
	return NewTask(tasks.Task{
		OwnerID: first.OwnerID, ConversationID: first.ConversationID, BrowserID: first.BrowserID, BackendID: first.BackendID,
		Goal: first.Goal, Mode: first.Mode, StartURL: first.StartURL, ToolMode: first.ToolMode, StepLimit: first.StepLimit,
		WithoutMemory: first.WithoutMemory, Selection: first.Selection,
	}, options)
}

// DigestOf says how many of a task's first messages have left its prompt, and what stands in their place.
func DigestOf(task tasks.Task) (messages int, digest string) {
	stored := stateOf(task)
	if stored.Digest.Empty() {
		return 0, ""
	}
	return stored.Digested, stored.Digest.String()
}

// Run implements agent.Job.
func (j *Job) Run(ctx context.Context, env *agent.Env) (agent.Result, error) {
	r := &run{
		job: j, env: env, thread: &thread{task: env.Task, goal: goal.Parse(env.Task.Goal), state: &state{}},
		tools: append(slices.Clip(j.Tools), j.Workflows.Tool(env.Runner)),
	}
	if err := env.Restore(r.state); err != nil {
		return agent.Result{}, err
	}
	answer, err := r.work(ctx)
	var denial *failure.Failure
	if err == nil {
		denial, err = r.weighAnswer(ctx, answer)
	}
	r.state.Sites = r.sitesSeen()
	if errors.Is(context.Cause(ctx), browser.ErrSuspended) && err != nil {
		return agent.Result{}, err
	}
	ctx = context.WithoutCancel(ctx)
	r.lookForAnswers(ctx)
	if err != nil {
		return agent.Result{}, fmt.Errorf("work towards the goal: %w", err)
	}
	phrases := failure.Phrases{answerCut.New()}
	if doubt := cmp.Or(r.doubt(), denial); doubt != nil {
		return agent.Result{Answer: answer, Phrases: phrases}, doubt
	}
	r.saveDraft(ctx)
	return agent.Result{Answer: answer, Phrases: phrases, KeepTabs: r.pageIsThePoint(), After: r.remember}, nil
}

// Continue implements agent.Job.
func (*Job) Continue(ended tasks.Task, choice tasks.Choice, next *tasks.Task) error {
	var stored state
	if err := ended.ReadState(&stored); err != nil {
		return err
	}
	stored.Choice = choice
	stored.SentBack = false
	stored.LeftOpen = cmp.Or(ended.Unconfirmed, &tasks.Unconfirmed{}).ActionID
	stored.Evidence.Settle(stored.LeftOpen, choice)
	next.SetState(stored)
	next.Unconfirmed = stored.Evidence.Unconfirmed()
	next.ToolMode = ended.ToolMode
	next.Memories = ended.Memories
	next.Selection = ended.Selection
	if stored.Prepared {
		next.Plan = ended.Plan
	}
	if !ended.Progress.Begun || ended.ClosesTabs() { // it must not end up in whatever tab the user has in front
		next.StartURL = ended.StartURL
		next.Progress.CloseAfter = ended.ClosesTabs()
	}
	return nil
}

// TakesRemarks implements agent.Job.
func (*Job) TakesRemarks() bool { return true }
