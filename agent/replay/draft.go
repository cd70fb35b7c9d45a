package replay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/agent/tools"
	"errand/agent/workflow"
	"errand/internal/words"
	"errand/search"
)

const (
	noteRunes   = 600
	seekTimeout = 2 * time.Second
)

// SaveDraft keeps what a task did with these tools as a draft workflow, where that can be done again.
func (j *Job) SaveDraft(ctx context.Context, env *agent.Env, session act.Session, used tools.Set) error {
	task := env.Task
	actions, err := j.Store.ThreadActions(ctx, task.OwnerID, task.ThreadID)
	if err != nil {
		return fmt.Errorf("read its actions: %w", err)
	}
	known, err := workflow.KnownTo(ctx, task.OwnerID, j.Store, env.Actor.Gate.Store)
	if err != nil {
		return err
	}
	rules, err := env.Actor.Gate.Store.Rules(ctx, task.OwnerID)
	if err != nil {
		return fmt.Errorf("read the time zone: %w", err)
	}
	looking, cancel := context.WithTimeout(ctx, seekTimeout)
	defer cancel()
	made, err := workflow.DraftOf(workflow.Finished{
		Goal: task.Goal, Began: task.CreatedAt.In(rules.Zone()), StartURL: task.StartURL,
		Actions: actions, Tools: used, Known: known,
		Seek: func(seek browser.Seek) browser.Result {
			found, _ := env.Actor.Look(looking, session.WithoutWaiting(), browser.Op{Seek: &seek}) // a page that is gone shows nothing
			return found
		},
		Receipt: func(actionID string) *browser.Receipt {
			op := browser.Op{Receipt: &browser.ReceiptOf{Action: actionID}}
			found, _ := env.Actor.Look(looking, session.WithoutWaiting(), op) // the journal's then stands
			return found.Receipt
		},
		Table: func(fileID string) (table *browser.Table) {
			if file, err := j.Store.File(ctx, task.OwnerID, fileID); err == nil { // one that is gone teaches nothing
				_ = json.Unmarshal(file.Data, &table)
			}
			return table
		},
	})
	if errors.Is(err, workflow.ErrNothingToReplay) {
		return nil
	}
	if err != nil {
		return err
	}
	draft := workflow.New(task.OwnerID, made.Name, made.Definition, false)
	draft.ID = task.ID // so that a crash before the task's end is stored leaves no second draft
	if err := j.Store.AddWorkflow(ctx, &draft, workflow.FromGoal); err != nil {
		return fmt.Errorf("store the draft: %w", err)
	}
	if err := made.MarkOwnRows(ctx, j.Store, draft); err != nil {
		return fmt.Errorf("mark the rows that it did: %w", err)
	}
	task.WorkflowID = draft.ID
	return nil
}

// Note says how a task's draft goes about it, for later tasks on that site. It is nil if the task left none.
func (j *Job) Note(ctx context.Context, task *tasks.Task, sites []string) *search.Memory {
	draft, err := j.Store.Workflow(ctx, task.OwnerID, task.WorkflowID)
	if err != nil {
		return nil
	}
	text := fmt.Sprintf("A workflow was saved for %q: %s.", draft.Name, draft.Outline())
	return &search.Memory{
		OwnerID: draft.OwnerID, TaskID: task.ID, Type: search.WorkflowLearning, Title: draft.Name, URL: draft.StartURL,
		Text: words.Shorten(text, noteRunes), Sites: sites, Untrusted: true,
		RepeatKey: search.RepeatKey(search.WorkflowLearning, draft.Name, draft.StartURL),
	}
}
