-- +goose Up
ALTER TABLE actions ADD COLUMN risk TEXT NOT NULL DEFAULT 'safe';
ALTER TABLE actions ADD COLUMN concerns TEXT;
ALTER TABLE approvals ADD COLUMN action TEXT;
ALTER TABLE approvals ADD COLUMN scope TEXT NOT NULL DEFAULT '';

-- A person with no row has the default policy.
CREATE TABLE policies (
    owner_id TEXT PRIMARY KEY REFERENCES users ON DELETE CASCADE,
    policy   TEXT NOT NULL
);

CREATE TABLE grants (
    id              TEXT PRIMARY KEY,
    owner_id        TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    conversation_id TEXT REFERENCES conversations ON DELETE CASCADE,
    site            TEXT NOT NULL,
    concern         TEXT NOT NULL,
    created_at      {{time}} NOT NULL
);
CREATE INDEX grants_by_site ON grants (owner_id, site);
CREATE INDEX grants_by_conversation ON grants (conversation_id);

-- The sites that a conversation has started on, has read, or has been refused.
CREATE TABLE marks (
    seq             {{serial}},
    owner_id        TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    conversation_id TEXT NOT NULL REFERENCES conversations ON DELETE CASCADE,
    kind            TEXT NOT NULL,
    site            TEXT NOT NULL,
    UNIQUE (conversation_id, kind, site)
);

CREATE TABLE limit_usages (
    owner_id  TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    site      TEXT NOT NULL,
    day       TEXT NOT NULL,
    actions   INTEGER NOT NULL,
    run_began {{time}} NOT NULL,
    last_at   {{time}} NOT NULL,
    PRIMARY KEY (owner_id, site)
);

CREATE TABLE secrets (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    name       TEXT NOT NULL,
    site       TEXT NOT NULL,
    sealed     {{blob}} NOT NULL,
    created_at {{time}} NOT NULL,
    UNIQUE (owner_id, name)
);
