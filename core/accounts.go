package core

import (
	"context"
	"time"

	"brickyard/net/wire"
)

// OperatorLevel is the highest GM level.
const OperatorLevel = 9

// Account is a login.
type Account struct {
	ID           int64
	Name         string
	PasswordHash string // bcrypt
	GMLevel      uint8
	Banned       bool
	Created      time.Time
}

// AccountChange is what to change of an account. What it leaves nil stays as it is, even if
// somebody else has just changed that.
type AccountChange struct {
	PasswordHash *string
	GMLevel      *uint8
	Banned       *bool
}

// CharacterSummary is a line of the character list.
type CharacterSummary struct {
	Identity
	HomeMap   uint16
	LastLogin time.Time
	Equipped  []wire.LOT
}

// Home is the property where the character logs in.
func (c CharacterSummary) Home() ZoneKey { return ZoneKey{Map: c.HomeMap, Clone: c.Clone} }

// Accounts is the part of the store that needs no zone. Names match without regard to case.
// A missing account or character is ErrNotFound, and a name in use is ErrNameTaken.
type Accounts interface {
	CreateAccount(ctx context.Context, account Account) (id int64, err error)
	FindAccount(ctx context.Context, name string) (Account, error)
	ListAccounts(ctx context.Context) ([]Account, error) // by name
	BannedAccounts(ctx context.Context) ([]int64, error)
	// PasswordHashes leaves out an account that is not there.
	PasswordHashes(ctx context.Context, accounts []int64) (map[int64]string, error)
	UpdateAccount(ctx context.Context, id int64, change AccountChange) error

	// Characters lists an account's characters, oldest first.
	Characters(ctx context.Context, account int64) ([]CharacterSummary, error)
	RenameCharacter(ctx context.Context, account int64, character wire.ObjectID, name string) error
	// DeleteCharacter hides a character and frees its name. What it owned and built stays stored.
	DeleteCharacter(ctx context.Context, account int64, character wire.ObjectID) error
}
