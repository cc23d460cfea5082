package lxfml_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/formats/lxfml"
)

const unturned = "1,0,0,0,1,0,0,0,1"

func document(bricks, systems, groups string) string {
	return "<LXFML>\n<Bricks>\n" + bricks + "</Bricks>\n<RigidSystems>" + systems + "</RigidSystems>\n" +
		"<GroupSystems><GroupSystem>" + groups + "</GroupSystem></GroupSystems>\n</LXFML>\n"
}

func bone(id any, position string) string {
	return fmt.Sprintf(`<Bone refID="%v" transformation="%s,%s"/>`, id, unturned, position)
}

func brickOf(id any, bones string) string {
	return fmt.Sprintf(`<Brick refID="%v" designID="3003"><Part refID="%[1]v" designID="3003" materials="21">%s</Part></Brick>`+"\n", id, bones)
}

// row is a brick for each id, each higher than the last.
func row(ids ...any) (bricks string) {
	for i, id := range ids {
		bricks += brickOf(id, bone(id, fmt.Sprintf("0.4,%d,0.4", i)))
	}
	return bricks
}

func system(boneRefs ...string) string {
	text := "<RigidSystem>"
	for i, list := range boneRefs {
		text += fmt.Sprintf(`<Rigid refID="%d" transformation="%s,7,8,9" boneRefs="%s"/>`, i, unturned, list)
	}
	return text + "</RigidSystem>"
}

func group(partRefs string, inner ...string) string {
	return `<Group partRefs="` + partRefs + `">` + strings.Join(inner, "") + "</Group>"
}

func sizes(build *lxfml.Build) (bricks []int) {
	for _, model := range build.Models {
		bricks = append(bricks, model.Bricks)
	}
	return bricks
}

func TestWhatTiesBricks(t *testing.T) {
	twoParts := `<Brick designID="74340"><Part refID="0" designID="3680" materials="1">` + bone(10, "0,0,0") +
		`</Part><Part refID="1" designID="3679" materials="1">` + bone(11, "0,0.32,0") + `</Part></Brick>`
	for _, c := range []struct {
		name, text string
		want       []int
	}{
		{"no bricks", document("", system("0"), group("0")), nil},
		{"loose bricks", document(row(0, 1), "", ""), []int{1, 1}},
		{"models in order of their first bricks", document(row(0, 1, 2, 3), system("2")+system("3,1"), ""), []int{1, 2, 1}},
		{"rigids of one system", document(row(0, 1, 2), system("0", "2"), ""), []int{2, 1}},
		{"groups inside one empty group", document(row(0, 1, 2), "", group("", group("0"), group("", group("1")))+group("2")), []int{2, 1}},
		{"an empty top-level group", document(row(0), system("0"), group("")), []int{1}},
		{"a brick in two rigid systems", document(twoParts+row(2, 3), system("10,2")+system("11,3"), ""), []int{3}},
		{"groups name parts, not bones", document(twoParts+row(2, 3), "", group("1,3")+group("10,2")), []int{2, 1}},
		{"references to nothing", document(row(0, 1), system("0,9,x")+system("9,1,-1")+system("9"), group("9,0")+group("9,1")), []int{1, 1}},
		{"sparse refIDs", document(row(4000000000, 7, "99999999999999999999999"), system("99999999999999999999999,4000000000"), ""), []int{2, 1}},
		{"a shared refID names every holder", document(row(5, 5, 6, 7), system("5")+system("5,6"), ""), []int{3, 1}},
		{"ties before bricks", "<LXFML><RigidSystems>" + system("0,1") + "</RigidSystems><Bricks>" + row(0, 1) + "</Bricks></LXFML>", []int{2}},
		{"look-alikes elsewhere", "<LXFML><Bricks>" + row(0, 1) + "</Bricks><BuildingInstructions>" + row(2) + system("0,1") + group("0,1") + "</BuildingInstructions></LXFML>", []int{1, 1}},
	} {
		t.Run(c.name, func(t *testing.T) {
			build := split(t, c.text)
			if !slices.Equal(sizes(build), c.want) {
				t.Fatalf("models of %v bricks, want %v", sizes(build), c.want)
			}
			checkAgainstReference(t, []byte(c.text), build)
		})
	}
}

