-- Times are milliseconds since 1970 UTC, and NULL for never. A *_key column is its text case-folded.
-- A reference that may be absent is NULL; an id that is only noted (a creator, an actor) is 0.
-- Text compares by its bytes, as in SQLite, whatever the database's collation.
-- The next_in_* functions number rows as SQLite does. There is one writer at a time, and unlike a sequence
-- they follow rows that were restored with their numbers.

CREATE FUNCTION instr(TEXT, TEXT) RETURNS INTEGER LANGUAGE sql IMMUTABLE AS 'SELECT strpos($1, $2)';

-- Only here: how many servers have started on this database.
CREATE TABLE server_runs (
    latest BIGINT PRIMARY KEY
);

INSERT INTO server_runs (latest) VALUES (0);

CREATE TABLE counters (
    name       TEXT COLLATE "C" PRIMARY KEY,
    next_value BIGINT NOT NULL
);

INSERT INTO counters (name, next_value) VALUES ('object_id', 1), ('clone', 1);

CREATE FUNCTION next_in_accounts() RETURNS BIGINT LANGUAGE plpgsql
AS 'BEGIN RETURN (SELECT coalesce(max(id), 0) + 1 FROM accounts); END';

CREATE TABLE accounts (
    id            BIGINT PRIMARY KEY DEFAULT next_in_accounts(),
    name          TEXT COLLATE "C" NOT NULL,
    name_key      TEXT COLLATE "C" NOT NULL UNIQUE,
    password_hash TEXT COLLATE "C" NOT NULL,
    gm_level      BIGINT NOT NULL,
    banned        BOOLEAN NOT NULL,
    created_at    BIGINT
);

CREATE TABLE characters (
    id         BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts,
    name       TEXT COLLATE "C" NOT NULL,
    name_key   TEXT COLLATE "C" NOT NULL,
    looks      TEXT COLLATE "C" NOT NULL, -- JSON object
    clone      BIGINT NOT NULL UNIQUE,
    deleted    BOOLEAN NOT NULL DEFAULT FALSE
);

CREATE UNIQUE INDEX characters_by_name ON characters (name_key) WHERE NOT deleted;
CREATE INDEX characters_by_account ON characters (account_id, clone);

CREATE TABLE progress (
    character_id  BIGINT PRIMARY KEY REFERENCES characters,
    home_map      BIGINT NOT NULL,
    coins         BIGINT NOT NULL CONSTRAINT coins_are_not_negative CHECK (coins >= 0),
    last_login_at BIGINT,
    bag_sizes     TEXT COLLATE "C" NOT NULL, -- JSON object: bag number to slots
    flags         TEXT COLLATE "C" NOT NULL, -- JSON array
    script_state  TEXT COLLATE "C" NOT NULL  -- JSON, or empty
);

CREATE TABLE blueprints (
    id          BIGINT PRIMARY KEY,
    creator_id  BIGINT NOT NULL,
    created_at  BIGINT,
    origin      TEXT COLLATE "C" NOT NULL,
    bricks      BIGINT NOT NULL,
    designs     TEXT COLLATE "C" NOT NULL, -- JSON array of [design, count]
    min_x       DOUBLE PRECISION NOT NULL,
    min_y       DOUBLE PRECISION NOT NULL,
    min_z       DOUBLE PRECISION NOT NULL,
    max_x       DOUBLE PRECISION NOT NULL,
    max_y       DOUBLE PRECISION NOT NULL,
    max_z       DOUBLE PRECISION NOT NULL,
    data_crc32c BIGINT NOT NULL,
    data        BYTEA NOT NULL -- sd0
);

CREATE TABLE creations (
    id           BIGINT PRIMARY KEY,
    lot          BIGINT NOT NULL,
    creator_id   BIGINT NOT NULL,
    name         TEXT COLLATE "C" NOT NULL,
    description  TEXT COLLATE "C" NOT NULL,
    behaviors    TEXT COLLATE "C" NOT NULL, -- JSON array of five ids
    parts        TEXT COLLATE "C" NOT NULL, -- JSON array of LOTs
    blueprint_id BIGINT REFERENCES blueprints
);

CREATE TABLE items (
    owner_id    BIGINT NOT NULL REFERENCES characters,
    id          BIGINT NOT NULL UNIQUE,
    bag         BIGINT NOT NULL,
    slot        BIGINT NOT NULL,
    lot         BIGINT NOT NULL,
    count       BIGINT NOT NULL CONSTRAINT count_is_positive CHECK (count >= 1),
    equipped    BOOLEAN NOT NULL,
    creation_id BIGINT REFERENCES creations,
    PRIMARY KEY (owner_id, id),
    CONSTRAINT creations_do_not_stack CHECK (creation_id IS NULL OR count = 1)
);

CREATE UNIQUE INDEX items_by_creation ON items (creation_id) WHERE creation_id IS NOT NULL;

CREATE TABLE properties (
    id              BIGINT PRIMARY KEY,
    map             BIGINT NOT NULL,
    clone           BIGINT NOT NULL,
    owner_id        BIGINT REFERENCES characters,
    privacy         BIGINT NOT NULL, -- 0 private, 1 friends only, 2 public
    claimed_at      BIGINT,
    changed_at      BIGINT,
    name            TEXT COLLATE "C" NOT NULL,
    name_key        TEXT COLLATE "C" NOT NULL,
    description     TEXT COLLATE "C" NOT NULL,
    description_key TEXT COLLATE "C" NOT NULL,
    timers          TEXT COLLATE "C" NOT NULL, -- JSON object: name to time due
    script_state    TEXT COLLATE "C" NOT NULL, -- JSON, or empty
    UNIQUE (map, clone)
);

