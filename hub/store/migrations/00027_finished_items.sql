-- +goose Up
-- What the runs of a workflow have done with each item of its loops that have a key.
CREATE TABLE finished_items (
    id          TEXT PRIMARY KEY,
    owner_id    TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    workflow_id TEXT NOT NULL REFERENCES workflows ON DELETE CASCADE,
    ledger      TEXT NOT NULL,
    item_key    TEXT NOT NULL,
    state       TEXT NOT NULL,
    step        TEXT NOT NULL DEFAULT '',
    task_id     TEXT NOT NULL DEFAULT '',
    thread_id   TEXT NOT NULL DEFAULT '',
    action_id   TEXT NOT NULL DEFAULT '',
    restored    BOOLEAN NOT NULL DEFAULT FALSE,
    sent        TEXT,
    if_taken    TEXT,
    updated_at  {{time}} NOT NULL
);
CREATE UNIQUE INDEX finished_items_by_key ON finished_items (workflow_id, ledger, item_key);
CREATE INDEX finished_items_by_workflow ON finished_items (workflow_id, id);

ALTER TABLE approvals ADD COLUMN step_number TEXT NOT NULL DEFAULT '';
