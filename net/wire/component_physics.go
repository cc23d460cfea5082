package wire

// ControllablePhysics moves a player.
type ControllablePhysics struct {
	Jetpack        *Jetpack     `wire:"jetpack,construction"`
	StunImmunities *[7]int32    `wire:"stunImmunities,construction"`
	Multipliers    *Multipliers `wire:"multipliers"`
	Pickup         *Pickup      `wire:"pickup"`
	Bubble         *BubbleState `wire:"bubble"`
	Movement       *Movement    `wire:"movement"`
}

// Jetpack is a player's flying gear.
type Jetpack struct {
	EffectID int32 `wire:"effectID"`
	Flying   bool  `wire:"flying"`
	Bypass   bool  `wire:"bypass"` // skips the checks on where flying is allowed
}

// Multipliers scale a player's movement.
type Multipliers struct {
	Gravity float32 `wire:"gravity"`
	Speed   float32 `wire:"speed"`
}

// Pickup is how far a player attracts loot.
type Pickup struct {
	Radius float32 `wire:"radius"`
	Flying bool    `wire:"flying"`
}

// BubbleState says whether a player floats in a bubble.
type BubbleState struct {
	Active *Bubble `wire:"active"`
}

// Bubble is the bubble that a player floats in.
type Bubble struct {
	Kind     int32 `wire:"kind"`
	Animated bool  `wire:"animated"`
}

// Movement is where a player is now.
type Movement struct {
	Frame    Frame `wire:"frame"`
	Teleport bool  `wire:"teleport,update"` // jump there instead of gliding
}

// SimplePhysics places a solid object.
type SimplePhysics struct {
	Climbable  bool        `wire:"climbable,construction"`
	ClimbType  uint32      `wire:"climbType,construction"`
	Motion     *Motion     `wire:"motion"`
	MotionType *MotionType `wire:"motionType"`
	Pose       *Pose       `wire:"pose"`
}

// Motion is a solid object's speed.
type Motion struct {
	Velocity        Vec3 `wire:"velocity"`
	AngularVelocity Vec3 `wire:"angularVelocity"`
}

// MotionType says what moves a solid object.
type MotionType uint32

// The motion types.
const (
	MotionDynamic   MotionType = 1
	MotionKeyframed MotionType = 4
	MotionFixed     MotionType = 5
)

// PhantomPhysics places a volume that players pass through.
type PhantomPhysics struct {
	Pose   *Pose               `wire:"pose"`
	Effect *PhysicsEffectState `wire:"effect"`
}

// PhysicsEffectState says whether a volume acts on what is inside it.
type PhysicsEffectState struct {
	Active *PhysicsEffect `wire:"active"`
}

// PhysicsEffect is a force inside a volume.
type PhysicsEffect struct {
	Kind      uint32      `wire:"kind"`
	Amount    float32     `wire:"amount"`
	Distance  *[2]float32 `wire:"distance"` // least and greatest
	Direction *Vec3       `wire:"direction"`
}
