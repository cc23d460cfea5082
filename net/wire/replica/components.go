package replica

import (
	"fmt"
	"slices"

	"brickyard/net/wire"
)

// Component is a component type, as the client's ComponentsRegistry numbers them.
type Component int32

// The components that the server looks for.
const (
	ControllablePhysics Component = 1
	Render              Component = 2
	SimplePhysics       Component = 3
	Script              Component = 5
	Destroyable         Component = 7
	Skill               Component = 9
	Item                Component = 11
	ModularBuild        Component = 12
	Vendor              Component = 16
	Inventory           Component = 17
	Module              Component = 28
	PhantomPhysics      Component = 40
	ModelBehavior       Component = 42
	PropertyEntrance    Component = 43
	PropertyManagement  Component = 45
	ModuleAssembly      Component = 61
	PropertyVendor      Component = 65
	Possessable         Component = 108
	BuildBorder         Component = 114

	// LateDestroyable is in no registry. The client adds it to a model or a smashable that has no Destroyable.
	LateDestroyable Component = -7
)

// silent components are never on the wire.
var silent = []Component{
	ModularBuild, Module, PropertyEntrance, PropertyManagement, PropertyVendor, BuildBorder,
	10,     // spawner
	24,     // blueprint
	27,     // platform boundary
	31,     // movement AI
	35,     // minifig
	36,     // property
	55, 56, // ambient sound
	57,     // precondition
	64,     // activator
	67, 68, // rocket launch and landing
	73,  // mission offer
	78,  // proximity monitor
	95,  // user control
	104, // rail activator
	113, // plaque
}

// Settings are the parts of a spawner's config that change which components the client reads.
type Settings struct {
	Phantom, Scripted, Smashable, Invisible bool
}

// Layout is the components that the client reads for a spawned object. It fails if one of them is not
// understood here: components have no lengths, so all that followed it would be misread.
func Layout(registered []Component, settings Settings) ([]Component, error) {
	has := func(c Component) bool { return slices.Contains(registered, c) }
	layout := append([]Component{}, registered...)
	if has(ModelBehavior) && !has(ControllablePhysics) && !has(PhantomPhysics) {
		layout = append(layout, SimplePhysics)
	}
	if settings.Scripted {
		layout = append(layout, Script)
	}
	if (settings.Smashable || has(ModelBehavior)) && !has(Destroyable) {
		layout = append(layout, LateDestroyable)
	}
	for i, c := range layout {
		if c == SimplePhysics && settings.Phantom {
			layout[i] = PhantomPhysics
		}
		if !slices.Contains(silent, c) && !addAtRest(&wire.Components{}, c, wire.Pose{}) {
			return nil, fmt.Errorf("component %d cannot be sent", c)
		}
	}
	slices.Sort(layout)
	return slices.DeleteFunc(slices.Compact(layout), func(c Component) bool {
		return slices.Contains(silent, c) || c == Render && settings.Invisible
	}), nil
}

// addAtRest adds a component that has nothing to say but where the object is. [wire.Components] keeps the order.
func addAtRest(to *wire.Components, c Component, pose wire.Pose) (known bool) {
	switch c {
	case Possessable:
		to.Possessable = &wire.Possessable{}
	case ModuleAssembly:
		to.ModuleAssembly = &wire.ModuleAssembly{}
	case ControllablePhysics:
		frame := wire.Frame{Position: pose.Position, Rotation: pose.Rotation, OnGround: true}
		to.ControllablePhysics = &wire.ControllablePhysics{Movement: &wire.Movement{Frame: frame}}
	case SimplePhysics:
		to.SimplePhysics = &wire.SimplePhysics{MotionType: new(wire.MotionFixed), Pose: &pose}
	case PhantomPhysics:
		to.PhantomPhysics = &wire.PhantomPhysics{Pose: &pose, Effect: &wire.PhysicsEffectState{}}
	case Destroyable:
		to.Buff, to.Destroyable = &wire.Buff{}, &wire.Destroyable{}
	case Inventory:
		to.Inventory = &wire.Inventory{}
	case Script:
		to.Script = &wire.Script{}
	case Skill:
		to.Skill = &wire.Skill{}
	case Item:
		to.Item = &wire.Item{}
	case Vendor:
		to.Vendor = &wire.Vendor{}
	case ModelBehavior:
		to.Model = &wire.Model{}
	case Render:
		to.Render = &wire.Render{}
	case LateDestroyable:
		to.LateDestroyable = &wire.Destroyable{}
	default:
		return false
	}
	return true
}
