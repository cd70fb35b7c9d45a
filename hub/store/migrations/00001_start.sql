-- +goose Up
CREATE TABLE users (
    id            TEXT PRIMARY KEY,
    name          TEXT NOT NULL,
    password_hash TEXT NOT NULL,
    admin         BOOLEAN NOT NULL,
    settings      TEXT NOT NULL,
    created_at    {{time}} NOT NULL
);

CREATE TABLE browsers (
    id           TEXT PRIMARY KEY,
    owner_id     TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    name         TEXT NOT NULL,
    version      TEXT NOT NULL,
    created_at   {{time}} NOT NULL,
    last_seen_at {{time}}
);

CREATE TABLE credentials (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    hash       TEXT NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    browser_id TEXT REFERENCES browsers ON DELETE CASCADE,
    created_at {{time}} NOT NULL,
    expires_at {{time}}
);
CREATE INDEX credentials_by_browser ON credentials (browser_id);

CREATE TABLE backends (
    id               TEXT PRIMARY KEY,
    owner_id         TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    name             TEXT NOT NULL,
    url              TEXT NOT NULL,
    model            TEXT NOT NULL,
    sealed_key       {{blob}},
    context_tokens   INTEGER NOT NULL,
    tool_mode        TEXT NOT NULL,
    temperature      DOUBLE PRECISION NOT NULL,
    max_reply_tokens INTEGER NOT NULL,
    concurrency      INTEGER NOT NULL,
    timeout_seconds  INTEGER NOT NULL,
    coordinates      TEXT NOT NULL,
    created_at       {{time}} NOT NULL
);

CREATE TABLE conversations (
    id           TEXT PRIMARY KEY,
    owner_id     TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    title        TEXT NOT NULL,
    last_task_id TEXT NOT NULL,
    created_at   {{time}} NOT NULL,
    updated_at   {{time}} NOT NULL
);
CREATE INDEX conversations_by_owner ON conversations (owner_id, last_task_id);

-- A task outlives its browser and its backend, so those ids are no foreign keys.
CREATE TABLE tasks (
    id                TEXT PRIMARY KEY,
    owner_id          TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    conversation_id   TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    thread_id         TEXT NOT NULL,
    continues_id      TEXT NOT NULL,
    browser_id        TEXT NOT NULL,
    backend_id        TEXT NOT NULL,
    goal              TEXT NOT NULL,
    mode              TEXT NOT NULL,
    start_url         TEXT NOT NULL,
    tool_mode         TEXT NOT NULL,
    step_limit        INTEGER NOT NULL,
    status            TEXT NOT NULL,
    waiting_for       TEXT NOT NULL,
    steps             INTEGER NOT NULL,
    plan              TEXT,
    answer            TEXT NOT NULL,
    error             TEXT,
    progress          TEXT NOT NULL,
    model_calls       INTEGER NOT NULL,
    prompt_tokens     BIGINT NOT NULL,
    cached_tokens     BIGINT NOT NULL,
    completion_tokens BIGINT NOT NULL,
    model_millis      BIGINT NOT NULL,
    cost_usd          DOUBLE PRECISION NOT NULL,
    created_at        {{time}} NOT NULL,
    ended_at          {{time}}
);
CREATE INDEX tasks_by_owner ON tasks (owner_id, id);
CREATE INDEX tasks_by_conversation ON tasks (conversation_id, id);
CREATE UNIQUE INDEX tasks_under_way ON tasks (conversation_id) WHERE ended_at IS NULL;

CREATE TABLE messages (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    task_id    TEXT NOT NULL REFERENCES tasks ON DELETE CASCADE,
    thread_id  TEXT NOT NULL,
    position   INTEGER NOT NULL,
    role       TEXT NOT NULL,
    content    TEXT NOT NULL,
    thinking   TEXT NOT NULL,
    calls      TEXT,
    call_id    TEXT NOT NULL,
    advice     TEXT NOT NULL,
    echo       TEXT,
    outcome    TEXT NOT NULL,
    created_at {{time}} NOT NULL,
    UNIQUE (thread_id, position)
);
CREATE INDEX messages_by_task ON messages (task_id);

CREATE TABLE actions (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    browser_id TEXT NOT NULL,
    task_id    TEXT NOT NULL,
    tool       TEXT NOT NULL,
    arguments  TEXT NOT NULL,
    target     TEXT NOT NULL,
    targets    TEXT,
    elements   TEXT,
    state      TEXT NOT NULL,
    text       TEXT NOT NULL,
    fault      TEXT NOT NULL,
    page       TEXT,
    changed    BOOLEAN NOT NULL,
    navigated  BOOLEAN NOT NULL,
    files      TEXT,
    created_at {{time}} NOT NULL,
    ended_at   {{time}}
);
CREATE INDEX actions_by_owner ON actions (owner_id, created_at);
CREATE INDEX actions_by_task ON actions (task_id, created_at);
CREATE INDEX actions_under_way ON actions (task_id) WHERE ended_at IS NULL;

CREATE TABLE approvals (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    task_id    TEXT NOT NULL,
    kind       TEXT NOT NULL,
    summary    TEXT NOT NULL,
    plan       TEXT,
    state      TEXT NOT NULL,
    answer     TEXT NOT NULL,
    created_at {{time}} NOT NULL,
    expires_at {{time}} NOT NULL
);
CREATE INDEX approvals_by_task ON approvals (task_id);
CREATE INDEX approvals_by_state ON approvals (owner_id, state);

CREATE TABLE files (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    name       TEXT NOT NULL,
    mime       TEXT NOT NULL,
    size       BIGINT NOT NULL,
    created_at {{time}} NOT NULL,
    data       {{blob}}
);
CREATE INDEX files_by_owner ON files (owner_id, kind, id);

-- One row for each thing that has changed, moved to the end whenever it changes again.
CREATE TABLE events (
    seq        {{serial}},
    owner_id   TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    kind       TEXT NOT NULL,
    subject_id TEXT NOT NULL,
    task_id    TEXT NOT NULL,
    UNIQUE (kind, subject_id)
);
CREATE INDEX events_by_owner ON events (owner_id, seq);
CREATE INDEX events_by_task ON events (task_id, seq);
