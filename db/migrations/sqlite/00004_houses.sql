-- +goose Up

-- Plain items that are counted and in no bag. Bag 100 is a character's, and 101 to 105 are a property's.
CREATE TABLE piles (
    holder_id INTEGER NOT NULL,
    bag       INTEGER NOT NULL,
    lot       INTEGER NOT NULL,
    count     INTEGER NOT NULL CONSTRAINT pile_is_positive CHECK (count >= 1),
    PRIMARY KEY (holder_id, bag, lot)
) STRICT, WITHOUT ROWID;

-- With a rowid, because a plan is too large to sit in the key's own pages.
CREATE TABLE house_parts (
    property_id INTEGER NOT NULL REFERENCES properties,
    name        TEXT NOT NULL,
    data        TEXT NOT NULL, -- JSON
    PRIMARY KEY (property_id, name)
) STRICT;
