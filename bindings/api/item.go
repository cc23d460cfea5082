package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/net/wire"
)

type itemRef struct {
	owner *core.Player
	*core.Item
}

var itemClass = newClass[itemRef]("Item", "One stack in a bag. A stack that has moved or been used up can still be read, but not changed.")

func wrapItem(c *Call, owner *core.Player, item *core.Item) lua.LValue {
	if item == nil {
		return lua.LNil
	}
	return itemClass.wrap(c, itemRef{owner, item})
}

func itemList(c *Call, owner *core.Player, items []*core.Item) lua.LValue {
	refs := make([]itemRef, len(items))
	for i, item := range items {
		refs[i] = itemRef{owner, item}
	}
	return itemClass.list(c, refs)
}

// kindOf describes any LOT: an operator's recipe may make one that the catalogue does not have.
func kindOf(c *Call, lot wire.LOT, creation *core.Creation) *catalog.Item {
	if kind := c.runtime.Catalog.Item(lot); kind != nil {
		return kind
	}
	unknown := &catalog.Item{LOT: lot, Name: fmt.Sprintf("LOT %d", lot), Kind: "unknown", Stack: 1}
	if creation != nil {
		unknown.Kind = catalog.Assembly
	}
	return unknown
}

func init() {
	k := itemClass
	k.describedAs(func(i itemRef) string { return fmt.Sprintf("%d (%d of LOT %d)", i.ID, i.Count, i.LOT) })
	k.field("id", "Id", "The stack's id.", func(_ *Call, i itemRef) lua.LValue { return IDValue(i.ID) })
	k.field("count", "integer", "How many are in it.", func(_ *Call, i itemRef) lua.LValue { return number(i.Count) })
	k.field("bag", "Bag", "Where it is.", func(c *Call, i itemRef) lua.LValue { return bagClass.wrap(c, bagRef{i.owner, i.Bag}) })
	k.field("slot", "integer", "Its slot, from 0.", func(_ *Call, i itemRef) lua.LValue { return number(i.Slot) })
	k.field("stack", "integer", "The most that one slot holds.", func(c *Call, i itemRef) lua.LValue { return number(kindOf(c, i.LOT, i.Creation).Stack) })
	k.field("equipped", "boolean", "Whether it is worn or carried.", func(_ *Call, i itemRef) lua.LValue { return lua.LBool(i.Equipped) })
	k.field("worn", "string?", "Where on the body it goes, if anywhere.", func(c *Call, i itemRef) lua.LValue { return stringOrNil(kindOf(c, i.LOT, i.Creation).Worn) })
	k.field("subkey", "Id?", "The lasting id of a brick-built model (its UGID) or of an assembly.", func(_ *Call, i itemRef) lua.LValue {
		return idOrNil(orPlain(i.Creation).ID)
	})
	k.field("parts", "integer[]", "An assembly's parts; otherwise empty.", func(c *Call, i itemRef) lua.LValue { return c.value(orPlain(i.Creation).Parts) })
	declareThing(k, func(i itemRef) (wire.LOT, *core.Creation) { return i.LOT, i.Creation })

	k.method("move_to", "bag: Bag; how?: Change", "Item", "Moves it to a bag, which may be another player's, and gives the stack it ends in. Refuses if there is no room.",
		func(c *Call, i itemRef) lua.LValue {
			to, how, count := bagClass.arg(c, 1), c.change(2), i.Count
			if how.count != nil {
				count = *how.count
			}
			return wrapItem(c, to.owner, must(c.Tx.Move(i.owner, i.Item, count, to.owner, to.bag, how.Change)))
		})
	k.action("move_to_slot", "slot: integer", "Moves it within its bag. Whatever is in that slot takes its place.",
		func(c *Call, i itemRef) { c.fail(c.Tx.MoveToSlot(i.owner, i.Item, read[int32](c, 1))) })
	k.action("use_up", "reason: string; count?: integer", "Destroys it, or some of it. What a player built stays stored, and can be brought back.",
		func(c *Call, i itemRef) { c.fail(c.Tx.UseUp(i.owner, i.Item, readOr(c, 2, i.Count), c.text(1))) })
	k.action("equip", "", "Puts it on, for everyone to see.", func(c *Call, i itemRef) { c.fail(c.Tx.SetEquipped(i.owner, i.Item, true)) })
	k.action("unequip", "", "Takes it off.", func(c *Call, i itemRef) { c.fail(c.Tx.SetEquipped(i.owner, i.Item, false)) })
	k.action("describe", "name: string; description: string", "Names something that a player built.",
		func(c *Call, i itemRef) { c.fail(c.Tx.DescribeItem(i.owner, i.Item, c.text(1), c.text(2))) })
}

// declareThing declares what items and placed models have in common.
func declareThing[T comparable](k class[T], what func(T) (wire.LOT, *core.Creation)) {
	field := func(name, kind, doc string, get func(*Call, *catalog.Item, *core.Creation) lua.LValue) {
		k.field(name, kind, doc, func(c *Call, thing T) lua.LValue {
			lot, creation := what(thing)
			return get(c, kindOf(c, lot, creation), orPlain(creation))
		})
	}
	field("lot", "integer", "What it is, as an item.", func(_ *Call, kind *catalog.Item, _ *core.Creation) lua.LValue { return number(kind.LOT) })
	field("kind", "Kind", "What it is for.", func(_ *Call, kind *catalog.Item, _ *core.Creation) lua.LValue { return lua.LString(kind.Kind) })
	field("name", "string", "What its builder called it; often empty.", func(_ *Call, _ *catalog.Item, made *core.Creation) lua.LValue { return lua.LString(made.Name) })
	field("description", "string", "Likewise.", func(_ *Call, _ *catalog.Item, made *core.Creation) lua.LValue { return lua.LString(made.Description) })
	field("behaviors", "Id[]", "Its five behaviour ids, 0 for none.", func(c *Call, _ *catalog.Item, made *core.Creation) lua.LValue { return c.value(made.Behaviors) })
	field("blueprint", "Blueprint?", "A brick-built model's.", func(c *Call, _ *catalog.Item, made *core.Creation) lua.LValue {
		return blueprintClass.wrap(c, made.Blueprint)
	})
	field("bricks", "integer", "The bricks in a brick-built model; otherwise 0.", func(_ *Call, _ *catalog.Item, made *core.Creation) lua.LValue {
		if made.Blueprint == nil {
			return number(0)
		}
		return number(made.Blueprint.Bricks)
	})
	field("brick_counts", "table<integer, integer>", "How many of each brick LOT one of it is made of, as far as that is known.",
		func(c *Call, kind *catalog.Item, made *core.Creation) lua.LValue {
			if made.Blueprint == nil {
				return countTable(c, kind.Bricks)
			}
			known, _ := brickCounts(c, made.Blueprint.Designs)
			return countTable(c, known)
		})
	field("unknown_bricks", "integer", "How many of its bricks no item stands for.", func(c *Call, _ *catalog.Item, made *core.Creation) lua.LValue {
		if made.Blueprint == nil {
			return number(0)
		}
		_, unknown := brickCounts(c, made.Blueprint.Designs)
		return number(unknown)
	})
}

var plain = &core.Creation{}

func orPlain(creation *core.Creation) *core.Creation {
	if creation == nil {
		return plain
	}
	return creation
}

func stringOrNil(text string) lua.LValue {
	if text == "" {
		return lua.LNil
	}
	return lua.LString(text)
}
