-- +goose Up
ALTER TABLE actions ADD COLUMN footprint TEXT;
