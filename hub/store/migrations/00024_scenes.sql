-- +goose Up
-- The page as it was before an action of a task, from which the task's draft learns what was read.
ALTER TABLE actions ADD COLUMN scene TEXT;
