package wire

// Buff is the timed effects on an object. It comes before a [Destroyable] that the LOT lists.
type Buff struct {
	Buffs      []BuffEntry `wire:"buffs,optional,construction"`
	Immunities []BuffEntry `wire:"immunities,optional,construction"`
}

// BuffEntry is one timed effect.
type BuffEntry struct {
	ID           uint32   `wire:"id"`
	TimeLeft     *uint32  `wire:"timeLeft"`
	CancelOn     [8]bool  `wire:"cancelOn"` // the events that end it
	FromTeammate bool     `wire:"fromTeammate"`
	Shared       bool     `wire:"shared"`
	TeammateID   ObjectID `wire:"teammateID,if=fromTeammate"`
	References   int32    `wire:"references"`
}

// Destroyable is an object's health.
type Destroyable struct {
	Immunities *[9]uint32 `wire:"immunities,construction"`
	Stats      *Stats     `wire:"stats"`
	Threatened *bool      `wire:"threatened"`
}

// Stats is the content of [Destroyable].
type Stats struct {
	Health         uint32     `wire:"health"`
	MaxHealth      float32    `wire:"maxHealth"`
	Armor          uint32     `wire:"armor"`
	MaxArmor       float32    `wire:"maxArmor"`
	Imagination    uint32     `wire:"imagination"`
	MaxImagination float32    `wire:"maxImagination"`
	Absorption     uint32     `wire:"absorption"`
	Immune         bool       `wire:"immune"`
	GMImmune       bool       `wire:"gmImmune"`
	Shielded       bool       `wire:"shielded"`
	ActualMaxima   [3]float32 `wire:"actualMaxima"` // health, armor and imagination again
	Factions       []int32    `wire:"factions"`
	Smashable      bool       `wire:"smashable"`
	Dead           bool       `wire:"dead,construction"`
	Smashed        bool       `wire:"smashed,construction"`
	ModuleAssembly bool       `wire:"moduleAssembly,construction,if=smashable"`
	ExplodeFactor  *float32   `wire:"explodeFactor,optional,construction,if=smashable"`
}

// Skill is the skills that an object is in the middle of using.
type Skill struct {
	Running []RunningSkill `wire:"running,optional,construction"`
}

// RunningSkill is one skill in use.
type RunningSkill struct {
	Handle     uint32          `wire:"handle"`
	SkillID    uint32          `wire:"skillID"`
	CastType   uint32          `wire:"castType"`
	CancelType uint32          `wire:"cancelType"`
	Behaviors  []SkillBehavior `wire:"behaviors"`
}

// SkillBehavior is one step of a skill in use.
type SkillBehavior struct {
	Handle     uint32   `wire:"handle"`
	Action     uint32   `wire:"action"`
	Wait       uint32   `wire:"wait"` // milliseconds
	TemplateID uint32   `wire:"templateID"`
	Caster     ObjectID `wire:"caster"`
	Originator ObjectID `wire:"originator"`
	Target     ObjectID `wire:"target"`
	UsedMouse  bool     `wire:"usedMouse"`
	Cooldown   float32  `wire:"cooldown"`
	ChargeTime float32  `wire:"chargeTime"`
	Cost       uint32   `wire:"cost"` // imagination
}
