package scripts_test

import (
	"context"
	"fmt"
	"math"
	"reflect"
	"slices"
	"sync"

	"brickyard/bindings/api"
	"brickyard/bindings/sim"
	"brickyard/client"
	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
)

const (
	plaqueLOT     wire.LOT = 3315
	rocketAreaLOT wire.LOT = 100002
	wallLOT       wire.LOT = 12504
	rocketLOT     wire.LOT = 6416
	brickLOT      wire.LOT = 31
)

var (
	brickLOTs   = []wire.LOT{29, brickLOT}
	rocketParts = []wire.LOT{4713, 4714, 4715}
	someLOTs    = []wire.LOT{-1, 0, 14, 29, 31, 31, 4713, 4714, 4715, 4719, 6086, 6416, 6662, 8129, 12504, 12504}
)

// builds holds a build for each number of bricks, in one piece and in two. The first is the empty autosave.
var builds = sync.OnceValue(func() (all [11][2][]byte) {
	for bricks := range all {
		for models := range 2 {
			if all[bricks][models] = sd0.Pack(nil); bricks > 0 {
				all[bricks][models] = sd0.Pack(lxfml.Towers(lxfml.TowerSpec{Bricks: bricks, Models: models + 1}))
			}
		}
	}
	return all
})

type mode int

const (
	walking mode = iota
	editing
	inBrickMode
	inBuildArea
)

// player plays as the game client does, going by what it has been told. If it is Modified, it also cheats.
type player struct {
	*sim.Player
	game    *game
	session *core.Session
	mode    mode
	hurried bool // it does not wait for answers

	opened        []wire.ObjectID // in this time in brick mode
	autosavedWith []wire.ObjectID // those that were open at the last autosave, and have not been undone
	savedWith     int
	uncertain     bool // a crash has left it not knowing what the server heard
}

func pick[T any](g *game, from []T) (choice T) {
	if len(from) > 0 {
		choice = from[g.IntN(len(from))]
	}
	return choice
}

func (p *player) about(lot wire.LOT) wire.GameMessage {
	object, _ := p.View.Object(lot)
	return wire.GameMessage{Subject: object.ID}
}

func (p *player) item(bag wire.Bag, lots ...wire.LOT) client.Item {
	return pick(p.game, slices.DeleteFunc(p.View.Items(bag), func(item client.Item) bool { return len(lots) > 0 && !slices.Contains(lots, item.LOT) }))
}

func (p *player) act() {
	if p.session != p.Session() {
		p.session, p.mode = p.Session(), walking
	}
	[]func(){p.walk, p.edit, p.buildWithBricks, p.assemble}[p.mode]()
}

func (p *player) walk() {
	switch g := p.game; g.IntN(13) {
	case 10:
		p.send(&wire.ParseChatMessage{Text: fmt.Sprint("/rollback ", g.IntN(4))})
	case 11, 12:
		for _, work := range must(g.world.Store.LostWork(context.Background(), p.ID, 1)) {
			again := &wire.ParseChatMessage{Text: fmt.Sprint("/recover ", work.ID)}
			p.send(again, again)
		}
	case 0:
		p.send(&wire.ParseChatMessage{Text: pick(g, []string{"/home", "/visit Ann", "/visit Bob", "/unfriend Bob"})})
	case 1:
		if item := p.item(pick(g, []wire.Bag{wire.BagModels, wire.BagModels, wire.BagBricks})); item.ID != 0 {
			p.send(&wire.RemoveItemFromInventory{Confirmed: true, Bag: item.Bag, ItemID: item.ID, LOT: item.LOT, Count: 1})
		}
	case 2:
		if item := p.item(wire.BagModels); item.ID != 0 {
			p.send(&wire.MoveItemInInventory{ToBag: -1, Bag: item.Bag, ItemID: item.ID, Slot: g.Int32N(int32(p.View.BagSize(item.Bag)))})
		}
	case 3, 4:
		p.mode = inBuildArea
		p.startBuilding(rocketAreaLOT)
	default:
		p.mode = editing
		p.startBuilding(plaqueLOT)
		p.send(&wire.PropertyEditorBegin{})
	}
}

