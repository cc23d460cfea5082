package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/net/wire"
)

var (
	zoneClass    = newClass[*core.Zone]("Zone", "A loaded property and everyone on it.")
	fixtureClass = newClass[*core.Fixture]("Fixture", "Something that stands on every property of a map, such as the plaque.")
)

// Zone is the handle on z.
func (s *Scope) Zone(z *core.Zone) lua.LValue { return s.runtime.wrap(s, zoneClass.Class, z) }

func zoneState(name string, z *core.Zone) stateSlot {
	return stateSlot{
		name: name, owner: z,
		load:  func(*core.Tx) string { return z.Property().State },
		store: (*core.Tx).SetZoneState,
	}
}

func init() {
	k := zoneClass
	k.describedAs(func(z *core.Zone) string { return z.Key().String() })
	k.field("property", "Property", "The land and what stands on it.", propertyClass.wrap)
	k.field("map", "Map", "The map that it is on.", func(c *Call, z *core.Zone) lua.LValue { return mapClass.wrap(c, z.Map()) })
	k.field("players", "Player[]", "Who is here, in order of arrival.", func(c *Call, z *core.Zone) lua.LValue { return playerClass.list(c, z.Players()) })
	k.field("control", "Id", "The object that runs the client's script for the map.", func(*Call, *core.Zone) lua.LValue { return IDValue(wire.ZoneControlID) })
	k.field("state", "table", "Scripts' own data about the property. It is stored.", func(c *Call, z *core.Zone) lua.LValue { return c.state(zoneState("zone.state", z)) })
	k.method("player", "id: Id", "Player?", "The player with that id, if they are here.",
		func(c *Call, z *core.Zone) lua.LValue {
			return playerClass.wrap(c, z.Player(read[wire.ObjectID](c, 1)))
		})
	k.action("summon", "character: Id", "Once this action is stored, loads a character who is not playing into this zone, unseen, just to handle their posts. What they are told waits for their next login.",
		func(c *Call, _ *core.Zone) {
			c.runtime.VM.Charge(stepsPerQuery)
			c.fail(c.Tx.Summon(read[wire.ObjectID](c, 1)))
		})
	k.method("fixture", "which: Id|Role", "Fixture?", "The fixture with that id, or the first with that role.", func(c *Call, z *core.Zone) lua.LValue {
		if role, ok := c.arg(1).(lua.LString); ok {
			return fixtureClass.wrap(c, z.FixtureFor(catalog.Role(role)))
		}
		return fixtureClass.wrap(c, z.Fixture(read[wire.ObjectID](c, 1)))
	})
	k.action("broadcast", "message: Message; except?: Player", "Sends everyone here a message. A game message with no `subject` is about each of them.",
		func(c *Call, _ *core.Zone) {
			var except *core.Player
			if c.has(2) {
				except = playerClass.arg(c, 2)
			}
			message := c.message(1)
			c.bulk(func() { c.fail(c.Tx.Broadcast(message, except)) })
		})
	k.action("tell", "text: string", "Shows everyone here a line from the system.", func(c *Call, z *core.Zone) {
		for _, p := range z.Players() {
			c.Tx.Tell(p, c.text(1))
		}
	})

	f := fixtureClass
	f.describedAs(func(f *core.Fixture) string { return fmt.Sprint(f.Role) })
	f.field("id", "Id", "Its object id.", func(_ *Call, f *core.Fixture) lua.LValue { return IDValue(f.Object) })
	f.field("role", "Role", "What it is for.", func(_ *Call, f *core.Fixture) lua.LValue { return lua.LString(f.Role) })
	f.field("lot", "integer", "What it looks like.", func(_ *Call, f *core.Fixture) lua.LValue { return number(f.LOT) })
	f.field("position", "Vec3", "Where it stands.", func(c *Call, f *core.Fixture) lua.LValue { return c.value(f.Position) })
	f.action("remove", "", "Takes it away until the zone is next loaded.", func(c *Call, f *core.Fixture) { c.Tx.RemoveFixture(f) })
}
