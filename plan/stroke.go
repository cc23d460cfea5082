package plan

import (
	"maps"
	"slices"
)

// Tool is what a stroke is made with.
type Tool string

// The tools. docs/plan-format.md says which fields of a Stroke each reads.
const (
	FoundationTool   Tool = "foundation"
	WallItInTool     Tool = "wall_it_in"
	RoomTool         Tool = "room"
	WallTool         Tool = "wall"
	FloorTool        Tool = "floor"
	OpeningTool      Tool = "opening"
	FrontDoorTool    Tool = "front_door"
	StairTool        Tool = "stair"
	RoofTool         Tool = "roof"
	AutoRoofTool     Tool = "auto_roof"
	TerraceTool      Tool = "terrace"
	FurnitureTool    Tool = "furniture"
	ChestTool        Tool = "chest"
	MoveTool         Tool = "move"
	FurnishTool      Tool = "furnish"
	BrushTool        Tool = "brush"
	SledgehammerTool Tool = "sledgehammer"
	LibraryTool      Tool = "library"
)

// Face is a side of an outer wall.
type Face string

// The faces.
const (
	InsideFace  Face = "inside"
	OutsideFace Face = "outside"
)

// Stroke is one click or drag of a tool.
type Stroke struct {
	Tool   Tool  `json:"tool"`
	Storey int   `json:"storey,omitempty"`
	From   Tile  `json:"from"`
	To     *Tile `json:"to,omitempty"`     // nil for a click
	Remove bool  `json:"remove,omitempty"` // Ctrl
	Whole  bool  `json:"whole,omitempty"`  // Shift: the whole room or run

	// What on the tile is meant, where that is in doubt.
	Side   Direction `json:"side,omitempty"`
	Layer  Layer     `json:"layer,omitempty"`
	Corner Corner    `json:"corner,omitempty"`
	Face   Face      `json:"face,omitempty"`

	// What is in hand.
	Set     string    `json:"set,omitempty"`
	Inside  string    `json:"inside,omitempty"`
	Floor   string    `json:"floor,omitempty"`
	Footing string    `json:"footing,omitempty"`
	Kind    EdgeKind  `json:"kind,omitempty"`
	Item    string    `json:"item,omitempty"`
	Facing  Direction `json:"facing,omitempty"`
	Turns   int       `json:"turns,omitempty"` // quarters, clockwise
	Room    string    `json:"room,omitempty"`
	Seed    uint64    `json:"seed,omitempty"`
	Plan    *Plan     `json:"plan,omitempty"`
}

var tools = map[Tool]struct{ place, remove func(*edit) error }{
	FoundationTool:   {(*edit).placeFoundation, (*edit).removeFoundation},
	WallItInTool:     {(*edit).wallItIn, (*edit).removeOutline},
	RoomTool:         {(*edit).placeRoom, (*edit).removeRoom},
	WallTool:         {(*edit).placeWalls, (*edit).removeWalls},
	FloorTool:        {(*edit).placeFloors, removing(FloorLayer)},
	OpeningTool:      {(*edit).placeOpenings, (*edit).removeOpenings},
	FrontDoorTool:    {(*edit).chooseFrontDoor, (*edit).forgetFrontDoor},
	StairTool:        {(*edit).placeStair, removing(StairLayer)},
	RoofTool:         {(*edit).placeRoof, removing(RoofLayer)},
	AutoRoofTool:     {(*edit).autoRoof, (*edit).removeRoofs},
	TerraceTool:      {(*edit).placeTerrace, (*edit).removeTerrace},
	FurnitureTool:    {(*edit).placeFurniture, removing(FurnitureLayer)},
	ChestTool:        {(*edit).placeChest, (*edit).removeChest},
	MoveTool:         {(*edit).moveThing, removing(FurnitureLayer, ChestLayer)},
	FurnishTool:      {(*edit).furnishRoom, (*edit).unfurnishRoom},
	BrushTool:        {(*edit).paint, (*edit).stripInsides},
	SledgehammerTool: {(*edit).smash, (*edit).smashArea},
	LibraryTool:      {(*edit).placeLibraryPlan, (*edit).clearForLibraryPlan},
}

// edit is a stroke being applied.
type edit struct {
	Stroke
	rules Rules
	lot   area
	was   *Layout // the plan before it
	plan  *Plan   // the plan after it
	drag  area
}

// Apply gives the plan after a stroke; p, which may be nil, is not changed. Only what can never stand is refused,
// with a *FieldError that names a field of the stroke: all else is for Check to list.
func (p *Plan) Apply(stroke Stroke, rules Rules) (*Plan, error) {
	tool, known := tools[stroke.Tool]
	if !known {
		return nil, refuse("tool", "%s", notAmong(stroke.Tool, slices.Sorted(maps.Keys(tools))))
	}
	e, err := p.begin(stroke, rules)
	if err != nil {
		return nil, err
	}
	use := tool.place
	if stroke.Remove {
		use = tool.remove
	}
	if err := use(e); err != nil {
		return nil, err
	}
	e.plan.W, e.plan.H = e.lot.w, e.lot.h
	e.plan.Normalize()
	if e.plan.entryCount() > MaxEntries {
		return nil, refuse("plan", "a plan has at most %d entries in all", MaxEntries)
	}
	return e.plan, nil
}

func (p *Plan) begin(s Stroke, rules Rules) (*edit, error) {
	if s.To == nil {
		s.To = new(s.From)
	}
	if s.Side == "" && (s.Layer == NorthLayer || s.Layer == WestLayer) {
		s.Side = Direction(s.Layer)
	}
	if err := s.validate(); err != nil {
		return nil, err
	}
	was := p.Layout(rules.Catalog)
	e := &edit{s, rules, rules.lot(was.plan), was, was.plan.Clone(), between(s.From, *s.To)}
	if e.lot.w < 1 || e.lot.h < 1 {
		return nil, refuse("plan", "has no lot")
	}
	return e, nil
}

