package lxfml_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/formats/lxfml"
	"brickyard/internal/testenv"
)

func readShared(t *testing.T, path ...string) []byte {
	t.Helper()
	file, err := os.ReadFile(testenv.Shared(t, path...))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func TestPublicModels(t *testing.T) {
	type summary struct {
		Bricks int
		Centre [3]float32
	}
	var expected struct {
		Files map[string]struct {
			Bricks int
			Models []summary
		}
	}
	if err := json.Unmarshal(readShared(t, "models", "expected.json"), &expected); err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "models"), "*.lxf*"))
	if len(paths) == 0 || len(paths) != len(expected.Files) {
		t.Fatalf("%d files for %d expectations", len(paths), len(expected.Files))
	}
	for name, want := range expected.Files {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, _, err := lxfml.Open(readShared(t, "models", name))
			if err != nil {
				t.Fatal(err)
			}
			build := split(t, text)
			var got []summary
			for _, model := range build.Models {
				got = append(got, summary{model.Bricks, model.Center})
				checkSplitsIntoItself(t, model)
			}
			if diff := cmp.Diff(want.Models, got, closely); diff != "" || build.Bricks != want.Bricks {
				t.Fatalf("%d bricks, want %d\n%s", build.Bricks, want.Bricks, diff)
			}
			if bytes.Contains(text, []byte("<Scene")) {
				checkStackedTurntables(t, build.Models[0])
				return
			}
			checkAgainstReference(t, text, build)
			checkTiesAreKept(t, text, build)
		})
	}
}

func checkStackedTurntables(t *testing.T, model lxfml.Model) {
	t.Helper()
	var heights []float64
	for _, brick := range decode(t, model.XML).Bricks {
		_, bones := brick.placed(model.Center)
		heights = append(heights, bones[1], bones[4])
	}
	if !slices.EqualFunc(heights, []float64{0, 0.32, 0.32, 0.64}, near) || model.Designs[0] != (lxfml.DesignCount{Design: 74340, Count: 2}) {
		t.Errorf("designs %v with parts at heights %v", model.Designs, heights)
	}
}

// checkTiesAreKept compares rigids, joints and groups by what they name, since refIDs change.
func checkTiesAreKept(t *testing.T, text []byte, build *lxfml.Build) {
	t.Helper()
	source := decode(t, text)
	all := make([]int, len(source.Bricks))
	for i := range all {
		all[i] = i
	}
	var got []string
	for m, members := range source.models() {
		got = append(got, decode(t, build.Models[m].XML).describeTies(members)...)
	}
	want := source.describeTies(all)
	slices.Sort(got)
	slices.Sort(want)
	if !slices.Equal(got, want) {
		t.Errorf("ties changed:\n%s", cmp.Diff(want, got))
	}
}

func (d xmlDocument) describeTies(original []int) (ties []string) {
	byBone, byPart := d.owners()
	originals := func(list string, owners map[string][]int) (bricks []int) {
		for _, brick := range named(list, owners) {
			bricks = append(bricks, original[brick])
		}
		return bricks
	}
	for _, system := range d.Systems {
		tie, rigids := "", map[string]int{}
		for i, rigid := range system.Rigids {
			rigids[rigid.ID] = i + 1
			tie += fmt.Sprintln(rigid.Transformation, originals(rigid.Bones, byBone))
		}
		for _, joint := range system.Joints {
			for _, end := range joint.Ends {
				tie += fmt.Sprintln(joint.Type, rigids[end.Rigid], end.A, end.Z, end.T)
			}
		}
		ties = append(ties, tie)
	}
	var describe func(xmlGroup) string
	describe = func(group xmlGroup) string {
		tie := fmt.Sprint("(", originals(group.Parts, byPart))
		for _, inner := range group.Groups {
			tie += describe(inner)
		}
		return tie + ")"
	}
	for _, group := range d.Groups {
		if len(named(group.allParts(), byPart)) > 0 {
			ties = append(ties, describe(group))
		}
	}
	return ties
}

func TestTheClientsOwnSaves(t *testing.T) {
	for _, name := range []string{"BBBSaveRequest.bin", "SetBBBAutosave.bin"} {
		t.Run(name, func(t *testing.T) {
			message := readShared(t, "vectors", "messages", "client", name)
			start := bytes.Index(message, []byte("sd0"))
			text, container, err := lxfml.Open(message[start:][:binary.LittleEndian.Uint32(message[start-4:])])
			if err != nil || container != lxfml.SD0 {
				t.Fatal(container, err)
			}
			build := split(t, text)
			checkAgainstReference(t, text, build)
			checkTiesAreKept(t, text, build)

			placed, err := lxfml.Bricks(text)
			if err != nil || len(placed) == 0 {
				t.Fatal(placed, err)
			}
			if name == "SetBBBAutosave.bin" { // one brick
				if diff := cmp.Diff(string(text), string(lxfml.Write(placed, lxfml.Ties{Rigids: [][]int{{0}}}))); diff != "" {
					t.Errorf("Write differs from the client:\n%s", diff)
				}
			}
		})
	}
}
