-- +goose Up

-- Times are milliseconds since 1970 UTC, and NULL for never. A *_key column is its text case-folded.
-- A reference that may be absent is NULL; an id that is only noted (a creator, an actor) is 0.

CREATE TABLE counters (
    name       TEXT PRIMARY KEY,
    next_value INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

INSERT INTO counters (name, next_value) VALUES ('object_id', 1), ('clone', 1);

CREATE TABLE accounts (
    id            INTEGER PRIMARY KEY,
    name          TEXT NOT NULL,
    name_key      TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    gm_level      INTEGER NOT NULL,
    banned        INTEGER NOT NULL CHECK (banned IN (0, 1)),
    created_at    INTEGER
) STRICT;

CREATE TABLE characters (
    id         INTEGER PRIMARY KEY,
    account_id INTEGER NOT NULL REFERENCES accounts,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL,
    looks      TEXT NOT NULL, -- JSON object
    clone      INTEGER NOT NULL UNIQUE,
    deleted    INTEGER NOT NULL DEFAULT FALSE CHECK (deleted IN (0, 1))
) STRICT;

CREATE UNIQUE INDEX characters_by_name ON characters (name_key) WHERE NOT deleted;
CREATE INDEX characters_by_account ON characters (account_id, clone);

CREATE TABLE progress (
    character_id  INTEGER PRIMARY KEY REFERENCES characters,
    home_map      INTEGER NOT NULL,
    coins         INTEGER NOT NULL CONSTRAINT coins_are_not_negative CHECK (coins >= 0),
    last_login_at INTEGER,
    bag_sizes     TEXT NOT NULL, -- JSON object: bag number to slots
    flags         TEXT NOT NULL, -- JSON array
    script_state  TEXT NOT NULL  -- JSON, or empty
) STRICT;

CREATE TABLE blueprints (
    id          INTEGER PRIMARY KEY,
    creator_id  INTEGER NOT NULL,
    created_at  INTEGER,
    origin      TEXT NOT NULL,
    bricks      INTEGER NOT NULL,
    designs     TEXT NOT NULL, -- JSON array of [design, count]
    min_x       REAL NOT NULL,
    min_y       REAL NOT NULL,
    min_z       REAL NOT NULL,
    max_x       REAL NOT NULL,
    max_y       REAL NOT NULL,
    max_z       REAL NOT NULL,
    data_crc32c INTEGER NOT NULL,
    data        BLOB NOT NULL -- sd0
) STRICT;

CREATE TABLE creations (
    id           INTEGER PRIMARY KEY,
    lot          INTEGER NOT NULL,
    creator_id   INTEGER NOT NULL,
    name         TEXT NOT NULL,
    description  TEXT NOT NULL,
    behaviors    TEXT NOT NULL, -- JSON array of five ids
    parts        TEXT NOT NULL, -- JSON array of LOTs
    blueprint_id INTEGER REFERENCES blueprints
) STRICT;

-- Items and placed models are stored in their holder's order, so that a load reads few pages.
CREATE TABLE items (
    owner_id    INTEGER NOT NULL REFERENCES characters,
    id          INTEGER NOT NULL UNIQUE,
    bag         INTEGER NOT NULL,
    slot        INTEGER NOT NULL,
    lot         INTEGER NOT NULL,
    count       INTEGER NOT NULL CONSTRAINT count_is_positive CHECK (count >= 1),
    equipped    INTEGER NOT NULL CHECK (equipped IN (0, 1)),
    creation_id INTEGER REFERENCES creations,
    PRIMARY KEY (owner_id, id),
    CONSTRAINT creations_do_not_stack CHECK (creation_id IS NULL OR count = 1)
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX items_by_creation ON items (creation_id) WHERE creation_id IS NOT NULL;

CREATE TABLE properties (
    id              INTEGER PRIMARY KEY,
    map             INTEGER NOT NULL,
    clone           INTEGER NOT NULL,
    owner_id        INTEGER REFERENCES characters,
    privacy         INTEGER NOT NULL, -- 0 private, 1 friends only, 2 public
    claimed_at      INTEGER,
    changed_at      INTEGER,
    name            TEXT NOT NULL,
    name_key        TEXT NOT NULL,
    description     TEXT NOT NULL,
    description_key TEXT NOT NULL,
    timers          TEXT NOT NULL, -- JSON object: name to time due
    script_state    TEXT NOT NULL, -- JSON, or empty
    UNIQUE (map, clone)
) STRICT;

CREATE INDEX properties_by_owner ON properties (owner_id);

-- Apart from properties because every batch writes it: here a page holds some 200 zones.
CREATE TABLE zone_cursors (
    property_id INTEGER PRIMARY KEY REFERENCES properties,
    epoch       INTEGER NOT NULL,
    sequence    INTEGER NOT NULL -- of the last commit stored in that epoch
) STRICT;

CREATE TABLE property_friends (
    property_id  INTEGER NOT NULL REFERENCES properties,
    character_id INTEGER NOT NULL REFERENCES characters,
    PRIMARY KEY (property_id, character_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE placed_models (
    property_id INTEGER NOT NULL REFERENCES properties,
    id          INTEGER NOT NULL UNIQUE,
    lot         INTEGER NOT NULL,
    position_x  REAL NOT NULL,
    position_y  REAL NOT NULL,
    position_z  REAL NOT NULL,
    rotation_x  REAL NOT NULL,
    rotation_y  REAL NOT NULL,
    rotation_z  REAL NOT NULL,
    rotation_w  REAL NOT NULL,
    placer_id   INTEGER NOT NULL,
    creation_id INTEGER REFERENCES creations,
    PRIMARY KEY (property_id, id)
) STRICT, WITHOUT ROWID;

CREATE UNIQUE INDEX placed_models_by_creation ON placed_models (creation_id) WHERE creation_id IS NOT NULL;

-- The two *_by_creation indexes keep a creation from being twice in one table; these, from being in both.
-- +goose StatementBegin
CREATE TRIGGER new_item_is_not_placed BEFORE INSERT ON items
WHEN EXISTS (SELECT 1 FROM placed_models WHERE creation_id = NEW.creation_id)
BEGIN SELECT RAISE(ABORT, 'a placed model cannot also be an item'); END;

CREATE TRIGGER changed_item_is_not_placed BEFORE UPDATE OF creation_id ON items
WHEN EXISTS (SELECT 1 FROM placed_models WHERE creation_id = NEW.creation_id)
BEGIN SELECT RAISE(ABORT, 'a placed model cannot also be an item'); END;

CREATE TRIGGER new_model_is_not_an_item BEFORE INSERT ON placed_models
WHEN EXISTS (SELECT 1 FROM items WHERE creation_id = NEW.creation_id)
BEGIN SELECT RAISE(ABORT, 'an item cannot also be a placed model'); END;

CREATE TRIGGER changed_model_is_not_an_item BEFORE UPDATE OF creation_id ON placed_models
WHEN EXISTS (SELECT 1 FROM items WHERE creation_id = NEW.creation_id)
BEGIN SELECT RAISE(ABORT, 'an item cannot also be a placed model'); END;
-- +goose StatementEnd

CREATE TABLE autosaves (
    character_id INTEGER PRIMARY KEY REFERENCES characters,
    saved_at     INTEGER,
    data         BLOB NOT NULL -- sd0
) STRICT;

-- In these three, serial is the order of storing, which holds even when the clock is set back.
CREATE TABLE rescues (
    serial       INTEGER PRIMARY KEY,
    id           INTEGER NOT NULL UNIQUE,
    character_id INTEGER NOT NULL REFERENCES characters,
    rescued_at   INTEGER,
    origin       TEXT NOT NULL,
    reason       TEXT NOT NULL,
    bricks       INTEGER NOT NULL,
    data         BLOB NOT NULL -- sd0
) STRICT;

CREATE INDEX rescues_by_character ON rescues (character_id, origin);

CREATE TABLE posts (
    serial    INTEGER PRIMARY KEY,
    id        INTEGER NOT NULL UNIQUE,
    target_id INTEGER NOT NULL, -- a character, a property, or 1 for the world
    sent_at   INTEGER,
    name      TEXT NOT NULL,
    data      TEXT NOT NULL, -- JSON, or empty
    allowance INTEGER NOT NULL -- how many posts may still follow from it
) STRICT;

CREATE INDEX posts_by_target ON posts (target_id);

CREATE TABLE ledger (
    serial         INTEGER PRIMARY KEY,
    happened_at    INTEGER,
    property_id    INTEGER NOT NULL,
    actor_id       INTEGER NOT NULL,
    action         TEXT NOT NULL,
    reason         TEXT NOT NULL,
    lot            INTEGER NOT NULL, -- 0 for coins
    count          INTEGER NOT NULL,
    creation_id    INTEGER NOT NULL,
    from_holder_id INTEGER NOT NULL, -- a character, a property, or 0 for nowhere
    from_bag       INTEGER NOT NULL,
    to_holder_id   INTEGER NOT NULL,
    to_bag         INTEGER NOT NULL
) STRICT;
