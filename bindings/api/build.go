package api

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/formats/lxfml"
)

var (
	buildClass     = newClass[*core.Build]("Build", "A save or an autosave, which Go has read and split into models.").isTimeless()
	draftClass     = newClass[*core.Draft]("Draft", "A build that has its blueprints and is in no place yet. It can be put somewhere once.")
	blueprintClass = newClass[*core.Blueprint]("Blueprint", "The bricks of one model. It never changes.").isTimeless()
)

// Build is the handle on a build.
func (r *Runtime) Build(build *core.Build) lua.LValue { return r.wrap(nil, buildClass.Class, build) }

func init() {
	b := buildClass
	b.describedAs(func(b *core.Build) string { return fmt.Sprintf("of %d bricks", b.Bricks) })
	b.field("bricks", "integer", "How many bricks it has.", func(_ *Call, b *core.Build) lua.LValue { return number(b.Bricks) })
	b.field("model_count", "integer", "How many separate pieces it is in.", func(_ *Call, b *core.Build) lua.LValue { return number(len(b.Models)) })
	b.field("origin", `"save"|"recovery"|"restore"|"upload"|"raise"`, "Whether it came as a save, an autosave, lost work, a file or a part of a house.", func(_ *Call, b *core.Build) lua.LValue { return lua.LString(b.Origin) })
	b.field("brick_counts", "table<integer, integer>", "How many it has of each brick LOT.", func(c *Call, b *core.Build) lua.LValue {
		known, _ := brickCounts(c, b.Designs)
		return countTable(c, known)
	})
	b.field("unknown_bricks", "integer", "How many of its bricks no item stands for.", func(c *Call, b *core.Build) lua.LValue {
		_, unknown := brickCounts(c, b.Designs)
		return number(unknown)
	})
	b.field("fingerprint", "string", "The same for two builds that were sent as the same bytes.", func(c *Call, b *core.Build) lua.LValue {
		c.runtime.VM.Charge(len(b.Data) / 256)
		return lua.LString(b.Fingerprint())
	})

	draftClass.field("build", "Build", "What it was made from.", func(c *Call, d *core.Draft) lua.LValue { return buildClass.wrap(c, d.Build) })
	draftClass.field("blueprints", "wire.BlueprintModel[]", "For the `models` of a `BlueprintSaveResponse`.", func(c *Call, d *core.Draft) lua.LValue {
		c.runtime.VM.Charge(len(d.Creations))
		return c.value(d.Blueprints())
	})

	p := blueprintClass
	p.describedAs(func(b *core.Blueprint) string { return fmt.Sprint(b.ID) })
	p.field("id", "Id", "What clients cache it by.", func(_ *Call, b *core.Blueprint) lua.LValue { return IDValue(b.ID) })
	p.field("creator", "Id", "The character who built it.", func(_ *Call, b *core.Blueprint) lua.LValue { return IDValue(b.Creator) })
	p.field("created", "integer", "When, in Unix seconds.", func(_ *Call, b *core.Blueprint) lua.LValue { return unixTime(b.Created) })
	p.field("bricks", "integer", "How many bricks it has.", func(_ *Call, b *core.Blueprint) lua.LValue { return number(b.Bricks) })
	p.field("min", "Vec3", "The low corner of the box around its bricks, from its origin.", func(c *Call, b *core.Blueprint) lua.LValue { return c.value(b.Min) })
	p.field("max", "Vec3", "The high corner.", func(c *Call, b *core.Blueprint) lua.LValue { return c.value(b.Max) })
	p.field("brick_list", "string", "Each brick's LOT followed by a colon, as the client wants it.", func(c *Call, b *core.Blueprint) lua.LValue {
		c.runtime.VM.Charge(b.Bricks)
		known, _ := brickCounts(c, b.Designs)
		var list strings.Builder
		for _, bricks := range known {
			list.WriteString(strings.Repeat(fmt.Sprintf("%d:", bricks.LOT), int(bricks.Count)))
		}
		return lua.LString(list.String())
	})
}

// brickCounts turns designs into the items that stand for them.
func brickCounts(c *Call, designs []lxfml.DesignCount) (known []catalog.Count, unknown int) {
	c.runtime.VM.Charge(len(designs))
	for _, design := range designs {
		if brick := c.runtime.Catalog.Brick(design.Design); brick != nil {
			known = append(known, catalog.Count{LOT: brick.LOT, Count: uint32(design.Count)})
		} else {
			unknown += design.Count
		}
	}
	return known, unknown
}

func countTable(c *Call, counts []catalog.Count) lua.LValue {
	table := c.L.CreateTable(0, 0)
	highest := 0
	for _, count := range counts {
		table.RawSetInt(int(count.LOT), number(count.Count))
		highest = max(highest, int(count.LOT))
	}
	c.runtime.VM.Charge(min(highest, lua.MaxArrayIndex) / 4) // the slots below a small key are made too
	return table
}
