package plan

// The rules in this file are those that both Check and the tools apply. Each gives a problem's code, or "".

// thing is a piece of furniture or the chest.
type thing struct {
	name   string
	storey int
	area   area
	blocks bool
}

func (f Furniture) thing(c *Catalog) thing {
	return thing{f.Item, f.Storey, f.area(c), c.furniture(f.Item).Blocks}
}

func (c Chest) thing() thing { return thing{"chest", c.Storey, single(c.Tile), true} }

func (l *Layout) things() []thing {
	things := make([]thing, 0, len(l.plan.Furniture)+1)
	for _, f := range l.plan.Furniture {
		things = append(things, f.thing(l.catalog))
	}
	if l.plan.Chest != nil {
		things = append(things, l.plan.Chest.thing())
	}
	return things
}

// Fits reports whether a further piece of furniture can stand there. Whether it cuts floor off is for Walk to tell.
func (l *Layout) Fits(f Furniture) bool {
	code, _, _ := l.thingFault(f.thing(l.catalog), 0)
	return code == ""
}

// thingFault takes own as 1 for a thing that is in the layout already, and 0 for one that is not.
func (l *Layout) thingFault(th thing, own uint8) (code string, at Tile, why string) {
	for t := range th.area.tiles {
		switch c := l.at(th.storey, t); {
		case c.stairs > 0 || c.well:
			return FurnitureMisplaced, t, "is on a stair or in a stairwell"
		case c.floor == nil:
			return FurnitureMisplaced, t, "has no floor under it"
		case !c.wholeFloor():
			return FurnitureMisplaced, t, "is on half a tile"
		case c.north != nil && t.Y > th.area.Y, c.west != nil && t.X > th.area.X:
			return FurnitureMisplaced, t, "crosses a wall"
		case c.things > own:
			return FurnitureOverlap, t, "overlaps other furniture"
		case c.keepClear && th.blocks:
			return FurnitureBlocks, t, "blocks a doorway, or a stair's approach or landing"
		}
	}
	return "", Tile{}, ""
}

// stairFault is for a stair that is in the layout.
func (l *Layout) stairFault(s Stair) (code string, at Tile, why string) {
	if code, at, why = l.flightFault(s); code != "" {
		return code, at, why
	}
	if c := l.at(s.Storey+1, s.Landing()); !c.wholeFloor() || c.stairs > 0 {
		return StairLanding, s.Landing(), "has no free floor to land on, on the storey above"
	}
	if !l.Passable(s.Storey+1, s.Landing(), s.Rises.Opposite()) {
		return StairLanding, s.Landing(), "ends at a wall, on the storey above"
	}
	if c := l.at(s.Storey, s.Approach()); !c.wholeFloor() || c.stairs > 0 {
		return StairApproach, s.Approach(), "has no free floor before its bottom step"
	}
	if !l.Passable(s.Storey, s.Approach(), s.Rises) {
		return StairApproach, s.Approach(), "starts at a wall"
	}
	return "", Tile{}, ""
}

func (l *Layout) flightFault(s Stair) (code string, at Tile, why string) {
	back := s.Rises.Opposite()
	for i, t := range s.Tiles() {
		switch c, above := l.at(s.Storey, t), l.at(s.Storey+1, t); {
		case c.diagonal != nil, i > 0 && l.edge(s.Storey, t, back) != nil:
			return StairBlocked, t, "crosses a wall"
		case above.diagonal != nil, i > 0 && l.edge(s.Storey+1, t, back) != nil:
			return StairBlocked, t, "runs into a wall of the storey above"
		case c.stairs > 1:
			return StairBlocked, t, "crosses another stair"
		case c.well:
			return StairBlocked, t, "stands over another stair"
		case !c.wholeFloor():
			return StairBlocked, t, "has no floor under it"
		}
	}
	return "", Tile{}, ""
}

// openingFault is for an opening between two points. It needs a full wall at each end, and is on a corner
// if all that it meets at one is a wall at a right angle. A window in a diagonal is never on a corner.
func (l *Layout) openingFault(storey int, ends [2]Tile) (code, why string) {
	for _, end := range ends {
		var room [8]arm
		tall := room[:0]
		for _, a := range l.arms(room[:0], storey, end) {
			if a.kind.Tall() {
				tall = append(tall, a)
			}
		}
		if len(tall) < 2 {
			return OpeningOffWall, "needs a full wall at both ends"
		}
		if len(tall) == 2 && tall[0].straight() && tall[1].straight() && tall[0].line != tall[1].line {
			code, why = OpeningOnCorner, "is on a corner; move it one tile along"
		}
	}
	return code, why
}

// TakesOpening reports whether that side of a tile is a full wall in which a door, an arch, a window or a slit can go.
func (l *Layout) TakesOpening(storey int, t Tile, side Direction) bool {
	e := l.edge(storey, t, side)
	if e == nil || !e.Kind.Tall() {
		return false
	}
	code, _ := l.openingFault(storey, e.ends())
	return code == ""
}
