package wire

// StartBuildingWithItem asks a build area to begin a build. Answer StartArrangingWithItem.
type StartBuildingWithItem struct {
	GameMessage
	FirstTime      bool     `wire:"bFirstTime,default=true"`
	Success        bool     `wire:"bSuccess"`
	SourceBag      Bag      `wire:"sourceBAG"`
	SourceID       ObjectID `wire:"sourceID"`
	SourceLOT      LOT      `wire:"sourceLOT"`
	SourceType     int32    `wire:"sourceTYPE"` // 0 nothing, 1 the hat, 2 a brick, 4 a property model, 8 a modular build
	TargetID       ObjectID `wire:"targetID"`
	TargetLOT      LOT      `wire:"targetLOT"`
	TargetPosition Vec3     `wire:"targetPOS"`
	TargetType     int32    `wire:"targetTYPE"`
}

var _ = gameMessage[StartBuildingWithItem](1057, FromClient)

// StartArrangingWithItem lets the player begin arranging in a build area.
type StartArrangingWithItem struct {
	GameMessage
	FirstTime          bool     `wire:"bFirstTime,default=true"`
	BuildAreaID        ObjectID `wire:"buildAreaID,optional"`
	BuildStartPosition Vec3     `wire:"buildStartPOS"`
	SourceBag          Bag      `wire:"sourceBAG"`
	SourceID           ObjectID `wire:"sourceID"`
	SourceLOT          LOT      `wire:"sourceLOT"`
	SourceType         int32    `wire:"sourceTYPE"` // 0 nothing, 1 the hat, 2 a brick, 4 a property model, 8 a modular build
	TargetID           ObjectID `wire:"targetID"`
	TargetLOT          LOT      `wire:"targetLOT"`
	TargetPosition     Vec3     `wire:"targetPOS"`
	TargetType         int32    `wire:"targetTYPE"`
}

var _ = gameMessage[StartArrangingWithItem](1061, FromServer)

// DoneArrangingWithItem says that the player has finished with one item, and which comes next.
type DoneArrangingWithItem struct {
	GameMessage
	NewSourceBag      Bag      `wire:"newSourceBAG"`
	NewSourceID       ObjectID `wire:"newSourceID"`
	NewSourceLOT      LOT      `wire:"newSourceLOT"`
	NewSourceType     int32    `wire:"newSourceTYPE"`
	NewTargetID       ObjectID `wire:"newTargetID"`
	NewTargetLOT      LOT      `wire:"newTargetLOT"`
	NewTargetType     int32    `wire:"newTargetTYPE"`
	NewTargetPosition Vec3     `wire:"newtargetPOS"`
	OldItemBag        Bag      `wire:"oldItemBAG"`
	OldItemID         ObjectID `wire:"oldItemID"`
	OldItemLOT        LOT      `wire:"oldItemLOT"`
	OldItemType       int32    `wire:"oldItemTYPE"`
}

var _ = gameMessage[DoneArrangingWithItem](1063, FromClient)

// FinishArrangingWithItem confirms DoneArrangingWithItem.
type FinishArrangingWithItem struct {
	GameMessage
	BuildAreaID       ObjectID `wire:"buildAreaID,optional"`
	NewSourceBag      Bag      `wire:"newSourceBAG"`
	NewSourceID       ObjectID `wire:"newSourceID"`
	NewSourceLOT      LOT      `wire:"newSourceLOT"`
	NewSourceType     int32    `wire:"newSourceTYPE"`
	NewTargetID       ObjectID `wire:"newTargetID"`
	NewTargetLOT      LOT      `wire:"newTargetLOT"`
	NewTargetType     int32    `wire:"newTargetTYPE"`
	NewTargetPosition Vec3     `wire:"newtargetPOS"`
	OldItemBag        Bag      `wire:"oldItemBAG"`
	OldItemID         ObjectID `wire:"oldItemID"`
	OldItemLOT        LOT      `wire:"oldItemLOT"`
	OldItemType       int32    `wire:"oldItemTYPE"`
}

var _ = gameMessage[FinishArrangingWithItem](1062, FromServer)

