-- +goose Up

-- The house plans that accounts have saved. A row is never changed, and its id is never used again.
CREATE TABLE library_plans (
    id         INTEGER PRIMARY KEY,
    account_id INTEGER NOT NULL REFERENCES accounts,
    name       TEXT NOT NULL,
    name_key   TEXT NOT NULL,
    w          INTEGER NOT NULL,
    h          INTEGER NOT NULL,
    saved_at   INTEGER,
    bytes      INTEGER NOT NULL, -- of data
    data       TEXT NOT NULL, -- JSON
    UNIQUE (account_id, name_key)
) STRICT;