func TestCenter(t *testing.T) {
	for _, c := range []struct {
		name      string
		positions []string
		want      [3]float32
	}{
		{"the recorded save response", []string{"-15.6,455.04,126.8"}, [3]float32{-15.2, 455.04, 126.4}},
		{"noise below a tie", []string{"0.39999,0,0.39999"}, [3]float32{0.8, 0, 0}},
		{"noise above a tie", []string{"0.40001,0,0.40001"}, [3]float32{0.8, 0, 0}},
		{"no negative zero", []string{"-0.4,-0,0.4"}, [3]float32{}},
		{"every bone of a flexible part", []string{"0,5,0", "1,-1.25,-16", "8,6,-2"}, [3]float32{4, -1.25, -8}},
		{"all 32 bits", []string{"1000.0001,123.45679,0"}, [3]float32{1000, 123.45679, 0}},
	} {
		t.Run(c.name, func(t *testing.T) {
			bones := ""
			for i, position := range c.positions {
				bones += bone(i, position)
			}
			text := document(brickOf(0, bones), "", "")
			build := split(t, text)
			if got := build.Models[0].Center; fmt.Sprint(got) != fmt.Sprint(c.want) {
				t.Errorf("got %v, want %v", got, c.want)
			}
			checkAgainstReference(t, []byte(text), build)
		})
	}
}

func TestShiftKeepsEveryBit(t *testing.T) {
	model := split(t, document(brickOf(0, bone(0, "0,0,0")+bone(1, "0,12.345678329467773,0")), "", "")).Models[0]
	if got := bricksOf(t, model.XML)[0].Parts[0].Bones[1].Position(); got != [3]float32{0, 12.345678329467773, 0} {
		t.Errorf("got %v", got)
	}
}

