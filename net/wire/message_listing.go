package wire

// PropertyEntranceBegin opens a launch pad's list of properties.
type PropertyEntranceBegin struct {
	GameMessage
}

var _ = gameMessage[PropertyEntranceBegin](1553, FromServer)

// PropertyEntranceSync asks for a page of a launch pad's list. Answer PropertySelectQuery.
type PropertyEntranceSync struct {
	GameMessage
	IncludeNullAddress     bool   `wire:"bIncludeNullAddress"`
	IncludeNullDescription bool   `wire:"bIncludeNullDescription"`
	PlayersOwn             bool   `wire:"bPlayersOwn"`
	UpdateUI               bool   `wire:"bUpdateUI"`
	Count                  int32  `wire:"lNumResults"`
	ReputationTime         int32  `wire:"lReputationTime"`
	SortMethod             int32  `wire:"lSortMethod"` // 0 friends, 1 reputation, 3 recent, 5 featured
	StartIndex             int32  `wire:"lStartIndex"`
	Filter                 string `wire:"sfilterText"`
}

var _ = gameMessage[PropertyEntranceSync](842, FromClient)

// PropertySelectQuery is one page of a launch pad's list of properties.
type PropertySelectQuery struct {
	GameMessage
	NavOffset           int32            `wire:"navOffset"`
	More                bool             `wire:"bThereAreMore"`
	MyCloneID           int32            `wire:"myCloneID"`
	HasFeaturedProperty bool             `wire:"bHasFeaturedProperty"`
	WasFriends          bool             `wire:"bWasFriends"`
	Properties          []ListedProperty `wire:"properties"`
}

var _ = gameMessage[PropertySelectQuery](845, FromServer)

// ListedProperty is one row of a launch pad's list.
type ListedProperty struct {
	CloneID             uint32  `wire:"cloneID"`
	OwnerName           string  `wire:"ownerName,wide"`
	Name                string  `wire:"name,wide"`
	Description         string  `wire:"description,wide"`
	Reputation          float32 `wire:"reputation"`
	IsBestFriend        bool    `wire:"isBff"`
	IsFriend            bool    `wire:"isFriend"`
	IsModeratedApproved bool    `wire:"isModeratedApproved"`
	IsAlt               bool    `wire:"isAlt"`
	IsOwned             bool    `wire:"isOwned"`
	AccessType          uint32  `wire:"accessType"`        // 0 private, 1 friends, 2 public
	DateLastPublished   uint64  `wire:"dateLastPublished"` // Unix seconds
	PerformanceCost     float32 `wire:"performanceCost"`
}

// EnterProperty1 picks a destination from a launch pad's list.
type EnterProperty1 struct {
	GameMessage
	Index        int32 `wire:"index"` // position in the list last sent
	ReturnToZone bool  `wire:"returnToZone,default=true"`
}

var _ = gameMessage[EnterProperty1](840, FromClient)

// GetHotPropertyData asks for the properties to show on the news screen.
type GetHotPropertyData struct {
	GameMessage
}

var _ = gameMessage[GetHotPropertyData](1511, FromClient)

// NewsSendHotPropertiesInfoToClient answers GetHotPropertyData.
type NewsSendHotPropertiesInfoToClient struct {
	GameMessage
	Properties []HotProperty `wire:"properties"`
}

var _ = gameMessage[NewsSendHotPropertiesInfoToClient](1510, FromServer)

// HotProperty is one property on the news screen.
type HotProperty struct {
	PropertyID      ObjectID `wire:"propertyID"`
	OwnerID         ObjectID `wire:"ownerID"`
	OwnerName       string   `wire:"ownerName,wide"`
	Reputation      uint64   `wire:"reputation"`
	TemplateID      int32    `wire:"templateID"`
	Name            string   `wire:"name,wide"`
	Description     string   `wire:"description,wide"`
	PerformanceCost float32  `wire:"performanceCost"`
	LastPublished   uint64   `wire:"lastPublished"` // Unix seconds
	CloneID         uint32   `wire:"cloneID"`
}
