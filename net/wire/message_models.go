package wire

// PropertyContentsFromClient asks which models stand on the property. Answer GetModelsOnProperty.
type PropertyContentsFromClient struct {
	GameMessage
	QueryDB bool `wire:"queryDB"`
}

var _ = gameMessage[PropertyContentsFromClient](1305, FromClient)

// GetModelsOnProperty lists every placed model. Each list replaces the one before.
type GetModelsOnProperty struct {
	GameMessage
	Models []ModelOnProperty `wire:"models"`
}

var _ = gameMessage[GetModelsOnProperty](1306, FromServer)

// ModelOnProperty pairs a spawned object with the stored model that it shows.
type ModelOnProperty struct {
	ObjectID ObjectID `wire:"objectID"` // the spawned object
	UGID     ObjectID `wire:"ugID"`     // the stored model
}

// RequeryPropertyModels makes the client ask for the property's models again.
type RequeryPropertyModels struct {
	GameMessage
}

var _ = gameMessage[RequeryPropertyModels](1491, FromServer)

// PlacePropertyModel is the client's notice that a model is being placed. UpdateModelFromClient does the placing.
type PlacePropertyModel struct {
	GameMessage
	ModelID ObjectID `wire:"modelID"`
}

var _ = gameMessage[PlacePropertyModel](1170, FromClient)

// UpdateModelFromClient places a model from the player's bag on the property.
type UpdateModelFromClient struct {
	GameMessage
	ItemID   ObjectID `wire:"modelID"` // an item in a bag
	Position Vec3     `wire:"position"`
	Rotation Quat     `wire:"rotation,optional,default=identity"`
}

var _ = gameMessage[UpdateModelFromClient](793, FromClient)

// DeleteModelFromClient takes a placed model off the property.
type DeleteModelFromClient struct {
	GameMessage
	ModelID ObjectID `wire:"modelID,optional"` // a spawned object
	Reason  int32    `wire:"reason,optional"`  // 0 pick up, 1 put away, 2 take apart
}

var _ = gameMessage[DeleteModelFromClient](794, FromClient)

// PlaceModelResponse confirms that a model was placed or removed.
type PlaceModelResponse struct {
	GameMessage
	Position         Vec3     `wire:"position,optional"`
	PropertyPlaqueID ObjectID `wire:"propertyPlaqueID,optional"`
	Response         int32    `wire:"response,optional"` // 14 placed, 16 removed
	Rotation         Quat     `wire:"rotation,optional,default=identity"`
}

var _ = gameMessage[PlaceModelResponse](547, FromServer)

// HandleUGCEquipPreCreateBasedOnEditMode comes before the construction of a model that the player has placed.
type HandleUGCEquipPreCreateBasedOnEditMode struct {
	GameMessage
	ModelCount int32    `wire:"modelCount"`
	ModelID    ObjectID `wire:"modelID"` // the stored model
}

var _ = gameMessage[HandleUGCEquipPreCreateBasedOnEditMode](1301, FromServer)

// HandleUGCEquipPostDeleteBasedOnEditMode names the item that a removed model has become, so that the player can
// carry it.
type HandleUGCEquipPostDeleteBasedOnEditMode struct {
	GameMessage
	ItemID ObjectID `wire:"invItem"`
	Total  int32    `wire:"itemsTotal,optional"`
}

var _ = gameMessage[HandleUGCEquipPostDeleteBasedOnEditMode](1300, FromServer)

// ZonePropertyModelEquipped tells the zone's script that the player picked up a model.
type ZonePropertyModelEquipped struct {
	GameMessage
	PlayerID   ObjectID `wire:"playerID,optional"`
	PropertyID ObjectID `wire:"propertyID,optional"`
}

var _ = gameMessage[ZonePropertyModelEquipped](1372, FromClient)

// ZonePropertyModelRotated tells the zone's script that the player turned a model.
type ZonePropertyModelRotated struct {
	GameMessage
	PlayerID   ObjectID `wire:"playerID,optional"`
	PropertyID ObjectID `wire:"propertyID,optional"`
}

var _ = gameMessage[ZonePropertyModelRotated](1370, FromClient)

// ZonePropertyModelRemovedWhileEquipped tells the zone's script that the player put a carried model away.
type ZonePropertyModelRemovedWhileEquipped struct {
	GameMessage
	PlayerID   ObjectID `wire:"playerID,optional"`
	PropertyID ObjectID `wire:"propertyID,optional"`
}

var _ = gameMessage[ZonePropertyModelRemovedWhileEquipped](1371, FromClient)

// FetchModelMetadataRequest asks for the details of a brick-built model. Answer FetchModelMetadataResponse.
type FetchModelMetadataRequest struct {
	GameMessage
	Context     int32    `wire:"context"`
	ObjectID    ObjectID `wire:"objectID"`
	RequestorID ObjectID `wire:"requestorID"`
	UGID        ObjectID `wire:"ugID"`
}

var _ = gameMessage[FetchModelMetadataRequest](638, FromClient)

// FetchModelMetadataResponse gives the details of a brick-built model, and repeats the request's ids and context.
type FetchModelMetadataResponse struct {
	GameMessage
	UGID             ObjectID           `wire:"ugID"`
	ObjectID         ObjectID           `wire:"objectID"`
	RequestorID      ObjectID           `wire:"requestorID"`
	Context          int32              `wire:"context"`
	HasUGData        bool               `wire:"bHasUGData"` // set exactly when ugData is given
	HasBlueprintData bool               `wire:"bHasBPData"` // set exactly when bpData is given
	UGData           *ModelMetadata     `wire:"ugData,if=bHasUGData"`
	BlueprintData    *BlueprintMetadata `wire:"bpData,if=bHasBPData"`
}

var _ = gameMessage[FetchModelMetadataResponse](639, FromServer)

// ModelMetadata is what belongs to one brick-built model: its name, owner and behaviors.
type ModelMetadata struct {
	ModelID     ObjectID   `wire:"userModelID"`
	BlueprintID ObjectID   `wire:"blueprintID"`
	Name        string     `wire:"userModelName,wide"`
	Description string     `wire:"userModelDesc,wide"`
	OwnerID     ObjectID   `wire:"owningPlayerID"`
	AccountID   int64      `wire:"accountID"`
	OwnerName   string     `wire:"owningPlayerName,wide"`
	Behaviors   []ObjectID `wire:"userModelBehaviors,count=8"`
}

// BlueprintMetadata is what follows from a model's bricks.
type BlueprintMetadata struct {
	BlueprintID ObjectID `wire:"blueprintID"`
	Created     int64    `wire:"blueprintCreationTimestamp"`
	Moderation  int32    `wire:"userModelMod"`
	BoxMin      Vec3     `wire:"modelBoxMins"`
	BoxMax      Vec3     `wire:"modelBoxMaxs"`
	Optimized   bool     `wire:"userModelOpt"`
	IconReady   bool     `wire:"ugcIconReady"`
	BrickList   string   `wire:"brickListColonDelim,wide"`
	AlwaysSet   bool     `wire:"alwaysSet"`
	Bricks      int32    `wire:"numberOfBricks"`
}
