-- Plain items that are counted and in no bag. Bag 100 is a character's, and 101 to 105 are a property's.
CREATE TABLE piles (
    holder_id BIGINT NOT NULL,
    bag       BIGINT NOT NULL,
    lot       BIGINT NOT NULL,
    count     BIGINT NOT NULL CONSTRAINT pile_is_positive CHECK (count >= 1),
    PRIMARY KEY (holder_id, bag, lot)
);

CREATE TABLE house_parts (
    property_id BIGINT NOT NULL REFERENCES properties,
    name        TEXT COLLATE "C" NOT NULL,
    data        TEXT COLLATE "C" NOT NULL, -- JSON
    PRIMARY KEY (property_id, name)
);
