package wire

// Possessor is a player's ability to drive or ride.
type Possessor struct {
	Possession *Possession `wire:"possession"`
}

// Possession is what a player drives or rides, if anything.
type Possession struct {
	ObjectID *ObjectID `wire:"objectID"`
	Kind     uint8     `wire:"kind"`
}

// Level is a player's level.
type Level struct {
	Level *uint32 `wire:"level"`
}

// ForcedMovement says whether a player is carried along a rail.
type ForcedMovement struct {
	State *RailState `wire:"state"`
}

// RailState is the content of [ForcedMovement].
type RailState struct {
	OnRail        bool `wire:"onRail"`
	ShowBillboard bool `wire:"showBillboard"` // the name above the player
}

// Character is who a player is.
type Character struct {
	Profile  Profile  `wire:"profile,construction"`
	GM       *GMState `wire:"gm"`
	Activity *uint32  `wire:"activity"`
	Social   *Social  `wire:"social"`
}

// Profile is the part of a character that is sent once.
type Profile struct {
	ClaimCodes     [4]*uint64 `wire:"claimCodes"` // reward codes as bits, 64 to a number
	HairColor      uint32     `wire:"hairColor"`
	HairStyle      uint32     `wire:"hairStyle"`
	Head           uint32     `wire:"head"`
	ShirtColor     uint32     `wire:"shirtColor"`
	PantsColor     uint32     `wire:"pantsColor"`
	ShirtStyle     uint32     `wire:"shirtStyle"`
	HeadColor      uint32     `wire:"headColor"`
	Eyebrows       uint32     `wire:"eyebrows"`
	Eyes           uint32     `wire:"eyes"`
	Mouth          uint32     `wire:"mouth"`
	AccountID      uint64     `wire:"accountID"`
	LastLogout     uint64     `wire:"lastLogout"`
	ModerationSeen uint64     `wire:"moderationSeen"`
	Score          uint64     `wire:"score"`
	FreeTrial      bool       `wire:"freeTrial"`
	Statistics     [27]uint64 `wire:"statistics"`
	Transition     uint8      `wire:"transition,bits=2"` // 0 none, 1 landing by rocket, 2 leaving
	RocketParts    string     `wire:"rocketParts,wide,count=16,if=transition:1"`
}

// GMState is a player's powers.
type GMState struct {
	PvP         bool  `wire:"pvp"`
	IsGM        bool  `wire:"isGM"`
	GMLevel     uint8 `wire:"gmLevel"`
	Editor      bool  `wire:"editor"`
	EditorLevel uint8 `wire:"editorLevel"`
}

// Social is a player's memberships.
type Social struct {
	GuildID    ObjectID `wire:"guildID"`
	GuildName  string   `wire:"guildName,wide,count=8"`
	ClubMember bool     `wire:"clubMember"`
	Country    uint32   `wire:"country"`
}

// Inventory is what a player is seen to wear and carry.
type Inventory struct {
	Equipped   []EquippedItem   `wire:"equipped,optional"` // everything, not a change; empty is not the same as absent
	Transforms []ModelTransform `wire:"transforms,optional"`
}

// EquippedItem is one thing that a player wears or carries.
type EquippedItem struct {
	ID     ObjectID  `wire:"id"`
	LOT    LOT       `wire:"lot"`
	Subkey *ObjectID `wire:"subkey"`
	Count  *uint32   `wire:"count"`
	Slot   *uint16   `wire:"slot"`
	Bag    *Bag      `wire:"bag"`
	Config LDF       `wire:"config,optional"`
	Bound  bool      `wire:"bound"`
}

// ModelTransform is how a carried model is held.
type ModelTransform struct {
	ModelID ObjectID `wire:"modelID"`
	Pose    Pose     `wire:"pose"`
}

// BBB is a player's brick-by-brick building.
type BBB struct {
	SourceItem *ObjectID `wire:"sourceItem"` // the model that is open for editing
}
