package preview

import (
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"brickyard/plan"
)

// Guides are what an editor draws over the bricks, in tiles from the lot's north-west corner.
type Guides struct {
	Rooms      []Room // of the view's storey
	Foundation []plan.Line
	Marks      []Mark
	FrontDoor  *plan.Line // nil if there is none
}

// Room is a room as it is tinted and labelled.
type Room struct {
	Name      string      `json:"name" doc:"The kind of room that its furniture suggests, or Room."`
	Size      float64     `json:"size" doc:"In tiles."`
	Reachable bool        `json:"reachable" doc:"One can walk into it from the street."`
	Tiles     [][]any     `json:"tiles" doc:"Each is x and y, and for half a tile the corner that is missing."`
	Outline   []plan.Line `json:"outline"`
	Label     [2]float64  `json:"label" doc:"A point in the room, near its middle."`
}

// Guides are those of a view. Their lists are never nil.
func (s *Scene) Guides(v View) Guides {
	g := Guides{Rooms: s.rooms(v.Storey), Foundation: append([]plan.Line{}, s.layout.FoundationOutline()...), Marks: s.marks(v)}
	if door, _, ok := s.layout.FrontDoor(); ok {
		g.FrontDoor = new(door.Line())
	}
	return g
}

// Storeys is how many have floors or walls. A foundation alone is one.
func Storeys(p *plan.Plan) int { return max(len(p.Storeys), min(len(p.Foundation), 1)) }

func (s *Scene) rooms(storey int) []Room {
	rooms, walk := []Room{}, s.layout.Walk()
	items := map[plan.Tile]string{}
	for _, f := range s.plan.Furniture {
		if f.Storey == storey {
			items[f.Tile] = f.Item
		}
	}
	for _, room := range s.layout.Rooms(storey) {
		shown := Room{Size: room.Area(), Reachable: walk.Enters(storey, room), Outline: room.Outline(), Label: labelOf(room)}
		furniture := map[string]int{}
		for _, t := range room.Tiles {
			tile := []any{t.X, t.Y}
			if cut, ok := room.Cuts[t]; ok {
				tile = append(tile, cut)
			}
			shown.Tiles = append(shown.Tiles, tile)
			if item, ok := items[t]; ok {
				furniture[item]++
			}
		}
		shown.Name = roomName(furniture, s.catalog.Plan().Rooms)
		rooms = append(rooms, shown)
	}
	return rooms
}

// labelOf is the room's middle, or the nearest tile's if that is round a corner.
func labelOf(room plan.Room) (label [2]float64) {
	var x, y float64
	for _, t := range room.Tiles {
		x, y = x+float64(t.X)+0.5, y+float64(t.Y)+0.5
	}
	x, y = x/float64(len(room.Tiles)), y/float64(len(room.Tiles))
	nearest := math.Inf(1)
	for _, t := range room.Tiles {
		if t == (plan.Tile{X: int(x), Y: int(y)}) {
			return [2]float64{x, y}
		}
		if distance := math.Hypot(float64(t.X)+0.5-x, float64(t.Y)+0.5-y); distance < nearest {
			nearest, label = distance, [2]float64{float64(t.X) + 0.5, float64(t.Y) + 0.5}
		}
	}
	return label
}

// roomName is the kind whose list is most like the furniture, of those whose first item is there. Plans store no names.
func roomName(furniture map[string]int, kinds map[string][]string) string {
	name, best := "room", 0.0
	for _, kind := range slices.Sorted(maps.Keys(kinds)) {
		list := kinds[kind]
		if len(list) == 0 || furniture[list[0]] == 0 {
			continue
		}
		left, shared, either := maps.Clone(furniture), 0, len(list)
		for _, item := range list {
			if left[item] > 0 {
				left[item]--
				shared++
			}
		}
		for _, n := range left {
			either += n
		}
		if likeness := float64(shared) / float64(either); likeness > best {
			name, best = kind, likeness
		}
	}
	return capital(strings.ReplaceAll(name, "_", " "))
}

func capital(text string) string {
	letters := []rune(text)
	if len(letters) > 0 {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}
