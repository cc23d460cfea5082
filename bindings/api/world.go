package api

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
	"brickyard/net/wire"
)

type (
	theWorld  struct{}
	character struct {
		id   wire.ObjectID
		name string
	}
)

var (
	worldClass     = newClass[*theWorld]("World", "Everything beyond this zone. It is the global `world`.")
	characterClass = newClass[character]("Character", "Any character, here or not.")

	world = &theWorld{}
)

// stepsPerQuery makes a loop of look-ups, each of which waits for the database, run out of budget soon.
const stepsPerQuery = 40_000

// QueryFields describes the argument of world:properties, for the reference.
var QueryFields = []Field{
	{Name: "map", Type: "integer?", Doc: "Only on this map."},
	{Name: "owner", Type: "Id?", Doc: "Only this character's."},
	{Name: "viewer", Type: "Id?", Doc: "Whom `open`, `friends` and `is_friend` are about."},
	{Name: "open", Type: "boolean?", Doc: "Only others' that are public, or open to friends and name the viewer, and are not being edited."},
	{Name: "friends", Type: "boolean?", Doc: "Only those that name the viewer as a friend."},
	{Name: "text", Type: "string?", Doc: "Only with this in the name, the description or the owner's name."},
	{Name: "newest", Type: "boolean?", Doc: "The latest change first. Otherwise by the owner's name."},
	{Name: "offset", Type: "integer?", Doc: "How many to skip."},
	{Name: "limit", Type: "integer?", Doc: fmt.Sprintf("How many to give; %d at most.", core.MaxListing)},
}

// World is the handle on the world.
func (s *Scope) World() lua.LValue { return s.runtime.wrap(s, worldClass.Class, world) }

func init() {
	characterClass.describedAs(func(who character) string { return who.name })
	characterClass.field("id", "Id", "The character's id.", func(_ *Call, who character) lua.LValue { return IDValue(who.id) })
	characterClass.field("name", "string", "The character's name.", func(_ *Call, who character) lua.LValue { return lua.LString(who.name) })
	characterClass.field("online", "boolean", "Whether they are playing, on any property.", func(c *Call, who character) lua.LValue { return lua.LBool(c.Tx.IsPlaying(who.id)) })
	characterClass.field("gm_level", "integer", "Their account's GM level.", func(c *Call, who character) lua.LValue { return number(c.lookUp(who.name).GMLevel) })

	k := worldClass
	k.field("state", "table", "Scripts' own data about the whole world. It can be read anywhere, and changed only by a listener to a post to `world`, or by `server.every`.",
		func(c *Call, _ *theWorld) lua.LValue {
			if zone := c.Tx.Zone(); zone.IsWorld() {
				return c.state(zoneState("world.state", zone))
			}
			// Read once, so that it does not change in the middle of an action.
			text := c.Tx.WorldState()
			return c.state(stateSlot{name: "world.state", load: func(*core.Tx) string { return text }})
		})
	k.method("character", "name: string", "Character?", "Finds a character by name, in any case.", func(c *Call, _ *theWorld) lua.LValue {
		return c.findCharacter(c.text(1))
	})
	k.action("ban", "character: Character", "Bars the character's account, and disconnects it within seconds. It goes on the ledger.", func(c *Call, _ *theWorld) {
		c.Tx.Ban(c.identity(1))
	})
	k.action("lift_ban", "character: Character", "Takes that back.", func(c *Call, _ *theWorld) { c.Tx.LiftBan(c.identity(1)) })
	k.method("properties", "query: Query", "Listing[]", "Lists claimed properties, as they were last stored. A filter that is nil is no filter: with a nil `owner` it lists everyone's.", func(c *Call, _ *theWorld) lua.LValue {
		var wanted core.PropertyQuery
		var offset, limit uint32
		c.options(1, map[string]any{
			"map": &wanted.Map, "owner": &wanted.Owner, "viewer": &wanted.Viewer, "open": &wanted.OpenOnly, "friends": &wanted.FriendsOnly,
			"text": &wanted.Text, "newest": &wanted.Newest, "offset": &offset, "limit": &limit,
		})
		wanted.Offset, wanted.Limit = int(offset), int(limit)
		return listingClass.list(c, pointers(query(c, func() ([]core.Listing, error) { return c.Tx.Properties(wanted) })))
	})

	declareLostWork(k)

	global("post", "target: Id|Player|Character|Zone|Property|Listing|World|\"world\"; name: string; data?: any", "",
		"Sends an event to a character, a property or `world`. It is stored with this action, and handled exactly once, "+
			"where the target is or when it next loads, by `on.<name>(function(target, data))`. One whose listener fails is kept and tried again. "+
			"A name with a dot, such as `rent.Due`, is never a message's or an event's.",
		func(c *Call) lua.LValue {
			name := c.text(2)
			c.fail(c.runtime.Registry.checkPostName(name))
			data := must(EncodeState(c.arg(3), "post: data"))
			c.runtime.VM.Charge(len(data))
			c.fail(c.Tx.Post(postTarget(c), name, data))
			return nil
		})
}

// query asks the store, off the script's clock and at a price in steps.
func query[T any](c *Call, ask func() (T, error)) (answer T) {
	c.runtime.VM.Charge(stepsPerQuery)
	c.bulk(func() { answer = must(ask()) })
	return answer
}

// lookUp gives the zero Identity for a name that nobody has.
func (c *Call) lookUp(name string) (who core.Identity) {
	c.runtime.VM.Charge(stepsPerQuery)
	c.bulk(func() {
		var err error
		who, _, err = c.Tx.FindCharacter(name)
		c.fail(err)
	})
	return who
}

// identity reads a Character argument, as it is stored.
func (c *Call) identity(position int) core.Identity {
	who := characterClass.arg(c, position)
	stored := c.lookUp(who.name)
	if stored.ID != who.id {
		c.failf("%s has been renamed or deleted", who.name)
	}
	return stored
}

func (c *Call) findCharacter(name string) lua.LValue {
	who := c.lookUp(name)
	return characterClass.wrap(c, character{who.ID, who.Name})
}

func postTarget(c *Call) wire.ObjectID {
	h := handleOf(c.arg(1))
	if c.arg(1) == lua.LString("world") {
		return core.WorldID
	} else if h == nil {
		return read[wire.ObjectID](c, 1)
	}
	switch target := h.target.(type) {
	case *theWorld:
		return core.WorldID
	case *core.Player:
		return target.ID
	case character:
		return target.id
	case *core.Zone:
		return target.Property().ID
	case *core.Listing:
		return target.ID
	}
	panic(c.badArgument(1, "a character, a property or world"))
}
