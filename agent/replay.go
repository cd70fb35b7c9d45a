package agent

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"

	"errand/agent/act"
	"errand/agent/ask"
	"errand/agent/browser"
	"errand/agent/workflow"
	"errand/internal/words"
	"errand/search"
)

const noteRunes = 600

// Workflows keeps workflows and their runs.
type Workflows interface {
	workflow.Library
	Workflow(ctx context.Context, ownerID, id string) (workflow.Workflow, error)
	// AddWorkflow does nothing if the id is taken.
	AddWorkflow(ctx context.Context, saved *workflow.Workflow, origin workflow.Origin) error
	// AddVersion fails unless base is the latest version.
	AddVersion(ctx context.Context, ownerID, id string, base int, definition workflow.Definition, origin workflow.Origin) error
	PostWorkflowNews(ctx context.Context, news WorkflowNews) error
	ThreadActions(ctx context.Context, ownerID, threadID string) ([]act.Action, error)
	Task(ctx context.Context, ownerID, id string) (Task, error)
	TaskByRunKey(ctx context.Context, ownerID, key string) (Task, error)
}

// Replay marks a task that runs a workflow.
type Replay struct {
	Version int             `json:"version" doc:"That it runs; after a mend, the one that it made."`
	Params  workflow.Values `json:"params"`
	Mended  int             `json:"mended,omitempty" doc:"How many steps the model mended."`
	OnVisit bool            `json:"on_visit,omitempty" doc:"A visit to its site started it."`
	Tables  []string        `json:"tables,omitempty" doc:"The ids of the files that hold its tables, with their pages joined."`
}

// Caller is the task whose model asked for a replay. What it has read, and not the replay, decides where values may go.
type Caller struct {
	ConversationID string `json:"conversation_id"`
	Words          string `json:"words"`
}

// WorkflowTask makes the task that runs a workflow, for Start once it has a BrowserID. consent may be nil. Its error
// names a value that is for no parameter.
func WorkflowTask(saved workflow.Workflow, given workflow.Values, consent *workflow.Consent) (Task, error) {
	values, err := saved.Values(given)
	if err != nil {
		return Task{}, err
	}
	task := Task{OwnerID: saved.OwnerID, Goal: saved.Name, WorkflowID: saved.ID, Replay: &Replay{Version: saved.Version, Params: values}}
	task.WithoutMemory = true // every run would leave the same note
	var changed []string
	for _, param := range saved.Params {
		if values[param.Name] != param.Default {
			changed = append(changed, param.Name+": "+words.Shorten(values[param.Name], 40))
		}
	}
	if changed != nil {
		task.Goal += " (" + words.Shorten(strings.Join(changed, ", "), 200) + ")"
	}
	task.Progress.Replay, task.StartURL = workflow.NewProgress(saved.Definition, values)
	task.Progress.Consent, task.Progress.ReadingChars = consent, browser.MaxReadingChars
	return task, nil
}

// ConsentFor returns what the user must see to approve every run of a workflow at once.
func (r *Runner) ConsentFor(ctx context.Context, saved workflow.Workflow) (workflow.Consent, error) {
	kept, err := r.Workflows.KeptWorkflows(ctx, saved.OwnerID)
	return workflow.ConsentFor(saved.Definition, kept), err
}

// startOnce starts a task, unless one with its RunKey has been started before.
func (r *Runner) startOnce(ctx context.Context, task Task) (Task, error) {
	if started, err := r.Workflows.TaskByRunKey(ctx, task.OwnerID, task.RunKey); !errors.Is(err, ErrNotFound) {
		return started, err
	}
	return r.Start(ctx, task)
}

// awaitEnd returns a task once it has ended.
func (r *Runner) awaitEnd(ctx context.Context, ownerID, id string) (Task, error) {
	changed, done := r.Feed.Watch(ownerID)
	defer done()
	for {
		task, err := r.Workflows.Task(ctx, ownerID, id)
		if err != nil || task.Status.Ended() {
			return task, err
		}
		select {
		case <-ctx.Done():
			return task, context.Cause(ctx)
		case <-changed:
		}
	}
}

