package plan

import (
	"cmp"
	"fmt"
)

// The codes of problems, which stop a plan from being committed. They are kept for ever.
const (
	OffLot             = "off_lot"
	NotInCatalog       = "not_in_catalog"
	OffFoundation      = "off_foundation"
	Unsupported        = "unsupported"
	NoDoor             = "no_door"
	CutOff             = "cut_off"
	OpeningOffWall     = "opening_off_wall"
	OpeningOnCorner    = "opening_on_corner"
	StairBlocked       = "stair_blocked"
	StairApproach      = "stair_approach"
	StairLanding       = "stair_landing"
	RoofOverlap        = "roof_overlap"
	FurnitureMisplaced = "furniture_misplaced"
	FurnitureOverlap   = "furniture_overlap"
	FurnitureBlocks    = "furniture_blocks"
	NoChest            = "no_chest"
	ChestUnreachable   = "chest_unreachable"
	TooManyStoreys     = "too_many_storeys"
	TooManyPieces      = "too_many_pieces"
	TooMuchFurniture   = "too_much_furniture"
)

// The codes of warnings, which do not.
const (
	DoorsFaceAway         = "doors_face_away"
	DarkRoom              = "dark_room"
	NoRoof                = "no_roof"
	DeadSpace             = "dead_space"
	FurnitureUnobtainable = "furniture_unobtainable"
	FurnitureMissing      = "furniture_missing"
)

// MaxIssues is how many issues of one code a report lists.
const MaxIssues = 50

// Report is what is wrong with a plan, and its size.
type Report struct {
	Problems  []Issue `json:"problems"`
	Warnings  []Issue `json:"warnings"`
	Pieces    int     `json:"pieces"` // with posts and the chest, without furniture
	Furniture int     `json:"furniture"`
}

// Issue is a problem or a warning, with its place.
type Issue struct {
	Code   string `json:"code"`
	Storey int    `json:"storey"`
	Tile
	Text string `json:"text"`
}

type checker struct {
	*Layout
	rules  Rules
	report Report
	listed map[string]int // by code
}

// Check lists a plan's problems and warnings. An empty plan has none: committing it tears the house down.
func (p *Plan) Check(rules Rules) Report {
	if p.IsEmpty() {
		return Report{}
	}
	c := &checker{Layout: p.Layout(rules.Catalog), rules: rules, listed: map[string]int{}}
	c.checkEntries()
	c.checkLimits()
	c.checkFoundation()
	c.checkStoreysAndRoofs()
	c.checkOpenings()
	c.checkDoors()
	c.checkStairs()
	c.checkThings()
	c.checkWalking()
	c.checkLight()
	c.checkStock()
	return c.report
}

func (c *checker) problem(code string, storey int, at Tile, format string, args ...any) {
	c.list(&c.report.Problems, Issue{code, storey, at, format}, args)
}

func (c *checker) warn(code string, storey int, at Tile, format string, args ...any) {
	c.list(&c.report.Warnings, Issue{code, storey, at, format}, args)
}

func (c *checker) list(issues *[]Issue, issue Issue, args []any) {
	if c.listed[issue.Code] < MaxIssues {
		c.listed[issue.Code]++
		issue.Text = fmt.Sprintf(issue.Text, args...)
		*issues = append(*issues, issue)
	}
}

// anchor is the place of a problem of the whole house.
func (c *checker) anchor() Tile {
	if len(c.plan.Foundation) > 0 {
		return c.plan.Foundation[0].Tile
	}
	return c.bounds.grown(-1).Tile
}

func (c *checker) checkEntries() {
	lot, storeys := c.rules.lot(c.plan), limit(c.rules.Storeys, MaxStoreys)
	reported := map[[3]string]bool{}
	c.plan.entries(c.catalog, func(e entry) {
		if !lot.holds(e.area) || e.storey < 0 {
			c.problem(OffLot, e.storey, e.area.Tile, "The %s is off the lot.", e.noun())
		}
		if e.storey >= storeys && c.listed[TooManyStoreys] == 0 {
			c.problem(TooManyStoreys, e.storey, e.area.Tile, "The house has more storeys than the %d allowed.", storeys)
		}
		if field, reason := c.catalog.lacks(e); field != "" && c.listed[NotInCatalog] < MaxIssues {
			if key := [3]string{e.noun(), e.set, e.inside}; !reported[key] {
				reported[key] = true
				c.problem(NotInCatalog, e.storey, e.area.Tile, "The %s cannot be built: %s", e.noun(), sentence(reason()))
			}
		}
	})
}

func sentence(text string) string {
	if text[len(text)-1] == '?' {
		return text
	}
	return text + "."
}

func (c *checker) checkLimits() {
	pieces, furniture := limit(c.rules.Pieces, MaxPieces), limit(c.rules.Furniture, MaxFurniture)
	var extraPiece, extraFurniture PieceID
	c.eachPiece(func(p Piece) {
		if p.Layer == FurnitureLayer {
			if c.report.Furniture++; c.report.Furniture == furniture+1 {
				extraFurniture = p.PieceID
			}
		} else if c.report.Pieces++; c.report.Pieces == pieces+1 {
			extraPiece = p.PieceID
		}
	})
	if n := c.report.Pieces; n > pieces {
		c.problem(TooManyPieces, extraPiece.Storey, extraPiece.Tile, "The house has %d pieces, and the limit is %d.", n, pieces)
	}
	if n := c.report.Furniture; n > furniture {
		c.problem(TooMuchFurniture, extraFurniture.Storey, extraFurniture.Tile, "The house has %d pieces of furniture, and the limit is %d.", n, furniture)
	}
}

