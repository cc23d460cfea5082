package api

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/core"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/plan/templates"
)

var planClass = newClass[*core.Plan]("Plan", "A house plan. It never changes.")

// stepsPerPlan is charged for work on a plan, whose time the clock leaves out, so that a loop of it still ends.
const stepsPerPlan = 5000

// stepsPerRefuge is less, since a raise asks for each player who is present.
const stepsPerRefuge = 1000

func (c *Call) planCatalog() *masonry.Catalog { return c.runtime.PlanCatalog() }

func (c *Call) optionalPlan(position int) *core.Plan {
	if !c.has(position) {
		return nil
	}
	return planClass.arg(c, position)
}

func (c *Call) chargeForPlans(plans ...*core.Plan) {
	for _, p := range plans {
		if p != nil {
			c.runtime.VM.Charge(stepsPerPlan + 5*len(p.Foundation)*max(1, len(p.Storeys)))
		}
	}
}

// refusePlan blames a player's plan, not the script that passed it on.
func (c *Call) refusePlan(err error) {
	if err == nil {
		return
	}
	refusal := &core.Refusal{Text: sentence("that plan cannot be used: " + err.Error())}
	if wrong, ok := errors.AsType[*plan.FieldError](err); ok {
		refusal.Field = wrong.Field
	}
	c.fail(refusal)
}

// sentence takes an error's text, which may end in a question.
func sentence(text string) string {
	if !strings.HasSuffix(text, "?") {
		text += "."
	}
	return strings.ToUpper(text[:1]) + text[1:]
}

func (c *Call) readPlan(text []byte) (read lua.LValue) {
	c.runtime.VM.Charge(stepsPerPlan + len(text)/16)
	c.bulk(func() {
		p, err := plan.Read(text)
		c.refusePlan(err)
		read = planClass.wrap(c, &core.Plan{Plan: p})
	})
	return read
}

func init() {
	global("plans.read", "json: string", "Plan", "Reads a plan. Refuses one that is malformed or too large, with the field and the reason.",
		func(c *Call) lua.LValue { return c.readPlan([]byte(c.text(1))) })
	global("plans.unpack", "packed: string", "Plan", "The reverse of a plan's `packed`.", func(c *Call) lua.LValue {
		return c.readPlan(must(sd0.Unpack(must(base64.StdEncoding.DecodeString(c.text(1))), plan.MaxBytes)))
	})
	global("plans.empty", "w: integer; h: integer", "Plan", "A lot with nothing on it.", func(c *Call) lua.LValue {
		return c.readPlan((&plan.Plan{Version: plan.Version, W: int(read[uint8](c, 1)), H: int(read[uint8](c, 2))}).JSON())
	})
	global("plans.kinds", "", "string[]", "The kinds of template.", func(c *Call) lua.LValue { return c.value(templates.Kinds) }).timeless = true
	global("plans.tile_size", "", "number", "The side of a tile, in the world's units.",
		func(*Call) lua.LValue { return lua.LNumber(masonry.TileSize) }).timeless = true
	global("plans.template", "kind: string; style: string; w: integer; h: integer; seed: integer", "Plan?",
		"A ready-made plan for a lot of that size, or nil if that kind does not fit. Refuses an unknown kind or style.", makeTemplate)
	global("plans.refuge", "before: Plan?; after: Plan?; origin: Vec3; position: Vec3", "Vec3?",
		"The nearest free place for somebody whom a raise from one plan to the other would wall in or leave in the air; nil if they can stay.",
		findRefuge)
	declarePlanFields(planClass)
	declarePlanQuestions(planClass)
}

func findRefuge(c *Call) lua.LValue {
	before, after, origin, at := c.optionalPlan(1), c.optionalPlan(2), read[wire.Vec3](c, 3), read[wire.Vec3](c, 4)
	c.runtime.VM.Charge(stepsPerRefuge)
	var moved bool
	c.bulk(func() { at, moved = core.Refuge(before, after, c.planCatalog(), origin, at) })
	if !moved {
		return lua.LNil
	}
	return c.value(at)
}