// replay is the work of a task that runs a workflow. It touches no backend unless a step needs one.
func (r *run) replay(ctx context.Context) (string, error) {
	r.task.Replay = new(*r.task.Replay) // whoever started the task still has the first
	if err := r.begin(ctx); err != nil {
		return "", err
	}
	progress, session := r.task.Progress, r.session()
	session.Recorded, session.UserWords = false, progress.Replay.Definition.Words()
	if caller := progress.Caller; caller != nil {
		session.ConversationID, session.UserWords = caller.ConversationID, session.UserWords+"\n"+caller.Words
	} else {
		session.UserWords += "\n" + strings.Join(slices.Collect(maps.Values(r.task.Replay.Params)), "\n")
	}
	player := workflow.Player{
		Progress: progress.Replay, Values: r.task.Replay.Params, Consent: progress.Consent, Mode: r.task.Mode,
		Session: session, Actor: r.Actor, Tools: r.Tools, Library: r.Workflows, Host: replayHost{r},
	}
	output, err := player.Play(ctx)
	if stop := (*workflow.Stop)(nil); errors.As(err, &stop) {
		if task := r.task; task.Replay.OnVisit && task.ContinuesID == "" {
			r.tell(ctx, WorkflowNews{
				OwnerID: task.OwnerID, BrowserID: task.BrowserID, WorkflowID: task.WorkflowID, TaskID: task.ID, Event: VisitFailed, Message: stop.Message,
			})
		}
		return "", &TaskError{Code: stop.Code, Message: stop.Message}
	}
	if err == nil {
		r.task.Replay.Tables, r.task.Progress.Replay, r.task.Progress.Consent = output.Tables, nil, nil
	}
	return output.Text, err
}

// replayHost is a run as a workflow's Player sees it.
type replayHost struct{ *run }

func (h replayHost) Save(ctx context.Context) error {
	h.task.Steps = h.task.Progress.Replay.Done
	return h.save(ctx, Running)
}

// Mended lets the run go on with its mend even where that cannot be saved, as when the user has edited the workflow.
func (h replayHost) Mended(ctx context.Context, definition workflow.Definition) error {
	replay := h.task.Replay
	replay.Mended++
	if err := h.Workflows.AddVersion(ctx, h.task.OwnerID, h.task.WorkflowID, replay.Version, definition, workflow.AfterMend); err != nil {
		slog.Warn("a mended workflow was not saved", "workflow", h.task.WorkflowID, "error", err)
		return context.Cause(ctx)
	}
	replay.Version++
	return nil
}

func (h replayHost) HandOver(ctx context.Context, id, request string) (bool, error) {
	answer, err := h.askUser(ctx, ask.Approval{ID: id, Kind: ask.Handover, Summary: request})
	if answer.State == ask.Expired {
		return false, nil
	}
	return answer.State == ask.Approved, err
}

// leavesDraft reports whether the task's actions are to become a workflow.
func (r *run) leavesDraft() bool {
	return r.task.Replay == nil && r.task.ScheduleID == "" && !r.task.Progress.WithoutWorkflow
}

// saveDraft keeps what a task that succeeded did as a draft workflow. The task's answer does not depend on it.
func (r *run) saveDraft(ctx context.Context) {
	if !r.leavesDraft() {
		return
	}
	if err := r.draftWorkflow(ctx); err != nil {
		slog.Warn("a task left no workflow", "task", r.task.ID, "error", err)
	}
}

func (r *run) draftWorkflow(ctx context.Context) error {
	actions, err := r.Workflows.ThreadActions(ctx, r.task.OwnerID, r.task.ThreadID)
	if err != nil {
		return fmt.Errorf("read its actions: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, releaseTimeout)
	defer cancel()
	session := r.session()
	session.AwaitBrowser = func(context.Context) error { return browser.ErrOffline }
	name, definition, ok := workflow.FromTask(workflow.Finished{
		Goal: r.task.Goal, StartURL: r.task.StartURL, Actions: actions, Tools: r.Tools,
		Seek: func(seek browser.Seek) browser.Result {
			found, _ := r.Actor.Look(ctx, session, browser.Op{Seek: &seek}) // a page that is gone shows nothing
			return found
		},
	})
	if !ok {
		return nil
	}
	draft := workflow.New(r.task.OwnerID, name, definition, false)
	draft.ID = r.task.ID // so that a crash before the task's end is stored leaves no second draft
	if err := r.Workflows.AddWorkflow(ctx, &draft, workflow.FromGoal); err != nil {
		return err
	}
	r.task.WorkflowID = draft.ID
	return nil
}

// noteWorkflow remembers how the task's draft goes about it, for later tasks on that site.
func (r *run) noteWorkflow(ctx context.Context) {
	draft, err := r.Workflows.Workflow(ctx, r.task.OwnerID, r.task.WorkflowID)
	if err != nil {
		return // it left none
	}
	_, err = r.Memory.Keep(ctx, search.Memory{
		OwnerID: draft.OwnerID, TaskID: r.task.ID, Type: search.WorkflowLearning, Title: draft.Name, URL: draft.StartURL,
		Text: words.Shorten(fmt.Sprintf("A workflow was saved for %q: %s.", draft.Name, draft.Outline()), noteRunes), Sites: r.task.Progress.Sites, Untrusted: true,
		RepeatKey: search.RepeatKey(search.WorkflowLearning, draft.Name, draft.StartURL),
	})
	r.complain(err)
}
