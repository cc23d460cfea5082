package api

import (
	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
	"brickyard/net/wire"
)

var playerClass = newClass[*core.Player]("Player", "A character who is in the zone.")

// Player is the handle on p.
func (s *Scope) Player(p *core.Player) lua.LValue { return s.runtime.wrap(s, playerClass.Class, p) }

func init() {
	k := playerClass
	k.describedAs(func(p *core.Player) string { return p.Name })
	k.field("id", "Id", "The character's id.", func(_ *Call, p *core.Player) lua.LValue { return IDValue(p.ID) })
	k.field("name", "string", "The character's name.", func(_ *Call, p *core.Player) lua.LValue { return lua.LString(p.Name) })
	k.field("account", "integer", "The same for all characters of one account.", func(_ *Call, p *core.Player) lua.LValue { return number(p.Account) })
	k.field("gm_level", "integer", "From 0, a player, to 9, an operator.", func(_ *Call, p *core.Player) lua.LValue { return number(p.GMLevel) })
	k.field("account_gm_level", "integer", "The highest that they can have.", func(_ *Call, p *core.Player) lua.LValue { return number(p.AccountLevel()) })
	k.action("set_gm_level", "level: integer", "Changes their GM level until they leave the zone, up to their account's.",
		func(c *Call, p *core.Player) { c.fail(c.Tx.SetGMLevel(p, read[uint8](c, 1))) })
	k.field("is_gm", "boolean", "Whether the GM level is above 0.", func(_ *Call, p *core.Player) lua.LValue { return lua.LBool(p.GMLevel > 0) })
	k.field("clone", "integer", "The number of their own property, on every map.", func(_ *Call, p *core.Player) lua.LValue { return number(p.Clone) })
	k.field("home_map", "integer", "The map on which they log in.", func(_ *Call, p *core.Player) lua.LValue { return number(p.Home().Map) })
	k.field("position", "Vec3", "Where their client last said they were.", func(c *Call, p *core.Player) lua.LValue { return c.value(p.Frame().Position) })
	k.field("rotation", "Quat", "Which way they face.", func(c *Call, p *core.Player) lua.LValue { return c.value(p.Frame().Rotation) })
	k.field("zone", "Zone", "Where they are.", func(c *Call, _ *core.Player) lua.LValue { return zoneClass.wrap(c, c.Tx.Zone()) })
	k.field("state", "table", "Scripts' own data about the character. It is stored.", func(c *Call, p *core.Player) lua.LValue {
		return c.state(stateSlot{
			name: "player.state", owner: p,
			load:  func(*core.Tx) string { return p.State() },
			store: func(tx *core.Tx, text string) error { return tx.SetState(p, text) },
		})
	})
	k.field("session", "table", "Like `state`, but forgotten when they leave the zone.", func(c *Call, p *core.Player) lua.LValue {
		return c.state(stateSlot{
			name: "player.session", owner: p,
			load:  func(*core.Tx) string { return p.Scratch() },
			store: func(tx *core.Tx, text string) error { return tx.SetScratch(p, text) },
		})
	})

	declareMessaging(k)
	declareBelongings(k)
	declareBuilding(k)
	declareTravel(k)
}

func declareMessaging(k class[*core.Player]) {
	k.action("send", "message: Message", "Sends a message once the action is stored. A game message with no `subject` is about this player.",
		func(c *Call, p *core.Player) { c.fail(c.Tx.Send(p, c.message(1))) })
	k.action("send_later", "seconds: number; message: Message", "Sends a message after a pause, if they are still here.",
		func(c *Call, p *core.Player) { c.fail(c.Tx.SendLater(p, c.seconds(1, 0), c.message(2))) })
	k.action("tell", "text: string", "Shows them a line from the system.",
		func(c *Call, p *core.Player) { c.Tx.Tell(p, c.text(1)) })
	k.action("say", "text: string", "Shows everyone here a line in this player's name.",
		func(c *Call, p *core.Player) { c.fail(c.Tx.Say(p, c.text(1))) })
	k.method("flag", "flag: integer", "boolean", "Whether one of the client's flags is set.",
		func(c *Call, p *core.Player) lua.LValue { return lua.LBool(p.Flag(read[int32](c, 1))) })
	k.action("set_flag", "flag: integer; on: boolean", "Stores one of the client's flags, which it is given at each login.",
		func(c *Call, p *core.Player) { c.fail(c.Tx.SetFlag(p, read[int32](c, 1), read[bool](c, 2))) })
	k.action("grant_reward_code", "code: integer", "Switches on one of the client's reward codes for this stay. Only in `on.PlayerArriving`.",
		func(c *Call, p *core.Player) { c.fail(c.Tx.GrantRewardCode(p, int(read[int32](c, 1)))) })
}

