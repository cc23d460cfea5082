package api

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/net/wire"
)

var (
	propertyClass = newClass[*core.Zone]("Property", "The land of a zone, and what stands on it.")
	listingClass  = newClass[*core.Listing]("Listing", "Any claimed property, as it was last stored.")
	modelClass    = newClass[*core.PlacedModel]("Model", "A model that stands on the property.")
)

// declareDeeds declares what a loaded property and a listed one have in common.
func declareDeeds[T comparable](k class[T], row func(T) *core.Property) {
	field := func(name, kind, doc string, get func(*core.Property) lua.LValue) {
		k.field(name, kind, doc, func(_ *Call, self T) lua.LValue { return get(row(self)) })
	}
	k.describedAs(func(self T) string { return row(self).Key.String() })
	field("id", "Id", "The property's id.", func(p *core.Property) lua.LValue { return IDValue(p.ID) })
	field("map", "integer", "The number of its map.", func(p *core.Property) lua.LValue { return number(p.Key.Map) })
	field("clone", "integer", "The `clone` of the character whom it is kept for.", func(p *core.Property) lua.LValue { return number(p.Key.Clone) })
	field("owner", "Id?", "The owner's id; nil while it is unclaimed.", func(p *core.Property) lua.LValue { return idOrNil(p.Owner) })
	field("owner_name", "string", "The owner's name.", func(p *core.Property) lua.LValue { return lua.LString(p.OwnerName) })
	field("name", "string", "What the owner calls it.", func(p *core.Property) lua.LValue { return lua.LString(p.Name) })
	field("description", "string", "What the owner says of it.", func(p *core.Property) lua.LValue { return lua.LString(p.Description) })
	field("privacy", "integer", "The owner's choice: 0 private, 1 friends, 2 public.", func(p *core.Property) lua.LValue { return number(p.Privacy) })
	field("claimed", "integer", "When it was claimed, in Unix seconds.", func(p *core.Property) lua.LValue { return unixTime(p.Claimed) })
	field("changed", "integer", "When it was last edited, named or opened.", func(p *core.Property) lua.LValue { return unixTime(p.Changed) })
	k.field("editing", "boolean", "Whether it is closed for building.", func(c *Call, self T) lua.LValue { return lua.LBool(c.Tx.IsBeingEdited(row(self).ID)) })
}

func init() {
	declareDeeds(listingClass, func(l *core.Listing) *core.Property { return &l.Property })
	listingClass.field("is_friend", "boolean", "Whether it names the query's `viewer` as a friend.", func(_ *Call, l *core.Listing) lua.LValue { return lua.LBool(l.Friend) })

	k := propertyClass
	declareDeeds(k, (*core.Zone).Property)
	k.field("plaque", "Id", "The plaque's object id.", func(_ *Call, z *core.Zone) lua.LValue { return IDValue(z.FixtureID(catalog.Plaque)) })
	k.action("claim", "player: Player", "Gives it to the character whom it is kept for, and raises `PropertyClaimed`.",
		func(c *Call, _ *core.Zone) { c.fail(c.Tx.Claim(playerClass.arg(c, 1))) })
	k.action("describe", "name: string; description: string", "Names it.",
		func(c *Call, _ *core.Zone) { c.fail(c.Tx.DescribeProperty(c.text(1), c.text(2))) })
	k.action("set_privacy", "privacy: integer", "Says who may visit: 0 nobody, 1 friends, 2 everyone.",
		func(c *Call, _ *core.Zone) { c.fail(c.Tx.SetPrivacy(read[core.Privacy](c, 1))) })
	k.action("set_editing", "editing: boolean", "Closes it for building, or opens it again. This is not stored, so no crash leaves it closed.",
		func(c *Call, _ *core.Zone) { c.Tx.SetEditing(read[bool](c, 1)) })
	declareFriends(k)
	declareModels(k)
	declareHistory(k)
	declareModel(modelClass)
}

func declareFriends(k class[*core.Zone]) {
	k.field("friends", "Character[]", "Whom the owner has named.", func(c *Call, z *core.Zone) lua.LValue {
		friends := make([]character, len(z.Friends()))
		for i, friend := range z.Friends() {
			friends[i] = character{friend.Character, friend.Name}
		}
		return characterClass.list(c, friends)
	})
	k.method("has_friend", "id: Id", "boolean", "Whether the owner has named that character.",
		func(c *Call, z *core.Zone) lua.LValue { return lua.LBool(z.IsFriend(read[wire.ObjectID](c, 1))) })
	k.action("add_friend", "character: Character", "Names a friend.", func(c *Call, _ *core.Zone) {
		friend := characterClass.arg(c, 1)
		c.fail(c.Tx.AddFriend(friend.id, friend.name))
	})
	k.action("remove_friend", "id: Id", "Takes that back.", func(c *Call, _ *core.Zone) { c.Tx.RemoveFriend(read[wire.ObjectID](c, 1)) })
}

