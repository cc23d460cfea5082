package wire

// GetHouse asks what stands on the property, and how far its project has come.
type GetHouse struct {
	PlanRequest
}

var _ = planRequest[GetHouse, House]()

// CommitPlan makes the saved draft the property's project. With nothing due, the house is raised at once.
type CommitPlan struct {
	PlanRequest
	Revision int32 `wire:"revision"` // of the draft that is meant; any other is refused
}

var _ = planRequest[CommitPlan, House]()

// CancelProject gives the project up. What was delivered goes into the crate.
type CancelProject struct {
	PlanRequest
}

var _ = planRequest[CancelProject, House]()

// Deliver hands in materials that are due. The last of them raises the house.
type Deliver struct {
	PlanRequest
	Items []ItemCount `wire:"items"` // the most of each; with none, all that the sender carries
}

var _ = planRequest[Deliver, House]()

// BuyMissing buys the materials that are due and that the sender does not carry.
type BuyMissing struct {
	PlanRequest
}

var _ = planRequest[BuyMissing, House]()

// BuyWaitingFurniture buys what the store has of the furniture that the sender's house waits for, which then stands.
type BuyWaitingFurniture struct {
	PlanRequest
}

var _ = planRequest[BuyWaitingFurniture, House]()

// Demolish takes the house down. No materials come back.
type Demolish struct {
	PlanRequest
}

var _ = planRequest[Demolish, House]()

// ReleaseHouse moves the owner out, and puts the house up for sale as it stands.
type ReleaseHouse struct {
	PlanRequest
}

var _ = planRequest[ReleaseHouse, House]()

// BuyHouse buys the house that is for sale on this property, and moves it to the sender's own empty lot on that map.
type BuyHouse struct {
	PlanRequest
	Price int32 `wire:"price"` // the most that the sender will pay
}

var _ = planRequest[BuyHouse, House]()

// SetCoBuilder lets a character read and save the draft, or takes that back.
type SetCoBuilder struct {
	PlanRequest
	Name    string `wire:"name"`
	Allowed bool   `wire:"allowed,default=true"`
}

var _ = planRequest[SetCoBuilder, House]()

// ChestPut moves items from the sender's bags into the house's chest.
type ChestPut struct {
	PlanRequest
	Items []ItemCount `wire:"items"`
}

var _ = planRequest[ChestPut, House]()

// ChestTake moves items from the house's chest into the sender's bags.
type ChestTake struct {
	PlanRequest
	Items []ItemCount `wire:"items"` // with none, everything
}

var _ = planRequest[ChestTake, House]()

// CrateTake moves items from the site's crate into the sender's bags.
type CrateTake struct {
	PlanRequest
	Items []ItemCount `wire:"items"` // with none, everything
}

var _ = planRequest[CrateTake, House]()

// House is a property's lot and what stands on it. What the sender may not see is left empty.
type House struct {
	PlanAnswer
	Owner      string      `wire:"owner"`
	Map        uint16      `wire:"map"`
	Property   ObjectID    `wire:"property"`
	Role       string      `wire:"role"` // the sender's: "owner", "co_builder" or "visitor"
	CoBuilders []string    `wire:"coBuilders"`
	W          int32       `wire:"w"` // the lot, in tiles
	H          int32       `wire:"h"`
	Origin     Vec3        `wire:"origin"` // of the lot's north-west corner
	Limits     PlanLimits  `wire:"limits"`
	Style      string      `wire:"style"` // the default one
	Built      Document    `wire:"built"`
	Project    Document    `wire:"project"`
	Materials  []Material  `wire:"materials"` // of the project
	Raised     bool        `wire:"raised"`    // by the request that this answers
	Waiting    []ItemCount `wire:"waiting"`   // furniture that the stock lacks
	Crate      []ItemCount `wire:"crate"`
	Chest      []ItemCount `wire:"chest"`
	Price      int32       `wire:"price"` // 0 unless it is for sale

	MissingPrice int64 `wire:"missingPrice"` // what BuyMissing would cost the sender now
	WaitingPrice int64 `wire:"waitingPrice"` // what BuyWaitingFurniture would
}

var _ = planAnswer[House]()

// PlanLimits are the most that the rules let a house have.
type PlanLimits struct {
	Storeys    int32 `wire:"storeys"`
	Pieces     int32 `wire:"pieces"`
	Furniture  int32 `wire:"furniture"`
	Cantilever int32 `wire:"cantilever"` // how many tiles a floor may reach past what is below it
}
