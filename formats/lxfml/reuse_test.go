package lxfml_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/formats/lxfml"
)

func eachModel(xml []byte) (models []lxfml.Model, err error) {
	err = lxfml.EachModel(xml, func(model lxfml.Model, _ int) error {
		model.XML = bytes.Clone(model.XML)
		models = append(models, model)
		return nil
	})
	return models, err
}

func TestEachModelKeepsNothingOfTheBuildBefore(t *testing.T) {
	for i, spec := range []lxfml.TowerSpec{
		{Bricks: 300, Models: 30, Grouped: true},
		{Bricks: 7, Models: 2, Design: 3001, Seed: 1},
		{Bricks: 90, Models: 9, Grouped: true, Origin: [3]float32{8, 1, -8}},
		{Bricks: 1},
	} {
		xml := lxfml.Towers(spec)
		if _, err := eachModel(xml[:len(xml)-60*i-40]); !errors.Is(err, lxfml.ErrDamaged) {
			t.Fatalf("%+v, cut off: %v", spec, err)
		}
		got, err := eachModel(xml)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(split(t, xml).Models, got); diff != "" {
			t.Errorf("%+v (-Split +EachModel):\n%s", spec, diff)
		}
	}
}

func TestEachModelStopsAtAnError(t *testing.T) {
	enough := errors.New("enough")
	var counts []int
	err := lxfml.EachModel(lxfml.Towers(lxfml.TowerSpec{Bricks: 9, Models: 3}), func(_ lxfml.Model, count int) error {
		counts = append(counts, count)
		return enough
	})
	if !errors.Is(err, enough) || !cmp.Equal(counts, []int{3}) {
		t.Errorf("got %v after calls with the counts %v", err, counts)
	}
}

func TestARotationThatOnlyStartsLikeAnEarlierOneIsReadAfresh(t *testing.T) {
	document := func(second string) []byte {
		return []byte(`<LXFML><Bricks><Brick><Part designID="1"><Bone transformation="1,0,0,0,1,0,0,0,1,4,5,6"/>` +
			`<Bone transformation="` + second + `"/></Part></Brick></Bricks></LXFML>`)
	}
	bricks, err := lxfml.Bricks(document("1,0,0,0,1,0,0,0,1.5,7,8,9"))
	if want := (lxfml.Transformation{1, 0, 0, 0, 1, 0, 0, 0, 1.5, 7, 8, 9}); err != nil || bricks[0].Parts[0].Bones[1] != want {
		t.Errorf("got %v, %v", bricks, err)
	}
	for _, short := range []string{"1,0,0,0,1,0,0,0,1", "1,0,0,0,1,0,0,0,1,7,8", "1,0,0,0,1,0,0,0,1.5,7,8"} {
		if _, err := lxfml.Bricks(document(short)); !errors.Is(err, lxfml.ErrDamaged) {
			t.Errorf("%s: got %v", short, err)
		}
	}
}
