package wire

// AddItemToInventoryClientSync shows the client a new stack, or more items on one that it has.
type AddItemToInventoryClientSync struct {
	GameMessage
	Bound              bool       `wire:"bBound"`
	BindOnEquip        bool       `wire:"bIsBOE"`
	BindOnPickup       bool       `wire:"bIsBOP"`
	Source             LootSource `wire:"eLootTypeSource,optional"`
	ExtraInfo          string     `wire:"extraInfo,namevalue"` // the item's config, as name-value text
	LOT                LOT        `wire:"iObjTemplate"`
	Subkey             ObjectID   `wire:"iSubkey,optional"` // the id of the model or assembly that the item stands for
	Bag                Bag        `wire:"invType,optional"`
	Count              uint32     `wire:"itemCount,optional,default=1"`
	Total              uint32     `wire:"itemsTotal,optional"`
	ItemID             ObjectID   `wire:"newObjID"`
	FlyingLootPosition Vec3       `wire:"ni3FlyingLootPosit"`
	ShowFlyingLoot     bool       `wire:"showFlyingLoot,default=true"`
	Slot               int32      `wire:"slotID"`
}

var _ = gameMessage[AddItemToInventoryClientSync](227, FromServer)

// RemoveItemFromInventory takes items out of a bag: a request from the client, a fact from the server.
type RemoveItemFromInventory struct {
	GameMessage
	Confirmed     bool       `wire:"bConfirmed"`
	DeleteItem    bool       `wire:"bDeleteItem,default=true"`
	Success       bool       `wire:"bOutSuccess"`
	Bag           Bag        `wire:"eInvType,optional,default=16"`
	Source        LootSource `wire:"eLootTypeSource,optional"`
	ExtraInfo     string     `wire:"extraInfo,namevalue"` // the item's config, as name-value text
	ForceDeletion bool       `wire:"forceDeletion,default=true"`
	SourceID      ObjectID   `wire:"iLootTypeSourceID,optional"`
	ItemID        ObjectID   `wire:"iObjID,optional"`
	LOT           LOT        `wire:"iObjTemplate,optional,default=-1"`
	RequesterID   ObjectID   `wire:"iRequestingObjID,optional"`
	Count         uint32     `wire:"iStackCount,optional,default=1"`
	Remaining     uint32     `wire:"iStackRemaining,optional"`
	Subkey        ObjectID   `wire:"iSubkey,optional"` // the id of the model or assembly that the item stands for
	TradeID       ObjectID   `wire:"iTradeID,optional"`
}

var _ = gameMessage[RemoveItemFromInventory](230, FromClient|FromServer)

// EquipInventory puts an item on, or into the player's hands.
type EquipInventory struct {
	GameMessage
	IgnoreCooldown bool     `wire:"bIgnoreCooldown"`
	Success        bool     `wire:"bOutSuccess"`
	ItemID         ObjectID `wire:"itemtoequip"`
}

var _ = gameMessage[EquipInventory](231, FromClient|FromServer)

// UnEquipInventory takes an equipped item off.
type UnEquipInventory struct {
	GameMessage
	EvenIfDead          bool     `wire:"bEvenIfDead"`
	IgnoreCooldown      bool     `wire:"bIgnoreCooldown"`
	Success             bool     `wire:"bOutSuccess"`
	ItemID              ObjectID `wire:"itemtounequip"`
	ReplacementObjectID ObjectID `wire:"replacementObjectID,optional"`
}

var _ = gameMessage[UnEquipInventory](233, FromClient|FromServer)

// MoveItemInInventory moves a stack to another slot.
type MoveItemInInventory struct {
	GameMessage
	ToBag        Bag      `wire:"destInvType,optional,default=-1"` // -1 for the same bag
	ItemID       ObjectID `wire:"iObjID"`
	Bag          Bag      `wire:"inventoryType"`
	ResponseCode int32    `wire:"responseCode"`
	Slot         int32    `wire:"slot"`
}

var _ = gameMessage[MoveItemInInventory](224, FromClient|FromServer)

