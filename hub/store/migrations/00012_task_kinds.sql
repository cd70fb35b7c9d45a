-- +goose Up
ALTER TABLE tasks ADD COLUMN kind TEXT NOT NULL DEFAULT 'goal';
ALTER TABLE tasks ADD COLUMN job_state TEXT;

-- Until now progress held the state of every kind. Each reader passes over the keys that are not its own.
UPDATE tasks SET job_state = progress, kind = CASE
    WHEN replay LIKE '{%' THEN 'replay'
    WHEN progress LIKE '%"watch":true%' THEN 'watch'
    ELSE 'goal'
END;
