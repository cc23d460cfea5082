-- A model stands from its since_version until just before its until_version. Version 0 is before the first change.
ALTER TABLE placed_models ADD COLUMN since_version BIGINT NOT NULL DEFAULT 0;

CREATE TABLE versions (
    property_id BIGINT NOT NULL REFERENCES properties,
    number      BIGINT NOT NULL CONSTRAINT number_is_positive CHECK (number >= 1),
    happened_at BIGINT,
    actor_id    BIGINT NOT NULL,
    action      TEXT COLLATE "C" NOT NULL,
    placed      BIGINT NOT NULL,
    removed     BIGINT NOT NULL,
    models      BIGINT NOT NULL, -- how many stood afterwards
    PRIMARY KEY (property_id, number)
);

CREATE TABLE past_models (
    property_id   BIGINT NOT NULL REFERENCES properties,
    until_version BIGINT NOT NULL,
    id            BIGINT NOT NULL,
    since_version BIGINT NOT NULL,
    lot           BIGINT NOT NULL,
    position_x    DOUBLE PRECISION NOT NULL,
    position_y    DOUBLE PRECISION NOT NULL,
    position_z    DOUBLE PRECISION NOT NULL,
    rotation_x    DOUBLE PRECISION NOT NULL,
    rotation_y    DOUBLE PRECISION NOT NULL,
    rotation_z    DOUBLE PRECISION NOT NULL,
    rotation_w    DOUBLE PRECISION NOT NULL,
    placer_id     BIGINT NOT NULL,
    creation_id   BIGINT REFERENCES creations,
    PRIMARY KEY (property_id, until_version, id)
);

CREATE INDEX past_models_by_creation ON past_models (creation_id) WHERE creation_id IS NOT NULL;

-- Shelved blueprints that their builders have had back.
CREATE TABLE restored_blueprints (
    blueprint_id BIGINT PRIMARY KEY REFERENCES blueprints
);

CREATE INDEX shelved_blueprints_by_creator ON blueprints (creator_id) WHERE origin = 'shelved';
CREATE INDEX creations_by_creator ON creations (creator_id) WHERE blueprint_id IS NOT NULL;
CREATE INDEX creations_by_blueprint ON creations (blueprint_id) WHERE blueprint_id IS NOT NULL;

-- Used-up creations that are no longer offered as lost work, and that a later pruning deletes.
CREATE TABLE expired_creations (
    creation_id BIGINT PRIMARY KEY REFERENCES creations,
    expired_at  BIGINT NOT NULL
);

-- The sum of the ledger entries that have been pruned. No count is 0.
CREATE TABLE ledger_balances (
    creation_id BIGINT NOT NULL,
    holder_id   BIGINT NOT NULL,
    bag         BIGINT NOT NULL,
    lot         BIGINT NOT NULL,
    count       BIGINT NOT NULL,
    PRIMARY KEY (creation_id, holder_id, bag, lot)
);

CREATE INDEX ledger_by_creation ON ledger (creation_id) WHERE creation_id <> 0;