CREATE INDEX properties_by_owner ON properties (owner_id);

-- Apart from properties because every batch writes it.
CREATE TABLE zone_cursors (
    property_id BIGINT PRIMARY KEY REFERENCES properties,
    epoch       BIGINT NOT NULL,
    sequence    BIGINT NOT NULL -- of the last commit stored in that epoch
);

CREATE TABLE property_friends (
    property_id  BIGINT NOT NULL REFERENCES properties,
    character_id BIGINT NOT NULL REFERENCES characters,
    PRIMARY KEY (property_id, character_id)
);

CREATE TABLE placed_models (
    property_id BIGINT NOT NULL REFERENCES properties,
    id          BIGINT NOT NULL UNIQUE,
    lot         BIGINT NOT NULL,
    position_x  DOUBLE PRECISION NOT NULL,
    position_y  DOUBLE PRECISION NOT NULL,
    position_z  DOUBLE PRECISION NOT NULL,
    rotation_x  DOUBLE PRECISION NOT NULL,
    rotation_y  DOUBLE PRECISION NOT NULL,
    rotation_z  DOUBLE PRECISION NOT NULL,
    rotation_w  DOUBLE PRECISION NOT NULL,
    placer_id   BIGINT NOT NULL,
    creation_id BIGINT REFERENCES creations,
    PRIMARY KEY (property_id, id)
);

CREATE UNIQUE INDEX placed_models_by_creation ON placed_models (creation_id) WHERE creation_id IS NOT NULL;

-- The two *_by_creation indexes keep a creation from being twice in one table; these, from being in both.
CREATE FUNCTION item_is_not_placed() RETURNS TRIGGER LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT 1 FROM placed_models WHERE creation_id = NEW.creation_id) THEN
        RAISE check_violation USING MESSAGE = 'a placed model cannot also be an item';
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER item_is_not_placed BEFORE INSERT OR UPDATE OF creation_id ON items
FOR EACH ROW WHEN (NEW.creation_id IS NOT NULL) EXECUTE FUNCTION item_is_not_placed();

CREATE FUNCTION model_is_not_an_item() RETURNS TRIGGER LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT 1 FROM items WHERE creation_id = NEW.creation_id) THEN
        RAISE check_violation USING MESSAGE = 'an item cannot also be a placed model';
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER model_is_not_an_item BEFORE INSERT OR UPDATE OF creation_id ON placed_models
FOR EACH ROW WHEN (NEW.creation_id IS NOT NULL) EXECUTE FUNCTION model_is_not_an_item();

CREATE TABLE autosaves (
    character_id BIGINT PRIMARY KEY REFERENCES characters,
    saved_at     BIGINT,
    data         BYTEA NOT NULL -- sd0
);

-- In rescues, posts and the ledger, serial is the order of storing, which holds even when the clock is set back.
CREATE FUNCTION next_in_rescues() RETURNS BIGINT LANGUAGE plpgsql
AS 'BEGIN RETURN (SELECT coalesce(max(serial), 0) + 1 FROM rescues); END';

CREATE TABLE rescues (
    serial       BIGINT PRIMARY KEY DEFAULT next_in_rescues(),
    id           BIGINT NOT NULL UNIQUE,
    character_id BIGINT NOT NULL REFERENCES characters,
    rescued_at   BIGINT,
    origin       TEXT COLLATE "C" NOT NULL,
    reason       TEXT COLLATE "C" NOT NULL,
    bricks       BIGINT NOT NULL,
    data         BYTEA NOT NULL -- sd0
);

CREATE INDEX rescues_by_character ON rescues (character_id, origin);

CREATE FUNCTION next_in_posts() RETURNS BIGINT LANGUAGE plpgsql
AS 'BEGIN RETURN (SELECT coalesce(max(serial), 0) + 1 FROM posts); END';

CREATE TABLE posts (
    serial    BIGINT PRIMARY KEY DEFAULT next_in_posts(),
    id        BIGINT NOT NULL UNIQUE,
    target_id BIGINT NOT NULL, -- a character, a property, or 1 for the world
    sent_at   BIGINT,
    name      TEXT COLLATE "C" NOT NULL,
    data      TEXT COLLATE "C" NOT NULL, -- JSON, or empty
    allowance BIGINT NOT NULL -- how many posts may still follow from it
);

CREATE INDEX posts_by_target ON posts (target_id);

CREATE FUNCTION next_in_ledger() RETURNS BIGINT LANGUAGE plpgsql
AS 'BEGIN RETURN (SELECT coalesce(max(serial), 0) + 1 FROM ledger); END';

CREATE TABLE ledger (
    serial         BIGINT PRIMARY KEY DEFAULT next_in_ledger(),
    happened_at    BIGINT,
    property_id    BIGINT NOT NULL,
    actor_id       BIGINT NOT NULL,
    action         TEXT COLLATE "C" NOT NULL,
    reason         TEXT COLLATE "C" NOT NULL,
    lot            BIGINT NOT NULL, -- 0 for coins
    count          BIGINT NOT NULL,
    creation_id    BIGINT NOT NULL,
    from_holder_id BIGINT NOT NULL, -- a character, a property, or 0 for nowhere
    from_bag       BIGINT NOT NULL,
    to_holder_id   BIGINT NOT NULL,
    to_bag         BIGINT NOT NULL
);
