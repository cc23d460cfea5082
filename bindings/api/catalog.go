package api

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

var (
	kindClass = newClass[*catalog.Item]("ItemKind", "What the catalogue says of a LOT.").isTimeless()
	mapClass  = newClass[*catalog.Map]("Map", "The ground that properties stand on.").isTimeless()
)

func init() {
	k := kindClass
	k.describedAs(func(i *catalog.Item) string { return i.Name })
	k.field("lot", "integer", "Its number.", func(_ *Call, i *catalog.Item) lua.LValue { return number(i.LOT) })
	k.field("name", "string", "Its name.", func(_ *Call, i *catalog.Item) lua.LValue { return lua.LString(i.Name) })
	k.field("kind", "Kind", "What it is for.", func(_ *Call, i *catalog.Item) lua.LValue { return lua.LString(i.Kind) })
	k.field("bag", "string", "The name of the bag where it belongs.", func(_ *Call, i *catalog.Item) lua.LValue { return lua.LString(i.Bag.String()) })
	k.field("stack", "integer", "The most in one slot.", func(_ *Call, i *catalog.Item) lua.LValue { return number(i.Stack) })
	only := func(kind catalog.Kind, get func(*catalog.Item) int32) func(*Call, *catalog.Item) lua.LValue {
		return func(_ *Call, i *catalog.Item) lua.LValue {
			if i.Kind != kind {
				return lua.LNil
			}
			return number(get(i))
		}
	}
	k.field("design", "integer?", "A brick's design id.", only(catalog.Brick, func(i *catalog.Item) int32 { return i.Design }))
	k.field("build_type", "integer?", "What a part is for: 3 a rocket, 6 a car.", only(catalog.Part, func(i *catalog.Item) int32 { return i.BuildType }))
	k.field("part_code", "integer?", "Which part of that it is.", only(catalog.Part, func(i *catalog.Item) int32 { return i.PartCode }))

	m := mapClass
	m.describedAs(func(m *catalog.Map) string { return m.Name })
	m.field("id", "integer", "Its number.", func(_ *Call, m *catalog.Map) lua.LValue { return number(m.ID) })
	m.field("name", "string", "Its name.", func(_ *Call, m *catalog.Map) lua.LValue { return lua.LString(m.Name) })
	m.field("spawn", "Vec3", "Where players arrive.", func(c *Call, m *catalog.Map) lua.LValue { return c.value(m.Spawn) })
	m.field("boundary", "Vec3[]", "The outline within which models may stand; empty if it is not known.", func(c *Call, m *catalog.Map) lua.LValue { return c.value(m.Boundary) })
	m.field("max_height", "number", "How high above that they may stand.", func(_ *Call, m *catalog.Map) lua.LValue { return number(m.MaxHeight) })
	m.field("template", "integer", "For `DownloadPropertyData`.", func(_ *Call, m *catalog.Map) lua.LValue { return number(m.Template) })
	m.field("vendor_map", "integer", "Likewise.", func(_ *Call, m *catalog.Map) lua.LValue { return number(m.VendorMap) })
	m.field("spawn_name", "string", "Likewise.", func(_ *Call, m *catalog.Map) lua.LValue { return lua.LString(m.SpawnName) })

	global("catalog.item", "lot: integer", "ItemKind?", "What a LOT is.", func(c *Call) lua.LValue {
		lot := read[int64](c, 1)
		if int64(wire.LOT(lot)) != lot {
			return lua.LNil
		}
		return kindClass.wrap(c, c.runtime.Catalog.Item(wire.LOT(lot)))
	}).timeless = true
	global("catalog.items", "kind?: Kind", "ItemKind[]", "Every LOT, or those of one kind.", func(c *Call) lua.LValue {
		kind, items := readOr(c, 1, catalog.Kind("")), slices.Clone(c.runtime.Catalog.Items())
		c.runtime.VM.Charge(len(items) / 4)
		return kindClass.list(c, slices.DeleteFunc(items, func(i *catalog.Item) bool { return kind != "" && i.Kind != kind }))
	}).timeless = true
	global("catalog.map", "id: integer", "Map?", "The map with that number.", func(c *Call) lua.LValue {
		return mapClass.wrap(c, c.runtime.Catalog.Map(read[uint16](c, 1)))
	}).timeless = true
	global("catalog.maps", "", "Map[]", "Every map.", func(c *Call) lua.LValue {
		return mapClass.list(c, c.runtime.Catalog.Maps())
	}).timeless = true
}
