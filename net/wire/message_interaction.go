package wire

// RequestUse says that the player interacts with an object, such as a plaque or a vendor.
type RequestUse struct {
	GameMessage
	MultiInteract     bool     `wire:"bIsMultiInteractUse"`
	MultiInteractID   uint32   `wire:"multiInteractID"`
	MultiInteractType int32    `wire:"multiInteractType"`
	Object            ObjectID `wire:"object"` // the thing used
	Secondary         bool     `wire:"secondary"`
}

var _ = gameMessage[RequestUse](364, FromClient)

// TerminateInteraction ends the player's interaction with an object.
type TerminateInteraction struct {
	GameMessage
	Terminator ObjectID `wire:"ObjIDTerminator"`
	Type       uint32   `wire:"type"` // 0 out of range, 1 by the user, 2 from the interaction
}

var _ = gameMessage[TerminateInteraction](357, FromServer)

// ServerTerminateInteraction says that the client has ended an interaction.
type ServerTerminateInteraction struct {
	GameMessage
	Terminator ObjectID `wire:"ObjIDTerminator"`
	Type       uint32   `wire:"type"` // 0 out of range, 1 by the user, 2 from the interaction
}

var _ = gameMessage[ServerTerminateInteraction](358, FromClient)

// NotifyClientFailedPrecondition shows why the player cannot do something yet.
type NotifyClientFailedPrecondition struct {
	GameMessage
	FailedReason   string `wire:"FailedReason,wide"`
	PreconditionID int32  `wire:"PreconditionID"`
}

var _ = gameMessage[NotifyClientFailedPrecondition](1081, FromServer)

// UIMessageServerToSingleClient hands a named message to the client's user interface.
type UIMessageServerToSingleClient struct {
	GameMessage
	Args AMF3   `wire:"args"`
	Name string `wire:"strMessageName"`
}

var _ = gameMessage[UIMessageServerToSingleClient](1184, FromServer)

// ScriptNetworkVarUpdate sets variables that the subject's client script reads.
type ScriptNetworkVarUpdate struct {
	GameMessage
	Variables string `wire:"tableOfVars,namevalue"` // name-value text
}

var _ = gameMessage[ScriptNetworkVarUpdate](781, FromServer)

// NotifyClientObject raises a named event in the subject's client script.
type NotifyClientObject struct {
	GameMessage
	Name        string   `wire:"name,wide"`
	Param1      int32    `wire:"param1"`
	Param2      int32    `wire:"param2"`
	ParamObject ObjectID `wire:"paramObj"`
	ParamText   string   `wire:"paramStr"`
}

var _ = gameMessage[NotifyClientObject](1042, FromServer)

// NotifyClientZoneObject raises a named event in the zone's client script.
type NotifyClientZoneObject struct {
	GameMessage
	Name        string   `wire:"name,wide"`
	Param1      int32    `wire:"param1"`
	Param2      int32    `wire:"param2"`
	ParamObject ObjectID `wire:"paramObj"`
	ParamText   string   `wire:"paramStr"`
}

var _ = gameMessage[NotifyClientZoneObject](737, FromServer)
