package players

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/net/wire"
	"brickyard/plan/masonry"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

// The kinds that the catalogue has no word for.
const (
	coinsKind     = "coins"
	furnitureKind = "furniture"
)

// Item is a kind of item.
type Item struct {
	LOT  int32  `json:"lot" doc:"0 is coins."`
	Name string `json:"name"`
	Kind string `json:"kind" doc:"brick, premade, brick_built, furniture, part, assembly, clothing, coins or other."`
	Worn string `json:"worn,omitempty" doc:"Where clothing is worn, such as chest, legs or hair."`
	Icon string `json:"icon" doc:"The path of its picture. Empty if it is not made of bricks."`
}

// kinds is the game's items and the live rules' furniture, which need not be among them.
type kinds struct {
	catalog   *catalog.Catalog
	recipes   *masonry.Catalog
	furniture map[wire.LOT]string // its name in plans
}

func (a *api) kinds() kinds {
	k := kinds{catalog: a.World.Catalog(), recipes: a.Furniture(), furniture: map[wire.LOT]string{}}
	if k.recipes != nil {
		for name := range k.recipes.Plan().Furniture {
			k.furniture[wire.LOT(k.recipes.FurnitureLOT(name))] = name
		}
	}
	return k
}

func (k kinds) item(lot wire.LOT) Item {
	item, drawn := Item{LOT: int32(lot), Name: fmt.Sprintf("LOT %d", lot), Kind: string(catalog.Other)}, false
	if lot == core.Coins {
		item.Name, item.Kind = "Coins", coinsKind
	} else if name, ok := k.furniture[lot]; ok {
		item.Name, item.Kind, drawn = cmp.Or(k.recipes.Plan().Furniture[name].Title, name), furnitureKind, true
	} else if known := k.catalog.Item(lot); known != nil {
		item.Name, item.Kind, drawn = known.Name, string(known.Kind), known.Kind == catalog.Brick || len(known.Bricks) > 0
		if known.Kind == catalog.Clothing {
			item.Worn = known.Worn
		}
	}
	if drawn {
		item.Icon = fmt.Sprintf("/api/items/%d/icon", lot)
	}
	return item
}

func (k kinds) lots() []wire.LOT {
	lots := slices.AppendSeq([]wire.LOT{core.Coins}, maps.Keys(k.furniture))
	for _, item := range k.catalog.Items() {
		lots = append(lots, item.LOT)
	}
	slices.Sort(lots)
	return slices.Compact(lots)
}

// ItemSearch selects kinds of item.
type ItemSearch struct {
	Search string   `query:"search" doc:"A LOT, or words that are all in the name, in any case."`
	Kinds  []string `query:"kinds" doc:"List only these kinds."`
	common.Paging
}

// ItemPage is some kinds of item, by LOT.
type ItemPage struct {
	Items []Item `json:"items"`
	More  bool   `json:"more" doc:"Whether another page follows."`
}

func (in ItemSearch) matches(item Item, words []string) bool {
	if len(in.Kinds) > 0 && !slices.Contains(in.Kinds, item.Kind) {
		return false
	}
	name := strings.ToLower(item.Name)
	return len(words) == 1 && words[0] == strconv.Itoa(int(item.LOT)) ||
		!slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) })
}

func (a *api) searchItems(_ context.Context, _ route.Caller, in ItemSearch) (ItemPage, error) {
	size, err := in.Size()
	if err != nil {
		return ItemPage{}, err
	}
	text, err := common.SearchText(in.Search)
	if err != nil {
		return ItemPage{}, err
	}
	kinds, words := a.kinds(), slices.Compact(slices.Sorted(strings.FieldsSeq(strings.ToLower(text))))
	found := slices.DeleteFunc(common.Mapped(kinds.lots(), kinds.item), func(item Item) bool { return !in.matches(item, words) })
	items, more := common.CutPage(found[min(len(found), int(in.Offset)):], size)
	return ItemPage{Items: items, More: more}, nil
}
