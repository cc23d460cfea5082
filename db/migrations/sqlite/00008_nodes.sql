-- +goose Up

-- Only servers on PostgreSQL fill these; see its migration. Backups leave them out.
CREATE TABLE nodes (
    id            INTEGER PRIMARY KEY,
    process       TEXT NOT NULL,
    name          TEXT NOT NULL,
    host          TEXT NOT NULL,
    port          INTEGER NOT NULL,
    version       TEXT NOT NULL,
    scripts       TEXT NOT NULL,
    scripts_since INTEGER NOT NULL,
    players       INTEGER NOT NULL,
    editing       TEXT,
    draining      INTEGER NOT NULL,
    renewed_at    INTEGER NOT NULL,
    lease_until   INTEGER NOT NULL
) STRICT;

CREATE TABLE zone_leases (
    map         INTEGER NOT NULL,
    clone       INTEGER NOT NULL,
    node_id     INTEGER NOT NULL REFERENCES nodes ON DELETE CASCADE,
    kept_until  INTEGER,
    property_id INTEGER,
    epoch       INTEGER,
    turn        INTEGER, -- counted by the node, since an opening that is undone leaves its epoch to the next
    PRIMARY KEY (map, clone)
) STRICT, WITHOUT ROWID;

CREATE TABLE character_leases (
    character_id INTEGER PRIMARY KEY,
    node_id      INTEGER NOT NULL REFERENCES nodes ON DELETE CASCADE,
    turn         INTEGER NOT NULL,
    map          INTEGER NOT NULL,
    clone        INTEGER NOT NULL,
    playing      INTEGER NOT NULL
) STRICT;

CREATE TABLE letters (
    id         INTEGER PRIMARY KEY,
    node_id    INTEGER NOT NULL,
    sender_id  INTEGER NOT NULL,
    kind       TEXT NOT NULL,
    question   INTEGER NOT NULL,
    subject    TEXT NOT NULL,
    body       BLOB,
    patience   INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
) STRICT;
