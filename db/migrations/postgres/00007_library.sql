-- +goose Up

-- The house plans that accounts have saved. A row is never changed, and its id is never used again.
CREATE TABLE library_plans (
    id         BIGINT PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts,
    name       TEXT COLLATE "C" NOT NULL,
    name_key   TEXT COLLATE "C" NOT NULL,
    w          BIGINT NOT NULL,
    h          BIGINT NOT NULL,
    saved_at   BIGINT,
    bytes      BIGINT NOT NULL, -- of data
    data       TEXT COLLATE "C" NOT NULL, -- JSON
    UNIQUE (account_id, name_key)
);
