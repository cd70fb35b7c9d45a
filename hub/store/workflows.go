package store

import (
	"context"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

// The lists of workflows and of batches, whose changes are announced without their content.
const (
	WorkflowList = "workflows"
	BatchList    = "batches"
)

const (
	versionsTable = "workflow_versions"
	keptVersions  = 50
)

// AddWorkflow stores a workflow unless its id is taken, and clears away the drafts that have expired.
func (s *Store) AddWorkflow(ctx context.Context, saved *workflow.Workflow, origin workflow.Origin) error {
	return s.writeList(ctx, saved.OwnerID, WorkflowList, func(tx *gorm.DB) error {
		if err := owned(tx, saved.OwnerID).Where("expires_at <= ?", time.Now().UTC()).Delete(&workflow.Workflow{}).Error; err != nil {
			return err
		}
		if created := tx.Clauses(clause.OnConflict{DoNothing: true}).Create(saved); created.Error != nil || created.RowsAffected == 0 {
			return created.Error
		}
		return addVersion(tx, *saved, origin)
	})
}

func addVersion(tx *gorm.DB, saved workflow.Workflow, origin workflow.Origin) error {
	version := workflow.Version{WorkflowID: saved.ID, OwnerID: saved.OwnerID, Number: saved.Version, Origin: origin, Definition: saved.Definition}
	if err := tx.Table(versionsTable).Create(&version).Error; err != nil {
		return err
	}
	return tx.Exec("DELETE FROM workflow_versions WHERE workflow_id = ? AND number <= ?", saved.ID, saved.Version-keptVersions).Error
}

// Workflow returns a workflow.
func (s *Store) Workflow(ctx context.Context, ownerID, id string) (workflow.Workflow, error) {
	return one[workflow.Workflow](unexpired(s.read(ctx)), "workflow", ownerID, id)
}

// Workflows lists a person's kept workflows or their drafts, or with nil both, newest first.
func (s *Store) Workflows(ctx context.Context, ownerID string, drafts *bool, window Window) ([]workflow.Workflow, error) {
	query := owned(unexpired(s.read(ctx)), ownerID)
	switch {
	case drafts == nil:
	case *drafts:
		query = query.Where("(expires_at IS NULL) = FALSE") // by the index of expiry, they would all have to be sorted
	default:
		query = query.Where("expires_at IS NULL")
	}
	return all[workflow.Workflow](window.over(query, "id"))
}

// KeptWorkflows lists all of a person's workflows that are no drafts, newest first.
func (s *Store) KeptWorkflows(ctx context.Context, ownerID string) ([]workflow.Workflow, error) {
	return s.Workflows(ctx, ownerID, new(false), Window{Limit: -1})
}

// ChangeWorkflow stores what change makes of a workflow. If change raises its version, that is kept with the origin.
func (s *Store) ChangeWorkflow(ctx context.Context, ownerID, id string, origin workflow.Origin, change func(*workflow.Workflow) error) (saved workflow.Workflow, err error) {
	err = s.writeList(ctx, ownerID, WorkflowList, func(tx *gorm.DB) error {
		if saved, err = one[workflow.Workflow](unexpired(tx), "workflow", ownerID, id); err != nil {
			return err
		}
		before := saved.Version
		if err := change(&saved); err != nil {
			return err
		}
		if err := tx.Save(&saved).Error; err != nil || saved.Version == before {
			return err
		}
		return addVersion(tx, saved, origin)
	})
	return saved, err
}

// Revise makes a definition a workflow's next version, provided that base is still its latest.
func Revise(saved *workflow.Workflow, base int, definition workflow.Definition) error {
	if saved.Version != base {
		return conflict(newerVersion, "version", saved.Version)
	}
	saved.Definition = definition.WithoutTokens().WithLedgers(saved.Definition)
	saved.Version = base + 1
	return nil
}

// AddVersion stores a revision.
func (s *Store) AddVersion(ctx context.Context, ownerID, id string, base int, definition workflow.Definition, origin workflow.Origin) error {
	_, err := s.ChangeWorkflow(ctx, ownerID, id, origin, func(saved *workflow.Workflow) error { return Revise(saved, base, definition) })
	return err
}

// KeepWorkflow makes a draft last, as whatever depends on a workflow must.
func (s *Store) KeepWorkflow(ctx context.Context, ownerID, id string) (workflow.Workflow, error) {
	return s.ChangeWorkflow(ctx, ownerID, id, "", func(saved *workflow.Workflow) error {
		saved.ExpiresAt = nil
		return nil
	})
}

// RemoveWorkflow removes a workflow with its versions and its batches. Its runs stay in the history.
func (s *Store) RemoveWorkflow(ctx context.Context, ownerID, id string) error {
	return s.writeList(ctx, ownerID, WorkflowList, func(tx *gorm.DB) error {
		return removeOne[workflow.Workflow](tx, "workflow", ownerID, id)
	})
}

// Versions lists a workflow's versions, newest first, each with its difference from the one before.
func (s *Store) Versions(ctx context.Context, ownerID, id string) ([]workflow.Version, error) {
	versions, err := all[workflow.Version](owned(s.read(ctx).Table(versionsTable), ownerID).Where("workflow_id = ?", id).Order("number DESC"))
	for i := range versions {
		versions[i].Changes = []workflow.StepChange{}
		if i+1 < len(versions) {
			versions[i].Compare(versions[i+1])
		}
	}
	return versions, err
}

// WorkflowRuns lists the tasks that ran a workflow, newest first.
func (s *Store) WorkflowRuns(ctx context.Context, ownerID, id string, window Window) ([]tasks.Task, error) {
	return all[tasks.Task](window.over(ownedAmong(s.read(ctx), ownerID).Where("workflow_id = ? AND replay IS NOT NULL", id), "id"))
}

// TaskByRunKey returns the task that was started under a key.
func (s *Store) TaskByRunKey(ctx context.Context, ownerID, key string) (tasks.Task, error) {
	found, err := all[tasks.Task](owned(s.read(ctx), ownerID).Where("run_key = ? AND run_key <> ''", key))
	if err != nil {
		return tasks.Task{}, err
	}
	if len(found) == 0 {
		return tasks.Task{}, notFound("run", key)
	}
	return found[0], nil
}

// ThreadActions lists the actions of a task and of those that it goes on with, oldest first.
func (s *Store) ThreadActions(ctx context.Context, ownerID, threadID string) ([]act.Action, error) {
	const inThread = "task_id IN (SELECT id FROM tasks WHERE owner_id = ? AND id >= ? AND thread_id = ?)"
	return all[act.Action](s.read(ctx).Where(inThread, ownerID, threadID, threadID).Order("created_at"))
}
