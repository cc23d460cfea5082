package db

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"brickyard/core"
	"brickyard/db/internal/canon"
	"brickyard/net/wire"
)

const (
	// MaxSessions is how many logins to the console an account keeps. A further one ends the oldest.
	MaxSessions = 16

	sessionsTable = "sessions"
)

// ErrOperatorExists refuses a second first operator.
var ErrOperatorExists = errors.New("there is an operator already")

// Session is a login to the console.
type Session struct {
	Account core.Account
	// Characters are the account's, without what they have equipped.
	Characters []core.CharacterSummary
	// Chosen is 0, or a character that the account had when it was chosen.
	Chosen wire.ObjectID
}

var (
	insertSession         = prepared(insertInto(sessionsTable, "token_hash", "account_id", "character_id", "expires_at"))
	updateSession         = prepared(`UPDATE sessions SET character_id = ? WHERE token_hash = ?`)
	deleteSession         = prepared(`DELETE FROM sessions WHERE token_hash = ?`)
	deleteAccountSessions = prepared(`DELETE FROM sessions WHERE account_id = ?`)
	deleteExpiredSessions = prepared(`DELETE FROM sessions WHERE expires_at <= ?`)
	deleteOldestSessions  = prepared(`DELETE FROM sessions WHERE account_id = ? AND token_hash NOT IN (
		SELECT token_hash FROM sessions WHERE account_id = ? ORDER BY expires_at DESC LIMIT ?)`)

	selectSession = prepared(`
		SELECT a.id, a.name, a.gm_level, a.created_at, s.character_id FROM sessions s JOIN accounts a ON a.id = s.account_id
		WHERE s.token_hash = ? AND s.expires_at > ? AND NOT a.banned`)
	selectSessionCharacters = prepared(`
		SELECT c.id, c.account_id, c.name, c.looks, c.clone, a.gm_level, p.home_map, p.last_login_at
		FROM characters c JOIN accounts a ON a.id = c.account_id JOIN progress p ON p.character_id = c.id
		WHERE c.account_id = ? AND NOT c.deleted ORDER BY c.clone`)
	selectUnchangedAccount = prepared(`SELECT id FROM accounts WHERE id = ? AND password_hash = ? AND NOT banned`)
	selectAnOperator       = prepared(`SELECT id FROM accounts WHERE gm_level >= ? LIMIT 1`)
)

// StartSession stores a login under the hash of its token, and forgets those that have expired. It gives
// [core.ErrNotFound] if the account has been banned or given another password since it was read.
func (s *Store) StartSession(ctx context.Context, hash string, account core.Account, character wire.ObjectID, now, until time.Time) error {
	return s.write(ctx, func(t *txn) error {
		if _, err := one(t, scanValue[int64], selectUnchangedAccount, account.ID, account.PasswordHash); err != nil {
			return err
		}
		if err := t.exec(deleteExpiredSessions, millis(now)); err != nil {
			return err
		}
		if err := t.exec(deleteOldestSessions, account.ID, account.ID, MaxSessions-1); err != nil {
			return err
		}
		return t.exec(insertSession, hash, account.ID, character, millis(until))
	})
}

// FindSession gives a login as its account is now, less the password's hash, or [core.ErrNotFound].
func (s *Store) FindSession(ctx context.Context, hash string, now time.Time) (Session, error) {
	return read(ctx, s, func(t *txn) (Session, error) {
		session, err := one(t, scanSession, selectSession, hash, millis(now))
		if err == nil {
			session.Characters, err = all(t, scanSessionCharacter, selectSessionCharacters, session.Account.ID)
		}
		return session, err
	})
}

func scanSession(rows *sql.Rows, s *Session) error {
	return rows.Scan(&s.Account.ID, &s.Account.Name, &s.Account.GMLevel, timeColumn{&s.Account.Created}, &s.Chosen)
}

func scanSessionCharacter(rows *sql.Rows, c *core.CharacterSummary) error {
	return rows.Scan(&c.ID, &c.Account, &c.Name, jsonColumn{(*storedLooks)(&c.Looks)}, &c.Clone, &c.GMLevel, &c.HomeMap, timeColumn{&c.LastLogin})
}

// ChooseInSession sets the character that a login acts as.
func (s *Store) ChooseInSession(ctx context.Context, hash string, character wire.ObjectID) error {
	return s.write(ctx, func(t *txn) error { return t.exec(updateSession, character, hash) })
}

// EndSession forgets a login, if it is there.
func (s *Store) EndSession(ctx context.Context, hash string) error {
	return s.write(ctx, func(t *txn) error { return t.exec(deleteSession, hash) })
}

// endSessionsAfter logs an account out everywhere if it is banned or has a new password.
func (t *txn) endSessionsAfter(account int64, change core.AccountChange) error {
	if change.PasswordHash == nil && (change.Banned == nil || !*change.Banned) {
		return nil
	}
	if err := t.exec(deleteSessionKey, account); err != nil {
		return err
	}
	return t.exec(deleteAccountSessions, account)
}

// HasOperator says whether any account is an operator's.
func (s *Store) HasOperator(ctx context.Context) (bool, error) {
	return read(ctx, s, (*txn).hasOperator)
}

func (t *txn) hasOperator() (bool, error) {
	found, err := all(t, scanValue[int64], selectAnOperator, core.OperatorLevel)
	return len(found) > 0, err
}

// CreateFirstOperator makes an operator's account, unless there is one.
func (s *Store) CreateFirstOperator(ctx context.Context, a core.Account) (core.Account, error) {
	a.GMLevel = core.OperatorLevel
	err := s.write(ctx, func(t *txn) error {
		exists, err := t.hasOperator()
		if err != nil {
			return err
		}
		if exists {
			return ErrOperatorExists
		}
		a.ID, err = t.createAccount(a)
		return err
	})
	return a, err
}

// IsCharacterNameFree says whether a new character could have a name.
func (s *Store) IsCharacterNameFree(ctx context.Context, name string) (bool, error) {
	return read(ctx, s, func(t *txn) (bool, error) {
		holders, err := all(t, scanIdentity, selectIdentityByName, canon.Key(name))
		return len(holders) == 0, err
	})
}
