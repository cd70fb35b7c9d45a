-- +goose Up
ALTER TABLE tasks ADD COLUMN phrases TEXT;
ALTER TABLE tasks ADD COLUMN unfinished_reply TEXT;
ALTER TABLE approvals ADD COLUMN wording TEXT;
ALTER TABLE batch_rows ADD COLUMN phrases TEXT;
ALTER TABLE actions ADD COLUMN wording TEXT;
