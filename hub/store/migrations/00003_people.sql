-- +goose Up
-- One row. Its id outlasts the hub's address and its first admin.
CREATE TABLE hubs (
    id       TEXT PRIMARY KEY,
    owner_id TEXT NOT NULL REFERENCES users,
    roles    TEXT NOT NULL
);

ALTER TABLE users ADD COLUMN own_roles TEXT;
CREATE UNIQUE INDEX users_by_name ON users (lower(name));
CREATE INDEX browsers_by_name ON browsers (owner_id, name);
CREATE INDEX tasks_under_way_by_owner ON tasks (owner_id) WHERE ended_at IS NULL;
CREATE INDEX credentials_by_owner ON credentials (owner_id, kind);
CREATE INDEX credentials_by_expiry ON credentials (expires_at);
