-- +goose Up

-- The servers that share this database, and what they hold. Times are by the database's clock. Backups leave all of it out.
CREATE TABLE nodes (
    id            BIGINT PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    process       TEXT COLLATE "C" NOT NULL, -- ends the application_name of its connections
    name          TEXT COLLATE "C" NOT NULL,
    host          TEXT COLLATE "C" NOT NULL,
    port          BIGINT NOT NULL,
    version       TEXT COLLATE "C" NOT NULL,
    scripts       TEXT COLLATE "C" NOT NULL,
    scripts_since BIGINT NOT NULL,
    players       BIGINT NOT NULL,
    editing       BIGINT[], -- zones, each as map * 2^32 + clone
    draining      BOOLEAN NOT NULL,
    renewed_at    BIGINT NOT NULL,
    lease_until   BIGINT NOT NULL
);

CREATE TABLE zone_leases (
    map         BIGINT NOT NULL,
    clone       BIGINT NOT NULL,
    node_id     BIGINT NOT NULL REFERENCES nodes ON DELETE CASCADE,
    kept_until  BIGINT, -- set while the zone is only kept for the node, and not open
    property_id BIGINT,
    epoch       BIGINT,
    turn        BIGINT, -- counted by the node, since an opening that is undone leaves its epoch to the next
    PRIMARY KEY (map, clone)
);
CREATE INDEX zone_leases_by_node ON zone_leases (node_id);
CREATE INDEX zone_leases_by_property ON zone_leases (property_id);

CREATE TABLE character_leases (
    character_id BIGINT PRIMARY KEY,
    node_id      BIGINT NOT NULL REFERENCES nodes ON DELETE CASCADE,
    turn         BIGINT NOT NULL, -- counted by the node, so that a late release cannot undo a later taking
    map          BIGINT NOT NULL,
    clone        BIGINT NOT NULL,
    playing      BOOLEAN NOT NULL
);
CREATE INDEX character_leases_by_node ON character_leases (node_id);

-- A crash empties an unlogged table, so a letter that was taken never comes back.
CREATE UNLOGGED TABLE letters (
    id         BIGINT PRIMARY KEY GENERATED ALWAYS AS IDENTITY,
    node_id    BIGINT NOT NULL,
    sender_id  BIGINT NOT NULL,
    kind       TEXT COLLATE "C" NOT NULL,
    question   BIGINT NOT NULL, -- counted by the node that asks
    subject    TEXT COLLATE "C" NOT NULL,
    body       BYTEA,
    patience   BIGINT NOT NULL, -- how many milliseconds the asker waits
    expires_at BIGINT NOT NULL
);
CREATE INDEX letters_by_node ON letters (node_id, id);
