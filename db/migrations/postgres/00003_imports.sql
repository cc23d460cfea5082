-- What has come from other servers. Rows are never deleted: they keep an import from bringing a thing twice.
CREATE TABLE imported (
    kind        TEXT COLLATE "C" NOT NULL, -- account, character, friends or behavior
    fingerprint TEXT COLLATE "C" NOT NULL, -- what it is recognised by
    id          BIGINT NOT NULL, -- what it became here
    source      TEXT COLLATE "C" NOT NULL,
    imported_at BIGINT,
    PRIMARY KEY (kind, fingerprint)
);

CREATE TABLE behaviors (
    id         BIGINT PRIMARY KEY,
    creator_id BIGINT NOT NULL,
    data       BYTEA NOT NULL -- XML, as it came
);

-- The behaviors of premade models and plain items. A creation lists its own.
CREATE TABLE attached_behaviors (
    object_id   BIGINT NOT NULL,
    slot        BIGINT NOT NULL,
    behavior_id BIGINT NOT NULL REFERENCES behaviors,
    PRIMARY KEY (object_id, slot)
);
