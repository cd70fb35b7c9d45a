-- +goose Up
-- What is left of a preference that was deleted or replaced: hashes of its words, which keep them from later tasks.
CREATE TABLE preference_traces (
    owner_id     TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    repeat_key   TEXT NOT NULL,
    terms        TEXT,
    topic        TEXT,
    value        TEXT,
    forgotten_at {{time}} NOT NULL,
    PRIMARY KEY (owner_id, repeat_key)
);

ALTER TABLE tasks ADD COLUMN preferences TEXT;