func (c *checker) checkOpenings() {
	check := func(storey int, at Tile, kind EdgeKind, ends [2]Tile) {
		if !kind.isOpening() {
			return
		}
		if code, why := c.openingFault(storey, ends); code != "" {
			c.problem(code, storey, at, "The %s %s.", kind, why)
		}
	}
	for s, storey := range c.plan.Storeys {
		for _, e := range storey.Edges {
			check(s, e.Tile, e.Kind, e.ends())
		}
		for _, d := range storey.Diagonals {
			check(s, d.Tile, d.Kind, d.ends())
		}
	}
}

func (c *checker) checkDoors() {
	door, _, ok := c.FrontDoor()
	if !ok {
		c.problem(NoDoor, 0, c.anchor(), "The house needs a door from a room to the outside.")
		return
	}
	for _, e := range c.plan.Storeys[0].Edges {
		if way := c.opensTo(e); way == South || way == East {
			return
		}
	}
	c.warn(DoorsFaceAway, 0, door.Tile, "Every door to the outside is on the north or the west, facing away from the street.")
}

func (c *checker) checkStairs() {
	for _, s := range c.plan.Stairs {
		if code, at, why := c.stairFault(s); code == StairLanding {
			c.problem(code, s.Storey+1, at, "The stair %s.", why)
		} else if code != "" {
			c.problem(code, s.Storey, at, "The stair %s.", why)
		}
	}
}

func (c *checker) checkThings() {
	for _, th := range c.things() {
		if code, at, why := c.thingFault(th, 1); code != "" {
			c.problem(code, th.storey, at, "The %s %s.", c.title(th.name), why)
		}
	}
	if c.plan.Chest == nil {
		c.problem(NoChest, 0, c.anchor(), "The house needs its secure chest.")
	}
}

func (l *Layout) title(item string) string { return cmp.Or(l.catalog.furniture(item).Title, item) }

func (c *checker) checkWalking() {
	bare, furnished := c.walk(false), c.walk(true)
	if chest := c.plan.Chest; chest != nil && !furnished.ReachesBeside(chest.Storey, chest.Tile) {
		c.problem(ChestUnreachable, chest.Storey, chest.Tile, "Nobody can walk up to the chest.")
	}
	cutOff := c.newFlood(toWalkers, func(i int) quarters {
		if c.cells[i].blocked {
			return 0
		}
		return bare.reached[i] &^ furnished.reached[i]
	})
	for region := range cutOff.regions {
		for _, p := range region { // half a tile behind a wardrobe is no loss
			if cell := &c.cells[p.index]; p.part == whole && (cell.floor != nil || cell.footing != 0) {
				storey, t := c.place(int(p.index))
				c.problem(CutOff, storey, t, "Furniture cuts this floor off from the doors and stairs.")
				break
			}
		}
	}
	dead := c.newFlood(toWalkers, func(i int) quarters {
		cell, unreached := &c.cells[i], c.ground(i)&^bare.reached[i]
		if unreached != 0 && cell.floor == nil {
			return unreached & cell.indoors()
		}
		return unreached &^ cell.cut
	})
	for region := range dead.regions {
		storey, t := c.place(int(region[0].index))
		c.warn(DeadSpace, storey, t, "There is no way to walk here.")
	}
}

func (c *checker) checkLight() {
	for s, storey := range c.plan.Storeys[:min(len(c.plan.Storeys), c.storeys)] {
		lit := make([]bool, c.rooms[s]+1)
		light := func(kind EdgeKind, a, b space) {
			if kind.isOpening() && min(a, b) <= 0 {
				lit[max(a, b, 0)] = true
			}
		}
		for _, e := range storey.Edges {
			near, far := c.flanks(s, e.Tile, e.Side)
			light(e.Kind, near, far)
		}
		for _, d := range storey.Diagonals {
			cell := c.at(s, d.Tile)
			light(d.Kind, cell.spaceAt(North.quarter()), cell.spaceAt(South.quarter()))
		}
		c.each(s, (*cell).inRoom, func(t Tile, cell *cell) {
			for _, room := range cell.space {
				if room > 0 && !lit[room] {
					lit[room] = true
					c.warn(DarkRoom, s, t, "The room is dark: it has no window or door to the outside.")
				}
			}
		})
	}
}

// checkStock warns once of each item, at the first piece that is lacking.
func (c *checker) checkStock() {
	planned, seen := map[string]int{}, map[string]int{}
	for _, f := range c.plan.Furniture {
		planned[f.Item]++
	}
	for _, f := range c.plan.Furniture {
		have := max(c.rules.Available[f.Item], 0)
		if seen[f.Item]++; seen[f.Item] != have+1 {
			continue
		}
		if c.rules.Obtainable != nil && !c.rules.Obtainable[f.Item] {
			c.warn(FurnitureUnobtainable, f.Storey, f.Tile, "Nobody can make or buy the %s yet.", c.title(f.Item))
		}
		if c.rules.Available != nil {
			c.warn(FurnitureMissing, f.Storey, f.Tile, "%s: the plan has %d and the stock %d. The rest appear when the stock gets them.",
				c.title(f.Item), planned[f.Item], have)
		}
	}
}
