package wire

// PlayerLoaded says that the client has built the world and its own player. It waits for PlayerReady.
type PlayerLoaded struct {
	GameMessage
	PlayerID ObjectID `wire:"playerID"`
}

var _ = gameMessage[PlayerLoaded](505, FromClient)

// PlayerReady answers PlayerLoaded. Send it on the player, and then again on zone control.
type PlayerReady struct {
	GameMessage
}

var _ = gameMessage[PlayerReady](509, FromServer)

// ServerDoneLoadingAllObjects follows the last construction of world entry and lets the loading screen finish.
type ServerDoneLoadingAllObjects struct {
	GameMessage
}

var _ = gameMessage[ServerDoneLoadingAllObjects](1642, FromServer)

// RestoreToPostLoadStats closes world entry.
type RestoreToPostLoadStats struct {
	GameMessage
}

var _ = gameMessage[RestoreToPostLoadStats](1468, FromServer)

// ReadyForUpdates acknowledges an object that the client has constructed. It needs no answer.
type ReadyForUpdates struct {
	GameMessage
	ObjectID ObjectID `wire:"objectID"`
}

var _ = gameMessage[ReadyForUpdates](888, FromClient)

// InvalidZoneTransferList names the maps that are closed to the player. It is part of world entry, and may be
// empty.
type InvalidZoneTransferList struct {
	GameMessage
	CustomerFeedbackURL                  string `wire:"CustomerFeedbackURL,wide"`
	InvalidMapTransferList               string `wire:"InvalidMapTransferList,wide"`
	CustomerFeedbackOnExit               bool   `wire:"bCustomerFeedbackOnExit"`
	CustomerFeedbackOnInvalidMapTransfer bool   `wire:"bCustomerFeedbackOnInvalidMapTransfer"`
}

var _ = gameMessage[InvalidZoneTransferList](519, FromServer)

// PlayerReachedRespawnCheckpoint sets where the player comes back after being smashed.
type PlayerReachedRespawnCheckpoint struct {
	GameMessage
	Position Vec3 `wire:"pos"`
	Rotation Quat `wire:"rot,optional,default=identity"`
}

var _ = gameMessage[PlayerReachedRespawnCheckpoint](1296, FromServer)

// ModifyGhostingDistance asks to see objects from nearer or farther away. It needs no answer.
type ModifyGhostingDistance struct {
	GameMessage
	DistanceScalar float32 `wire:"fDistanceScalar,optional,default=1"`
}

var _ = gameMessage[ModifyGhostingDistance](1485, FromClient)

// ToggleGhostReferenceOverride switches distance culling between the player's position and a separate one.
type ToggleGhostReferenceOverride struct {
	GameMessage
	Override bool `wire:"override"`
}

var _ = gameMessage[ToggleGhostReferenceOverride](767, FromClient)

// SetGhostReferencePosition gives the separate position for distance culling, such as the camera's.
type SetGhostReferencePosition struct {
	GameMessage
	Position Vec3 `wire:"pos"`
}

var _ = gameMessage[SetGhostReferencePosition](768, FromClient)

// ToggleSendingPositionUpdates says whether the client is reporting its position. It needs no answer.
type ToggleSendingPositionUpdates struct {
	GameMessage
	SendUpdates bool `wire:"bSendUpdates"`
}

var _ = gameMessage[ToggleSendingPositionUpdates](1166, FromClient)

// SetFlag asks to store one of the character's progress flags.
type SetFlag struct {
	GameMessage
	Value  bool  `wire:"bFlag"`
	FlagID int32 `wire:"iFlagID"`
}

var _ = gameMessage[SetFlag](471, FromClient)

// NotifyClientFlagChange tells the client the new value of a progress flag.
type NotifyClientFlagChange struct {
	GameMessage
	Value  bool  `wire:"bFlag"`
	FlagID int32 `wire:"iFlagID"`
}

var _ = gameMessage[NotifyClientFlagChange](472, FromServer)