func (p *player) startBuilding(area wire.LOT) {
	p.send(&wire.StartBuildingWithItem{GameMessage: p.about(area), SourceType: 1}, &wire.SetBuildMode{GameMessage: p.about(area), Start: true})
}

func (p *player) stopBuilding(area wire.LOT) {
	p.mode = walking
	p.send(&wire.SetBuildMode{GameMessage: p.about(area)}, &wire.PopEquippedItemsState{}, &wire.DoneArrangingWithItem{GameMessage: p.about(area)})
}

func (p *player) edit() {
	switch g := p.game; g.IntN(10) {
	case 0:
		p.stopBuilding(plaqueLOT)
		p.send(&wire.PropertyEditorEnd{})
	case 1, 2, 3:
		item := p.item(wire.BagModels, wallLOT, catalog.BrickModel)
		p.send(&wire.EquipInventory{ItemID: item.ID}, &wire.UpdateModelFromClient{ItemID: item.ID, Position: wire.Vec3{X: g.Float32()}, Rotation: wire.Identity})
	case 4, 5:
		p.send(&wire.DeleteModelFromClient{ModelID: pick(g, p.View.Models()).ID, Reason: g.Int32N(3)})
	default:
		p.mode, p.opened = inBrickMode, nil
		p.send(&wire.ActivateBrickMode{EnterFlag: true})
		p.moveBricks(wire.BagBricks, wire.BagBricksInBBB)
	}
}

func (p *player) moveBricks(from, to wire.Bag) {
	if stack := p.item(from, brickLOT, pick(p.game, brickLOTs)); stack.ID != 0 {
		p.send(&wire.MoveInventoryBatch{FromBag: from, ToBag: to, LOT: stack.LOT, StartObjectID: stack.ID, Count: 1 + p.game.Uint32N(min(stack.Count, 5))})
	}
}

// currentBuild is of the bricks in use, or of none once those have been put back.
func (p *player) currentBuild(atLeast int) []byte {
	return builds()[max(atLeast, min(p.View.Count(wire.BagBricksInBBB, brickLOT), 10))][p.game.IntN(2)]
}

func (p *player) isOpen(id wire.ObjectID) bool {
	item, held := p.View.Item(id)
	return held && item.Bag == wire.BagModelsInBBB
}

func (p *player) buildWithBricks() {
	switch g := p.game; g.IntN(12) {
	case 0:
		p.moveBricks(wire.BagBricks, wire.BagBricksInBBB)
	case 1:
		p.moveBricks(wire.BagBricksInBBB, wire.BagBricks)
	case 2, 3, 4:
		if model := pick(g, p.View.Models()); model.ID != 0 {
			p.send(&wire.DeleteModelFromClient{ModelID: model.ID, Reason: 2})
		}
		id := p.item(wire.BagModels, wallLOT, catalog.BrickModel).ID
		if p.send(&wire.BBBLoadItemRequest{ItemID: id}); p.isOpen(id) {
			p.opened = append(p.opened, id)
		}
	case 5:
		p.send(&wire.UnUseBBBModel{ModelID: pick(g, p.opened), HasWorldTransform: g.chance(2), WorldRotation: wire.Identity})
		isClosed := func(id wire.ObjectID) bool { return !p.isOpen(id) }
		p.opened, p.autosavedWith = slices.DeleteFunc(p.opened, isClosed), slices.DeleteFunc(p.autosavedWith, isClosed)
	case 6, 7:
		p.send(&wire.SetBBBAutosave{Model: p.currentBuild(0)})
		// With the broken mod, this may first have recovered an earlier autosave.
		p.autosavedWith, p.uncertain = slices.Clone(p.opened), p.hurried || g.broken
	case 8:
		if g.chance(3) {
			p.send(&wire.BBBResetMetadataSourceItem{})
		}
		p.mode = editing
		p.send(&wire.ActivateBrickMode{})
	default:
		p.mode, p.savedWith = editing, len(p.opened)
		p.send(&wire.BBBSaveRequest{LocalID: wire.ObjectID(g.Int64()), Model: p.currentBuild(1)}, &wire.ActivateBrickMode{})
	}
}

