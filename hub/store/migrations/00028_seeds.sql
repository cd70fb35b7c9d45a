-- +goose Up
ALTER TABLE secrets ADD COLUMN totp BOOLEAN NOT NULL DEFAULT FALSE;
-- When the code that was last typed expires.
ALTER TABLE secrets ADD COLUMN code_expires_at {{time}};
