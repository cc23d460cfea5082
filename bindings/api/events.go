package api

import (
	"reflect"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/core"
)

// EventKind describes an event. Its listeners are called with the player and a table of its Fields.
type EventKind struct {
	Name   core.EventName
	Doc    string
	Fields []Field
}

var (
	buildField = Field{Name: "build", Type: "Build"}
	modelField = Field{Name: "model", Type: "Model"}
	itemField  = Field{Name: "item", Type: "Item"}
)

// Events lists what Go tells scripts about.
var Events = append([]EventKind{
	{core.CharacterCreated, "A character enters for the first time. If a listener fails, it is raised again at the next reload or login.", nil},
	{core.PlayerArriving, "A player is about to be sent the zone. Refusing sends a visitor home.", nil},
	{core.PlayerJoined, "A player has finished loading and can move. Each listener is an action of its own.", nil},
	{core.PlayerLeft, "A player is leaving, for any reason but a crash. Each listener is an action of its own, and none can prevent it.", nil},
	{core.RulesChanged, "The scripts have been reloaded while the player is here. Each listener is an action of its own.", nil},
	{core.BuildCreated, "A save, a recovered autosave, lost work, an upload or a part of a house is being made into models.", []Field{buildField}},
	{core.BuildRecovered, "An autosave has been rebuilt.", []Field{buildField}},
	{core.BuildUploaded, "A model file has come for the player. It is dropped unless a listener passes it to `player:create`.", []Field{buildField, {Name: "name", Type: "string"}}},
	{core.ModelPlaced, "A model has been stood on the property, by any path.", []Field{modelField}},
	{core.ModelRemoved, "A model has been taken off the property, and is now that item.", []Field{modelField, itemField}},
	{core.ModularFinished, "A rocket, a car or another assembly has been made.", []Field{itemField}},
	{core.PropertyClaimed, "The player has claimed this property.", nil},
	{core.ItemsGained, "An action has given the player plain items of these LOTs, other than by picking a model up. It is raised as that action ends.", []Field{{Name: "lots", Type: "integer[]"}}},
	{core.SlotsNeeded, "That many new stacks are about to go into a bag. A listener may resize it.", []Field{{Name: "bag", Type: "Bag"}, {Name: "slots", Type: "integer"}}},
}, OrderEvents...)

func isEvent(name string) bool {
	for _, event := range Events {
		if string(event.Name) == name {
			return true
		}
	}
	return false
}

var eventLayouts = func() map[core.EventName]*lua51.Layout {
	layouts := map[core.EventName]*lua51.Layout{}
	for _, kind := range Events {
		layouts[kind.Name] = lua51.NewLayout(eventFields(kind.Name)...)
	}
	return layouts
}()

// Event is the table that an event's listeners get.
func (s *Scope) Event(event core.Event) lua.LValue {
	table := eventLayouts[event.Name].NewTable(s.runtime.VM.L)
	set := func(name string, class *Class, target any) {
		table.RawSetString(name, s.runtime.wrap(s, class, target))
	}
	if event.Build != nil {
		set("build", buildClass.Class, event.Build)
	}
	if event.Model != nil {
		set("model", modelClass.Class, event.Model)
	}
	if event.Item != nil {
		set("item", itemClass.Class, itemRef{s.tx.Zone().Player(event.Item.Owner), event.Item})
	}
	if event.Name == core.BuildUploaded {
		table.RawSetString("name", lua.LString(event.Label))
	}
	if event.Name == core.ItemsGained {
		table.RawSetString("lots", s.runtime.table(reflect.ValueOf(event.LOTs)))
	}
	if event.Name == core.SlotsNeeded {
		set("bag", bagClass.Class, bagRef{event.Player, event.Bag})
		table.RawSetString("slots", number(event.Slots))
	}
	s.fillOrder(table, event)
	return s.runtime.strict(table, event.Name, string(event.Name), func() []string { return eventFields(event.Name) })
}

func eventFields(name core.EventName) (names []string) {
	for _, kind := range Events {
		if kind.Name == name {
			for _, field := range kind.Fields {
				names = append(names, field.Name)
			}
		}
	}
	return names
}
