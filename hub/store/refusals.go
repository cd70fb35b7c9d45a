package store

import (
	"fmt"

	"errand/internal/failure"
)

// The rules that a write may break, each beside ErrConflict.
var (
	nameTaken        = failure.Refusal("name_taken", "Someone is already called {name}. Choose another name.")
	lastAdmin        = failure.Refusal("last_admin", "The hub needs an admin who can log in. Make someone else an admin first.")
	listFull         = failure.Refusal("list_full", "A person has {limit} of these at most. Remove one first.")
	webhookNameTaken = failure.Refusal("webhook_name_taken", "Another webhook has that name.")
	taskUnderWay     = failure.Refusal("task_under_way", "This conversation has a task under way. Stop it or wait for it.")
	alreadyContinued = failure.Refusal("already_continued", "Another task has already gone on with this one's work.")
	stepsPruned      = failure.Refusal("steps_pruned", "This task's steps have been pruned, so it cannot go on. Start a new one.")
	tooManyRemarks   = failure.Refusal("too_many_remarks", "A task takes {limit} remarks at most. Stop it and give a new goal.")
	itemInUse        = failure.Refusal("item_in_use", "A run is working on that item. Stop it first.")
	itemFinished     = failure.Refusal("item_is_finished", "That item is finished. Clear it to have it done again.")
	rowSettled       = failure.Refusal("row_settled", "Row {row} has not failed and is not held, so it cannot be corrected.")
	newerVersion     = failure.Refusal("newer_version", "The workflow is now at version {version}. Load it again.")
	tooManyFiles     = failure.Refusal("too_many_files", "a person has {limit} such files at most; remove one")
)

// conflict is an ErrConflict in words for a person.
func conflict(rule failure.Kind, pairs ...any) error {
	return fmt.Errorf("%w: %w", ErrConflict, rule.New(pairs...))
}
