-- +goose Up
ALTER TABLE tasks ADD COLUMN flags TEXT;