// SetBuildMode asks to enter or leave a build area's mode. Answer SetBuildModeConfirmed.
type SetBuildMode struct {
	GameMessage
	Start         bool     `wire:"bStart"`
	DistanceType  int32    `wire:"distanceType,optional,default=-1"`
	ModePaused    bool     `wire:"modePaused"`
	ModeValue     int32    `wire:"modeValue,optional,default=1"`
	PlayerID      ObjectID `wire:"playerID"`
	StartPosition Vec3     `wire:"startPos,optional"`
}

var _ = gameMessage[SetBuildMode](1068, FromClient)

// SetBuildModeConfirmed puts the player into a build area's mode, or takes them out.
type SetBuildModeConfirmed struct {
	GameMessage
	Start         bool     `wire:"bStart"`
	WarnVisitors  bool     `wire:"bWarnVisitors,default=true"`
	ModePaused    bool     `wire:"modePaused"`
	ModeValue     int32    `wire:"modeValue,optional,default=1"`
	PlayerID      ObjectID `wire:"playerID"`
	StartPosition Vec3     `wire:"startPos,optional"`
}

var _ = gameMessage[SetBuildModeConfirmed](1073, FromServer)

// BuildModeSet reports that the client has changed its build mode.
type BuildModeSet struct {
	GameMessage
	Start         bool     `wire:"bStart"`
	DistanceType  int32    `wire:"distanceType,optional,default=-1"`
	ModePaused    bool     `wire:"modePaused"`
	ModeValue     int32    `wire:"modeValue,optional,default=1"`
	PlayerID      ObjectID `wire:"playerID"`
	StartPosition Vec3     `wire:"startPos,optional"`
}

var _ = gameMessage[BuildModeSet](1069, FromClient)

// BuildExitConfirmation says that the player agreed to leave build mode.
type BuildExitConfirmation struct {
	GameMessage
	PlayerID ObjectID `wire:"playerID"`
}

var _ = gameMessage[BuildExitConfirmation](1072, FromClient)

// BuildModeNotificationReport tells a builder how many visitors were warned of the change of mode.
type BuildModeNotificationReport struct {
	GameMessage
	Start   bool  `wire:"bStart"`
	NumSent int32 `wire:"numSent"`
}

var _ = gameMessage[BuildModeNotificationReport](1075, FromServer)

// PropertyEditorBegin says that the player starts to edit the property.
type PropertyEditorBegin struct {
	GameMessage
	DistanceType     int32    `wire:"distanceType,optional"`
	PropertyObjectID ObjectID `wire:"propertyObjectID,optional"`
	StartMode        int32    `wire:"startMode,optional,default=1"`
	StartPaused      bool     `wire:"startPaused"`
}

var _ = gameMessage[PropertyEditorBegin](724, FromClient)

// PropertyEditorEnd says that the player stops editing the property.
type PropertyEditorEnd struct {
	GameMessage
}

var _ = gameMessage[PropertyEditorEnd](725, FromClient)

// NotifyPropertyOfEditMode tells whether the property is being edited.
type NotifyPropertyOfEditMode struct {
	GameMessage
	EditingActive bool `wire:"bEditingActive"`
}

var _ = gameMessage[NotifyPropertyOfEditMode](1546, FromServer)

// PropertyBuildModeUpdate tells that building on the property has started or stopped.
type PropertyBuildModeUpdate struct {
	GameMessage
	Start   bool              `wire:"start"`
	Friends []BuildModeFriend `wire:"friends"`
	NumSent int32             `wire:"numSent"`
}

var _ = gameMessage[PropertyBuildModeUpdate](913, FromServer)

// BuildModeFriend is a player named in a PropertyBuildModeUpdate.
type BuildModeFriend struct {
	PlayerID ObjectID `wire:"playerID"`
	Flag     bool     `wire:"flag"` // meaning unconfirmed
}

// ResetPropertyBehaviors asks to put every model's behaviors back to their start.
type ResetPropertyBehaviors struct {
	GameMessage
	Force bool `wire:"bForce,default=true"`
	Pause bool `wire:"bPause"`
}

var _ = gameMessage[ResetPropertyBehaviors](1406, FromClient)

// ControlBehaviors carries one command of the behavior editor for a model.
type ControlBehaviors struct {
	GameMessage
	Args    AMF3   `wire:"args"`
	Command string `wire:"command"`
}

var _ = gameMessage[ControlBehaviors](48, FromClient)
