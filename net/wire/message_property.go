package wire

// QueryPropertyData comes from each plaque, vendor and deed as it loads. Answer DownloadPropertyData on the same
// subject.
type QueryPropertyData struct {
	GameMessage
}

var _ = gameMessage[QueryPropertyData](717, FromClient)

// DownloadPropertyData describes a property. The client offers editing only to the player whose id is OwnerID.
type DownloadPropertyData struct {
	GameMessage
	PropertyID                ObjectID `wire:"propertyID"`
	TemplateID                int32    `wire:"templateID"` // row of the client's PropertyTemplate table
	MapID                     uint16   `wire:"mapID"`
	VendorMapID               uint16   `wire:"vendorMapID"`
	CloneID                   uint32   `wire:"cloneID"`
	Name                      string   `wire:"name,wide"`
	Description               string   `wire:"description,wide"`
	OwnerName                 string   `wire:"ownerName,wide"`
	OwnerID                   ObjectID `wire:"ownerID"`
	PropertyType              uint32   `wire:"propertyType"`
	ZoneCode                  uint32   `wire:"zoneCode"`
	Rent                      uint32   `wire:"rent"`
	RentalPeriod              uint32   `wire:"rentalPeriod"`
	ExpirationDate            uint64   `wire:"expirationDate"` // Unix seconds
	RentAmount                uint32   `wire:"rentAmount"`
	Reputation                uint64   `wire:"reputation"`
	SpawnName                 string   `wire:"spawnName,wide"`
	TemplateName              string   `wire:"templateName,wide"`
	TemplateDescription       string   `wire:"templateDescription,wide"`
	RentDuration              uint32   `wire:"rentDuration"`
	Votes                     uint32   `wire:"votes"`
	DurationType              uint32   `wire:"durationType"`
	Renew                     uint8    `wire:"renew"` // the same as accessType
	OwnerAccountID            int64    `wire:"ownerAccountID"`
	ModerationStatus          uint32   `wire:"moderationStatus"` // any but 0 makes the client send PropertyModerationAction
	RejectionReason           string   `wire:"rejectionReason,wide"`
	LastLogoutTime            uint64   `wire:"lastLogoutTime"`
	DayOfMonthPlaqueWasBought uint32   `wire:"dayOfMonthPlaqueWasBought"`
	ReputationRequired        uint32   `wire:"repAchievementReq"`
	ZonePosition              Vec3     `wire:"zonePosition"`
	MaxBuildHeight            float32  `wire:"maxBuildHeight"`
	RentalDate                uint64   `wire:"rentalDate"`    // Unix seconds
	AccessType                uint8    `wire:"accessType"`    // 0 private, 1 friends, 2 public
	PathPositions             []Vec3   `wire:"pathPositions"` // the property's boundary
}

var _ = gameMessage[DownloadPropertyData](716, FromServer)

// UpdatePropertyModelCount tells how many models stand on a property.
type UpdatePropertyModelCount struct {
	GameMessage
	ModelCount uint32 `wire:"modelCount,optional"`
}

var _ = gameMessage[UpdatePropertyModelCount](1595, FromServer)

// OpenPropertyManagement opens the plaque's window.
type OpenPropertyManagement struct {
	GameMessage
}

var _ = gameMessage[OpenPropertyManagement](860, FromServer)

// OpenPropertyVendor opens the window for claiming a property.
type OpenPropertyVendor struct {
	GameMessage
}

var _ = gameMessage[OpenPropertyVendor](861, FromServer)

// BuyFromVendor buys an item. Sent to a property vendor, it claims the property.
type BuyFromVendor struct {
	GameMessage
	Confirmed bool  `wire:"confirmed"`
	Count     int32 `wire:"count,optional,default=1"`
	Item      LOT   `wire:"item"`
}

var _ = gameMessage[BuyFromVendor](373, FromClient)

// PropertyRentalResponse reports how a claim went.
type PropertyRentalResponse struct {
	GameMessage
	CloneID    uint32   `wire:"cloneid"`
	Code       int32    `wire:"code"` // 0 done, 4 taken, 5 none left, 6 too dear, 7 storage failed, 8 not ready, 9 achievement missing
	PropertyID ObjectID `wire:"propertyID"`
	RentDue    int64    `wire:"rentdue"`
}

var _ = gameMessage[PropertyRentalResponse](750, FromServer)

// SetPropertyAccess chooses who may visit the property.
type SetPropertyAccess struct {
	GameMessage
	AccessType uint8 `wire:"accessType,optional"` // 1 friends, 2 public; the client sends 3 for private
	Renew      int32 `wire:"renew,optional"`
}

var _ = gameMessage[SetPropertyAccess](1366, FromClient)

// UpdatePropertyOrModelForFilterCheck submits a new name and description for a property or a model.
type UpdatePropertyOrModelForFilterCheck struct {
	GameMessage
	IsProperty     bool     `wire:"isProperty"`
	UGID           ObjectID `wire:"ugcID"`
	PlayerID       ObjectID `wire:"playerID"`
	WorldID        ObjectID `wire:"worldID"`
	NewDescription string   `wire:"newDescription,wide"`
	NewName        string   `wire:"newName,wide"`
}

var _ = gameMessage[UpdatePropertyOrModelForFilterCheck](863, FromClient)

// UpdatePropertyPerformanceCost reports the client's estimate of how heavy the property is to draw.
type UpdatePropertyPerformanceCost struct {
	GameMessage
	PerformanceCost float32 `wire:"performanceCost,optional"`
}

var _ = gameMessage[UpdatePropertyPerformanceCost](1547, FromClient)

// PropertyModerationAction asks for a change of the property's moderation status. Ordinary clients send it
// unprompted, so it is heeded only from a moderator.
type PropertyModerationAction struct {
	GameMessage         `wire:",gm=5"`
	CharacterID         ObjectID `wire:"characterID,optional"`
	Info                string   `wire:"info,wide"`
	NewModerationStatus int32    `wire:"newModerationStatus,optional,default=-1"`
}

var _ = gameMessage[PropertyModerationAction](915, FromClient)

// PropertyModerationStatusUpdate reports the outcome of a property's moderation.
type PropertyModerationStatusUpdate struct {
	GameMessage
	NewModerationStatus int32  `wire:"newModerationStatus,optional,default=-1"`
	RejectionReason     string `wire:"rejectionReason,wide"`
}

var _ = gameMessage[PropertyModerationStatusUpdate](917, FromServer)
