package replica_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/net/wire"
	"brickyard/net/wire/replica"
)

func TestLayout(t *testing.T) {
	type list = []replica.Component
	for _, c := range []struct {
		registered list
		settings   replica.Settings
		want       list
	}{
		{list{45, 3, 113, 2}, replica.Settings{}, list{2, 3}},
		{list{114}, replica.Settings{}, list{}},
		{list{2, 3}, replica.Settings{Phantom: true, Invisible: true}, list{40}},
		{list{3, 5}, replica.Settings{Scripted: true, Smashable: true}, list{replica.LateDestroyable, 3, 5}},
		{list{7}, replica.Settings{Scripted: true, Smashable: true}, list{5, 7}},
		{list{42}, replica.Settings{}, list{replica.LateDestroyable, 3, 42}},
		{list{3, 48}, replica.Settings{}, nil},
	} {
		got, err := replica.Layout(c.registered, c.settings)
		if diff := cmp.Diff(c.want, got); diff != "" || (err != nil) != (c.want == nil) {
			t.Errorf("%v with %+v: %v %s", c.registered, c.settings, err, diff)
		}
	}
}

func TestAFixtureHasExactlyItsComponents(t *testing.T) {
	const base = 8 + 1 + 16 + 64 + 32 + 8 + 32 + 7 + 3
	const physics, buff, destroyable, script, vendor, render = 33 + 1 + 33 + 225, 2, 3, 1, 1, 32
	packet, err := wire.Encode(replica.Fixed{ID: 1, LOT: 3315, Components: []replica.Component{2, 3, 5, 7, 16}}.Construction())
	if want := (base + physics + buff + destroyable + script + vendor + render + 7) / 8; err != nil || len(packet) != want {
		t.Errorf("got %d bytes, want %d: %v", len(packet), want, err)
	}
}

func TestAModelFollowsItsLOTsComponents(t *testing.T) {
	usual := replica.Model{LOT: 12504}
	listed := func(components ...replica.Component) replica.Model {
		return replica.Model{LOT: 12504, Components: slices.Concat(components, []replica.Component{11, 42})}
	}
	if diff := cmp.Diff(usual.Construction(), listed(2, 5, 40, 48).Construction()); diff != "" {
		t.Errorf("what the whitelist strips has an effect: %s", diff)
	}
	for _, c := range []wire.Components{listed(1, 7).Construction().Components, listed(1, 7).PauseUpdate().Components} {
		if c.ControllablePhysics == nil || c.SimplePhysics != nil || c.Destroyable == nil || c.LateDestroyable != nil || c.Render != nil {
			t.Errorf("got %+v", c)
		}
	}
}

func TestEveryLayoutOfAVisibleModelIsRecognized(t *testing.T) {
	for choice := range 8 {
		model := replica.Model{LOT: 12504, Pose: wire.Pose{Rotation: wire.Identity}, Components: []replica.Component{2, 11, 42}}
		for bit, component := range []replica.Component{1, 3, 7} {
			if choice>>bit&1 == 1 {
				model.Components = append(model.Components, component)
			}
		}
		packet, err := wire.Encode(model.Construction())
		if err != nil {
			t.Fatal(err)
		}
		decoded, err := wire.Decode(wire.FromServer, packet)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(model.Construction().Components, decoded.(*wire.Construction).Components); diff != "" {
			t.Errorf("%v: %s", model.Components, diff)
		}
	}
}
