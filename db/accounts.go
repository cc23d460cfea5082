package db

import (
	"context"
	"database/sql"
	"errors"
	"slices"

	"brickyard/core"
	"brickyard/db/internal/canon"
)

const accountQuery = `SELECT id, name, password_hash, gm_level, banned, created_at FROM accounts`

var (
	insertAccount = prepared(insertInto("accounts", "name", "name_key", "password_hash", "gm_level", "banned", "created_at") +
		` ON CONFLICT (name_key) DO NOTHING RETURNING id`)
	updateAccount   = prepared(`UPDATE accounts SET password_hash = coalesce(?, password_hash), gm_level = coalesce(?, gm_level), banned = coalesce(?, banned) WHERE id = ?`)
	selectAccount   = prepared(accountQuery + ` WHERE name_key = ?`)
	selectAccounts  = prepared(accountQuery + ` ORDER BY name_key`)
	selectAccountID = prepared(`SELECT id FROM accounts WHERE id = ?`)
	selectBanned    = prepared(`SELECT id FROM accounts WHERE banned ORDER BY id`)
	selectPasswords = prepared(`SELECT id, password_hash FROM accounts WHERE id IN (` + placeholders(passwordsAtOnce) + `)`)
)

const passwordsAtOnce = 64

func scanAccount(rows *sql.Rows, a *core.Account) error {
	return rows.Scan(&a.ID, &a.Name, &a.PasswordHash, &a.GMLevel, &a.Banned, timeColumn{&a.Created})
}

// CreateAccount implements [core.Accounts].
func (s *Store) CreateAccount(ctx context.Context, a core.Account) (id int64, err error) {
	err = s.write(ctx, func(t *txn) error {
		id, err = t.createAccount(a)
		return err
	})
	return id, err
}

func (t *txn) createAccount(a core.Account) (int64, error) {
	id, err := one(t, scanValue[int64], insertAccount, a.Name, canon.Key(a.Name), a.PasswordHash, a.GMLevel, a.Banned, millis(a.Created))
	if errors.Is(err, core.ErrNotFound) {
		return 0, core.ErrNameTaken
	}
	return id, err
}

// FindAccount implements [core.Accounts].
func (s *Store) FindAccount(ctx context.Context, name string) (core.Account, error) {
	return read(ctx, s, func(t *txn) (core.Account, error) {
		account, err := one(t, scanAccount, selectAccount, canon.Key(name))
		return account, about("account", name, err)
	})
}

// ListAccounts implements [core.Accounts].
func (s *Store) ListAccounts(ctx context.Context) ([]core.Account, error) {
	return read(ctx, s, func(t *txn) ([]core.Account, error) { return all(t, scanAccount, selectAccounts) })
}

// BannedAccounts implements [core.Accounts].
func (s *Store) BannedAccounts(ctx context.Context) ([]int64, error) {
	return read(ctx, s, func(t *txn) ([]int64, error) { return all(t, scanValue[int64], selectBanned) })
}

// PasswordHashes implements [core.Accounts].
func (s *Store) PasswordHashes(ctx context.Context, accounts []int64) (map[int64]string, error) {
	return read(ctx, s, func(t *txn) (map[int64]string, error) {
		hashes := make(map[int64]string, len(accounts))
		for some := range slices.Chunk(accounts, passwordsAtOnce) {
			ids := make([]any, passwordsAtOnce)
			for i := range ids {
				ids[i] = some[min(i, len(some)-1)]
			}
			found, err := all(t, func(rows *sql.Rows, a *core.Account) error { return rows.Scan(&a.ID, &a.PasswordHash) }, selectPasswords, ids...)
			if err != nil {
				return nil, err
			}
			for _, account := range found {
				hashes[account.ID] = account.PasswordHash
			}
		}
		return hashes, nil
	})
}

// UpdateAccount implements [core.Accounts].
func (s *Store) UpdateAccount(ctx context.Context, id int64, change core.AccountChange) error {
	return s.write(ctx, func(t *txn) error {
		if err := t.execOr(core.ErrNotFound, updateAccount, change.PasswordHash, change.GMLevel, change.Banned, id); err != nil {
			return about("account", id, err)
		}
		return t.endSessionsAfter(id, change) // only now, since the update waits for a key that is being issued
	})
}

func (t *txn) needAccount(id int64) error {
	_, err := one(t, scanValue[int64], selectAccountID, id)
	return about("account", id, err)
}
