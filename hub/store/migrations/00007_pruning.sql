-- +goose Up
-- The steps of a conversation have been pruned up to this task.
ALTER TABLE conversations ADD COLUMN pruned_task_id TEXT NOT NULL DEFAULT '';
