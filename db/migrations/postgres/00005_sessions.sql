-- +goose Up

-- Logins to the console. Backups leave them out.
CREATE TABLE sessions (
    token_hash   TEXT COLLATE "C" NOT NULL PRIMARY KEY, -- SHA-256 of the cookie, in hex
    account_id   BIGINT NOT NULL REFERENCES accounts,
    character_id BIGINT NOT NULL, -- 0 for none; it may have been deleted since
    expires_at   BIGINT NOT NULL
);
CREATE INDEX sessions_by_account ON sessions (account_id, expires_at);
CREATE INDEX sessions_by_expiry ON sessions (expires_at);

CREATE INDEX accounts_by_level ON accounts (gm_level);
