package api

import (
	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
	"brickyard/net/wire"
)

var stockpileClass = newClass[core.Stockpile]("Stockpile",
	"Plain items that are counted and are in no bag: a furniture stock, a crate or a chest. Every change to it is on the ledger.")

func init() {
	playerClass.field("stock", "Stockpile", "Their furniture, which is the same on every property.",
		func(c *Call, p *core.Player) lua.LValue { return stockpileClass.wrap(c, p.Stock()) })

	k := stockpileClass
	k.field("contents", "ItemCount[]", "What it holds, by LOT. The list is a copy.", func(c *Call, s core.Stockpile) lua.LValue {
		return tablesOf(c, s.Contents(), func(pile core.Pile) *lua.LTable { return itemCount(c, pile.LOT, int(pile.Count)) })
	})
	k.method("count", "lot: integer", "integer", "How many of a LOT it holds.",
		func(c *Call, s core.Stockpile) lua.LValue { return number(s.Count(read[wire.LOT](c, 1))) })
	k.action("add", "lot: integer; count: integer; reason: string", "Makes new items in it.", func(c *Call, s core.Stockpile) {
		c.fail(c.Tx.Shift(core.Stockpile{}, s, read[wire.LOT](c, 1), read[uint32](c, 2), c.text(3)))
	})
	k.action("use_up", "lot: integer; count: integer; reason: string", "Destroys some. Refuses if there are too few.", func(c *Call, s core.Stockpile) {
		c.fail(c.Tx.Shift(s, core.Stockpile{}, read[wire.LOT](c, 1), read[uint32](c, 2), c.text(3)))
	})
	k.action("move", "lot: integer; count: integer; to: Stockpile|Bag; reason: string", "Moves some out. Refuses if there are too few, or the bag has no room.",
		func(c *Call, s core.Stockpile) {
			lot, count := read[wire.LOT](c, 1), read[uint32](c, 2)
			if h := handleOf(c.arg(3)); h != nil && h.class == bagClass.Class {
				to := bagClass.arg(c, 3)
				c.fail(c.Tx.Withdraw(s, to.owner, to.bag, lot, count, core.Change{Reason: c.text(4)}))
			} else {
				c.fail(c.Tx.Shift(s, k.arg(c, 3), lot, count, c.text(4)))
			}
		})
	k.action("take_in", "lot: integer; count: integer; from: Bag; reason: string",
		"Moves some in from a bag. Refuses if there are too few, or they are something that a player built.", func(c *Call, s core.Stockpile) {
			from := bagClass.arg(c, 3)
			c.fail(c.Tx.Deposit(from.owner, from.searched(c), s, read[wire.LOT](c, 1), read[uint32](c, 2), c.text(4)))
		})
}

func itemCount(c *Call, lot wire.LOT, count int) *lua.LTable {
	return tableOf(c, "lot", number(lot), "count", number(count))
}

// tableOf makes a table from names and values, alternating.
func tableOf(c *Call, pairs ...any) *lua.LTable {
	table := c.L.CreateTable(0, len(pairs)/2)
	for ; len(pairs) > 0; pairs = pairs[2:] {
		table.RawSetString(pairs[0].(string), pairs[1].(lua.LValue))
	}
	return table
}

func tablesOf[T any](c *Call, values []T, convert func(T) *lua.LTable) *lua.LTable {
	c.runtime.VM.Charge(stepsPerHandle * len(values))
	list := c.L.CreateTable(len(values), 0)
	for i, value := range values {
		list.RawSetInt(i+1, convert(value))
	}
	return list
}
