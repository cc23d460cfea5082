package gamefiles

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"brickyard/core/catalog"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
	"brickyard/net/wire/replica"
)

// The values of ItemComponent.itemType that matter here.
const (
	brickItem     = 1
	behaviorItem  = 10
	deedItem      = 11
	modelItem     = 12
	questItem     = 18
	petItem       = 19
	lootModelItem = 21
	vehicleItem   = 22
	mountItem     = 24
)

func bagFor(itemType int32) wire.Bag {
	switch itemType {
	case brickItem:
		return wire.BagBricks
	case behaviorItem:
		return wire.BagBehaviors
	case deedItem:
		return wire.BagPropertyDeeds
	case questItem:
		return wire.BagQuest
	case modelItem, petItem, lootModelItem, vehicleItem, mountItem:
		return wire.BagModels
	}
	return wire.BagItems
}

type itemRow struct {
	itemType, stack int32
	worn            string
}

type moduleRow struct{ buildType, partCode int32 }

func (s *survey) readItems() ([]*catalog.Item, error) {
	rows, names, designs, modules := map[int32]itemRow{}, map[wire.LOT]string{}, map[wire.LOT]int32{}, map[int32]moduleRow{}
	err := s.db.each("ItemComponent", "id itemType stackSize equipLocation", func(r row) {
		rows[r.int(0)] = itemRow{r.int(1), r.int(2), r.text(3)}
	})
	if err != nil {
		return nil, err
	}
	s.optional("the items' names", "Objects", "id displayName name", func(r row) { names[wire.LOT(r.int(0))] = cmp.Or(r.text(1), r.text(2)) })
	s.optional("the bricks' designs", "BrickIDTable", "NDObjectID LEGOBrickID", func(r row) { designs[wire.LOT(r.int(0))] = r.int(1) })
	s.optional("rocket and car parts", "ModuleComponent", "id buildType partCode", func(r row) { modules[r.int(0)] = moduleRow{r.int(1), r.int(2)} })

	byLOT := map[wire.LOT]*catalog.Item{}
	for lot, components := range s.registry {
		described, ok := rows[components[replica.Item]]
		if !ok || !s.registry.has(lot, replica.Item) {
			continue
		}
		item := &catalog.Item{
			LOT: lot, Name: cmp.Or(names[lot], fmt.Sprintf("LOT %d", lot)), Kind: catalog.Other,
			Bag: bagFor(described.itemType), Stack: uint32(max(1, described.stack)), Worn: described.worn,
		}
		module, isModule := modules[components[replica.Module]]
		if isModule && s.registry.has(lot, replica.Module) {
			item.BuildType, item.PartCode = module.buildType, module.partCode
		}
		s.classify(item, described.itemType, designs[lot])
		byLOT[lot] = item
	}
	if len(byLOT) == 0 {
		return nil, errors.New("it has no items")
	}
	addCreations(byLOT)
	items := slices.SortedFunc(maps.Values(byLOT), func(a, b *catalog.Item) int { return cmp.Compare(a.LOT, b.LOT) })
	s.readModelBricks(items)
	return items, nil
}

func (s *survey) classify(item *catalog.Item, itemType, design int32) {
	isModel := item.Bag == wire.BagModels && itemType != petItem && s.registry.has(item.LOT, replica.ModelBehavior)
	switch {
	case itemType == brickItem:
		item.Stack = math.MaxInt32
		if design > 0 {
			item.Kind, item.Design = catalog.Brick, design
		}
	case s.products[item.LOT]:
		item.Kind, item.Stack = catalog.Assembly, 1
	case item.BuildType == catalog.RocketBuild || item.BuildType == catalog.CarBuild || item.BuildType != 0 && !isModel:
		item.Kind = catalog.Part
	case isModel:
		item.Kind, item.Components = catalog.Premade, s.registry.components(item.LOT)
	case item.Bag == wire.BagItems && item.Worn != "":
		item.Kind = catalog.Clothing
	}
	if item.Bag == wire.BagModels { // a model is carried in the hand
		item.Worn = cmp.Or(item.Worn, catalog.BuiltIn().Item(catalog.BrickModel).Worn)
	}
}

// addCreations makes sure of the items that hold players' own work, whatever the database says of them.
func addCreations(items map[wire.LOT]*catalog.Item) {
	for _, builtIn := range catalog.BuiltIn().Items() {
		if builtIn.Kind == catalog.Built || builtIn.Kind == catalog.Assembly {
			item := *builtIn
			if own := items[item.LOT]; own != nil {
				item.Name, item.Worn = own.Name, cmp.Or(own.Worn, item.Worn)
			}
			items[item.LOT] = &item
		}
	}
}

// readModelBricks finds what each premade model is made of.
func (s *survey) readModelBricks(items []*catalog.Item) {
	if s.files == nil {
		return
	}
	files := map[int32]string{}
	s.optional("premade models' bricks", "RenderComponent", "id render_asset LXFMLFolder", func(r row) {
		if asset := segments(r.text(1)); len(asset) > 0 {
			name, _, _ := strings.Cut(asset[len(asset)-1], ".")
			files[r.int(0)] = path.Join("BrickModels", strings.Join(segments(r.text(2)), "/"), name+".lxfml")
		}
	})
	lots := catalog.New(items, nil)
	s.models = map[wire.LOT]string{}
	for _, item := range items {
		name := files[s.registry[item.LOT][replica.Render]]
		if item.Kind != catalog.Premade || name == "" || !s.registry.has(item.LOT, replica.Render) {
			continue
		}
		s.models[item.LOT] = name
		placed, _ := parse(s.Client, name, fmt.Sprintf("the bricks of LOT %d", item.LOT), readModel)
		counts := map[wire.LOT]uint32{}
		for _, brick := range placed {
			if kind := lots.Brick(brick.Design); kind != nil {
				counts[kind.LOT]++
			}
		}
		for _, lot := range slices.Sorted(maps.Keys(counts)) {
			item.Bricks = append(item.Bricks, catalog.Count{LOT: lot, Count: counts[lot]})
		}
	}
}

// Premade gives the LXFML of a premade model.
func (c *Client) Premade(lot wire.LOT) ([]byte, error) {
	name, known := c.models[lot]
	if !known {
		return nil, errors.New("the client names no file for them")
	}
	file, err := c.files.read(name, maxFileBytes)
	if err == nil {
		file, _, err = lxfml.Open(file)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.files.describe(name), err)
	}
	return file, nil
}

func readModel(file []byte) ([]lxfml.Brick, error) {
	xml, _, err := lxfml.Open(file)
	if err != nil {
		return nil, err
	}
	return lxfml.Bricks(xml)
}
