-- +goose Up
-- How many memories have each list of sites, so that the sites can be listed and matched without reading every memory.
CREATE TABLE memory_sites (
    owner_id TEXT NOT NULL REFERENCES users ON DELETE CASCADE,
    sites    TEXT NOT NULL,
    size     INTEGER NOT NULL,
    PRIMARY KEY (owner_id, sites)
);
INSERT INTO memory_sites SELECT owner_id, sites, count(*) FROM memories GROUP BY owner_id, sites;
CREATE INDEX memories_by_sites ON memories (owner_id, sites, updated_at, id);
