package api

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
	"brickyard/net/wire"
)

type bagRef struct {
	owner *core.Player
	bag   wire.Bag
}

var (
	bagsClass = newClass[*core.Player]("Bags", "A player's bags. Indexing by a number that is no bag gives nil.")
	bagClass  = newClass[bagRef]("Bag", "One of a player's bags. Every change to it is on the ledger, and is sent to their client.")
)

func init() {
	for bag := wire.Bag(0); core.IsBag(bag); bag++ {
		bagsClass.field(bag.String(), "Bag", "", func(c *Call, p *core.Player) lua.LValue { return bagClass.wrap(c, bagRef{p, bag}) })
	}
	bagsClass.lookup = func(c *Call, self any, key lua.LValue) lua.LValue {
		n, isNumber := key.(lua.LNumber)
		if !isNumber {
			c.fail(noSuchField("player.bags", key.String(), bagsClass.Names()))
		}
		if bag := wire.Bag(n); lua.LNumber(bag) == n && core.IsBag(bag) {
			return bagClass.wrap(c, bagRef{self.(*core.Player), bag})
		}
		return lua.LNil
	}

	k := bagClass
	k.describedAs(func(b bagRef) string { return b.bag.String() + " of " + b.owner.Name })
	k.field("name", "string", "As in `player.bags`.", func(_ *Call, b bagRef) lua.LValue { return lua.LString(b.bag.String()) })
	k.field("number", "integer", "The client's number for it.", func(_ *Call, b bagRef) lua.LValue { return number(b.bag) })
	k.field("size", "integer", "Its slots.", func(_ *Call, b bagRef) lua.LValue { return number(b.owner.BagSize(b.bag)) })
	k.field("free", "integer", "Its empty slots.", func(_ *Call, b bagRef) lua.LValue { return number(b.owner.FreeSlots(b.bag)) })
	k.field("items", "Item[]", "Its stacks, by slot. The list is a copy, so the bag can be changed while going through it.",
		func(c *Call, b bagRef) lua.LValue { return itemList(c, b.owner, b.owner.Items(b.bag)) })
	k.method("count", "lot: integer", "integer", "How many of a LOT it holds.",
		func(c *Call, b bagRef) lua.LValue { return number(b.owner.Count(b.searched(c), read[wire.LOT](c, 1))) })
	k.method("find", "lot: integer", "Item?", "Its first stack of a LOT.", func(c *Call, b bagRef) lua.LValue {
		lot, items := read[wire.LOT](c, 1), b.owner.Items(b.searched(c))
		if i := slices.IndexFunc(items, func(item *core.Item) bool { return item.LOT == lot }); i >= 0 {
			return wrapItem(c, b.owner, items[i])
		}
		return lua.LNil
	})
	k.action("resize", "slots: integer", "Gives it that many slots, or as few as its items leave possible.",
		func(c *Call, b bagRef) { c.Tx.ResizeBag(b.owner, b.bag, read[int32](c, 1)) })
	declareBagChanges(k)
}

func declareBagChanges(k class[bagRef]) {
	k.method("add", "lot: integer; count: integer; how: Change", "Item", "Makes new items, and gives the last stack they went into. Refuses if there is no room.",
		func(c *Call, b bagRef) lua.LValue {
			return wrapItem(c, b.owner, must(c.Tx.Give(b.owner, b.searched(c), read[wire.LOT](c, 1), read[uint32](c, 2), c.change(3).Change)))
		})
	k.action("take", "lot: integer; count: integer; reason: string", "Uses items up. Refuses if there are too few.",
		func(c *Call, b bagRef) {
			c.fail(c.Tx.Take(b.owner, b.searched(c), read[wire.LOT](c, 1), read[uint32](c, 2), c.text(3)))
		})
	k.method("move", "lot: integer; count: integer; to: Bag; how?: Change", "Item",
		"Moves items to another bag, and gives the last stack they went into. Refuses if there are too few, or no room.",
		func(c *Call, b bagRef) lua.LValue {
			to := k.arg(c, 3)
			moved := must(c.Tx.MoveLOT(b.owner, b.searched(c), read[wire.LOT](c, 1), read[uint32](c, 2), to.owner, to.bag, c.change(4).Change))
			return wrapItem(c, to.owner, moved)
		})
	k.action("move_all", "to: Bag; how?: Change", "Moves everything to another bag. Refuses if there is no room.", func(c *Call, b bagRef) {
		to, change := k.arg(c, 1), c.change(2).Change
		b.eachStack(c, func(item *core.Item) { must(c.Tx.Move(b.owner, item, item.Count, to.owner, to.bag, change)) })
	})
	k.action("use_up", "reason: string", "Uses everything in it up.", func(c *Call, b bagRef) {
		reason := c.text(1)
		b.eachStack(c, func(item *core.Item) { c.fail(c.Tx.UseUp(b.owner, item, item.Count, reason)) })
	})
	k.method("add_all", "draft: Draft; how: Change", "Item[]", "Puts each of a draft's models in it. Refuses if there is no room.",
		func(c *Call, b bagRef) lua.LValue {
			draft, change := draftClass.arg(c, 1), c.change(2).Change
			var items []*core.Item
			c.bulk(func() { items = must(c.Tx.StowDraft(draft, b.owner, b.bag, change)) })
			return itemList(c, b.owner, items)
		})
	k.method("assemble", "lot: integer; parts: integer[]; how: Change", "Item",
		"Makes one item that remembers its parts, and raises `ModularFinished`. It does not take the parts.",
		func(c *Call, b bagRef) lua.LValue {
			return wrapItem(c, b.owner, must(c.Tx.Assemble(b.owner, b.bag, read[wire.LOT](c, 1), read[[]wire.LOT](c, 2), c.change(3).Change)))
		})
}

// searched charges for going through the bag.
func (b bagRef) searched(c *Call) wire.Bag {
	c.runtime.VM.Charge(len(b.owner.Items(b.bag)) / 16)
	return b.bag
}

func (b bagRef) eachStack(c *Call, use func(*core.Item)) {
	c.bulk(func() {
		for _, item := range slices.Clone(b.owner.Items(b.bag)) {
			use(item)
		}
	})
}

// ChangeFields describes the table form of a Change, for the reference.
var ChangeFields = []Field{
	{Name: "reason", Type: "string", Doc: "For the ledger."},
	{Name: "loot", Type: "integer?", Doc: "Where the client is told that the items came from; see `codes.loot`."},
	{Name: "flying", Type: "boolean?", Doc: "Whether they are seen flying into the backpack."},
	{Name: "keep_id", Type: "boolean?", Doc: "What moves joins no other stack, and a whole stack keeps its id."},
	{Name: "count", Type: "integer?", Doc: "For `item:move_to`: how many of the stack. All, by default."},
}

type change struct {
	core.Change
	count *uint32
}

// change reads a reason, or a table with a reason and more.
func (c *Call) change(position int) change {
	how := change{Change: core.Change{Reason: "moved"}}
	switch value := c.arg(position).(type) {
	case *lua.LNilType:
	case lua.LString:
		how.Reason = string(value)
	case *lua.LTable:
		c.options(position, map[string]any{
			"reason": &how.Reason, "loot": &how.Source, "flying": &how.Flying, "keep_id": &how.KeepID, "count": &how.count,
		})
	default:
		panic(c.badArgument(position, "a reason, or a table with one"))
	}
	return how
}

// options reads a table of named options into the variables given.
func (c *Call) options(position int, variables map[string]any) {
	c.fail(ReadOptions(c.table(position), c.argumentName(position), variables))
}