func declareBelongings(k class[*core.Player]) {
	k.field("bags", "Bags", "Their bags, by name or by the client's number.", bagsClass.wrap)
	k.field("equipped", "Item[]", "What they wear and carry.",
		func(c *Call, p *core.Player) lua.LValue { return itemList(c, p, p.Equipped()) })
	k.method("item", "id: Id", "Item?", "The stack with that id, if it is theirs.",
		func(c *Call, p *core.Player) lua.LValue { return wrapItem(c, p, p.Item(read[wire.ObjectID](c, 1))) })
	k.method("creation", "subkey: Id", "Item?", "The brick-built model or assembly with that subkey, if it is in their bags.",
		func(c *Call, p *core.Player) lua.LValue { return wrapItem(c, p, p.Creation(read[wire.ObjectID](c, 1))) })

	coins := func(c *Call) int64 {
		amount := read[int64](c, 1)
		if amount < 0 {
			panic(c.badArgument(1, "0 or more"))
		}
		return amount
	}
	k.field("coins", "integer", "Their money.", func(_ *Call, p *core.Player) lua.LValue { return number(p.Coins()) })
	k.action("earn", "coins: integer; reason: string", "Gives them coins. The reason goes on the ledger.",
		func(c *Call, p *core.Player) { c.fail(c.Tx.AddCoins(p, coins(c), c.text(2))) })
	k.action("pay", "coins: integer; reason: string", "Takes coins, or refuses if they have too few.",
		func(c *Call, p *core.Player) { c.fail(c.Tx.AddCoins(p, -coins(c), c.text(2))) })
}

func declareBuilding(k class[*core.Player]) {
	k.field("in_brick_mode", "boolean", "What their client last said, whatever the rules made of it.",
		func(_ *Call, p *core.Player) lua.LValue { return lua.LBool(p.InBrickMode()) })
	k.field("sitting", "string", "Changes whenever they enter a zone or leave brick mode, even if that action fails. A build from another sitting is left over.",
		func(c *Call, p *core.Player) lua.LValue { return lua.LString(c.Tx.Zone().Sitting(p)) })
	k.field("autosave", "Build?", "Their latest unfinished build.",
		func(c *Call, p *core.Player) lua.LValue { return buildClass.wrap(c, p.Autosave()) })
	k.method("create", "build: Build", "Draft",
		"Makes a build's blueprints, drops the autosave unless the build is an upload, and raises `BuildCreated`. The draft must then be placed or put in a bag.",
		func(c *Call, p *core.Player) (draft lua.LValue) {
			build := buildClass.arg(c, 1)
			c.bulk(func() { draft = draftClass.wrap(c, must(c.Tx.Create(p, build))) })
			return draft
		})
	k.method("restore", "id: Id", "Draft",
		"Brings back a piece of their lost work, and raises `BuildCreated`. Refuses if there is none with that id. Put the draft in a bag.",
		func(c *Call, p *core.Player) lua.LValue {
			id := read[wire.ObjectID](c, 1)
			return draftClass.wrap(c, query(c, func() (*core.Draft, error) { return c.Tx.Restore(p, id) }))
		})
	k.action("set_autosave", "build: Build", "Keeps the build of a `SetBBBAutosave`.",
		func(c *Call, p *core.Player) { c.fail(c.Tx.SetAutosave(p, buildClass.arg(c, 1))) })
	k.action("clear_autosave", "", "Forgets the autosave. Unless their client asked for that, a rescue copy is kept.",
		func(c *Call, p *core.Player) { c.fail(c.Tx.ClearAutosave(p)) })
	k.method("shelve_autosave", "", "Id", "Keeps the autosave whole as lost work, and gives its id.",
		func(c *Call, p *core.Player) lua.LValue { return IDValue(must(c.Tx.ShelveAutosave(p))) })
	k.method("send_blueprint", "id: Id", "boolean",
		"Sends the bricks of a model that is here, and says whether there is one. A player in brick mode gets them on leaving it.",
		func(c *Call, p *core.Player) lua.LValue {
			return lua.LBool(c.Tx.SendBlueprint(p, read[wire.ObjectID](c, 1)))
		})
}

func declareTravel(k class[*core.Player]) {
	k.action("transfer", "map: integer; clone: integer", "Sends them to another property when the action ends. `on.PlayerArriving` there may turn them away.",
		func(c *Call, p *core.Player) {
			c.fail(c.Tx.Transfer(p, core.ZoneKey{Map: read[uint16](c, 1), Clone: read[uint32](c, 2)}))
		})
	k.action("go_home", "", "Sends them to the property where they log in.",
		func(c *Call, p *core.Player) { c.fail(c.Tx.Transfer(p, p.Home())) })
	k.action("kick", "", "Disconnects them when the action ends.", func(c *Call, p *core.Player) { c.Tx.Kick(p) })
}
