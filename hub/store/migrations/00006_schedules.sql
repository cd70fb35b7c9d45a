-- +goose Up
-- A schedule outlives its browser: it pauses, and says why.
CREATE TABLE schedules (
    id          TEXT PRIMARY KEY,
    owner_id    TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    wish        TEXT NOT NULL,
    approved    TEXT,
    next_run_at {{time}},
    paused      BOOLEAN NOT NULL,
    paused_for  TEXT NOT NULL,
    failures    INTEGER NOT NULL,
    logged_out  BOOLEAN NOT NULL,
    news        TEXT,
    last_due_at {{time}} NOT NULL,
    created_at  {{time}} NOT NULL
);
CREATE INDEX schedules_by_owner ON schedules (owner_id, id);
CREATE INDEX schedules_by_time ON schedules (next_run_at);

CREATE TABLE baselines (
    schedule_id TEXT PRIMARY KEY REFERENCES schedules ON DELETE CASCADE,
    owner_id    TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    baseline    TEXT NOT NULL
);

CREATE TABLE schedule_runs (
    id          TEXT PRIMARY KEY,
    owner_id    TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    schedule_id TEXT NOT NULL REFERENCES schedules ON DELETE CASCADE,
    due_at      {{time}} NOT NULL,
    state       TEXT NOT NULL,
    reason      TEXT NOT NULL,
    times       INTEGER NOT NULL,
    task_id     TEXT NOT NULL,
    text        TEXT NOT NULL,
    difference  TEXT NOT NULL,
    files       TEXT,
    saved       TEXT,
    finding     TEXT NOT NULL,
    ended_at    {{time}}
);
CREATE INDEX runs_by_schedule ON schedule_runs (schedule_id, id);
CREATE UNIQUE INDEX runs_never_overlap ON schedule_runs (schedule_id) WHERE ended_at IS NULL;

ALTER TABLE tasks ADD COLUMN schedule_id TEXT NOT NULL DEFAULT '';

CREATE TABLE webhooks (
    id           TEXT PRIMARY KEY,
    owner_id     TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    format       TEXT NOT NULL,
    host         TEXT NOT NULL,
    has_token    BOOLEAN NOT NULL,
    sealed_url   {{blob}},
    sealed_token {{blob}},
    last_error   TEXT NOT NULL,
    created_at   {{time}} NOT NULL
);
CREATE INDEX webhooks_by_owner ON webhooks (owner_id);

CREATE TABLE deliveries (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    webhook_id TEXT NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    news       TEXT NOT NULL,
    tries      INTEGER NOT NULL,
    due_at     {{time}} NOT NULL
);
CREATE INDEX deliveries_by_webhook ON deliveries (webhook_id, id);
CREATE INDEX deliveries_by_time ON deliveries (due_at);
