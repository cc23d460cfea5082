package plan

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// version1 must open for ever, and is never written anew.
func version1(t testing.TB) []byte {
	data, err := os.ReadFile("testdata/version1.json")
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestVersion1OpensHoweverItIsSaved(t *testing.T) {
	data := version1(t)
	want, err := Read(data)
	if err != nil {
		t.Fatal(err)
	}
	wantSound(t, want)
	pieces := piecesByKey(want)
	if pieces["0/footing/0/0"].Cut != NorthWest || pieces["0/north/2/0"].Inside != "plaster" || pieces["0/stair/1/1"].Facing != East ||
		pieces["0/diagonal/0/0"].Kind != Window || pieces["1/roof/0/0"].W != 6 || pieces["1/furniture/0/2"].Set != "bed" {
		t.Errorf("pieces: %v", pieces)
	}
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(data)
	for _, saved := range [][]byte{
		little, big, append([]byte("\uFEFF"), data...), bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n")),
		bytes.ReplaceAll(data, []byte(`"x": 1,`), []byte(`"\u0078": 1.0,`)),
	} {
		got, err := Read(saved)
		if err != nil {
			t.Fatal(err)
		}
		wantSamePlan(t, got, want)
	}
}

func TestReadNamesTheFieldAndTheReason(t *testing.T) {
	with := func(fields string) string { return `{"version":1,"w":9,"h":9,` + fields + `}` }
	edge := func(fields string) string { return `{"x":1,"y":1,"set":"a",` + fields + `}` }
	edges := func(list ...string) string { return with(`"storeys":[{"edges":[` + strings.Join(list, ",") + `]}]`) }
	wall := edge(`"side":"west","kind":"wall"`)
	for _, c := range [][3]string{
		{" ", "plan", "is empty"},
		{"{\n\"w\":,}", "plan", "line 2"},
		{"{\x00}\x00", "plan", "save it as UTF-8"},
		{"[]", "plan", "must be an object"},
		{"{} {}", "plan", "is not JSON"},
		{strings.Repeat("[", 1<<20), "plan", "is not JSON"},
		{strings.Repeat(" ", MaxBytes+1), "plan", "at most"},
		{`{"w":9,"h":9}`, "version", "is missing"},
		{`{"towers":[],"version":2}`, "version", "later"},
		{with(`"stories":[]`), "plan", `did you mean "storeys"?`},
		{with(`"Roofs":[]`), "plan", `did you mean "roofs"?`},
		{with(`"chest":null,"chest":null`), "chest", "twice"},
		{with(`"chest":{"storey":4}`), "chest.storey", "from 0 to 3"},
		{with(`"roofs":{}`), "roofs", "must be a list"},
		{with(`"roofs":[{"w":0}]`), "roofs[0].w", "from 1 to 64"},
		{with(`"roofs":[{"x":-1}]`), "roofs[0].x", "not -1"},
		{with(`"roofs":[{"x":1e999}]`), "roofs[0].x", "not 1e999"},
		{with(`"roofs":[{"x":1.5}]`), "roofs[0].x", "whole number"},
		{with(`"roofs":[{"x":"1"}]`), "roofs[0].x", "not text"},
		{with(`"footing":"a\nb"`), "footing", "not a name"},
		{with(`"foundation":[{"x":1,"y":1}]`), "footing", "is missing"},
		{with(`"foundation":[` + strings.Repeat(`{"x":1,"y":1},`, MaxEntries) + `{}]`), "foundation[12000]", "at most"},
		{with(`"storeys":[{},{},{},{},{}]`), "storeys[4]", "at most 4"},
		{edges(wall, edge(`"side":"north","kind":"widow"`)), "storeys[0].edges[1].kind", `did you mean "window"?`},
		{edges(edge(`"side":"west"`)), "storeys[0].edges[0].kind", "is missing"},
		{edges(wall, edge(`"side":"west","kind":"low"`)), "storeys[0].edges[1]", "same place as storeys[0].edges[0]"},
		{edges(edge(`"side":"west","kind":"wall","front":true`)), "storeys[0].edges[0].front", "only a door"},
		{edges(edge(`"side":"west","kind":"door","front":true`), edge(`"side":"north","kind":"door","front":true`)), "storeys[0].edges[1].front", "already"},
	} {
		_, err := Read([]byte(c[0]))
		wantRefusal(t, err, c[1], c[2])
	}
}

func TestAdmit(t *testing.T) {
	if err := loftedHut(t).Admit(yard); err != nil {
		t.Fatal(err)
	}
	for field, c := range map[string]struct {
		reason string
		change func(*Plan)
	}{
		"w":                          {"16 tiles wide", func(p *Plan) { p.W++ }},
		"footing":                    {`did you mean "stone"?`, func(p *Plan) { p.Footing = "stome" }},
		"roofs[0]":                   {"off the lot", func(p *Plan) { p.Roofs[0].W = 15 }},
		"stairs[0]":                  {"off the lot", func(p *Plan) { p.Stairs[0].X = 13 }},
		"furniture[0]":               {"off the lot", func(p *Plan) { p.Furniture = []Furniture{{0, xy(15, 0), "bed", East}} }},
		"furniture[0].item":          {"no furniture", func(p *Plan) { p.Furniture = []Furniture{{0, xy(5, 5), "piano", East}} }},
		"storeys[1].edges[4].inside": {"no wall set", func(p *Plan) { p.Storeys[1].Edges[4].Inside = "gold" }},
		"storeys[1].edges[0].set":    {"no crenellations", func(p *Plan) { p.Storeys[1].Edges[0].Set, p.Storeys[1].Edges[0].Kind = "log", Crenel }},
	} {
		p := loftedHut(t)
		c.change(p)
		wantRefusal(t, p.Admit(yard), field, c.reason)
	}
}

func TestTheLongestDraftReadsBack(t *testing.T) {
	p := New(MaxLot, MaxLot)
	for i := range MaxEntries {
		s := p.Storey(i % MaxStoreys)
		s.Edges = append(s.Edges, Edge{xy(10+i/4%55, 10+i/4/55), North, Window, strings.Repeat("<", MaxName), strings.Repeat(">", MaxName), false})
	}
	if _, err := Read(p.JSON()); err != nil {
		t.Error(err)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(version1(f))
	f.Add([]byte(`{"version":1,"w":64,"h":64,"stairs":[{"storey":3,"x":0,"y":64,"rises":"west","set":"a"}],"roofs":[{"storey":3,"x":64,"y":64,"w":64,"h":64,"set":"a"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		p, err := Read(data)
		if err != nil {
			if field, ok := err.(*FieldError); !ok || field.Field == "" || len(field.Reason) > 1000 { //nolint:errorlint // it must not be wrapped
				t.Fatalf("%#v", err)
			}
			return
		}
		again, err := Read(p.JSON())
		if err != nil {
			t.Fatal(err)
		}
		wantSamePlan(t, again, p)
		p.Check(yard)
		_ = p.Admit(yard)
		Diff(p, p.AutoRoof("slate").WallItIn("stone"))
		Refuge(nil, p, yard.Catalog, 0, xy(1, 1))
	})
}
