-- +goose Up
ALTER TABLE batches ADD COLUMN paused_for TEXT;
ALTER TABLE batches ADD COLUMN repeats TEXT NOT NULL DEFAULT '';
ALTER TABLE batch_rows ADD COLUMN error TEXT;
ALTER TABLE batch_rows ADD COLUMN sent BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE batch_rows ADD COLUMN last_task_id TEXT NOT NULL DEFAULT '';
ALTER TABLE batch_rows ADD COLUMN choice TEXT NOT NULL DEFAULT '';
CREATE INDEX batch_rows_by_task ON batch_rows (task_id);

-- Older rows have no receipts. One that is done is taken to have sent its values, and one that failed may have, if its
-- task got as far as pressing anything.
UPDATE batch_rows SET sent = TRUE WHERE state = 'done';
UPDATE batch_rows SET state = 'unconfirmed' WHERE state = 'failed' AND task_id IN (
    SELECT task_id FROM actions
    WHERE (tool IN ('click_element', 'press_key', 'drag', 'handle_dialog') OR arguments LIKE '%"submit":true%')
        AND fault NOT IN ('not_found', 'not_ready', 'arguments')
        AND (fault <> 'blocked' OR changed)
);
