package lxfml_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/formats/lxfml"
)

const version9 = `<LXFML versionMajor="9"><Bricks>
<Brick designID="3001;A" uuid="9c1e"><Part uuid="77f0" designID="3001;A" materials="24:0,21:0" decoration="print;A">
<Bone uuid="b-1" transformation="1,0,0,0,1,0,0,0,1,0.4,1E-05,0.4"/></Part></Brick>
<Brick uuid="9c1f"><Part uuid="77f1" designID="3003"><Bone uuid="b-2" transformation="1,0,0,0,1,0,0,0,1,4.4,0,0.4"/></Part></Brick>
</Bricks></LXFML>`

func TestVersion9(t *testing.T) {
	want := []lxfml.Brick{lxfml.NewBrick(3001, 24, lxfml.At(-0.4, 0, 0.4)), lxfml.NewBrick(3003, 1, lxfml.At(-0.4, 0, 0.4))}
	want[0].Parts[0].Materials = []int32{24, 21}
	var got []lxfml.Brick
	for _, model := range split(t, version9).Models {
		checkAgainstReference(t, model.XML, split(t, model.XML))
		got = append(got, bricksOf(t, model.XML)...)
	}
	if diff := cmp.Diff(want, got, closely); diff != "" {
		t.Error(diff)
	}
	grouped := strings.Replace(version9, "</Bricks>", "</Bricks><GroupSystems><GroupSystem>"+group("77f1,77f0")+"</GroupSystem></GroupSystems>", 1)
	if got := sizes(split(t, grouped)); !slices.Equal(got, []int{2}) {
		t.Errorf("a group of uuids gave models of %v bricks", got)
	}
}

const olderLayout = `<LXFML versionMajor="4"><Scene><Model>
<Group refID="7" angle="90" ax="0" ay="2" az="0" tx="10">
  <Part designID="3001" materialID="21" angle="90" ax="1" tx="1" ty="2"/>
  <Part designID="3680" materialID="1" assemblyID="74340" assemblyRefID="3"/>
</Group>
<Group refID="8" ty="5"><Group tx="1"><Part designID="3003" materialID="23" tz="2"/></Group></Group>
<Group refID="9"><Part designID="3005" materialID="24"/></Group>
<Group refID="10"><Part designID="3679" materialID="5" assemblyID="74340" assemblyRefID="3" angle="120" ax="1" ay="1" az="1"/></Group>
<Part designID="3004" materialID="26" tx="-3"/>
<Joint type="hinge"><GroupRef groupRef="7" ay="1" zz="1" tx="3"/><GroupRef groupRef="8" ay="1" zx="1" tx="10" ty="-5" tz="-3"/></Joint>
<Joint type="ball"><GroupRef groupRef="9"/><GroupRef groupRef="99"/></Joint>
</Model></Scene></LXFML>`

func TestOlderLayoutComposesPartThenGroup(t *testing.T) {
	turntable := lxfml.Brick{Design: 74340, Parts: slices.Concat(
		lxfml.NewBrick(3680, 1, lxfml.Transformation{0, 0, -1, 0, 1, 0, 1, 0, 0, 10, 0, 0}).Parts,
		lxfml.NewBrick(3679, 5, lxfml.Transformation{0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 0}).Parts)}
	want := []lxfml.Brick{
		lxfml.NewBrick(3001, 21, lxfml.Transformation{0, 0, -1, 1, 0, 0, 0, -1, 0, 10, 2, -1}),
		turntable,
		lxfml.NewBrick(3003, 23, lxfml.At(1, 5, 2)),
		lxfml.NewBrick(3005, 24, lxfml.At(0, 0, 0)),
		lxfml.NewBrick(3004, 26, lxfml.At(-3, 0, 0)),
	}
	if diff := cmp.Diff(want, bricksOf(t, olderLayout), closely); diff != "" {
		t.Error(diff)
	}
	build := split(t, olderLayout)
	if !slices.Equal(sizes(build), []int{3, 1, 1}) {
		t.Fatalf("models of %v bricks", sizes(build))
	}
	for _, model := range build.Models {
		checkSplitsIntoItself(t, model)
	}
}

func TestOlderLayoutKeepsAHingeInPlace(t *testing.T) {
	system := decode(t, split(t, olderLayout).Models[0].XML).Systems[0]
	if len(system.Rigids) != 2 || len(system.Joints) != 1 {
		t.Fatalf("got %+v", system)
	}
	for i, end := range system.Joints[0].Ends {
		var place lxfml.Transformation
		for n, number := range numbers(system.Rigids[i].Transformation) {
			place[n] = float32(number)
		}
		inWorld := func(list string) [3]float32 {
			v := numbers(list)
			return place.Apply([3]float32{float32(v[0]), float32(v[1]), float32(v[2])})
		}
		point := inWorld(end.T)
		clear(place[9:])
		if diff := cmp.Diff([][3]float32{{10, 0, -3}, {0, 1, 0}, {1, 0, 0}}, [][3]float32{point, inWorld(end.A), inWorld(end.Z)}, closely); diff != "" {
			t.Errorf("end %d:\n%s", i, diff)
		}
	}
}
