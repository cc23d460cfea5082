package wire

// ActivateBrickMode says that the player enters or leaves brick-by-brick building.
type ActivateBrickMode struct {
	GameMessage
	BuildObjectID       ObjectID `wire:"buildObjectID,optional"`
	BuildType           int32    `wire:"buildType,optional,default=2"` // 0 nowhere, 1 in the world, 2 on a property
	EnterBuildFromWorld bool     `wire:"enterBuildFromWorld,default=true"`
	EnterFlag           bool     `wire:"enterFlag,default=true"` // false when leaving
}

var _ = gameMessage[ActivateBrickMode](1438, FromClient)

// BBBLoadItemRequest opens a model for editing. The client waits for a BlueprintLoadItemResponse.
type BBBLoadItemRequest struct {
	GameMessage
	ItemID ObjectID `wire:"itemID"`
}

var _ = gameMessage[BBBLoadItemRequest](1000, FromClient)

// BBBSaveRequest carries a finished build. The client waits until a BlueprintSaveResponse repeats its LocalID.
type BBBSaveRequest struct {
	GameMessage
	LocalID   ObjectID `wire:"localID"`             // chosen by the client
	Model     []byte   `wire:"lxfmlDataCompressed"` // LXFML packed as sd0
	TimeTaken uint32   `wire:"timeTakenInMS"`       // milliseconds
}

var _ = gameMessage[BBBSaveRequest](1001, FromClient)

// SetBBBAutosave carries the unfinished build, so that it can be recovered.
type SetBBBAutosave struct {
	GameMessage
	Model []byte `wire:"lxfmlDataCompressed"` // LXFML packed as sd0
}

var _ = gameMessage[SetBBBAutosave](996, FromClient)

// RebuildBBBAutosaveMsg tells the player that an unfinished build was recovered.
type RebuildBBBAutosaveMsg struct {
	GameMessage
	Count int32 `wire:"count"`
}

var _ = gameMessage[RebuildBBBAutosaveMsg](995, FromServer)

// BBBResetMetadataSourceItem says that the build no longer derives from the model that was opened.
type BBBResetMetadataSourceItem struct {
	GameMessage
}

var _ = gameMessage[BBBResetMetadataSourceItem](1004, FromClient)

// UnUseBBBModel gives back a model that was opened for editing and not saved.
type UnUseBBBModel struct {
	GameMessage
	HasWorldTransform bool     `wire:"bHasWorldTransform"`
	ModelID           ObjectID `wire:"modelID"`
	WorldPosition     Vec3     `wire:"worldPos,optional"`
	WorldRotation     Quat     `wire:"worldRot,optional,default=identity"`
}

var _ = gameMessage[UnUseBBBModel](999, FromClient)

// NotifyClientUGCModelReady says that a blueprint's files can be downloaded.
type NotifyClientUGCModelReady struct {
	GameMessage
	BlueprintID ObjectID `wire:"blueprintID"`
}

var _ = gameMessage[NotifyClientUGCModelReady](909, FromServer)
