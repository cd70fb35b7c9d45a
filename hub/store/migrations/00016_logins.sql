-- +goose Up
ALTER TABLE actions ADD COLUMN chosen TEXT;

-- Who a replay last logged in as. An empty account is one that is not known.
CREATE TABLE logins (
    owner_id   TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    browser_id TEXT NOT NULL,
    origin     TEXT NOT NULL,
    account    TEXT NOT NULL,
    PRIMARY KEY (owner_id, browser_id, origin)
);
