package plans_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"brickyard/internal/testserver"
	"brickyard/plan"
	"brickyard/web/route"
)

const libraryPath = "/api/plans/library"

type savedPlan struct {
	ID, Name string
	W, H     int
	Plan     json.RawMessage
}

type saving map[string]any

// drawnRooms is a lot with a room between each two tiles.
func drawnRooms(t *testing.T, w, h int, corners ...plan.Tile) json.RawMessage {
	t.Helper()
	p := plan.New(w, h)
	for i := 0; i < len(corners); i += 2 {
		var err error
		stroke := plan.Stroke{Tool: plan.RoomTool, From: corners[i], To: &corners[i+1], Set: "stone", Floor: "plank", Footing: "stone"}
		if p, err = p.Apply(stroke, plan.Rules{}); err != nil {
			t.Fatal(err)
		}
	}
	return bytes.TrimSpace(p.JSON())
}

func TestTheLibraryKeepsWhatIsDrawnAndNoMore(t *testing.T) {
	t.Parallel()
	ann := testserver.Start(t).Console("Ann", 0)
	two := drawnRooms(t, 16, 12, plan.Tile{X: 2, Y: 3}, plan.Tile{X: 4, Y: 4}, plan.Tile{X: 8, Y: 5}, plan.Tile{X: 11, Y: 7})
	var whole, part savedPlan
	ann.Send("POST "+libraryPath, saving{"name": "  <b>Two</b>\n rooms ", "plan": two}, &whole)
	ann.Send("POST "+libraryPath, saving{"name": "One", "plan": two, "from": plan.Tile{X: 6, Y: 9}, "to": plan.Tile{}}, &part)
	var listed struct {
		Plans []savedPlan
		Limit int
	}
	ann.Get(libraryPath, &listed)
	if len(listed.Plans) != 2 || listed.Limit != 100 || listed.Plans[0].ID != part.ID || listed.Plans[0].Plan != nil {
		t.Fatalf("listed %+v", listed)
	}
	if got := listed.Plans[1]; got.Name != "<b>Two</b> rooms" || got.W != 10 || got.H != 5 {
		t.Errorf("the whole plan is %+v", got)
	}
	ann.Get(libraryPath+"/"+part.ID, &part)
	if want := drawnRooms(t, 3, 2, plan.Tile{}, plan.Tile{X: 2, Y: 1}); !bytes.Equal(part.Plan, want) {
		t.Errorf("the excerpt is\n%s\nwant\n%s", part.Plan, want)
	}
	if bytes.Equal(pngOf(t, ann, "library/"+whole.ID+"/picture?size=32").Pix, pngOf(t, ann, "library/"+part.ID+"/picture?size=32").Pix) {
		t.Error("both have one picture")
	}
	ann.Send("DELETE "+libraryPath+"/"+part.ID, nil, nil)
	if got := ann.Refused("GET "+libraryPath+"/"+part.ID+"/picture?size=32", nil); got.Code != route.NotFound {
		t.Errorf("a deleted plan's picture: %v", got)
	}
}

func TestWhatTheLibraryRefuses(t *testing.T) {
	t.Parallel()
	ann := testserver.Start(t).Console("Ann", 0)
	room := drawnRooms(t, 16, 12, plan.Tile{X: 2, Y: 3}, plan.Tile{X: 4, Y: 4})
	ann.Send("POST "+libraryPath, saving{"name": "Caf\u00e9", "plan": room}, nil)
	for phrase, body := range map[string]saving{
		"already has":    {"name": "CAFE\u0301 ", "plan": room},
		"Give the plan":  {"name": " \u200b", "plan": room},
		"60 characters":  {"name": strings.Repeat("é", 61), "plan": room},
		"control":        {"name": "a\x00", "plan": room},
		"cannot be read": {"name": "a"},
		"nothing to":     {"name": "a", "plan": room, "from": plan.Tile{X: 9, Y: 9}},
		"no floor set":   {"name": "a", "plan": json.RawMessage(bytes.ReplaceAll(room, []byte("plank"), []byte("lava")))},
	} {
		if got := ann.Refused("POST "+libraryPath, body); !strings.Contains(got.Text, phrase) {
			t.Errorf("got %v, want %q", got, phrase)
		}
	}
	large := drawnRooms(t, 64, 64, plan.Tile{}, plan.Tile{X: 63, Y: 63})
	ann.Send("POST "+libraryPath, saving{"name": "café", "plan": large, "replace": true}, nil)
	var listed struct{ Plans []savedPlan }
	if ann.Get(libraryPath, &listed); len(listed.Plans) != 1 || listed.Plans[0].W != 64 {
		t.Errorf("after replacing: %+v", listed.Plans)
	}
}
