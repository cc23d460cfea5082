package db

import (
	"context"
	"database/sql"
	"strconv"
	"strings"
	"time"

	"brickyard/core"
)

const sessionKeysTable = "session_keys"

var _ core.SessionKeys = (*Store)(nil)

var deleteSessionKey = prepared(`DELETE FROM session_keys WHERE account_id = ?`)

// These are for PostgreSQL alone, and so are not prepared. A server on SQLite has its keys in memory.
const (
	keyClock    = `(extract(epoch FROM clock_timestamp()) * 1000)::bigint`
	keyAccounts = `account_id = ANY (string_to_array(?, ',')::bigint[])`

	// The lock has a change of password come wholly before, or after, when it deletes the key.
	issueKey = `
		INSERT INTO session_keys (account_id, key_hash, expires_at)
		SELECT id, ?, ` + keyClock + ` + ? FROM accounts WHERE id = ? AND password_hash = ? AND NOT banned FOR SHARE
		ON CONFLICT (account_id) DO UPDATE SET key_hash = excluded.key_hash, expires_at = excluded.expires_at, visit = ''
		RETURNING node_id, holder, visit`
	// A claim that is repeated finds itself the holder, and gives what it gave before.
	claimKey = `
		UPDATE session_keys SET
			earlier_node   = CASE WHEN holder = me THEN earlier_node ELSE node_id END,
			earlier_holder = CASE WHEN holder = me THEN earlier_holder ELSE holder END,
			visit          = CASE WHEN holder = me OR directed THEN visit ELSE '' END,
			directed = false, holder = me, node_id = ?, expires_at = ` + keyClock + ` + ?
		FROM (SELECT ?::bigint AS me) claimant
		WHERE account_id = ? AND key_hash = ? AND expires_at > ` + keyClock + `
		RETURNING earlier_node, earlier_holder, visit`
	directKey = `
		UPDATE session_keys SET visit = ?, directed = true WHERE account_id = ? AND key_hash = ? AND holder = ?
		RETURNING node_id, holder, visit`
	findKeys = `SELECT account_id, key_hash, node_id, holder FROM session_keys WHERE ` + keyAccounts
	// Locking in order keeps two nodes' renewals from waiting for each other.
	renewKeys = `
		UPDATE session_keys SET expires_at = ` + keyClock + ` + ?
		WHERE account_id IN (SELECT account_id FROM session_keys WHERE ` + keyAccounts + ` ORDER BY account_id FOR UPDATE)`
)

type changedKey struct {
	holder core.KeyHolder
	visit  string
}

func (s *Store) changeKey(ctx context.Context, text string, args ...any) (changedKey, error) {
	var changed []changedKey
	err := s.writeWith(ctx, besideAll, func(t *txn) error {
		rows, err := t.tx.Query(text, args...)
		if err == nil {
			changed, err = collect(rows, func(rows *sql.Rows, k *changedKey) error {
				return rows.Scan(&k.holder.Node, &k.holder.Connection, &k.visit)
			})
		}
		return err
	})
	switch {
	case err != nil:
		return changedKey{}, err
	case len(changed) == 0:
		return changedKey{}, core.ErrNotFound
	}
	return changed[0], nil
}

// IssueKey implements [core.SessionKeys].
func (s *Store) IssueKey(ctx context.Context, account core.Account, hash string, life time.Duration) (core.KeyHolder, error) {
	changed, err := s.changeKey(ctx, issueKey, hash, life.Milliseconds(), account.ID, account.PasswordHash)
	return changed.holder, err
}

// ClaimKey implements [core.SessionKeys].
func (s *Store) ClaimKey(ctx context.Context, key core.HeldKey, life time.Duration) (core.KeyHolder, string, error) {
	changed, err := s.changeKey(ctx, claimKey, key.Holder.Node, life.Milliseconds(), key.Holder.Connection, key.Account, key.Hash)
	return changed.holder, changed.visit, err
}

// DirectKey implements [core.SessionKeys].
func (s *Store) DirectKey(ctx context.Context, key core.HeldKey, visit string) error {
	_, err := s.changeKey(ctx, directKey, visit, key.Account, key.Hash, key.Holder.Connection)
	return err
}

// FindKeys implements [core.SessionKeys].
func (s *Store) FindKeys(ctx context.Context, accounts []int64) ([]core.HeldKey, error) {
	return read(ctx, s, func(t *txn) ([]core.HeldKey, error) {
		rows, err := t.tx.Query(findKeys, accountList(accounts))
		if err != nil {
			return nil, err
		}
		return collect(rows, func(rows *sql.Rows, k *core.HeldKey) error {
			return rows.Scan(&k.Account, &k.Hash, &k.Holder.Node, &k.Holder.Connection)
		})
	})
}

// RenewKeys implements [core.SessionKeys].
func (s *Store) RenewKeys(ctx context.Context, accounts []int64, life time.Duration) error {
	return s.writeWith(ctx, besideAll, func(t *txn) error {
		_, err := t.tx.Exec(renewKeys, life.Milliseconds(), accountList(accounts))
		return err
	})
}

func accountList(accounts []int64) string {
	texts := make([]string, len(accounts))
	for i, account := range accounts {
		texts[i] = strconv.FormatInt(account, 10)
	}
	return strings.Join(texts, ",")
}
