package lxfml_test

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"brickyard/formats/lxfml"
)

// This file is a second, slow and plain split on encoding/xml, which shares nothing with the real one.

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

type xmlDocument struct {
	Bricks  []xmlBrick  `xml:"Bricks>Brick"`
	Systems []xmlSystem `xml:"RigidSystems>RigidSystem"`
	Groups  []xmlGroup  `xml:"GroupSystems>GroupSystem>Group"`
}

type xmlBrick struct {
	Design int32 `xml:"designID,attr"`
	Parts  []struct {
		ID         string `xml:"refID,attr"`
		Design     int32  `xml:"designID,attr"`
		Materials  string `xml:"materials,attr"`
		Decoration string `xml:"decoration,attr"`
		Bones      []struct {
			ID             string `xml:"refID,attr"`
			Transformation string `xml:"transformation,attr"`
		} `xml:"Bone"`
	} `xml:"Part"`
}

type xmlSystem struct {
	Rigids []struct {
		ID             string `xml:"refID,attr"`
		Transformation string `xml:"transformation,attr"`
		Bones          string `xml:"boneRefs,attr"`
	} `xml:"Rigid"`
	Joints []struct {
		Type string `xml:"type,attr"`
		Ends []struct {
			Rigid string `xml:"rigidRef,attr"`
			A     string `xml:"a,attr"`
			Z     string `xml:"z,attr"`
			T     string `xml:"t,attr"`
		} `xml:"RigidRef"`
	} `xml:"Joint"`
}

type xmlGroup struct {
	Parts  string     `xml:"partRefs,attr"`
	Groups []xmlGroup `xml:"Group"`
}

func decode(t failer, text []byte) (doc xmlDocument) {
	t.Helper()
	if err := xml.Unmarshal(text, &doc); err != nil {
		t.Fatalf("encoding/xml: %v", err)
	}
	return doc
}

func numbers(list string) (values []float64) {
	for item := range strings.SplitSeq(list, ",") {
		value, _ := strconv.ParseFloat(item, 32)
		values = append(values, value)
	}
	return values
}

// owners maps the refIDs of bones and of parts to the bricks that have them.
func (d xmlDocument) owners() (byBone, byPart map[string][]int) {
	byBone, byPart = map[string][]int{}, map[string][]int{}
	for i, brick := range d.Bricks {
		for _, part := range brick.Parts {
			byPart[part.ID] = append(byPart[part.ID], i)
			for _, bone := range part.Bones {
				byBone[bone.ID] = append(byBone[bone.ID], i)
			}
		}
	}
	return byBone, byPart
}

func named(list string, owners map[string][]int) (bricks []int) {
	for id := range strings.SplitSeq(list, ",") {
		bricks = append(bricks, owners[id]...)
	}
	return bricks
}

func (g xmlGroup) allParts() string {
	list := g.Parts
	for _, inner := range g.Groups {
		list += "," + inner.allParts()
	}
	return list
}

// models lists the bricks of each model.
func (d xmlDocument) models() (models [][]int) {
	byBone, byPart := d.owners()
	neighbours := make([][]int, len(d.Bricks))
	tie := func(bricks []int) {
		for _, brick := range bricks {
			neighbours[brick] = append(neighbours[brick], bricks[0])
			neighbours[bricks[0]] = append(neighbours[bricks[0]], brick)
		}
	}
	for _, system := range d.Systems {
		var bricks []int
		for _, rigid := range system.Rigids {
			bricks = append(bricks, named(rigid.Bones, byBone)...)
		}
		tie(bricks)
	}
	for _, group := range d.Groups {
		tie(named(group.allParts(), byPart))
	}
	seen := make([]bool, len(d.Bricks))
	for first := range d.Bricks {
		var model []int
		for queue := []int{first}; len(queue) > 0; queue = queue[1:] {
			if brick := queue[0]; !seen[brick] {
				seen[brick] = true
				model, queue = append(model, brick), append(queue, neighbours[brick]...)
			}
		}
		if model != nil {
			slices.Sort(model)
			models = append(models, model)
		}
	}
	return models
}

// placed is a brick without its refIDs, with its bones in the world.
func (b xmlBrick) placed(center [3]float32) (looks string, bones []float64) {
	looks = fmt.Sprint(b.Design)
	for _, part := range b.Parts {
		looks += fmt.Sprint(" / ", part.Design, " ", part.Materials, " ", part.Decoration)
		for _, bone := range part.Bones {
			place := numbers(bone.Transformation)
			looks += fmt.Sprint(place[:9])
			bones = append(bones, place[9]+float64(center[0]), place[10]+float64(center[1]), place[11]+float64(center[2]))
		}
	}
	return looks, bones
}

func near(a, b float64) bool { return math.Abs(a-b) <= 0.001 }

var closely = cmpopts.EquateApprox(0, 0.001)

// checkAgainstReference wants the same models, with every bone where it was built.
func checkAgainstReference(t failer, text []byte, build *lxfml.Build) {
	t.Helper()
	source := decode(t, text)
	models := source.models()
	if build.Bricks != len(source.Bricks) || len(build.Models) != len(models) {
		t.Fatalf("%d bricks in %d models, want %d in %d", build.Bricks, len(build.Models), len(source.Bricks), len(models))
	}
	for m, members := range models {
		model := build.Models[m]
		written := decode(t, model.XML)
		if len(written.Bricks) != len(members) || model.Bricks != len(members) || len(written.models()) != 1 {
			t.Fatalf("model %d: %d bricks in %d pieces, want %d in one", m, len(written.Bricks), len(written.models()), len(members))
		}
		designs := map[int32]int{}
		for i, member := range members {
			wantLooks, wantBones := source.Bricks[member].placed([3]float32{})
			looks, bones := written.Bricks[i].placed(model.Center)
			if looks != wantLooks || !slices.EqualFunc(bones, wantBones, near) {
				t.Fatalf("model %d, brick %d is %s at %v, want %s at %v", m, i, looks, bones, wantLooks, wantBones)
			}
			designs[source.Bricks[member].Design]++
		}
		var counts []lxfml.DesignCount
		for design, count := range designs {
			counts = append(counts, lxfml.DesignCount{Design: design, Count: count})
		}
		slices.SortFunc(counts, func(a, b lxfml.DesignCount) int { return int(a.Design - b.Design) })
		if !slices.Equal(counts, model.Designs) {
			t.Fatalf("model %d has designs %v, want %v", m, model.Designs, counts)
		}
	}
}

func checkSplitsIntoItself(t failer, model lxfml.Model) {
	t.Helper()
	again := split(t, model.XML)
	if len(again.Models) != 1 || again.Bricks != model.Bricks {
		t.Fatalf("a model of %d bricks splits again into %d in %d models", model.Bricks, again.Bricks, len(again.Models))
	}
	if again.Models[0].Center == [3]float32{} && !bytes.Equal(again.Models[0].XML, model.XML) {
		t.Fatalf("a second split changes the model:\n%s", cmp.Diff(string(model.XML), string(again.Models[0].XML)))
	}
}

func split[Text string | []byte](t failer, text Text) *lxfml.Build {
	t.Helper()
	build, err := lxfml.Split([]byte(text))
	if err != nil {
		t.Fatalf("Split: %v", err)
	}
	return build
}
