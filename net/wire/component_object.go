package wire

// Script holds the variables that an object's client script starts with.
type Script struct {
	Variables LDF `wire:"variables,optional,construction"`
}

// Item ties a placed object to the stored model that it shows.
type Item struct {
	Info *ItemInfo `wire:"info"`
}

// ItemInfo is the content of [Item].
type ItemInfo struct {
	ModelID     ObjectID `wire:"modelID"`
	Moderation  uint32   `wire:"moderation"` // 0 none, 1 approved, 2 rejected
	Description *string  `wire:"description,wide"`
}

// Vendor is an object that sells items.
type Vendor struct {
	Stock *VendorStock `wire:"stock"`
}

// VendorStock is the content of [Vendor].
type VendorStock struct {
	ForCoins bool `wire:"forCoins"` // it has items that cost only coins
	ForItems bool `wire:"forItems"` // it has some that cost other items
}

// Model is a model on a property.
type Model struct {
	Placement *ModelPlacement `wire:"placement"`
	Behaviors *ModelBehaviors `wire:"behaviors"`
}

// ModelPlacement is where a model returns to when its behaviors are reset.
type ModelPlacement struct {
	Pickable    bool  `wire:"pickable"` // a behavior waits for the player to use it
	PhysicsType int32 `wire:"physicsType"`
	Position    Vec3  `wire:"position"`
	Rotation    Quat  `wire:"rotation,default=identity"`
}

// ModelBehaviors is the state of a model's behaviors.
type ModelBehaviors struct {
	Count   uint32        `wire:"count"`
	Paused  bool          `wire:"paused"` // while the property is being edited
	Editing *ModelEditing `wire:"editing,construction"`
}

// ModelEditing says who is changing a model.
type ModelEditing struct {
	OldObjectID ObjectID `wire:"oldObjectID"`
	EditorID    ObjectID `wire:"editorID"`
}

// Render is the visual effects that play on an object.
type Render struct {
	Effects []RenderEffect `wire:"effects,construction"`
}

// RenderEffect is one visual effect.
type RenderEffect struct {
	Name      string   `wire:"name,count=8"`
	EffectID  uint32   `wire:"effectID"`
	Kind      string   `wire:"kind,wide,count=8"`
	Priority  float32  `wire:"priority"`
	Secondary ObjectID `wire:"secondary"`
}

// Possessable is an object that can be driven or ridden.
type Possessable struct {
	State *PossessedState `wire:"state"`
}

// PossessedState is the content of [Possessable].
type PossessedState struct {
	PossessorID *ObjectID `wire:"possessorID"`
	Animation   *uint32   `wire:"animation"`
	Release     bool      `wire:"release"`
}

// ModuleAssembly is an object that is put together from parts, such as a car.
type ModuleAssembly struct {
	Assembly *Assembly `wire:"assembly,construction"`
}

// Assembly is the content of [ModuleAssembly].
type Assembly struct {
	BuildID       *ObjectID `wire:"buildID"`
	OptionalParts bool      `wire:"optionalParts"`
	Parts         string    `wire:"parts,wide,count=16"` // such as "1:4713;1:4714;1:4715;"
}
