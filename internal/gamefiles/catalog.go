package gamefiles

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"brickyard/core/catalog"
	"brickyard/net/wire"
	"brickyard/net/wire/replica"
)

// registry gives each LOT's components, and for each the id of its row in that component's table.
type registry map[wire.LOT]map[replica.Component]int32

func (r registry) has(lot wire.LOT, component replica.Component) bool {
	_, ok := r[lot][component]
	return ok
}

func (r registry) components(lot wire.LOT) []replica.Component {
	return slices.Sorted(maps.Keys(r[lot]))
}

// survey is the reading of one client's catalogue.
type survey struct {
	*Client
	db         *database
	registry   registry
	buildTypes map[int32]int32 // by ModularBuildComponent's id
	products   map[wire.LOT]bool
}

func (c *Client) readCatalog(db *database) (*catalog.Catalog, error) {
	s := &survey{Client: c, db: db, registry: registry{}, buildTypes: map[int32]int32{}, products: map[wire.LOT]bool{}}
	err := db.each("ComponentsRegistry", "id component_type component_id", func(r row) {
		lot, component := wire.LOT(r.int(0)), replica.Component(r.int(1))
		if s.registry[lot] == nil {
			s.registry[lot] = map[replica.Component]int32{}
		}
		if component > 0 && !s.registry.has(lot, component) {
			s.registry[lot][component] = r.int(2)
		}
	})
	var items []*catalog.Item
	if err == nil {
		s.optional("what rockets and cars are built at", "ModularBuildComponent", "id buildType createdLOT", func(r row) {
			s.buildTypes[r.int(0)], s.products[wire.LOT(r.int(2))] = r.int(1), true
		})
		items, err = s.readItems()
	}
	if err != nil {
		return nil, fmt.Errorf("the game client's database %s cannot be used: %w", db.path, err)
	}
	return catalog.FromClient(items, s.readMaps(), s.readNames()), nil
}

func (s *survey) optional(purpose, table, columns string, visit func(row)) {
	s.eachIfThere(s.db, purpose, table, columns, visit)
}

func (s *survey) readNames() (names catalog.Names) {
	if s.files == nil {
		return names
	}
	for i, part := range []string{"first", "middle", "last"} {
		names[i], _ = parse(s.Client, "names/minifigname_"+part+".txt", "new characters' names", readLines)
	}
	return names
}

// readLines keeps blank lines, except at the end: the client names a word by its line.
func readLines(file []byte) ([]string, error) {
	decoder := charmap.Windows1252.NewDecoder()
	if utf8.Valid(file) {
		decoder = unicode.UTF8.NewDecoder()
	}
	text, _, err := transform.String(unicode.BOMOverride(decoder), string(file))
	if err != nil {
		return nil, err
	}
	var lines []string
	for line := range strings.Lines(strings.TrimRight(text, " \t\r\n")) {
		lines = append(lines, strings.TrimSpace(line))
	}
	if lines == nil {
		return nil, errors.New("the list is empty")
	}
	return lines, nil
}
