package wire

// ObjectID identifies an object, item, character or blueprint. Zero is none.
type ObjectID int64

// The high bits of an id tell where it came from. Counters stay below IDBitLevel.
const (
	IDBitStored   ObjectID = 1 << 60                 // characters, items, blueprints and stored models
	IDBitLocal    ObjectID = 1 << 58                 // alone: made by the client, such as a save's local id
	IDBitLevel    ObjectID = 1 << 46                 // alone: placed in a level file
	IDBitsSpawned          = IDBitLocal | IDBitLevel // created by the server at run time
)

// ZoneControlID is the object that runs a zone's script. The client has this id built in.
const ZoneControlID ObjectID = 0x3FFFFFFFFFFE

// LOT is an object template: a row of the client's Objects table.
type LOT int32

// The templates that the protocol itself gives a meaning.
const (
	NoLOT             LOT = -1
	PlayerLOT         LOT = 1
	BrickModelLOT     LOT = 14   // a brick-built model, placed
	ZoneControlLOT    LOT = 2365 // unless the zone names another
	BrickModelItemLOT LOT = 6662 // a brick-built model, in a bag
)

// NetworkVersion is what client 1.10.64 and its servers put in a handshake.
const NetworkVersion = 171022

// Vec3 is a position, a direction or a velocity. Y is up.
type Vec3 struct {
	X float32 `wire:"x"`
	Y float32 `wire:"y"`
	Z float32 `wire:"z"`
}

// Quat is a rotation. Layouts differ in where they put W; the codec takes care of that.
type Quat struct {
	W float32 `wire:"w"`
	X float32 `wire:"x"`
	Y float32 `wire:"y"`
	Z float32 `wire:"z"`
}

// Identity is no rotation.
var Identity = Quat{W: 1}

// ZoneID names a running zone. A property is one map and one clone.
type ZoneID struct {
	Map      uint16 `wire:"map"`
	Instance uint16 `wire:"instance"`
	Clone    uint32 `wire:"clone"`
}

// Looks is a minifigure's appearance, as chosen when the character was made.
type Looks struct {
	ShirtColor uint32 `wire:"shirtColor"`
	ShirtStyle uint32 `wire:"shirtStyle"`
	PantsColor uint32 `wire:"pantsColor"`
	HairStyle  uint32 `wire:"hairStyle"`
	HairColor  uint32 `wire:"hairColor"`
	LeftHand   uint32 `wire:"leftHand"`
	RightHand  uint32 `wire:"rightHand"`
	Eyebrows   uint32 `wire:"eyebrows"`
	Eyes       uint32 `wire:"eyes"`
	Mouth      uint32 `wire:"mouth"`
}

// Pose is where an object stands and how it is turned.
type Pose struct {
	Position Vec3 `wire:"position"`
	Rotation Quat `wire:"rotation,xyzw,default=identity"`
}

// Frame is the state of a moving player.
type Frame struct {
	Position        Vec3      `wire:"position"`
	Rotation        Quat      `wire:"rotation,xyzw,default=identity"`
	OnGround        bool      `wire:"onGround"`
	OnRail          bool      `wire:"onRail"`
	Velocity        *Vec3     `wire:"velocity"` // absent means at rest, not unchanged
	AngularVelocity *Vec3     `wire:"angularVelocity"`
	Platform        *Platform `wire:"platform"`
}

// Platform is the moving object that a player stands on.
type Platform struct {
	ObjectID ObjectID `wire:"objectID"`
	Position Vec3     `wire:"position"` // of the player, relative to the platform
	Velocity *Vec3    `wire:"velocity"`
}

// Bits is a run of bits whose layout is not known. They fill Data from the top of its first byte.
type Bits struct {
	Data   []byte `wire:"data"`
	Length uint32 `wire:"length"` // in bits
}
