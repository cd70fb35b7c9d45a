-- +goose Up
ALTER TABLE schedules ADD COLUMN paused_reason TEXT;
ALTER TABLE schedule_runs ADD COLUMN wording TEXT;
ALTER TABLE schedule_runs ADD COLUMN more_changes INTEGER NOT NULL DEFAULT 0;
