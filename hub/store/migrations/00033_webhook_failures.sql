-- +goose Up
ALTER TABLE webhooks ADD COLUMN last_failure TEXT;
