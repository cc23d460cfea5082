package api

import (
	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
	"brickyard/net/wire"
)

var houseClass = newClass[*core.Zone]("House", "A property's plans, its building site, and the models that its built plan stands as.")

func init() {
	propertyClass.field("house", "House", "Its house, whether or not one stands.", houseClass.wrap)
	modelClass.field("is_house", "boolean", "Whether it belongs to the house's plan. Then it cannot be picked up, opened or named.",
		func(_ *Call, m *core.PlacedModel) lua.LValue { return lua.LBool(m.IsHouse()) })
	playerClass.field("is_elsewhere", "boolean",
		"Whether this is a plan request of somebody who is playing on another property. An action that changes anything of theirs is refused.",
		func(_ *Call, p *core.Player) lua.LValue { return lua.LBool(p.IsElsewhere()) })

	k := houseClass
	planField := func(part, doc string) {
		k.field(part, "Plan?", doc, func(c *Call, z *core.Zone) (found lua.LValue) {
			c.bulk(func() { found = planClass.wrap(c, must(z.Plan(part))) })
			return found
		})
	}
	planField(core.DraftPart, "The plan that is being drawn.")
	planField(core.ProjectPart, "The plan that materials are being delivered for.")
	planField(core.BuiltPart, "The plan that stands.")
	k.field("revision", "integer", "How many drafts have been saved.", func(_ *Call, z *core.Zone) lua.LValue { return number(z.Revision()) })
	pile := func(name string, which wire.Bag, doc string) {
		k.field(name, "Stockpile", doc, func(c *Call, z *core.Zone) lua.LValue { return stockpileClass.wrap(c, z.Stockpile(which)) })
	}
	pile("site", core.SitePile, "What has been delivered for the project.")
	pile("crate", core.CratePile, "What has come back from projects and chests.")
	pile("chest", core.ChestPile, "What is in the house's chest, wherever the plan puts that.")
	pile("spare", core.SpareFurniture, "Furniture that `raise` has taken out of the house.")
	k.field("furniture", "Furnishing[]", "The built plan's furniture, standing or waiting.", func(c *Call, z *core.Zone) lua.LValue {
		var all []core.Furnishing
		c.runtime.VM.Charge(stepsPerPlan)
		c.bulk(func() { all = must(z.Furnishings(c.planCatalog())) })
		return tablesOf(c, all, func(f core.Furnishing) *lua.LTable {
			return tableOf(c, "key", lua.LString(f.Key), "item", lua.LString(f.Item), "lot", number(f.LOT), "stands", lua.LBool(f.Stands))
		})
	})
	declareHouseChanges(k)
}

func declareHouseChanges(k class[*core.Zone]) {
	k.action("save_draft", "plan: Plan?; revision: integer",
		"Replaces the draft. Refuses unless `revision` is the present one, so that nobody overwrites a draft that they have not seen.",
		func(c *Call, _ *core.Zone) { c.fail(c.Tx.SaveDraft(c.optionalPlan(1), int(read[int32](c, 2)))) })
	k.action("note_change", "", "Has those who watch the house on a socket get `HouseChanged`, for a change that only the scripts keep.",
		func(c *Call, _ *core.Zone) { c.Tx.NoteHouseChange() })
	k.action("set_project", "plan: Plan?", "Replaces the project.", func(c *Call, _ *core.Zone) { c.Tx.SetProject(c.optionalPlan(1)) })
	k.action("raise", "by: Player; plan: Plan?; origin: Vec3",
		"Makes a plan the built one, with its lot's north-west corner at `origin`; nil takes the house down. Only the models that differ are replaced, "+
			"with `BuildCreated` and `ModelPlaced`. Furniture that goes is put in `spare`, and new furniture waits for `furnish`.",
		func(c *Call, _ *core.Zone) {
			by, next, origin := playerClass.arg(c, 1), c.optionalPlan(2), read[wire.Vec3](c, 3)
			c.chargeForPlans(next)
			c.bulk(func() { c.fail(c.Tx.Raise(by, next, c.planCatalog(), origin)) })
		})
	k.action("unfurnish", "", "Puts all standing furniture in `spare`. The plan's pieces then wait.",
		func(c *Call, _ *core.Zone) { c.bulk(func() { c.fail(c.Tx.Unfurnish()) }) })
	k.method("furnish", "by: Player; from: Stockpile", "integer", "Stands as much of the waiting furniture as a stockpile has, and says how many pieces that was.",
		func(c *Call, _ *core.Zone) (count lua.LValue) {
			by, from := playerClass.arg(c, 1), stockpileClass.arg(c, 2)
			c.bulk(func() { count = number(must(c.Tx.Furnish(by, from, c.planCatalog()))) })
			return count
		})
}
