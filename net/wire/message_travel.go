package wire

// FireEventClientSide raises an event on the subject in the client, such as "RocketEquipped" on a launch pad.
type FireEventClientSide struct {
	GameMessage
	Args     string   `wire:"args,wide"`
	Object   ObjectID `wire:"object"`
	Param1   int64    `wire:"param1,optional"`
	Param2   int32    `wire:"param2,optional,default=-1"`
	SenderID ObjectID `wire:"senderID"`
}

var _ = gameMessage[FireEventClientSide](1213, FromServer)

// FireEventServerSide raises an event on the subject in the server.
type FireEventServerSide struct {
	GameMessage
	Args     string   `wire:"args,wide"`
	Param1   int32    `wire:"param1,optional,default=-1"`
	Param2   int32    `wire:"param2,optional,default=-1"`
	Param3   int32    `wire:"param3,optional,default=-1"`
	SenderID ObjectID `wire:"senderID"`
}

var _ = gameMessage[FireEventServerSide](770, FromClient)

// ChangeObjectWorldState moves an object between the world, a player's hands and an inventory.
type ChangeObjectWorldState struct {
	GameMessage
	NewState uint32 `wire:"newState,optional"` // 0 in the world, 1 attached, 2 in an inventory
}

var _ = gameMessage[ChangeObjectWorldState](1223, FromServer)

// TransferToZone announces a journey to another zone. The packet TransferToWorld is what moves the client.
type TransferToZone struct {
	GameMessage
	CheckTransferAllowed bool    `wire:"bCheckTransferAllowed"`
	CloneID              uint32  `wire:"cloneID,optional"`
	PosX                 float32 `wire:"pos_x,optional,default=max"`
	PosY                 float32 `wire:"pos_y,optional,default=max"`
	PosZ                 float32 `wire:"pos_z,optional,default=max"`
	RotW                 float32 `wire:"rot_w,optional,default=1"`
	RotX                 float32 `wire:"rot_x,optional"`
	RotY                 float32 `wire:"rot_y,optional"`
	RotZ                 float32 `wire:"rot_z,optional"`
	SpawnPoint           string  `wire:"spawnPoint,wide"`
	InstanceType         uint8   `wire:"ucInstanceType"`
	ZoneID               uint16  `wire:"zoneID,optional"`
}

var _ = gameMessage[TransferToZone](516, FromServer)

// TransferToZoneCheckedIM follows TransferToZone once the destination is known to have room.
type TransferToZoneCheckedIM struct {
	GameMessage
	Queued       bool    `wire:"bIsThereaQueue"`
	CloneID      uint32  `wire:"cloneID,optional"`
	PosX         float32 `wire:"pos_x,optional,default=max"`
	PosY         float32 `wire:"pos_y,optional,default=max"`
	PosZ         float32 `wire:"pos_z,optional,default=max"`
	RotW         float32 `wire:"rot_w,optional,default=1"`
	RotX         float32 `wire:"rot_x,optional"`
	RotY         float32 `wire:"rot_y,optional"`
	RotZ         float32 `wire:"rot_z,optional"`
	SpawnPoint   string  `wire:"spawnPoint,wide"`
	InstanceType uint8   `wire:"ucInstanceType"`
	ZoneID       uint16  `wire:"zoneID,optional"`
}

var _ = gameMessage[TransferToZoneCheckedIM](517, FromServer)

// TransferToLastNonInstance announces a return to the last shared zone that the player was in.
type TransferToLastNonInstance struct {
	GameMessage
	UseLastPosition bool     `wire:"bUseLastPosition,default=true"`
	PlayerID        ObjectID `wire:"playerID"`
	PosX            float32  `wire:"pos_x,optional,default=max"`
	PosY            float32  `wire:"pos_y,optional,default=max"`
	PosZ            float32  `wire:"pos_z,optional,default=max"`
	RotW            float32  `wire:"rot_w,optional,default=1"`
	RotX            float32  `wire:"rot_x,optional"`
	RotY            float32  `wire:"rot_y,optional"`
	RotZ            float32  `wire:"rot_z,optional"`
}

var _ = gameMessage[TransferToLastNonInstance](527, FromServer)

// Teleport moves the player within the zone.
type Teleport struct {
	GameMessage
	IgnoreY       bool    `wire:"bIgnoreY,default=true"`
	SetRotation   bool    `wire:"bSetRotation"`
	SkipAllChecks bool    `wire:"bSkipAllChecks"`
	Position      Vec3    `wire:"pos"`
	UseNavmesh    bool    `wire:"useNavmesh"`
	W             float32 `wire:"w,optional,default=1"` // w, x, y and z are the rotation
	X             float32 `wire:"x"`
	Y             float32 `wire:"y"`
	Z             float32 `wire:"z"`
}

var _ = gameMessage[Teleport](19, FromServer)
