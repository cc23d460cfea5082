package api

import (
	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
)

var authorClass = newClass[*core.Author]("Author", "Who has given an order in the console. They need not be playing.")

func init() {
	k := authorClass
	k.describedAs(func(by *core.Author) string { return by.Name })
	k.field("id", "Id?", "Their character's id; nil for an account that has none.", func(_ *Call, by *core.Author) lua.LValue { return idOrNil(by.Character) })
	k.field("name", "string", "Their character's name, or else their account's.", func(_ *Call, by *core.Author) lua.LValue { return lua.LString(by.Name) })
	k.field("gm_level", "integer", "Their account's GM level.", func(_ *Call, by *core.Author) lua.LValue { return number(by.GMLevel) })
	k.action("tell", "text: string", "Adds a line to what the console shows them once the order is stored.",
		func(c *Call, _ *core.Author) { c.Tx.TellAuthor(c.text(1)) })
}

var (
	byField        = Field{Name: "by", Type: "Author"}
	characterField = Field{Name: "character", Type: "Character"}
)

// OrderEvents is what the console can ask for. Their listeners decide who may.
var OrderEvents = []EventKind{
	{core.ConsoleRollback, "An order to put this property back as it was at a version. The player is its owner.", []Field{byField, {Name: "version", Type: "integer"}}},
	{
		core.ConsoleFetch, "An order to send the player to their own property, because it is to be rolled back and they are playing on another. A refusal stops the rollback.",
		[]Field{byField, characterField, {Name: "map", Type: "integer"}, {Name: "clone", Type: "integer"}},
	},
	{core.ConsoleRecover, "An order to bring back the player's lost work with that id.", []Field{byField, {Name: "id", Type: "Id"}}},
	{core.ConsoleGive, "An order to give the player items, or with LOT 0, coins.", []Field{byField, {Name: "lot", Type: "integer"}, {Name: "count", Type: "integer"}}},
	{core.ConsoleKick, "An order to disconnect the player, who may not be `online`.", []Field{byField, characterField}},
	{core.ConsoleBan, "An order to bar the player's account.", []Field{byField, characterField}},
	{core.ConsoleLiftBan, "An order to let the player's account in again.", []Field{byField, characterField}},
	{core.ConsoleUpload, "An order to put a model file in the player's bag, by way of `player:create`.", []Field{byField, buildField, {Name: "name", Type: "string"}}},
}

// fillOrder sets the fields that only an order's event has.
func (s *Scope) fillOrder(table *lua.LTable, event core.Event) {
	switch event.Name { //nolint:exhaustive // the rest are no orders
	case core.ConsoleRollback:
		table.RawSetString("version", number(event.Version))
	case core.ConsoleRecover:
		table.RawSetString("id", IDValue(event.Work))
	case core.ConsoleGive:
		table.RawSetString("lot", number(event.LOT))
		table.RawSetString("count", number(event.Count))
	case core.ConsoleFetch:
		table.RawSetString("map", number(event.Where.Map))
		table.RawSetString("clone", number(event.Where.Clone))
		fallthrough
	case core.ConsoleKick, core.ConsoleBan, core.ConsoleLiftBan:
		table.RawSetString("character", s.runtime.wrap(s, characterClass.Class, character{event.Player.ID, event.Player.Name}))
	case core.ConsoleUpload:
		table.RawSetString("name", lua.LString(event.Label))
	default:
		return
	}
	table.RawSetString("by", s.runtime.wrap(s, authorClass.Class, s.tx.Author()))
}
