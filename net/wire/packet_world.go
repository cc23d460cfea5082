package wire

// TransferToWorld makes the client hang up and connect to a world server.
type TransferToWorld struct {
	Packet
	Host        string `wire:"host,size=33"`     // empty reports a failure
	Port        uint16 `wire:"port"`             // on failure: 0 no server, 1 map failed, 2 full
	Maintenance bool   `wire:"maintenance,byte"` // shows a "dimensional shift" notice
}

var _ = packet[TransferToWorld](ServiceClient, 14, FromServer)

// LoadStaticZone makes the client load a map. It answers LevelLoadComplete.
type LoadStaticZone struct {
	Packet
	Zone         ZoneID `wire:"zone"`
	Checksum     uint32 `wire:"checksum"` // the client refuses a map whose own differs
	Editor       bool   `wire:"editor,byte"`
	EditorLevel  uint8  `wire:"editorLevel"`
	Position     Vec3   `wire:"position"`
	InstanceType uint32 `wire:"instanceType"`
}

var _ = packet[LoadStaticZone](ServiceClient, 2, FromServer)

// LevelLoadComplete says that the map is loaded, and the client is ready for its character and the objects.
type LevelLoadComplete struct {
	Packet
	Zone ZoneID `wire:"zone"`
}

var _ = packet[LevelLoadComplete](ServiceWorld, 19, FromClient)

// CreateCharacter creates the local player, before any construction.
type CreateCharacter struct {
	Packet
	Data LDF `wire:"data"` // needs objid, template, name and xmlData
}

var _ = packet[CreateCharacter](ServiceClient, 4, FromServer)

// ServerStates follows CreateCharacter.
type ServerStates struct {
	Packet
	State uint8 `wire:"state,default=1"`
}

var _ = packet[ServerStates](ServiceClient, 62, FromServer)

// PositionUpdate reports the player's movement. The vehicle input that may follow it is not read.
type PositionUpdate struct {
	Packet
	Frame Frame `wire:"frame"`
}

var _ = packet[PositionUpdate](ServiceWorld, 22, FromClient)

// BlueprintSaveResponse answers BBBSaveRequest. With local id 0 it supplies the bricks of models that are
// already placed. A success that the client was waiting for clears its build and ends brick mode.
type BlueprintSaveResponse struct {
	Packet
	LocalID ObjectID         `wire:"localID"`
	Reason  SaveReason       `wire:"reason"`
	Models  []BlueprintModel `wire:"models"`
}

var _ = packet[BlueprintSaveResponse](ServiceClient, 21, FromServer)

// BlueprintModel is the bricks of one blueprint.
type BlueprintModel struct {
	BlueprintID ObjectID `wire:"blueprintID"`
	LXFML       []byte   `wire:"lxfml"` // packed as sd0
}

// BlueprintLoadItemResponse answers BBBLoadItemRequest.
type BlueprintLoadItemResponse struct {
	Packet
	Success    bool     `wire:"success,byte"`
	ItemID     ObjectID `wire:"itemID"`
	DestItemID ObjectID `wire:"destItemID"` // the item's id after its move to MODELS_IN_BBB
}

var _ = packet[BlueprintLoadItemResponse](ServiceClient, 23, FromServer)

// UgcManifestRequest asks about a file of a blueprint that the client lacks.
type UgcManifestRequest struct {
	Packet
	BlueprintID ObjectID `wire:"blueprintID"`
	Kind        UgcKind  `wire:"kind"` // 0 LXFML, 1 mesh, 2 collision shape, 3 icon
}

var _ = packet[UgcManifestRequest](ServiceWorld, 27, FromClient)

// UgcManifestResponse describes a blueprint's file. A client that lacks the file then fetches it over HTTP,
// and logs out if it cannot connect.
type UgcManifestResponse struct {
	Packet
	BlueprintID ObjectID `wire:"blueprintID"`
	Kind        UgcKind  `wire:"kind"`
	Valid       bool     `wire:"valid,byte"`
	Size        uint32   `wire:"size"` // of the inflated file
	MD5         [16]byte `wire:"md5"`  // of the inflated file
}

var _ = packet[UgcManifestResponse](ServiceClient, 60, FromServer)

// UgcDownloadFailed reports a file that the client could not fetch. It is common, and needs no answer.
type UgcDownloadFailed struct {
	Packet
	Kind        uint32   `wire:"kind"`
	BlueprintID ObjectID `wire:"blueprintID"`
	Status      uint32   `wire:"status"` // HTTP
	CharacterID ObjectID `wire:"characterID"`
}

var _ = packet[UgcDownloadFailed](ServiceWorld, 120, FromClient)

// Mail is any request to the mail system.
type Mail struct {
	Packet
	Action uint32 `wire:"action"` // 3 list, 11 unread count
	Body   []byte `wire:"body,rest"`
}

var _ = packet[Mail](ServiceWorld, 23, FromClient)

// MailUnreadCount is the [Mail] action that clients send unprompted. Answer [NoUnreadMail].
const MailUnreadCount = 11

// MailResponse is any answer from the mail system.
type MailResponse struct {
	Packet
	Action uint32 `wire:"action"` // 2 unread count
	Body   []byte `wire:"body,rest"`
}

var _ = packet[MailResponse](ServiceClient, 49, FromServer)

// NoUnreadMail says that the mailbox holds nothing new.
func NoUnreadMail() *MailResponse {
	return &MailResponse{Action: 2, Body: make([]byte, 44)}
}

// CheatReport is the client's own suspicion of cheating. It needs no answer.
type CheatReport struct {
	Packet
	Body []byte `wire:"body,rest"`
}

var _ = packet[CheatReport](ServiceWorld, 30, FromClient)

// TrialRefresh asks whether the account is still a free trial. It needs no answer.
type TrialRefresh struct {
	Packet
	Body []byte `wire:"body,rest"`
}

var _ = packet[TrialRefresh](ServiceWorld, 32, FromClient)

// HelpTopicsRequest asks for the help screen's top issues. It needs no answer.
type HelpTopicsRequest struct {
	Packet
	Language uint32 `wire:"language"`
}

var _ = packet[HelpTopicsRequest](ServiceWorld, 91, FromClient)
