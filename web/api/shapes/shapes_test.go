package shapes

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/render"
	"brickyard/web/route"
)

func words(t *testing.T, values ...any) []byte {
	t.Helper()
	var out bytes.Buffer
	for _, value := range values {
		if err := binary.Write(&out, binary.LittleEndian, value); err != nil {
			t.Fatal(err)
		}
	}
	return out.Bytes()
}

func TestPackFollowsItsLayout(t *testing.T) {
	turned := lxfml.Transformation{0, 0, -1, 0, 1, 0, 1, 0, 0, 4, 5, 6}
	got := Pack([]lxfml.Brick{
		lxfml.NewBrick(3001, 21, lxfml.At(1, 2, 3)),
		lxfml.NewBrick(3001, 21, turned),
		{Design: 70, Parts: []lxfml.Part{
			{Design: 71, Materials: []int32{23, 0, 40}, Bones: []lxfml.Transformation{lxfml.At(7, 8, 9)}},
			{Design: 72, Materials: []int32{26}, Bones: []lxfml.Transformation{lxfml.At(0, 1, 0), turned}},
		}},
	})
	want := words(t,
		[]int32{3, 3, 2, 5},
		[]int32{3001, 1, 21}, []int32{71, 3, 23, 0, 40}, []int32{-1, 1, 26},
		[]float32{1, 0, 0, 0, 1, 0, 0, 0, 1}, turned[:9],
		[]int32{0, 0}, []float32{1, 2, 3},
		[]int32{0, 1}, []float32{4, 5, 6},
		[]int32{1, 0}, []float32{7, 8, 9},
		[]int32{2, 0}, []float32{0, 1, 0},
		[]int32{2, 1}, []float32{4, 5, 6},
	)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	if got := Pack(nil); !bytes.Equal(got, make([]byte, 16)) {
		t.Errorf("no bricks pack as %v", got)
	}
}

// client has one design of two pieces, of which the second is damaged, and two colours.
type client struct{}

func (client) Mesh(design int32) ([]bricks.Mesh, bool) {
	corners := [][3]float32{{0, 0, 0}, {1, 0, 0}, {0, 2, 3}}
	return []bricks.Mesh{
		{Positions: corners, Normals: corners, Indices: []uint32{0, 1, 2}},
		{Positions: corners, Normals: corners[:1], Indices: []uint32{0, 1, 3, 2, 1, 0, 1}},
	}, design == 77
}

func (client) Color(material int32) (bricks.Color, bool) {
	return bricks.Color{RGB: 0x123456, Clear: true}, material == 21 || material == 900
}

func get[T any](t *testing.T, source render.Source, address string) (answer T, err error) {
	t.Helper()
	r, w := httptest.NewRequestWithContext(t.Context(), http.MethodGet, address, nil), httptest.NewRecorder()
	routes := Routes(Options{Source: source})
	served := routes[slices.IndexFunc(routes, func(each route.Route) bool { return each.Path == r.URL.Path })]
	if err := served.Serve(w, r, route.Caller{}); err != nil {
		return answer, err
	}
	if got := w.Header().Get("Cache-Control"); !strings.Contains(got, "max-age") {
		t.Errorf("%s has Cache-Control %q", address, got)
	}
	return answer, json.Unmarshal(w.Body.Bytes(), &answer)
}

func TestShapesAreTheClientsOrBuiltIn(t *testing.T) {
	list, err := get[shapeList](t, client{}, "/api/shapes?designs=3001,77,999999,3068,3001,-1")
	if err != nil {
		t.Fatal(err)
	}
	got := map[int32]shape{}
	for _, s := range list.Shapes {
		got[s.Design] = s
	}
	if len(list.Shapes) != 4 || len(got[render.Link].Pieces) != 1 || len(list.Unknown.Pieces) != 1 {
		t.Fatalf("want the link, 77, 3001 and 3068 once each, and a stand-in; got %d shapes", len(list.Shapes))
	}
	builtIn, _ := bricks.Shape(3001)
	corners := words(t, []float32{0, 0, 0, 1, 0, 0, 0, 2, 3})
	for name, pair := range map[string][2]any{
		"built in":     {mesh{words(t, builtIn.Positions), words(t, builtIn.Normals), words(t, builtIn.Indices)}, got[3001].Pieces[0]},
		"its body":     {words(t, bricks.Body(3001).Positions), got[3001].Studless.Positions},
		"studded":      {[]bool{true, false, false}, []bool{got[3001].Studded, got[3068].Studded, got[77].Studded}},
		"client's":     {[]mesh{{corners, corners, words(t, []uint32{0, 1, 2})}, {corners, []byte{}, words(t, []uint32{2, 1, 0})}}, got[77].Pieces},
		"client's box": {words(t, bricks.Block([3]float32{}, [3]float32{1, 2, 3}).Positions), got[77].Studless.Positions},
	} {
		if diff := cmp.Diff(pair[0], pair[1]); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}

func TestRequestsForShapesAreBounded(t *testing.T) {
	for designs, ok := range map[string]bool{"": false, "brick": false, strings.Repeat("1,", 63) + "1": true, strings.Repeat("1,", 64) + "1": false} {
		_, err := get[shapeList](t, nil, "/api/shapes?designs="+designs)
		if ok != (err == nil) || !ok && route.Explain(err).Code != route.BadRequest {
			t.Errorf("designs=%s gives %v", designs, err)
		}
	}
}

func TestPalettePrefersTheClient(t *testing.T) {
	p, err := get[palette](t, client{}, "/api/palette")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []color{{21, 0x123456, true}, {900, 0x123456, true}, {23, 0x0057A8, false}, {40, 0xEEEEEE, true}} {
		if !slices.Contains(p.Colors, want) {
			t.Errorf("the palette lacks %+v", want)
		}
	}
	if slices.ContainsFunc(p.Colors, func(c color) bool { return c.Material == 901 }) || p.Unknown.RGB != 0xA0A0A0 {
		t.Errorf("unknown materials are listed, or are %06X", p.Unknown.RGB)
	}
}