func (p *player) assemble() {
	area := p.about(rocketAreaLOT)
	switch g := p.game; g.IntN(8) {
	case 0, 1:
		p.stopBuilding(rocketAreaLOT)
	case 2, 3:
		p.send(&wire.MoveItemBetweenInventoryTypes{FromBag: wire.BagModels, ToBag: wire.BagTempModels, LOT: pick(g, append(rocketParts, 4719)), Count: 1})
	case 4:
		p.send(&wire.ModularBuildMoveAndEquip{GameMessage: area, LOT: p.item(wire.BagTempModels).LOT})
	case 5:
		p.send(&wire.ModularBuildConvertModel{GameMessage: area, ModelID: p.item(wire.BagModels, rocketLOT).ID})
	default:
		p.send(&wire.ModularBuildFinish{GameMessage: area, Parts: rocketParts})
	}
}

// dangerous is the messages that move things, which cheats favour over the rest.
var dangerous = []string{
	"UpdateModelFromClient", "DeleteModelFromClient", "BBBLoadItemRequest", "BBBSaveRequest", "SetBBBAutosave", "UnUseBBBModel",
	"ActivateBrickMode", "MoveInventoryBatch", "MoveItemBetweenInventoryTypes", "MoveItemInInventory", "RemoveItemFromInventory",
	"ModularBuildFinish", "ModularBuildConvertModel", "ModularBuildMoveAndEquip", "EquipInventory", "SetBuildMode",
}

var handled = sync.OnceValue(api.HandledMessages)

// cheat sends any message with any values, sometimes twice.
func (p *player) cheat() {
	g := p.game
	for _, other := range g.players {
		if other.Connected() {
			g.ids = append(g.ids, other.ID, other.item(wire.BagModels).ID, other.item(wire.Bag(g.IntN(10))).ID,
				other.item(wire.BagModelsInBBB).ID, pick(g, other.View.Models()).ID, other.about(pick(g, []wire.LOT{plaqueLOT, rocketAreaLOT})).Subject)
		}
	}
	kind := wire.Lookup(pick(g, dangerous))
	if g.chance(3) {
		kind = pick(g, handled())
	}
	message := kind.New()
	g.fill(reflect.ValueOf(message).Elem())
	if _, err := wire.EncodeFrom(wire.FromClient, message); err != nil {
		return // no client could send that
	}
	p.send(message)
	if g.chance(3) {
		p.send(message)
	}
}

func (g *game) fill(value reflect.Value) {
	switch field := value.Addr().Interface().(type) {
	case *wire.ObjectID:
		*field = pick(g, g.ids[max(0, len(g.ids)-pick(g, []int{12, 12, 1000})):])
	case *wire.LOT:
		*field = pick(g, someLOTs)
	case *[]wire.LOT:
		*field = append(slices.Clone(rocketParts[:g.IntN(4)]), someLOTs[len(someLOTs)-g.IntN(2):]...)
	case *wire.Bag:
		*field = pick(g, []wire.Bag{-1, 0, 2, 2, 3, 5, 5, 6, 6, 9, 9, 14, 16, 99})
	case *wire.Quat:
		*field = pick(g, []wire.Quat{wire.Identity, wire.Identity, {}, {W: float32(math.NaN())}})
	case *float32:
		*field = pick(g, []float32{0, 1, 2, 3, 4, 5, 6, 7, 8, -1e30, float32(math.NaN())})
	case *[]byte:
		*field = builds()[g.IntN(len(builds()))][g.IntN(2)]
		if g.chance(6) {
			*field = (*field)[:len(*field)-3]
		}
	case *string:
		*field = pick(g, []string{"", "ZonePlayer", "/give 31", "/visit %", "/home 1250", "a\nb=0:<c>", "/"})
	case *bool:
		*field = !g.chance(3)
	case *wire.AMF3:
	default:
		g.fillPlain(value)
	}
}

func (g *game) fillPlain(value reflect.Value) {
	number := pick(g, []int64{0, 1, 1, 1, 2, 2, 3, 5, 100, -1, math.MaxInt32, math.MinInt32})
	switch {
	case value.CanInt():
		value.SetInt(number)
	case value.CanUint():
		value.SetUint(uint64(number))
	default:
		for _, field := range wire.Fields(value.Type()) {
			g.fill(value.FieldByIndex(field.Index))
		}
	}
}
