-- +goose Up
-- A name may now be used once for each application and account. SQLite cannot drop a constraint, so the table is made anew.
CREATE TABLE placed_secrets (
    id          TEXT PRIMARY KEY,
    owner_id    TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    name        TEXT NOT NULL,
    site        TEXT NOT NULL,
    application TEXT NOT NULL DEFAULT '',
    account     TEXT NOT NULL DEFAULT '',
    sealed      {{blob}} NOT NULL,
    created_at  {{time}} NOT NULL,
    UNIQUE (owner_id, name, site, application, account)
);
INSERT INTO placed_secrets (id, owner_id, name, site, sealed, created_at)
    SELECT id, owner_id, name, site, sealed, created_at FROM secrets;
DROP TABLE secrets;
ALTER TABLE placed_secrets RENAME TO secrets;
