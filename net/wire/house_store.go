package wire

// GetStore asks what the store sells, and what the sender has.
type GetStore struct {
	PlanRequest
}

var _ = planRequest[GetStore, Store]()

// BuyItems buys materials, which go into the sender's bags, or furniture, which goes into their stock.
type BuyItems struct {
	PlanRequest
	Items []ItemCount `wire:"items"`
}

var _ = planRequest[BuyItems, Store]()

// SellFurniture sells from the sender's stock.
type SellFurniture struct {
	PlanRequest
	Items []ItemCount `wire:"items"`
}

var _ = planRequest[SellFurniture, Store]()

// CraftFurniture makes furniture of the sender's bricks.
type CraftFurniture struct {
	PlanRequest
	Items []ItemCount `wire:"items"`
}

var _ = planRequest[CraftFurniture, Store]()

// BuyPermit buys the right to commit a plan, where the rules ask for one.
type BuyPermit struct {
	PlanRequest
}

var _ = planRequest[BuyPermit, Store]()

// Store is what can be bought, and what the sender has.
type Store struct {
	PlanAnswer
	Coins        int64          `wire:"coins"`
	PermitNeeded bool           `wire:"permitNeeded"`
	PermitPrice  int32          `wire:"permitPrice"`
	Permits      int32          `wire:"permits"` // that the sender holds
	Materials    []Ware         `wire:"materials"`
	Furniture    []Ware         `wire:"furniture"`
	Houses       []HouseForSale `wire:"houses"`
}

var _ = planAnswer[Store]()

// Ware is something in the store.
type Ware struct {
	LOT      LOT         `wire:"lot"`
	Item     string      `wire:"item"` // furniture's name in a plan
	Name     string      `wire:"name"`
	Price    int32       `wire:"price"`    // 0 if it is not sold
	SellsFor int32       `wire:"sellsFor"` // 0 if it is not bought back
	Recipe   []ItemCount `wire:"recipe"`   // empty if it cannot be crafted
	Held     int32       `wire:"held"`
}

// HouseForSale is a house that BuyHouse can buy.
type HouseForSale struct {
	Owner string `wire:"owner"` // of the property that it stands on
	Map   uint16 `wire:"map"`
	Price int32  `wire:"price"`
}
