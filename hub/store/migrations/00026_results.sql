-- +goose Up
-- The tables that workflows append to. Pruning leaves them alone.
CREATE TABLE standing_files (
    id         TEXT PRIMARY KEY,
    owner_id   TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    name       TEXT NOT NULL,
    folded     TEXT NOT NULL,
    columns    TEXT NOT NULL,
    row_count  INTEGER NOT NULL,
    bytes      INTEGER NOT NULL,
    created_at {{time}} NOT NULL,
    updated_at {{time}} NOT NULL,
    UNIQUE (owner_id, folded)
);

CREATE TABLE standing_rows (
    owner_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    file_id  TEXT NOT NULL REFERENCES standing_files ON DELETE CASCADE,
    entry_id TEXT NOT NULL,
    number   INTEGER NOT NULL,
    cells    TEXT NOT NULL,
    PRIMARY KEY (file_id, entry_id)
);

ALTER TABLE webhooks ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE webhooks ADD COLUMN steps_only BOOLEAN NOT NULL DEFAULT FALSE;