func makeTemplate(c *Call) (made lua.LValue) {
	kind, style, w, h, seed := c.text(1), c.text(2), read[uint8](c, 3), read[uint8](c, 4), read[uint32](c, 5)
	c.runtime.VM.Charge(stepsPerPlan)
	c.bulk(func() {
		switch p, err := (templateRequest{c.planCatalog(), kind, style, w, h, seed}).plan(); {
		case errors.Is(err, templates.ErrDoesNotFit):
			made = lua.LNil
		case err != nil:
			c.fail(&core.Refusal{Text: sentence(err.Error())})
		default:
			made = planClass.wrap(c, &core.Plan{Plan: p})
		}
	})
	return made
}

func declarePlanFields(k class[*core.Plan]) {
	k.field("w", "integer", "Its lot's tiles from west to east.", func(_ *Call, p *core.Plan) lua.LValue { return number(p.W) })
	k.field("h", "integer", "From north to south.", func(_ *Call, p *core.Plan) lua.LValue { return number(p.H) })
	k.field("storeys", "integer", "How many it has.", func(_ *Call, p *core.Plan) lua.LValue { return number(len(p.Storeys)) })
	k.field("is_empty", "boolean", "Whether it builds nothing.", func(_ *Call, p *core.Plan) lua.LValue { return lua.LBool(p.IsEmpty()) })
	k.field("has_chest", "boolean", "Whether it has its chest.", func(_ *Call, p *core.Plan) lua.LValue { return lua.LBool(p.Chest != nil) })
	k.field("json", "string", "As in a plan message. Equal plans give equal text.", func(c *Call, p *core.Plan) lua.LValue {
		c.chargeForPlans(p)
		return lua.LString(bytes.TrimSpace(p.JSON()))
	})
	k.field("packed", "string", "Text that is short enough for a post.", func(c *Call, p *core.Plan) lua.LValue {
		c.chargeForPlans(p)
		return lua.LString(base64.StdEncoding.EncodeToString(sd0.Pack(p.JSON())))
	})
	k.field("furniture", "table<string, integer>", "How many it uses of each piece of furniture, by name.", func(c *Call, p *core.Plan) lua.LValue {
		c.runtime.VM.Charge(len(p.Furniture))
		used := map[string]int{}
		for _, piece := range p.Furniture {
			used[piece.Item]++
		}
		table := c.L.CreateTable(0, len(used))
		for _, item := range slices.Sorted(maps.Keys(used)) {
			table.RawSetString(item, number(used[item]))
		}
		return table
	})
	k.field("piece_keys", "string[]", "Each piece's key, such as `0/north/3/4`: its storey, layer and tile. Furniture is left out.",
		func(c *Call, p *core.Plan) lua.LValue {
			c.chargeForPlans(p)
			var keys []string
			for _, piece := range p.Pieces() {
				if piece.Layer != plan.FurnitureLayer {
					keys = append(keys, piece.Key())
				}
			}
			return c.value(keys)
		})
}

func declarePlanQuestions(k class[*core.Plan]) {
	k.action("admit", "rules: PlanRules", "Refuses a plan that is off the lot, or names a set or furniture that the catalog lacks.",
		func(c *Call, p *core.Plan) {
			c.chargeForPlans(p)
			c.refusePlan(p.Admit(c.planRules(1)))
		})
	k.method("check", "rules: PlanRules", "PlanCheck", "Its problems and warnings.", func(c *Call, p *core.Plan) lua.LValue {
		c.chargeForPlans(p)
		var report plan.Report
		rules := c.planRules(1)
		c.bulk(func() { report = p.Check(rules) })
		return tableOf(c, "problems", c.value(issuesOf(report.Problems)), "warnings", c.value(issuesOf(report.Warnings)), "pieces", number(report.Pieces))
	})
	k.method("on_lot", "w: integer; h: integer", "Plan?", "The same house on a lot of another size, or nil if it does not fit.",
		func(c *Call, p *core.Plan) lua.LValue {
			c.chargeForPlans(p)
			if moved, err := p.OnLot(int(read[uint8](c, 1)), int(read[uint8](c, 2))); err == nil {
				return planClass.wrap(c, &core.Plan{Plan: moved})
			}
			return lua.LNil
		})
	k.method("change_from", "built: Plan?", "PlanChange", "What it takes to get to this plan from that one, or from an empty lot. Furniture is no part of it.",
		func(c *Call, p *core.Plan) (change lua.LValue) {
			built := c.optionalPlan(1)
			c.chargeForPlans(p, built)
			c.bulk(func() { change = changeBetween(c, built, p) })
			return change
		})
}

