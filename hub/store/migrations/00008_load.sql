-- +goose Up
-- Nearly every task leaves a draft, so neither the kept workflows nor the expired drafts may be looked for among them all.
CREATE INDEX workflows_by_expiry ON workflows (owner_id, expires_at, id);