// MoveItemBetweenInventoryTypes moves items from one bag to another.
type MoveItemBetweenInventoryTypes struct {
	GameMessage
	FromBag        Bag      `wire:"inventoryTypeA"`
	ToBag          Bag      `wire:"inventoryTypeB"`
	ItemID         ObjectID `wire:"objectID"`
	ShowFlyingLoot bool     `wire:"showFlyingLoot,default=true"`
	Count          uint32   `wire:"stackCount,optional,default=1"`
	LOT            LOT      `wire:"templateID,optional,default=-1"`
}

var _ = gameMessage[MoveItemBetweenInventoryTypes](1093, FromClient)

// MoveInventoryBatch moves items of one LOT between bags, across stacks. Brick building uses it for bricks.
type MoveInventoryBatch struct {
	GameMessage
	AllowPartial   bool     `wire:"bAllowPartial"`
	Success        bool     `wire:"bOutSuccess"`
	Count          uint32   `wire:"count,optional,default=1"`
	ToBag          Bag      `wire:"dstBag,optional"`
	LOT            LOT      `wire:"moveLOT,optional,default=-1"`
	Subkey         ObjectID `wire:"moveSubkey,optional"`
	ShowFlyingLoot bool     `wire:"showFlyingLoot"`
	FromBag        Bag      `wire:"srcBag,optional"`
	StartObjectID  ObjectID `wire:"startObjectID,optional"`
}

var _ = gameMessage[MoveInventoryBatch](957, FromClient|FromServer)

// RequestMoveItemBetweenInventoryTypes moves items into or out of a vault. Answer
// ResponseMoveItemBetweenInventoryTypes.
type RequestMoveItemBetweenInventoryTypes struct {
	GameMessage
	AllowPartial   bool     `wire:"bAllowPartial,default=true"`
	ToSlot         int32    `wire:"destSlot,optional,default=-1"`
	Count          uint32   `wire:"iStackCount,optional,default=1"`
	ToBag          Bag      `wire:"invTypeDst,optional"`
	FromBag        Bag      `wire:"invTypeSrc,optional"`
	ItemID         ObjectID `wire:"itemID,optional"`
	ShowFlyingLoot bool     `wire:"showFlyingLoot,default=true"`
	Subkey         ObjectID `wire:"subkey,optional"`
	LOT            LOT      `wire:"itemLOT,optional,default=-1"`
}

var _ = gameMessage[RequestMoveItemBetweenInventoryTypes](1666, FromClient)

// ResponseMoveItemBetweenInventoryTypes reports how a vault move went.
type ResponseMoveItemBetweenInventoryTypes struct {
	GameMessage
	ToBag    Bag   `wire:"invTypeDst,optional"`
	FromBag  Bag   `wire:"invTypeSrc,optional"`
	Response int32 `wire:"response,optional,default=1"` // 0 done, 1 failed, 2 bag full, 3 no such item
}

var _ = gameMessage[ResponseMoveItemBetweenInventoryTypes](1667, FromServer)

// SetInventorySize sets the number of slots in a bag.
type SetInventorySize struct {
	GameMessage
	Bag  Bag   `wire:"inventoryType"`
	Size int32 `wire:"size"`
}

var _ = gameMessage[SetInventorySize](389, FromServer)

// NotifyNotEnoughInvSpace tells the player that a bag is too full.
type NotifyNotEnoughInvSpace struct {
	GameMessage
	FreeSlotsNeeded uint32 `wire:"freeSlotsNeeded"`
	Bag             Bag    `wire:"inventoryType,optional"`
}

var _ = gameMessage[NotifyNotEnoughInvSpace](1516, FromServer)

// PushEquippedItemsState asks to remember what the player wears, before a build changes it.
type PushEquippedItemsState struct {
	GameMessage
}

var _ = gameMessage[PushEquippedItemsState](191, FromClient)

// PopEquippedItemsState asks to put back on what PushEquippedItemsState remembered.
type PopEquippedItemsState struct {
	GameMessage
}

var _ = gameMessage[PopEquippedItemsState](192, FromClient)

// ResyncEquipment asks for the player's equipment to be sent again.
type ResyncEquipment struct {
	GameMessage
}

var _ = gameMessage[ResyncEquipment](1238, FromClient)
