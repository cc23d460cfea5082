-- +goose Up

-- A model stands from its since_version until just before its until_version. Version 0 is before the first change.
ALTER TABLE placed_models ADD COLUMN since_version INTEGER NOT NULL DEFAULT 0;

CREATE TABLE versions (
    property_id INTEGER NOT NULL REFERENCES properties,
    number      INTEGER NOT NULL CONSTRAINT number_is_positive CHECK (number >= 1),
    happened_at INTEGER,
    actor_id    INTEGER NOT NULL,
    action      TEXT NOT NULL,
    placed      INTEGER NOT NULL,
    removed     INTEGER NOT NULL,
    models      INTEGER NOT NULL, -- how many stood afterwards
    PRIMARY KEY (property_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE past_models (
    property_id   INTEGER NOT NULL REFERENCES properties,
    until_version INTEGER NOT NULL,
    id            INTEGER NOT NULL,
    since_version INTEGER NOT NULL,
    lot           INTEGER NOT NULL,
    position_x    REAL NOT NULL,
    position_y    REAL NOT NULL,
    position_z    REAL NOT NULL,
    rotation_x    REAL NOT NULL,
    rotation_y    REAL NOT NULL,
    rotation_z    REAL NOT NULL,
    rotation_w    REAL NOT NULL,
    placer_id     INTEGER NOT NULL,
    creation_id   INTEGER REFERENCES creations,
    PRIMARY KEY (property_id, until_version, id)
) STRICT, WITHOUT ROWID;

CREATE INDEX past_models_by_creation ON past_models (creation_id) WHERE creation_id IS NOT NULL;

-- Shelved blueprints that their builders have had back.
CREATE TABLE restored_blueprints (
    blueprint_id INTEGER PRIMARY KEY REFERENCES blueprints
) STRICT;

CREATE INDEX shelved_blueprints_by_creator ON blueprints (creator_id) WHERE origin = 'shelved';
CREATE INDEX creations_by_creator ON creations (creator_id) WHERE blueprint_id IS NOT NULL;
CREATE INDEX creations_by_blueprint ON creations (blueprint_id) WHERE blueprint_id IS NOT NULL;

-- Used-up creations that are no longer offered as lost work, and that a later pruning deletes.
CREATE TABLE expired_creations (
    creation_id INTEGER PRIMARY KEY REFERENCES creations,
    expired_at  INTEGER NOT NULL
) STRICT;

-- The sum of the ledger entries that have been pruned. No count is 0.
CREATE TABLE ledger_balances (
    creation_id INTEGER NOT NULL,
    holder_id   INTEGER NOT NULL,
    bag         INTEGER NOT NULL,
    lot         INTEGER NOT NULL,
    count       INTEGER NOT NULL,
    PRIMARY KEY (creation_id, holder_id, bag, lot)
) STRICT, WITHOUT ROWID;

CREATE INDEX ledger_by_creation ON ledger (creation_id) WHERE creation_id <> 0;
