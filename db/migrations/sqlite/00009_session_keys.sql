-- +goose Up

-- Stays empty: it is for the nodes that share a PostgreSQL database. Backups leave it out.
CREATE TABLE session_keys (
    account_id     INTEGER NOT NULL PRIMARY KEY REFERENCES accounts,
    key_hash       TEXT NOT NULL, -- SHA-256 of the key, in hex
    expires_at     INTEGER NOT NULL, -- by the database's clock
    node_id        INTEGER NOT NULL DEFAULT 0, -- with holder, the last connection to show a key; either may be gone
    holder         INTEGER NOT NULL DEFAULT 0,
    earlier_node   INTEGER NOT NULL DEFAULT 0, -- with earlier_holder, the one before it
    earlier_holder INTEGER NOT NULL DEFAULT 0,
    visit          TEXT NOT NULL DEFAULT '', -- JSON: where the client was last sent
    directed       INTEGER NOT NULL DEFAULT 0 -- the visit is for the next holder
) STRICT;
