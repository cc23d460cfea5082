package plans

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"sync/atomic"

	"brickyard/formats/bricks"
	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/web/route"
)

type catalogListing struct {
	Version      string            `json:"version" doc:"Changes with the catalog and with the program."`
	TileSize     float32           `json:"tile_size" doc:"In the world's units, as the next three are."`
	StoreyHeight float32           `json:"storey_height"`
	FloorHeight  float32           `json:"floor_height" doc:"The top of storey 0's floor."`
	WallOffset   float32           `json:"wall_offset" doc:"From a grid line east or south to the middle of its wall."`
	Footings     []listedSet       `json:"footings"`
	Walls        []listedWallSet   `json:"walls"`
	Floors       []listedSet       `json:"floors"`
	Stairs       []listedSet       `json:"stairs"`
	Roofs        []listedSet       `json:"roofs"`
	Furniture    []listedFurniture `json:"furniture" doc:"By LOT. The other lists are by name."`
	Rooms        []string          `json:"rooms" doc:"What a room can be furnished as."`
	Styles       []listedStyle     `json:"styles"`
}

type listedSet struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

type listedWallSet struct {
	Name        string `json:"name"`
	Title       string `json:"title"`
	Crenellated bool   `json:"crenellated"`
}

type listedFurniture struct {
	Item  string `json:"item"`
	Title string `json:"title"`
	LOT   int32  `json:"lot"`
	W     int    `json:"w" doc:"Tiles from west to east, when it faces south."`
	H     int    `json:"h"`
}

type listedStyle struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Footing string `json:"footing"`
	Walls   string `json:"walls"`
	Inner   string `json:"inner"`
	Floor   string `json:"floor"`
	Stairs  string `json:"stairs"`
	Roof    string `json:"roof"`
}

// edition is a catalog, and the version of its pictures.
type edition struct {
	*masonry.Catalog
	version string
}

// editions gives the live catalog its version.
type editions struct {
	options Options
	latest  atomic.Pointer[edition]
}

func (e *editions) live() (*edition, error) {
	catalog := e.options.Catalog()
	if catalog == nil {
		return nil, route.Errorf(route.NotFound, "This server's rules have no houses.")
	}
	if latest := e.latest.Load(); latest != nil && latest.Catalog == catalog {
		return latest, nil
	}
	// A catalog holds no pointers and fmt sorts maps, so every process gives it the same version.
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %#v", e.options.Release, *catalog))
	latest := &edition{catalog, fmt.Sprintf("%x", sum[:8])}
	e.latest.Store(latest)
	return latest, nil
}

func catalogRoutes(catalogs *editions) []route.Route {
	return []route.Route{
		route.JSON("GET /api/plans/catalog", route.Player, "What houses can be built of.",
			func(context.Context, route.Caller, route.None) (catalogListing, error) {
				live, err := catalogs.live()
				if err != nil {
					return catalogListing{}, err
				}
				return live.listing(), nil
			}),
	}
}

func (e *edition) listing() catalogListing {
	names := e.Plan()
	set := func(name string, s plan.Set) listedSet { return listedSet{name, s.Title} }
	listing := catalogListing{
		Version: e.version, TileSize: masonry.TileSize, StoreyHeight: masonry.StoreyHeight,
		FloorHeight: 2 * bricks.PlateHeight, WallOffset: bricks.Stud / 2,
		Footings: byName(names.Footings, set), Floors: byName(names.Floors, set),
		Stairs: byName(names.Stairs, set), Roofs: byName(names.Roofs, set),
		Walls: byName(names.Walls, func(name string, s plan.WallSet) listedWallSet {
			return listedWallSet{name, s.Title, s.Crenellated}
		}),
		Furniture: byName(names.Furniture, func(item string, kind plan.FurnitureKind) listedFurniture {
			return listedFurniture{item, kind.Title, e.FurnitureLOT(item), kind.W, kind.H}
		}),
		Rooms: byName(names.Rooms, func(name string, _ []string) string { return name }),
		Styles: byName(names.Styles, func(name string, s plan.Style) listedStyle {
			return listedStyle{name, s.Title, s.Footing, s.Walls, s.Inner, s.Floor, s.Stairs, s.Roof}
		}),
	}
	slices.SortFunc(listing.Furniture, func(a, b listedFurniture) int { return int(a.LOT) - int(b.LOT) })
	return listing
}

func byName[Entry, Listed any](entries map[string]Entry, list func(string, Entry) Listed) []Listed {
	listed := []Listed{}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		listed = append(listed, list(name, entries[name]))
	}
	return listed
}
