package core

import (
	"context"
	"errors"

	"brickyard/net/wire"
)

var (
	// ErrNotFound says that what was asked for is not stored.
	ErrNotFound = errors.New("not found")
	// ErrNameTaken says that another account or character has that name, in any case.
	ErrNameTaken = errors.New("that name is taken")
	// ErrDamaged says that a blueprint is stored, and can never be read.
	ErrDamaged = errors.New("its stored bricks are damaged: they do not match their checksum")
	// ErrRejected marks a commit that no retry can store: a stale epoch, a gap in the sequence or a bad row.
	// Every other error from Commit is taken to be passing, with an unknown outcome.
	ErrRejected = errors.New("the store rejected the change")
)

// Store is where the world is kept. Its methods may be called from many goroutines, and what
// they write is durable when they return. Times are kept to the millisecond; the zero time stays zero.
type Store interface {
	Directory
	Past

	// ReserveIDs takes count numbers, none below atLeast, that are never handed out again.
	ReserveIDs(ctx context.Context, atLeast, count int64) (first int64, err error)

	// CreateCharacter stores a character with its first rows, all or nothing, and assigns its clone.
	CreateCharacter(ctx context.Context, who Identity, rows []Row) (clone uint32, err error)
	// LoadCharacter reads a character that has not been deleted.
	LoadCharacter(ctx context.Context, id wire.ObjectID) (*StoredCharacter, error)

	// OpenZone starts a new epoch for a property, whose sequence numbers count from 1, and reads it.
	// One that is not stored yet is made, unclaimed, with the id given.
	OpenZone(ctx context.Context, key ZoneKey, idIfNew wire.ObjectID) (*StoredZone, error)

	// Commit stores all of the batch or none of it. A zone's commits are in sequence; those that are
	// already stored are skipped, so a batch whose outcome is unknown can be sent again.
	Commit(ctx context.Context, batch []*Commit) error

	// Posts lists the unhandled posts to a target, oldest first.
	Posts(ctx context.Context, target wire.ObjectID) ([]Post, error)
	// BlueprintData reads a blueprint's sd0. Data that fails its checksum is ErrDamaged.
	BlueprintData(ctx context.Context, id wire.ObjectID) ([]byte, error)
	// AddRescue stores a rescue copy from outside any zone, and with it a post, unless one with that target, name and data is waiting.
	// It can be repeated if its outcome is unknown.
	AddRescue(ctx context.Context, rescue Rescue, notice Post) error
	// Rescues lists a character's rescue copies, newest first.
	Rescues(ctx context.Context, character wire.ObjectID) ([]Rescue, error)
	// Ledger calls visit for each entry in the order they were stored, until it returns an error.
	Ledger(ctx context.Context, visit func(LedgerEntry) error) error
}

// Directory answers questions about characters and properties that need not be loaded.
// Deleted characters and their properties are not in it.
type Directory interface {
	// FindCharacter looks a name up without regard to case.
	FindCharacter(ctx context.Context, name string) (Identity, error)
	// Properties lists claimed properties.
	Properties(ctx context.Context, query PropertyQuery) ([]Listing, error)
}

// StoredCharacter is everything that a zone needs of a character.
type StoredCharacter struct {
	Identity Identity
	Progress Progress
	Items    []Item   // by bag, then slot
	Piles    []Pile   // by bag, then LOT
	Autosave Autosave // no Data if there is none
}

// StoredZone is everything that a zone needs of its property.
type StoredZone struct {
	Epoch    int64
	Version  int64 // the number of its latest Version, or 0
	Property Property
	Friends  []Friend    // by name
	Models   []Model     // by id
	Piles    []Pile      // by bag, then LOT
	House    []HousePart // by name
}

// PropertyQuery selects properties. Its zero fields select everything.
type PropertyQuery struct {
	Map         uint16
	Owner       wire.ObjectID
	Viewer      wire.ObjectID // whom Listing.Friend, OpenOnly and FriendsOnly are about
	OpenOnly    bool          // others' properties that are public, or open to friends and name the viewer
	FriendsOnly bool          // those that name the viewer as a friend
	Text        string        // part of the name, description or owner's name, in any case; no wildcards
	Newest      bool          // latest change first; otherwise by owner's name. Ties go by id
	Except      []wire.ObjectID
	Offset      int
	Limit       int
}

// Listing is a property as others see it. State and Timers are left empty.
type Listing struct {
	Property
	Friend bool // it names the viewer as a friend
}

// Commit is the changes of one transaction. Nothing in it is modified once it is made.
type Commit struct {
	Zone     wire.ObjectID // the property's id
	Epoch    int64
	Sequence int64
	Rows     []Row // applied in order
}

// Row is one change. A record is inserted or replaced whole, and a nested record is only referred
// to by id: it has had a Row of its own before.
type Row interface{ isRow() }

// NewBlueprint inserts a blueprint. One that exists already rejects the commit.
type NewBlueprint struct {
	Blueprint
	Data []byte // sd0
}

// RemovedItem deletes an item, if it is there.
type RemovedItem struct{ ID wire.ObjectID }

// RemovedModel deletes a placed model, if it is there.
type RemovedModel struct{ ID wire.ObjectID }

// RemovedFriend deletes a friend, if they are there.
type RemovedFriend struct{ Property, Character wire.ObjectID }

// HandledPost deletes a post. One that is not there has been handled before, and rejects the commit.
type HandledPost struct{ ID wire.ObjectID }

// BannedAccount bars an account, or lifts that. One that is not there rejects the commit.
type BannedAccount struct {
	ID     int64
	Lifted bool
}

func (BannedAccount) isRow() {}
func (Progress) isRow()      {}
func (Item) isRow()          {}
func (RemovedItem) isRow()   {}
func (Creation) isRow()      {}
func (NewBlueprint) isRow()  {}
func (Property) isRow()      {}
func (Friend) isRow()        {}
func (RemovedFriend) isRow() {}
func (Model) isRow()         {}
func (RemovedModel) isRow()  {}
func (Autosave) isRow()      {}
func (Rescue) isRow()        {}
func (LedgerEntry) isRow()   {}
func (Post) isRow()          {}
func (HandledPost) isRow()   {}