func bricksOf[Text string | []byte](t *testing.T, text Text) []lxfml.Brick {
	t.Helper()
	placed, err := lxfml.Bricks([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return placed
}

func TestBox(t *testing.T) {
	quarterTurn := lxfml.Transformation{0, 0, -1, 0, 1, 0, 1, 0, 0, 8.4, 2, 8.4}
	for _, c := range []struct {
		brick lxfml.Brick
		want  [2][3]float32
	}{
		{lxfml.NewBrick(3001, 1, lxfml.At(8.4, 2, 8.4)), [2][3]float32{{-0.8, 0, -0.8}, {2.4, 0.96, 0.8}}},
		{lxfml.NewBrick(3001, 1, quarterTurn), [2][3]float32{{-1.6, 0, -2.4}, {0, 0.96, 0.8}}},
		{lxfml.NewBrick(99999, 1, quarterTurn), [2][3]float32{{-0.4, 0, 0.4}, {-0.4, 0, 0.4}}},
	} {
		model := split(t, lxfml.Write([]lxfml.Brick{c.brick}, lxfml.Ties{})).Models[0]
		if diff := cmp.Diff(c.want, [2][3]float32{model.Min, model.Max}, closely); diff != "" {
			t.Errorf("%v:\n%s", c.brick, diff)
		}
	}
}

func TestBrokenTiesAreLeftOut(t *testing.T) {
	joint := func(kind, one, other, point string) string {
		const end = `<RigidRef rigidRef="%s" a="0,1,0" z="0,0,1" t="%s"/>`
		return fmt.Sprintf(`<Joint type="%s">`+end+end+"</Joint>", kind, one, "0,0,0", other, point)
	}
	text := document(row(0, 1), `<RigidSystem><Rigid refID="4" boneRefs="9"/><Rigid refID="5" boneRefs="0,9,0"/>`+
		`<Rigid refID="6" transformation="nan" boneRefs="1"/>`+joint("ball", "4", "5", "0,0,0")+joint("ball", "5", "7", "0,0,0")+
		joint("ball", "5", "6", "0,inf,0")+joint("&quot;&gt;", "5", "6", "0,0,0")+joint("hinge", "6", "5", "1,2,3")+"</RigidSystem>", "")
	want := strings.ReplaceAll(`
    <RigidSystem>
      <Rigid refID="0" transformation="1,0,0,0,1,0,0,0,1,0.4,0,0.4" boneRefs="0"/>
      <Rigid refID="1" transformation="1,0,0,0,1,0,0,0,1,0.4,1,0.4" boneRefs="1"/>
      <Joint type="hinge">
        <RigidRef rigidRef="1" a="0,1,0" z="0,0,1" t="0,0,0"/>
        <RigidRef rigidRef="0" a="0,1,0" z="0,0,1" t="1,2,3"/>
      </Joint>
    </RigidSystem>
`, "\n", "\r\n")
	if got := string(split(t, text).Models[0].XML); !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestALongChainOfGroups(t *testing.T) {
	const links = 1100
	placed := []lxfml.Brick{lxfml.NewBrick(3003, 1, lxfml.At(0, 0, 0))}
	ties := lxfml.Ties{Rigids: [][]int{{0}}}
	for i := 1; i <= links; i++ {
		placed = append(placed, lxfml.NewBrick(3003, 1, lxfml.At(0, float32(i), 0)))
		ties.Rigids = append(ties.Rigids, []int{i})
		ties.Groups = append(ties.Groups, lxfml.Group{Bricks: []int{links - i, links - i + 1}})
	}
	if got := sizes(split(t, lxfml.Write(placed, ties))); !slices.Equal(got, []int{links + 1}) {
		t.Errorf("models of %v bricks", got)
	}
}

func TestAModelOfOverTenMegabytesIsShifted(t *testing.T) {
	text := lxfml.Towers(lxfml.TowerSpec{Bricks: 40_000, Origin: [3]float32{80, 455, 80}})
	model := split(t, text).Models[0]
	if len(text) <= 10_000_000 || model.Bricks != 40_000 || model.Center[1] != 455 {
		t.Fatalf("%d bytes gave %d bricks at %v", len(text), model.Bricks, model.Center)
	}
	if y := bricksOf(t, model.XML)[0].Parts[0].Bones[0].Position()[1]; y != 0 {
		t.Errorf("the lowest brick is at height %v", y)
	}
}

// tangle is a small build with many-part bricks, flexible parts, and refIDs that collide or name nothing.
func tangle(random *rand.Rand) string {
	pool, step := 1+random.IntN(60), []int{1, 1_000_003}[random.IntN(2)]
	id := func() int { return step * random.IntN(pool) }
	repeat := func(least, most int, one func() string) (texts []string) {
		for range least + random.IntN(most-least+1) {
			texts = append(texts, one())
		}
		return texts
	}
	many := func(least, most int, one func() string) string { return strings.Join(repeat(least, most, one), "") }
	ids := func() string { return strings.Join(repeat(0, 3, func() string { return fmt.Sprint(id()) }), ",") }
	position := func() string { return fmt.Sprint(random.Float32()*2000 - 1000) }
	part := func() string {
		bones := many(1, 2, func() string { return bone(id(), strings.Join(repeat(3, 3, position), ",")) })
		return fmt.Sprintf(`<Part refID="%d" designID="3001" materials="%d,0">%s</Part>`, id(), random.IntN(200), bones)
	}
	var tree func(depth int) string
	tree = func(depth int) string {
		return group(ids(), repeat(0, depth, func() string { return tree(depth - 1) })...)
	}
	return document(
		many(0, 12, func() string {
			return fmt.Sprintf(`<Brick designID="%d">%s</Brick>`, 3001+random.IntN(3), many(1, 2, part))
		}),
		many(0, 4, func() string { return system(repeat(0, 2, ids)...) }),
		many(0, 3, func() string { return tree(2) }))
}

func TestSplitAgreesWithTheReference(t *testing.T) {
	for seed := range uint64(300) {
		t.Run(fmt.Sprint("seed=", seed), func(t *testing.T) {
			text := tangle(rand.New(rand.NewPCG(seed, 0)))
			build := split(t, text)
			checkAgainstReference(t, []byte(text), build)
			for _, model := range build.Models {
				checkSplitsIntoItself(t, model)
			}
		})
	}
}
