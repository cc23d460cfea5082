package lxfml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickyard/internal/testenv"
)

func joinedBricks(t *testing.T, j *Joined) (document []byte, all []Brick) {
	t.Helper()
	document, err := j.XML(`Ann's <"yard"> & more`)
	if err == nil {
		all, err = Bricks(document)
	}
	if err != nil {
		t.Fatal(err)
	}
	return document, all
}

func TestJoinedModelsStandAsTheyStoodAmongEachOther(t *testing.T) {
	model := Write([]Brick{NewBrick(3001, 21, At(0.4, 0, 0.4)), NewBrick(3003, 23, At(2, 0.96, 0.4))}, Ties{Rigids: [][]int{{0, 1}}})
	var j Joined
	quarter := float32(math.Sqrt(0.5))
	if err := errors.Join(j.Add(model, At(100, 430, 40)), j.Add(model, Turned([3]float32{108, 431, 40}, quarter, 0, quarter, 0))); err != nil {
		t.Fatal(err)
	}
	if j.Add([]byte("<LXFML><Bricks><Brick"), At(0, 0, 0)) == nil || j.Bricks() != 4 {
		t.Fatalf("after a damaged model there are %d bricks", j.Bricks())
	}
	document, all := joinedBricks(t, &j)

	first, last := all[0].Parts[0].Bones[0], all[3].Parts[0].Bones[0]
	for axis, want := range []float32{8, 1.96, -2.4} { // a quarter turn sends +x to -z
		if got := last.Position()[axis] - first.Position()[axis]; math.Abs(float64(got-want)) > 1e-3 {
			t.Errorf("axis %d: the bricks are %v apart, want %v", axis, got, want)
		}
	}
	if [9]float32(last[:9]) != [9]float32{0, 0, -1, 0, 1, 0, 1, 0, 0} || first.Position()[1] != 0 || first.Position()[0] > 0 {
		t.Errorf("the bricks are at %v and %v, want them square and around the origin", first, last)
	}
	var read struct {
		Name  string `xml:"name,attr"`
		Bones []struct {
			Place string `xml:"transformation,attr"`
		} `xml:"Bricks>Brick>Part>Bone"`
		Rigids []struct {
			Place string `xml:"transformation,attr"`
			Bones string `xml:"boneRefs,attr"`
		} `xml:"RigidSystems>RigidSystem>Rigid"`
	}
	if err := xml.Unmarshal(document, &read); err != nil || read.Name != `Ann's <"yard"> & more` {
		t.Fatalf("the name is %q, error %v", read.Name, err)
	}
	if second := read.Rigids[1]; second.Bones != "2,3" || second.Place != read.Bones[2].Place {
		t.Errorf("the second rigid is %+v, want it at its first bone", second)
	}
}

func TestARealFileKeepsItsModelsJointsAndGroupsThroughImportAndExport(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Shared(t, "models"), "*.lxf*"))
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			file, _ := os.ReadFile(path)
			source, _, _ := Open(file)
			want, err := Split(source)
			if err != nil {
				t.Fatal(err)
			}
			whole, err := Whole(source)
			if err != nil || len(whole.Models) != 1 {
				t.Fatal(err)
			}
			var j Joined
			if err := errors.Join(j.Add(whole.Models[0].XML, At(0, 0, 0)), j.Add(whole.Models[0].XML, At(80, 0, 0))); err != nil {
				t.Fatal(err)
			}
			document, _ := joinedBricks(t, &j)
			got, err := Split(document)
			if err != nil || len(got.Models) != 2*len(want.Models) {
				t.Fatalf("got %d models and %v, want twice %d", len(got.Models), err, len(want.Models))
			}
			for i, model := range got.Models {
				original := want.Models[i%len(want.Models)]
				for _, element := range []string{"<Brick ", "<Bone ", "<Rigid ", "<Joint ", "<Group "} {
					if a, b := bytes.Count(model.XML, []byte(element)), bytes.Count(original.XML, []byte(element)); a != b {
						t.Fatalf("model %d has %d of %s, want %d", i, a, element, b)
					}
				}
			}
		})
	}
}

func TestNoBricksAreNoModel(t *testing.T) {
	_, whole := Whole(Write(nil, Ties{}))
	_, joined := new(Joined).XML("")
	if !errors.Is(whole, ErrDamaged) || joined == nil || !strings.Contains(joined.Error(), "no bricks") {
		t.Errorf("got %v and %v", whole, joined)
	}
}