func issuesOf(issues []plan.Issue) []wire.PlanIssue {
	shown := make([]wire.PlanIssue, len(issues))
	for i, issue := range issues {
		shown[i] = wire.PlanIssue{Code: issue.Code, Text: issue.Text, Storey: int32(issue.Storey), X: int32(issue.X), Y: int32(issue.Y)}
	}
	return shown
}

func (c *Call) planRules(position int) plan.Rules {
	var w, h, storeys, pieces, furniture, cantilever uint16
	available, obtainable := lua.LNil, lua.LNil
	c.fail(ReadOptions(c.table(position), c.argumentName(position), map[string]any{
		"w": &w, "h": &h, "storeys": &storeys, "pieces": &pieces, "furniture": &furniture, "cantilever": &cantilever,
		"available": &available, "obtainable": &obtainable,
	}))
	rules := plan.Rules{
		Catalog: c.planCatalog().Plan(), W: int(w), H: int(h),
		Storeys: int(storeys), Pieces: int(pieces), Furniture: int(furniture), Cantilever: int(cantilever),
	}
	if table, ok := available.(*lua.LTable); ok {
		rules.Available = map[string]int{}
		lua51.Each(table, func(item, count lua.LValue) { rules.Available[item.String()] = int(lua.LVAsNumber(count)) })
	}
	if table, ok := obtainable.(*lua.LTable); ok {
		rules.Obtainable = map[string]bool{}
		lua51.Each(table, func(item, can lua.LValue) { rules.Obtainable[item.String()] = lua.LVAsBool(can) })
	}
	return rules
}

func changeBetween(c *Call, built, next *core.Plan) lua.LValue {
	catalog := c.planCatalog()
	var before *plan.Plan
	var standing []masonry.Piece
	if built != nil {
		before, standing = built.Plan, pricesOf(built.Plan, catalog)
	}
	difference := plan.Diff(before, next.Plan)
	among := func(all []masonry.Piece, some []plan.Piece) (found []masonry.Piece) {
		wanted := make(map[plan.Piece]bool, len(some))
		for _, piece := range some {
			wanted[piece] = piece.Layer != plan.FurnitureLayer
		}
		for _, piece := range all {
			if wanted[piece.Piece] {
				found = append(found, piece)
			}
		}
		return found
	}
	costOf := func(counts []masonry.Count) *lua.LTable {
		return tablesOf(c, counts, func(count masonry.Count) *lua.LTable { return itemCount(c, wire.LOT(count.LOT), count.Count) })
	}

	added, bill := among(pricesOf(next.Plan, catalog), difference.Added), map[int32]int{}
	for _, piece := range added {
		for _, count := range piece.Cost {
			bill[count.LOT] += count.Count
		}
	}
	var total []masonry.Count
	for lot, count := range bill {
		total = append(total, masonry.Count{LOT: lot, Count: count})
	}
	slices.SortFunc(total, func(a, b masonry.Count) int { return cmp.Compare(a.LOT, b.LOT) })
	removed := tablesOf(c, among(standing, difference.Removed), func(piece masonry.Piece) *lua.LTable {
		return tableOf(c, "key", lua.LString(piece.Key()), "cost", costOf(piece.Cost))
	})
	return tableOf(c, "cost", costOf(total), "added", number(len(added)), "removed", removed)
}
