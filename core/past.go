package core

import (
	"context"
	"time"

	"brickyard/net/wire"
)

// Past is the part of the store that remembers what is no longer so, for as long as it is retained.
type Past interface {
	// Versions lists up to limit of a property's versions, newest first: those made at or before until,
	// or with the zero time, all.
	Versions(ctx context.Context, property wire.ObjectID, until time.Time, limit int) ([]Version, error)
	// ModelsAt lists what stood on a property at a version, by id. Version 0 is before the first change.
	// One that is not stored yet, or no longer, is ErrNotFound; 0 is kept for as long as 1 is.
	ModelsAt(ctx context.Context, property wire.ObjectID, version int64) ([]Model, error)

	// LostWork lists up to limit of what a character built and no longer has, the latest built first.
	LostWork(ctx context.Context, character wire.ObjectID, limit int) ([]Work, error)
	// ReadLostWork gives one of those, however far down the list, with its bricks as sd0. Any other id is ErrNotFound.
	ReadLostWork(ctx context.Context, character, id wire.ObjectID) (Work, []byte, error)
}

// Version is one transaction that changed what stands on a property. As a Row it is inserted.
type Version struct {
	Property  wire.ObjectID
	Number    int64 // from 1, without gaps
	At        time.Time
	Actor     wire.ObjectID // 0 for a timer
	ActorName string        // read from the character, never written
	Action    string
	Placed    int
	Removed   int
	Models    int // how many stood afterwards
}

// PastModel is a model that stood on a property from version Since until just before version Until.
// As a Row it is inserted, beside the RemovedModel. One creation can have many, with the same ID.
type PastModel struct {
	Model
	Until int64
}

// WorkKind is the way in which work was lost.
type WorkKind string

const (
	// UsedUpModel is a brick-built creation that is in no bag and on no property. Its id is the creation's.
	UsedUpModel WorkKind = "model"
	// ShelvedBuild is a blueprint with the origin Shelved that has not been restored. Its id is the blueprint's.
	ShelvedBuild WorkKind = "unfinished"
	// RescueCopy is a Rescue.
	RescueCopy WorkKind = "rescue"
)

// Work is something that a character built and can have back.
type Work struct {
	ID       wire.ObjectID
	Kind     WorkKind
	At       time.Time // when it was built
	Bricks   int
	Creation *Creation // of a UsedUpModel, with its blueprint
}

// RestoredWork takes a ShelvedBuild or a RescueCopy off the list of lost work, if it is there.
// The blueprint stays stored, and the rescue copy is deleted.
type RestoredWork struct{ Character, ID wire.ObjectID }

func (Version) isRow()      {}
func (PastModel) isRow()    {}
func (RestoredWork) isRow() {}
