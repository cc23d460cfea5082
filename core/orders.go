package core

import (
	"context"
	"errors"

	"brickyard/net/wire"
)

// Author is who gives an order.
type Author struct {
	Character wire.ObjectID // 0 for an account that has none
	Name      string        // the character's, or else the account's
	GMLevel   uint8         // the account's
}

// Order is a change that somebody asks for from outside the game. The rules decide whether they may.
type Order struct {
	// Character is whom it is about. For a rollback, that is the property's owner.
	Character wire.ObjectID
	// Where is the zone that it must happen in, as a rollback must. With the zero key it is wherever the
	// character is playing, or else their home.
	Where ZoneKey
	By    Author
	What  Deed
}

// Deed is what an order asks for. [RollBack] and the functions after it make one.
type Deed struct{}

// RollBack puts a property's models back as they were at a version.
func RollBack(version int64) Deed { return Deed{} }

// Recover brings back a piece of the character's lost work.
func Recover(work wire.ObjectID) Deed { return Deed{} }

// Give puts items in the character's bags, or with the LOT [Coins], gives them coins.
func Give(lot wire.LOT, count int64) Deed { return Deed{} }

// Kick disconnects the character.
func Kick() Deed { return Deed{} }

// Ban bars the character's account.
func Ban() Deed { return Deed{} }

// LiftBan lets the character's account in again.
func LiftBan() Deed { return Deed{} }

// Upload makes a model of a build from [ReadUpload], in the character's bag.
func Upload(build *Build, name string) Deed { return Deed{} }

// Outcome is what came of an order.
type Outcome struct {
	Lines []string // what the rules reported to the author
	// Before and After are the property's versions. If they differ, a rollback to Before undoes the order.
	Before, After int64
}

// Order carries an order out as one transaction, and returns once that is stored. When the rules say no, or
// the server cannot just now, the error is a [*Refusal] and nothing was changed. An unknown character is [ErrNotFound].
func (w *World) Order(ctx context.Context, order Order) (Outcome, error) {
	return Outcome{}, errors.ErrUnsupported
}