func (s Stroke) validate() error {
	// A drag that removes may start or end well off the lot.
	near := area{w: MaxLot, h: MaxLot}.grown(MaxLot)
	switch {
	case s.Storey < 0 || s.Storey >= MaxStoreys:
		return refuse("storey", "must be from 0 to %d, not %d", MaxStoreys-1, s.Storey)
	case !near.has(s.From):
		return refuse("from", "is off the lot")
	case !near.has(*s.To):
		return refuse("to", "is off the lot")
	}
	return s.validateChoices()
}

func (s Stroke) validateChoices() error {
	return firstError(optional("side", s.Side, Directions[:]), optional("layer", s.Layer, layerOrder),
		optional("corner", s.Corner, corners), optional("face", s.Face, []Face{InsideFace, OutsideFace}),
		optional("kind", s.Kind, edgeKinds), optional("facing", s.Facing, Directions[:]))
}

func optional[T ~string](field string, value T, choices []T) error {
	if value != "" && !slices.Contains(choices, value) {
		return refuse(field, "%s", notAmong(value, choices))
	}
	return nil
}

func firstError(errs ...error) error {
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}

// onLot refuses to build outside the lot or above the storeys allowed.
func (e *edit) onLot(storey int, a area) error {
	switch storeys := limit(e.rules.Storeys, MaxStoreys); {
	case storey >= storeys && storeys == 1:
		return refuse("storey", "a house has only one storey")
	case storey >= storeys:
		return refuse("storey", "a house has at most %d storeys", storeys)
	case e.lot.holds(a):
		return nil
	case *e.To != e.From && e.lot.has(e.From):
		return refuse("to", "is off the lot")
	}
	return refuse("from", "is off the lot")
}

// inCatalog refuses a set or an item that pieces of that layer and kind cannot be made of.
func (e *edit) inCatalog(field, name string, layer Layer, kind EdgeKind) error {
	if name == "" {
		return refuse(field, "is missing")
	}
	if err := CheckName(name); err != nil {
		return refuse(field, "%v", err)
	}
	if lacking, reason := e.rules.Catalog.lacks(entry{layer: layer, set: name, kind: kind}); lacking != "" {
		return refuse(field, "%s", reason())
	}
	return nil
}

func (e *edit) wallSets(kind EdgeKind) error {
	if err := e.inCatalog("set", e.Set, NorthLayer, kind); err != nil || e.Inside == "" {
		return err
	}
	return e.inCatalog("inside", e.Inside, NorthLayer, Wall)
}

// with is Apply for one tool.
func (p *Plan) with(tool Tool, s Stroke, rules Rules) (*Plan, error) {
	s.Tool = tool
	return p.Apply(s, rules)
}

// DrawFoundation applies a stroke of the foundation tool.
func (p *Plan) DrawFoundation(s Stroke, r Rules) (*Plan, error) { return p.with(FoundationTool, s, r) }

// DrawRoom applies a stroke of the room tool.
func (p *Plan) DrawRoom(s Stroke, r Rules) (*Plan, error) { return p.with(RoomTool, s, r) }

// DrawWalls applies a stroke of the wall tool.
func (p *Plan) DrawWalls(s Stroke, r Rules) (*Plan, error) { return p.with(WallTool, s, r) }

// DrawFloors applies a stroke of the floor tool.
func (p *Plan) DrawFloors(s Stroke, r Rules) (*Plan, error) { return p.with(FloorTool, s, r) }

// DrawRoof applies a stroke of the roof tool.
func (p *Plan) DrawRoof(s Stroke, r Rules) (*Plan, error) { return p.with(RoofTool, s, r) }

// DrawTerrace applies a stroke of the terrace tool.
func (p *Plan) DrawTerrace(s Stroke, r Rules) (*Plan, error) { return p.with(TerraceTool, s, r) }

// PlaceOpening applies a stroke of the opening tool.
func (p *Plan) PlaceOpening(s Stroke, r Rules) (*Plan, error) { return p.with(OpeningTool, s, r) }

// ChooseFrontDoor makes the door on a side of a tile the front door.
func (p *Plan) ChooseFrontDoor(s Stroke, r Rules) (*Plan, error) { return p.with(FrontDoorTool, s, r) }

// PlaceStair applies a stroke of the stair tool.
func (p *Plan) PlaceStair(s Stroke, r Rules) (*Plan, error) { return p.with(StairTool, s, r) }

// PlaceFurniture applies a stroke of the furniture tool.
func (p *Plan) PlaceFurniture(s Stroke, r Rules) (*Plan, error) { return p.with(FurnitureTool, s, r) }

// PlaceChest puts the chest on a tile, from wherever it was.
func (p *Plan) PlaceChest(s Stroke, r Rules) (*Plan, error) { return p.with(ChestTool, s, r) }

// MoveFurniture moves or turns a piece of furniture or the chest.
func (p *Plan) MoveFurniture(s Stroke, r Rules) (*Plan, error) { return p.with(MoveTool, s, r) }

// Brush repaints what is under the stroke.
func (p *Plan) Brush(s Stroke, r Rules) (*Plan, error) { return p.with(BrushTool, s, r) }

// Sledgehammer removes what is under the stroke.
func (p *Plan) Sledgehammer(s Stroke, r Rules) (*Plan, error) { return p.with(SledgehammerTool, s, r) }

// PlacePlan puts down a plan from a library, turned and moved.
func (p *Plan) PlacePlan(s Stroke, r Rules) (*Plan, error) { return p.with(LibraryTool, s, r) }
