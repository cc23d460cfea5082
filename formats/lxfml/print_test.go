package lxfml

import (
	"strings"
	"testing"
)

func TestPrintingStopsAtItsLimit(t *testing.T) {
	const many = 300
	bone := `<Bone refID="0" transformation="1,0,0,0,1,0,0,0,1,0,0,0"/>`
	part := `<Part refID="0" designID="1">` + strings.Repeat(bone, many) + "</Part>" + strings.Repeat(`<Part designID="1"/>`, many)
	end := `<RigidRef rigidRef="0" a="0,1,0" z="0,0,1" t="0,0,0"/>`
	system := "<RigidSystem>" + strings.Repeat(`<Rigid refID="0" boneRefs="0"/>`, many) +
		strings.Repeat(`<Joint type="ball">`+end+end+"</Joint>", many) + "</RigidSystem>"
	d, err := read([]byte("<LXFML><Bricks><Brick>" + part + "</Brick></Bricks><RigidSystems>" + system + "</RigidSystems>" +
		`<GroupSystems><GroupSystem><Group partRefs="0">` + strings.Repeat("<Group/>", many) + "</Group></GroupSystem></GroupSystems></LXFML>"))
	if err != nil {
		t.Fatal(err)
	}
	sizeWith := func(limit int) int { return len(newPrinter(d, shortest, limit).print(d.pieces()[0], [3]float32{})) }
	for limit, whole := 0, sizeWith(MaxBytes); limit < whole; limit += 5000 {
		if size := sizeWith(limit); size <= limit || size > limit+2000 {
			t.Errorf("printed %d bytes with a limit of %d", size, limit)
		}
	}
}
