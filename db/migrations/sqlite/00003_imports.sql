-- +goose Up

-- What has come from other servers. Rows are never deleted: they keep an import from bringing a thing twice.
CREATE TABLE imported (
    kind        TEXT NOT NULL, -- account, character, friends or behavior
    fingerprint TEXT NOT NULL, -- what it is recognised by
    id          INTEGER NOT NULL, -- what it became here
    source      TEXT NOT NULL,
    imported_at INTEGER,
    PRIMARY KEY (kind, fingerprint)
) STRICT, WITHOUT ROWID;

CREATE TABLE behaviors (
    id         INTEGER PRIMARY KEY,
    creator_id INTEGER NOT NULL,
    data       BLOB NOT NULL -- XML, as it came
) STRICT;

-- The behaviors of premade models and plain items. A creation lists its own.
CREATE TABLE attached_behaviors (
    object_id   INTEGER NOT NULL,
    slot        INTEGER NOT NULL,
    behavior_id INTEGER NOT NULL REFERENCES behaviors,
    PRIMARY KEY (object_id, slot)
) STRICT, WITHOUT ROWID;