func declareModels(k class[*core.Zone]) {
	k.field("models", "Model[]", "What stands on it. For their number, `model_count` is quicker.", func(c *Call, z *core.Zone) lua.LValue { return modelClass.list(c, z.Models()) })
	k.field("model_count", "integer", "How many models stand on it.", func(_ *Call, z *core.Zone) lua.LValue { return number(len(z.Models())) })
	k.field("bricks", "integer", "The bricks in all its brick-built models.", func(_ *Call, z *core.Zone) lua.LValue { return number(z.Bricks()) })
	k.method("model", "id: Id", "Model?", "The model with that UGID or object id.",
		func(c *Call, z *core.Zone) lua.LValue { return modelClass.wrap(c, z.Model(read[wire.ObjectID](c, 1))) })
	k.method("model_list", "", "wire.ModelOnProperty[]", "For the `models` of a `GetModelsOnProperty`.", func(c *Call, z *core.Zone) lua.LValue {
		c.runtime.VM.Charge(len(z.Models()))
		if c.scope.enter != nil { // a spec may keep it beyond this transaction
			return c.value(slices.Clone(z.ModelList()))
		}
		return c.value(z.ModelList())
	})
	k.method("contains", "position: Vec3", "boolean", "Whether a place is within its boundary. Where the boundary is not known, every place is.",
		func(c *Call, z *core.Zone) lua.LValue { return lua.LBool(z.Map().Contains(read[wire.Vec3](c, 1))) })
	k.method("place", "item: Item; position: Vec3; rotation?: Quat", "Model",
		"Takes one of a stack and stands it there, and raises `ModelPlaced`. Refuses what is no model, and a place or turn that is none.",
		func(c *Call, _ *core.Zone) lua.LValue {
			item := itemClass.arg(c, 1)
			return modelClass.wrap(c, must(c.Tx.Place(item.owner, item.Item, read[wire.Vec3](c, 2), readOr(c, 3, wire.Identity))))
		})
	k.method("place_all", "draft: Draft", "Model[]", "Stands each of a draft's models where it was built, and raises `ModelPlaced` for each.",
		func(c *Call, _ *core.Zone) lua.LValue {
			draft := draftClass.arg(c, 1)
			var models []*core.PlacedModel
			c.bulk(func() { models = must(c.Tx.PlaceDraft(draft)) })
			return modelClass.list(c, models)
		})
	k.action("pause_models", "paused: boolean", "Stops or restarts every model, those placed later included.", func(c *Call, _ *core.Zone) {
		paused := read[bool](c, 1)
		c.bulk(func() { c.Tx.PauseModels(paused) })
	})
}

func declareModel(k class[*core.PlacedModel]) {
	k.describedAs(func(m *core.PlacedModel) string { return fmt.Sprintf("%d (LOT %d)", m.ID, m.LOT) })
	k.field("id", "Id", "Its UGID. A brick-built model keeps it for life; a premade one gets a new one each time.", func(_ *Call, m *core.PlacedModel) lua.LValue { return IDValue(m.ID) })
	k.field("object", "Id", "Its object id, which is new each time the zone loads.", func(_ *Call, m *core.PlacedModel) lua.LValue { return IDValue(m.Object) })
	k.field("position", "Vec3", "Where it stands.", func(c *Call, m *core.PlacedModel) lua.LValue { return c.value(m.Position) })
	k.field("rotation", "Quat", "How it is turned.", func(c *Call, m *core.PlacedModel) lua.LValue { return c.value(m.Rotation) })
	k.field("placed_by", "Id", "The character who placed it.", func(_ *Call, m *core.PlacedModel) lua.LValue { return IDValue(m.PlacedBy) })
	declareThing(k, func(m *core.PlacedModel) (wire.LOT, *core.Creation) { return m.LOT, m.Creation })
	k.method("pick_up", "bag: Bag; how?: Change", "Item", "Takes it off the property into a bag, and raises `ModelRemoved`. Refuses if there is no room.",
		func(c *Call, m *core.PlacedModel) lua.LValue {
			to := bagClass.arg(c, 1)
			c.runtime.VM.Charge(len(c.Tx.Zone().Models()) / 64)
			return wrapItem(c, to.owner, must(c.Tx.PickUp(m, to.owner, to.bag, c.change(2).Change)))
		})
	k.action("describe", "name: string; description: string", "Names a brick-built model.",
		func(c *Call, m *core.PlacedModel) { c.fail(c.Tx.DescribeModel(m, c.text(1), c.text(2))) })
}
