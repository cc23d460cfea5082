-- +goose Up

-- Game clients' logins, so that any node can validate them. Backups leave them out.
CREATE TABLE session_keys (
    account_id     BIGINT NOT NULL PRIMARY KEY REFERENCES accounts,
    key_hash       TEXT NOT NULL, -- SHA-256 of the key, in hex
    expires_at     BIGINT NOT NULL, -- by the database's clock
    node_id        BIGINT NOT NULL DEFAULT 0, -- with holder, the last connection to show a key; either may be gone
    holder         BIGINT NOT NULL DEFAULT 0,
    earlier_node   BIGINT NOT NULL DEFAULT 0, -- with earlier_holder, the one before it
    earlier_holder BIGINT NOT NULL DEFAULT 0,
    visit          TEXT NOT NULL DEFAULT '', -- JSON: where the client was last sent
    directed       BOOLEAN NOT NULL DEFAULT FALSE -- the visit is for the next holder
);
