-- +goose Up
CREATE TABLE workflows (
    id          TEXT PRIMARY KEY,
    owner_id    TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    name        TEXT NOT NULL,
    version     INTEGER NOT NULL,
    start_url   TEXT NOT NULL,
    params      TEXT,
    steps       TEXT,
    auto_run    TEXT,
    auto_ran_at {{time}},
    expires_at  {{time}},
    created_at  {{time}} NOT NULL,
    updated_at  {{time}} NOT NULL
);
CREATE INDEX workflows_by_owner ON workflows (owner_id, id);

CREATE TABLE workflow_versions (
    workflow_id TEXT NOT NULL REFERENCES workflows ON DELETE CASCADE,
    owner_id    TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    origin      TEXT NOT NULL,
    start_url   TEXT NOT NULL,
    params      TEXT,
    steps       TEXT,
    created_at  {{time}} NOT NULL,
    PRIMARY KEY (workflow_id, number)
);

CREATE TABLE batches (
    id              TEXT PRIMARY KEY,
    owner_id        TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    workflow_id     TEXT NOT NULL REFERENCES workflows ON DELETE CASCADE,
    browser_id      TEXT NOT NULL,
    conversation_id TEXT NOT NULL,
    mode            TEXT NOT NULL,
    reason          TEXT NOT NULL,
    approved        TEXT,
    created_at      {{time}} NOT NULL
);
CREATE INDEX batches_by_workflow ON batches (workflow_id, id);

-- A row keeps its own result, since its task can be deleted with the history.
CREATE TABLE batch_rows (
    batch_id TEXT NOT NULL REFERENCES batches ON DELETE CASCADE,
    owner_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    params   TEXT,
    tries    INTEGER NOT NULL,
    state    TEXT NOT NULL,
    task_id  TEXT NOT NULL,
    result   TEXT NOT NULL,
    PRIMARY KEY (batch_id, number)
);

-- A task outlives its workflow, so that id is no foreign key.
ALTER TABLE tasks ADD COLUMN workflow_id TEXT NOT NULL DEFAULT '';
ALTER TABLE tasks ADD COLUMN replay TEXT;
ALTER TABLE tasks ADD COLUMN run_key TEXT NOT NULL DEFAULT '';
CREATE INDEX tasks_by_workflow ON tasks (workflow_id, id) WHERE replay IS NOT NULL;
CREATE UNIQUE INDEX tasks_by_run_key ON tasks (owner_id, run_key) WHERE run_key <> '';
