-- +goose Up
ALTER TABLE actions ADD COLUMN site TEXT NOT NULL DEFAULT '';
ALTER TABLE approvals ADD COLUMN ended_at {{time}};
ALTER TABLE tasks ADD COLUMN selection TEXT;

-- Each index ends with the columns that may narrow its filter, so that a row is read only when it matches.
CREATE INDEX actions_by_site ON actions (owner_id, site, created_at, tool);
CREATE INDEX actions_by_tool ON actions (owner_id, tool, created_at);
CREATE INDEX actions_not_done ON actions (owner_id, state, created_at, site, tool) WHERE state <> 'done';

-- What the tasks that ended in a quarter of an hour used. Every time zone's day starts on a quarter.
CREATE TABLE usage_totals (
    owner_id          TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    quarter           BIGINT NOT NULL,
    done              BIGINT NOT NULL,
    failed            BIGINT NOT NULL,
    stopped           BIGINT NOT NULL,
    prompt_tokens     BIGINT NOT NULL,
    completion_tokens BIGINT NOT NULL,
    cost_usd          DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (owner_id, quarter)
);
