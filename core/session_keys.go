package core

import (
	"context"
	"time"
)

// SessionKeys are the game clients' logins, where every node can find them. An account has one. Each method may be
// repeated after an error, and gives [ErrNotFound] if the key is wrong, expired, replaced or revoked.
type SessionKeys interface {
	// IssueKey replaces an account's key, and gives the last connection to have shown one.
	// It gives [ErrNotFound] if the account has since been banned or given another password.
	IssueKey(ctx context.Context, account Account, hash string, life time.Duration) (earlier KeyHolder, err error)
	// ClaimKey makes a connection the key's holder. It gives the one before, and the visit that that one stored, if any.
	ClaimKey(ctx context.Context, key HeldKey, life time.Duration) (earlier KeyHolder, visit string, err error)
	// DirectKey stores a visit for the next holder, unless another connection has taken over.
	DirectKey(ctx context.Context, key HeldKey, visit string) error
	// FindKeys gives the keys of those accounts that have one.
	FindKeys(ctx context.Context, accounts []int64) ([]HeldKey, error)
	// RenewKeys has the accounts' keys last from now.
	RenewKeys(ctx context.Context, accounts []int64, life time.Duration) error
}

// KeyHolder is a game client's connection. The zero value is none.
type KeyHolder struct {
	Node       int64
	Connection int64 // drawn at random
}

// HeldKey is a session key and the latest connection to show it.
type HeldKey struct {
	Account int64
	Hash    string
	Holder  KeyHolder
}
