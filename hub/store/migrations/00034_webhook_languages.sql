-- +goose Up
ALTER TABLE webhooks ADD COLUMN language TEXT NOT NULL DEFAULT '';
