package core

import "brickyard/net/wire"

// The stockpiles, numbered for the ledger beyond any of the client's bags.
const (
	FurnitureStock    wire.Bag = 100 // a character's; the rest are a property's
	SitePile          wire.Bag = 101 // what has been delivered for the project
	CratePile         wire.Bag = 102
	ChestPile         wire.Bag = 103
	SpareFurniture    wire.Bag = 104 // taken out of the house by a raise
	StandingFurniture wire.Bag = 105
)

// StockpileName is what a report calls a stockpile. For any other bag it is empty.
func StockpileName(bag wire.Bag) string { return stockpileNames[bag] }

var stockpileNames = map[wire.Bag]string{
	FurnitureStock: "furniture stock", SitePile: "delivered materials", CratePile: "crate", ChestPile: "chest",
	SpareFurniture: "spare furniture", StandingFurniture: "standing furniture",
}

// Pile is how many of one LOT a stockpile holds. Written with a Count of 0, it is deleted.
type Pile struct {
	Place
	LOT   wire.LOT
	Count int64
}

// HousePart is one of the documents of a property's house. Written with no Data, it is deleted.
type HousePart struct {
	Property wire.ObjectID
	Name     string
	Data     string // JSON
}

// The names of a house's parts. The first three are plans.
const (
	DraftPart    = "draft"
	ProjectPart  = "project"
	BuiltPart    = "built"
	RevisionPart = "revision" // how many drafts have been saved
	StandingPart = "standing" // which models the built plan stands as
)

// Raised is the origin of a house's models. They are never lost work, since their bricks would be a refund.
const Raised Origin = "raise"

func (Pile) isRow()      {}
func (HousePart) isRow() {}
