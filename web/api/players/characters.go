package players

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/net/wire"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

// Player is a character and its account.
type Player struct {
	ID        route.ID     `json:"id"`
	Name      string       `json:"name"`
	Account   string       `json:"account"`
	GMLevel   uint8        `json:"gm_level"`
	Banned    bool         `json:"banned"`
	Coins     int64        `json:"coins"`
	LastLogin *time.Time   `json:"last_login,omitempty" doc:"Absent if it has never played."`
	Playing   *Whereabouts `json:"playing,omitempty" doc:"Absent unless it is playing."`
}

// Whereabouts is the zone that somebody is in.
type Whereabouts struct {
	Map     uint16 `json:"map"`
	Clone   uint32 `json:"clone"`
	MapName string `json:"map_name"`
}

// PlayerSearch selects characters.
type PlayerSearch struct {
	Search string `query:"search" doc:"Part of the character's or the account's name, in any case."`
	common.Paging
}

// PlayerPage is some characters.
type PlayerPage struct {
	Players []Player `json:"players"`
	More    bool     `json:"more" doc:"Whether another page follows."`
}

type presences map[wire.ObjectID]core.ZoneKey

func (a *api) presences() presences {
	all := presences{}
	for _, p := range a.World.Playing() {
		all[p.ID] = p.Where
	}
	return all
}

func (a *api) player(e db.RollEntry, playing presences) Player {
	p := Player{ID: route.ID(e.ID), Name: e.Name, Account: e.AccountName, GMLevel: e.GMLevel, Banned: e.Banned, Coins: e.Coins}
	if !e.LastLogin.IsZero() {
		p.LastLogin = &e.LastLogin
	}
	if where, ok := playing[e.ID]; ok {
		p.Playing = &Whereabouts{Map: where.Map, Clone: where.Clone, MapName: a.mapName(where.Map)}
	}
	return p
}

func (a *api) search(ctx context.Context, _ route.Caller, in PlayerSearch) (PlayerPage, error) {
	size, err := in.Size()
	if err != nil {
		return PlayerPage{}, err
	}
	text, err := common.SearchText(in.Search)
	if err != nil {
		return PlayerPage{}, err
	}
	playing := a.presences()
	entries, err := a.Store.Roll(ctx, db.RollQuery{
		Text: text, First: slices.Collect(maps.Keys(playing)), Offset: int(in.Offset), Limit: size + 1,
	})
	entries, more := common.CutPage(entries, size)
	return PlayerPage{Players: common.Mapped(entries, func(e db.RollEntry) Player { return a.player(e, playing) }), More: more}, err
}

// Holdings is a character and all that it has.
type Holdings struct {
	Player     Player          `json:"player"`
	Bags       []Bag           `json:"bags" doc:"Those that hold something, and then the stockpiles."`
	Properties []OwnedProperty `json:"properties"`
}

// Bag is one of the game's bags, or a stockpile.
type Bag struct {
	Bag    int32   `json:"bag" doc:"The game's number for it. Stockpiles are from 100."`
	Title  string  `json:"title"`
	Stacks []Stack `json:"stacks" doc:"By slot."`
}

// Stack is so many of an item.
type Stack struct {
	Item      Item     `json:"item" doc:"A creation has its own name and icon."`
	Count     int64    `json:"count"`
	Equipped  bool     `json:"equipped"`
	Blueprint route.ID `json:"blueprint,omitempty" doc:"Of a brick-built model."`
	Bricks    int      `json:"bricks,omitempty" doc:"Of a brick-built model."`
}

// OwnedProperty is a property that a character has claimed.
type OwnedProperty struct {
	ID      route.ID `json:"id"`
	Name    string   `json:"name"`
	MapName string   `json:"map_name"`
}

func (a *api) show(ctx context.Context, caller route.Caller, in Subject) (Holdings, error) {
	entry, err := a.find(ctx, caller, in)
	if err != nil {
		return Holdings{}, err
	}
	backpack, err := a.Store.Backpack(ctx, entry.ID)
	if err != nil {
		return Holdings{}, err
	}
	owned, err := a.Store.Properties(ctx, core.PropertyQuery{Owner: entry.ID})
	return Holdings{
		Player: a.player(entry, a.presences()),
		Bags:   a.bags(entry.ID, backpack),
		Properties: common.Mapped(owned, func(p core.Listing) OwnedProperty {
			return OwnedProperty{ID: route.ID(p.ID), Name: p.Name, MapName: a.mapName(p.Key.Map)}
		}),
	}, err
}

func (a *api) bags(owner wire.ObjectID, backpack db.Backpack) []Bag {
	bags, kinds := []Bag{}, a.kinds()
	add := func(bag wire.Bag, stack Stack) {
		if len(bags) == 0 || bags[len(bags)-1].Bag != int32(bag) {
			bags = append(bags, Bag{Bag: int32(bag), Title: bagTitle(bag)})
		}
		last := &bags[len(bags)-1]
		last.Stacks = append(last.Stacks, stack)
	}
	for _, s := range backpack.Stacks {
		item := kinds.item(s.LOT)
		item.Name = cmp.Or(s.Name, item.Name)
		if s.Blueprint != 0 {
			item.Icon = fmt.Sprintf("/api/players/%d/models/%d/icon", owner, s.Blueprint)
		}
		add(s.Bag, Stack{Item: item, Count: s.Count, Equipped: s.Equipped, Blueprint: route.ID(s.Blueprint), Bricks: s.Bricks})
	}
	for _, pile := range backpack.Piles {
		add(pile.Bag, Stack{Item: kinds.item(pile.LOT), Count: pile.Count})
	}
	return bags
}

// bagTitle is like "Vault items".
func bagTitle(bag wire.Bag) string {
	name := strings.ToLower(cmp.Or(core.StockpileName(bag), bag.String()))
	name = strings.NewReplacer("_in_bbb", " in brick mode", "_", " ").Replace(name)
	return strings.ToUpper(name[:1]) + name[1:]
}
