-- +goose Up
-- What the user has approved in a run of a schedule or a batch, for a step whose consent did not show it.
CREATE TABLE additions (
    owner_id    TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    workflow_id TEXT NOT NULL REFERENCES workflows ON DELETE CASCADE,
    series_id   TEXT NOT NULL,
    step        TEXT NOT NULL,
    site        TEXT NOT NULL,
    concern     TEXT NOT NULL,
    PRIMARY KEY (workflow_id, series_id, step, site, concern)
);
