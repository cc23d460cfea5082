package lxfml

import (
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

// Rows that nothing refers to change no output, but a pooled reader would gather them for ever.
func TestAReusedReaderKeepsNoRows(t *testing.T) {
	const everyTable = `<LXFML><Bricks><Brick><Part refID="0" designID="1"><Bone refID="0" transformation="1,0,0,0,1,0,0,0,1,4,5,6"/>
		</Part></Brick></Bricks><RigidSystems><RigidSystem><Rigid refID="0" boneRefs="0"/><Rigid refID="1" boneRefs="0"/>
		<Joint type="hinge"><RigidRef rigidRef="0" a="0,1,0" z="1,0,0" t="0,0,0"/><RigidRef rigidRef="1" a="0,1,0" z="1,0,0" t="0,0,0"/></Joint>
		</RigidSystem></RigidSystems><GroupSystems><GroupSystem><Group partRefs="0"/></GroupSystem></GroupSystems></LXFML>`
	var fresh, used reader
	for _, r := range []*reader{&fresh, &used, &used} {
		if _, err := r.read([]byte(everyTable)); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(fresh, used, cmp.Exporter(func(reflect.Type) bool { return true }), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("(-fresh +used):\n%s", diff)
	}
}
