-- +goose Up
-- A memory outlives its task, so that id is no foreign key.
CREATE TABLE memories (
    id          TEXT PRIMARY KEY,
    owner_id    TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    revision    INTEGER NOT NULL,
    type        TEXT NOT NULL,
    sites       TEXT NOT NULL,
    untrusted   BOOLEAN NOT NULL,
    importance  DOUBLE PRECISION NOT NULL,
    pinned      BOOLEAN NOT NULL,
    task_id     TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    repeat_key  TEXT NOT NULL,
    created_at  {{time}} NOT NULL,
    updated_at  {{time}} NOT NULL,
    stored_at   {{time}} NOT NULL,
    url         TEXT NOT NULL,
    title       TEXT NOT NULL,
    replaces    TEXT NOT NULL,
    text        TEXT NOT NULL
);
CREATE INDEX memories_by_owner ON memories (owner_id, updated_at, id);
CREATE INDEX memories_by_type ON memories (owner_id, type, updated_at, id);
CREATE INDEX memories_by_repeat ON memories (owner_id, repeat_key, updated_at, id);

CREATE TABLE memory_vectors (
    memory_id TEXT PRIMARY KEY REFERENCES memories ON DELETE CASCADE,
    owner_id  TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    model     TEXT NOT NULL,
    data      {{blob}}
);
CREATE INDEX memory_vectors_by_owner ON memory_vectors (owner_id, model);

CREATE TABLE memory_settings (
    owner_id TEXT PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    settings TEXT NOT NULL
);

ALTER TABLE tasks ADD COLUMN without_memory BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE tasks ADD COLUMN memories TEXT;
