-- +goose Up
-- What the user adds to a task while it is under way.
CREATE TABLE remarks (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    task_id    TEXT NOT NULL REFERENCES tasks ON DELETE CASCADE,
    thread_id  TEXT NOT NULL,
    text       TEXT NOT NULL,
    created_at {{time}} NOT NULL
);
CREATE INDEX remarks_by_task ON remarks (task_id);
CREATE INDEX remarks_by_thread ON remarks (owner_id, thread_id, id);
