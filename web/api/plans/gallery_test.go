package plans_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brickyard/internal/testserver"
	"brickyard/web/route"
)

type catalogEntry struct{ Name, Title, Item string }

type catalogAnswer struct {
	Version                                                   string
	Footings, Walls, Floors, Stairs, Roofs, Furniture, Styles []catalogEntry
	Rooms                                                     []string
}

func catalogOf(c *testserver.Console) (catalog catalogAnswer) {
	c.Get("/api/plans/catalog", &catalog)
	return catalog
}

func pngOf(t *testing.T, c *testserver.Console, path string) *image.NRGBA {
	t.Helper()
	_, body := c.Try("GET /api/plans/"+path, nil)
	decoded, err := png.Decode(bytes.NewReader(body))
	if err != nil {
		t.Fatalf("%s: %.200q", path, body)
	}
	return decoded.(*image.NRGBA)
}

// middleOf is the mean place of the pixels that match, and how many there are.
func middleOf(picture *image.NRGBA, matches func(r, g, b int) bool) (middle image.Point, count int) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if c := picture.NRGBAAt(x, y); c.A == 0xff && matches(int(c.R), int(c.G), int(c.B)) {
				middle, count = middle.Add(image.Pt(x, y)), count+1
			}
		}
	}
	return middle.Div(max(count, 1)), count
}

func isBlue(r, _, b int) bool { return b > r+60 }

func TestEveryChoiceHasAPictureOfItsOwn(t *testing.T) {
	t.Parallel()
	ann := testserver.Start(t).Console("Ann", 0)
	catalog := catalogOf(ann)
	cards := strings.Fields(`chest? room? walls?kind=low walls?kind=crenel terrace?kind=low terrace?kind=crenel
		opening?kind=door opening?kind=window opening?kind=arch opening?kind=slit`)
	for what, entries := range map[string][]catalogEntry{
		"footing?set=": catalog.Footings, "walls?set=": catalog.Walls, "floor?set=": catalog.Floors,
		"stair?set=": catalog.Stairs, "roof?set=": catalog.Roofs, "furniture?item=": catalog.Furniture,
	} {
		if len(entries) < 2 {
			t.Errorf("the catalog lists %v for %s", entries, what)
		}
		for _, entry := range entries {
			cards = append(cards, what+entry.Name+entry.Item)
		}
	}
	for _, room := range catalog.Rooms {
		cards = append(cards, "room?kind="+room)
	}
	seen := map[string]string{}
	for _, card := range cards {
		picture := pngOf(t, ann, "pictures/"+card+"&size=32")
		if _, drawn := middleOf(picture, func(_, _, _ int) bool { return true }); drawn < 60 || picture.Rect.Dx() != 32 {
			t.Errorf("%s: %d pixels of %v", card, drawn, picture.Rect)
		}
		if twin, found := seen[string(picture.Pix)]; found {
			t.Errorf("%s looks like %s", card, twin)
		}
		seen[string(picture.Pix)] = card
	}
}

func TestFurnitureTurnsAsSeenFromTheSouthEast(t *testing.T) {
	t.Parallel()
	ann := testserver.Start(t).Console("Ann", 0)
	for facing, want := range map[string][2]bool{"south": {false, true}, "east": {true, true}, "north": {true, false}, "west": {false, false}} {
		bed := pngOf(t, ann, "pictures/furniture?item=bed&size=64&facing="+facing)
		foot, _ := middleOf(bed, isBlue)
		head, _ := middleOf(bed, func(r, g, b int) bool { return min(r, g, b) > 170 })
		if got := [2]bool{foot.X > head.X, foot.Y > head.Y}; got != want {
			t.Errorf("facing %s, the blanket is at %v and the pillow at %v", facing, foot, head)
		}
	}
}

func TestAnOperatorsSetIsPicturedUnderANewVersion(t *testing.T) {
	t.Parallel()
	server := testserver.Start(t)
	ann := server.Console("Ann", 0)
	before := catalogOf(ann).Version
	if other := catalogOf(testserver.Start(t).Console("Bob", 0)).Version; other != before {
		t.Errorf("equal catalogs have the versions %q and %q", before, other)
	}
	pngOf(t, ann, "pictures/floor?set=rug&size=32")
	rules := `return { plan_catalog = { floors = {
		rug = { colors = "blue" }, pond = { title = "Pond", colors = "blue", pattern = "mottled", cost = {} } } } }`
	if err := os.WriteFile(filepath.Join(server.Scripts, "rules.lua"), []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	server.Reload()
	catalog := catalogOf(ann)
	if !slices.Contains(catalog.Floors, catalogEntry{Name: "pond", Title: "Pond"}) {
		t.Errorf("the floors are %v", catalog.Floors)
	}
	for _, set := range []string{"rug", "pond"} {
		if _, blue := middleOf(pngOf(t, ann, "pictures/floor?size=32&set="+set), isBlue); blue < 100 {
			t.Errorf("the %s has %d blue pixels", set, blue)
		}
	}
	for version, want := range map[string]string{before: "no-store", catalog.Version: "private, max-age=86400"} {
		answer, _ := ann.Try("GET /api/plans/pictures/chest?size=16&version="+version, nil)
		if got := answer.Header.Get("Cache-Control"); got != want || before == catalog.Version {
			t.Errorf("version %s of %s and %s: %q", version, before, catalog.Version, got)
		}
	}
}

func TestATemplatesPictureFollowsItsSeedAndHasItsRoof(t *testing.T) {
	t.Parallel()
	ann := testserver.Start(t).Console("Ann", 0)
	cottage := func(seed int) *image.NRGBA {
		return pngOf(t, ann, fmt.Sprint("templates/cottage/picture?style=town&w=16&h=12&size=48&seed=", seed))
	}
	if bytes.Equal(cottage(1).Pix, cottage(2).Pix) {
		t.Error("two seeds look alike")
	}
	if _, shingles := middleOf(cottage(1), func(r, g, b int) bool { return g > max(r, b)+10 }); shingles < 150 {
		t.Errorf("%d pixels are roof", shingles)
	}
}

func TestWhatCannotBePicturedIsNamed(t *testing.T) {
	t.Parallel()
	ann := testserver.Start(t).Console("Ann", 0)
	for path, phrase := range map[string]string{
		"pictures/moat":                                 "must be one of chest, floor",
		"pictures/floor?set=plnk":                       `did you mean "plank"`,
		"pictures/floor?size=513":                       "16 to 512",
		"pictures/walls?set=log&kind=crenel":            "no crenellations",
		"pictures/opening?kind=low":                     "door, window",
		"pictures/furniture":                            "no furniture",
		"pictures/chest?facing=up":                      "north, east",
		"pictures/room?kind=attic":                      "bedroom",
		"pictures/chest?set=" + strings.Repeat("x", 41): "40 bytes",
		"templates/manor/picture?style=town&w=3&h=3":    "does not fit",
		"templates/manor/picture?style=town&w=65&h=9":   "1 to 64",
		"templates/manor/picture?w=30&h=30":             "no style",
	} {
		if got := ann.Refused("GET /api/plans/"+path, nil); got.Code != route.BadRequest || !strings.Contains(got.Text, phrase) {
			t.Errorf("%s: got %v, want %q", path, got, phrase)
		}
	}
}
