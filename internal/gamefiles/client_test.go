package gamefiles_test

import (
	"bytes"
	"errors"
	"io/fs"
	"log/slog"
	"math"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/core/catalog"
	"brickyard/formats/bricks"
	"brickyard/internal/gamefiles"
	"brickyard/internal/gamefiles/fakeclient"
	"brickyard/net/wire"
	"brickyard/net/wire/replica"
)

func open(t *testing.T, path string) *gamefiles.Client {
	t.Helper()
	c, err := gamefiles.Open(path, nil)
	check(t, err)
	t.Cleanup(func() { check(t, c.Close()) })
	return c
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// onlyMissing wants one finding, with all the parts in it.
func onlyMissing(t *testing.T, c *gamefiles.Client, parts ...string) {
	t.Helper()
	if len(c.Missing()) != 1 {
		t.Fatalf("missing: %v", c.Missing())
	}
	for _, part := range parts {
		if text := filepath.ToSlash(c.Missing()[0].String()); !strings.Contains(text, part) {
			t.Errorf("%q is not in %q", part, text)
		}
	}
}

func TestEveryLayoutAndLevelGivesOneCatalogue(t *testing.T) {
	sample := fakeclient.Sample()
	unpacked := sample.Unpacked(t)
	want := open(t, unpacked).Catalog()
	for layout, top := range map[gamefiles.Layout]string{gamefiles.Unpacked: unpacked, gamefiles.Packed: sample.Packed(t)} {
		for _, level := range []string{"", "client", "client/res"} {
			c := open(t, filepath.Join(top, level))
			equal(t, "layout", c.Layout(), layout)
			equal(t, "missing", c.Missing(), nil)
			equal(t, "items", c.Catalog().Items(), want.Items())
			equal(t, "maps", c.Catalog().Maps(), want.Maps())
			equal(t, "names", c.Catalog().Names(), catalog.Names{{"Able", "Brave"}, {"Acorn", "Button", "Comet"}, {"Ant", "Bee"}})
		}
	}
}

func TestItems(t *testing.T) {
	sample := fakeclient.Sample()
	sample.AddItem(20001, "Apple", 14, 0, nil)
	sample.AddItem(20002, "Puppy", 19, 1, nil, 42)
	items := open(t, sample.Packed(t)).Catalog()
	for _, want := range []*catalog.Item{
		{LOT: 31, Name: catalog.BuiltIn().Item(31).Name, Kind: catalog.Brick, Bag: wire.BagBricks, Stack: math.MaxInt32, Design: catalog.BuiltIn().Item(31).Design},
		{LOT: 4714, Name: "Rocket middle 1", Kind: catalog.Part, Bag: wire.BagModels, Stack: 999, Worn: "special_r", BuildType: 3, PartCode: 1},
		{LOT: 6086, Name: "Thinking hat", Kind: catalog.Clothing, Stack: 1, Worn: "hair"},
		{LOT: 6416, Name: "Custom rocket", Kind: catalog.Assembly, Bag: wire.BagModels, Stack: 1, Worn: "special_r"},
		{LOT: 6662, Name: "Brick model", Kind: catalog.Built, Bag: wire.BagModels, Stack: 1, Worn: "special_r"},
		{LOT: 20001, Name: "Apple", Kind: catalog.Other, Stack: 1},
		{LOT: 20002, Name: "Puppy", Kind: catalog.Other, Bag: wire.BagModels, Stack: 1, Worn: "special_r"},
		{
			LOT: fakeclient.Wall, Name: "Château wall", Kind: catalog.Premade, Bag: wire.BagModels, Stack: 99, Worn: "special_r",
			Bricks: []catalog.Count{{LOT: 29, Count: 1}, {LOT: 31, Count: 2}}, Components: []replica.Component{2, 3, 11, 42},
		},
	} {
		equal(t, want.Name, items.Item(want.LOT), want)
	}
	equal(t, "bricks from LXFML 4", items.Item(fakeclient.Bench).Bricks, []catalog.Count{{LOT: 32, Count: 1}})
	equal(t, "the plaque as an item", items.Item(fakeclient.Plaque), nil)
}

func TestTheDatabaseAlone(t *testing.T) {
	file := fakeclient.Sample().SQLite(t)
	for _, path := range []string{file, filepath.Dir(file)} {
		c := open(t, path)
		equal(t, "layout", c.Layout().String(), "database only")
		equal(t, "missing", c.Missing(), nil)
		equal(t, "a name", c.Catalog().Item(fakeclient.Wall).Name, "Château wall")
		yard := c.Catalog().Map(fakeclient.Map)
		equal(t, "checksum", yard.Checksum, 0x0FD403DA)
		equal(t, "corners", len(yard.Boundary), 4)
		equal(t, "stand-ins", lots(yard), []wire.LOT{fakeclient.Plaque, fakeclient.Border, fakeclient.Vendor, fakeclient.LaunchPad})
		color, _ := c.Color(21)
		equal(t, "red", color, bricks.Color{ID: 21, Name: "red", RGB: 0xFF0033})
	}
	beside, err := os.ReadDir(filepath.Dir(file))
	check(t, err)
	equal(t, "files beside the database", len(beside), 1)
}

func TestAMissingModelIsNamedOnceAndTheRestWorks(t *testing.T) {
	sample := fakeclient.Sample()
	delete(sample.Files, fakeclient.WallFile)
	sample.AddItem(20000, "The wall again", 21, 1, nil, 2, 42)
	sample.Add("RenderComponent", 20000, "GARDEN_WALL.nif", nil, "rewards")
	for _, top := range []string{sample.Unpacked(t), sample.Packed(t)} {
		var log bytes.Buffer
		c, err := gamefiles.Open(top, slog.New(slog.NewTextHandler(&log, nil)))
		check(t, err)
		onlyMissing(t, c, "LOT 12504", "res/BrickModels/Rewards/Garden_Wall.lxfml")
		equal(t, "absent", errors.Is(c.Missing()[0].Err, fs.ErrNotExist), true)
		equal(t, "warnings", strings.Count(log.String(), "WARN"), 1)
		equal(t, "the wall's kind", c.Catalog().Item(fakeclient.Wall).Kind, catalog.Premade)
		equal(t, "the bench's bricks", len(c.Catalog().Item(fakeclient.Bench).Bricks), 1)
		check(t, c.Close())
	}
}

func TestANameCannotLeadOutOfTheClient(t *testing.T) {
	sample := fakeclient.Sample()
	sample.AddItem(20000, "Outsider", 21, 1, nil, 2, 42)
	sample.Add("RenderComponent", 20000, "outside.nif", nil, `..\..\..`)
	top := sample.Unpacked(t)
	for _, folder := range []string{"", "client"} {
		check(t, os.WriteFile(filepath.Join(top, folder, "outside.lxfml"), sample.Files[fakeclient.WallFile], 0o644))
	}
	onlyMissing(t, open(t, top), "LOT 20000", "does not exist")
}

func TestALooseFileWinsOverAPackedOne(t *testing.T) {
	top := fakeclient.Sample().Packed(t)
	check(t, os.Mkdir(filepath.Join(top, "client/res/NAMES"), 0o755))
	check(t, os.WriteFile(filepath.Join(top, "client/res/NAMES/MinifigName_First.txt"), []byte("\xff\xfeZ\x00o\x00\xeb\x00\r\x00\n\x00"), 0o644))
	equal(t, "first names", open(t, top).Catalog().Names()[0], []string{"Zoë"})
}

func TestALostPackIsNamedOnce(t *testing.T) {
	top := fakeclient.Sample().Packed(t)
	check(t, os.Remove(filepath.Join(top, "client/res/pack/maps.pk")))
	c := open(t, top)
	onlyMissing(t, c, "pack/maps.pk")
	equal(t, "checksum", c.Catalog().Map(fakeclient.Map).Checksum, 0x0FD403DA)
}

func TestWhatIsNoClientIsRefusedWithTheCause(t *testing.T) {
	changed := func(top, name string, content []byte) string {
		if check(t, os.Remove(filepath.Join(top, name))); content != nil {
			check(t, os.WriteFile(filepath.Join(top, name), content, 0o644))
		}
		return top
	}
	sample, bare := fakeclient.Sample(), fakeclient.Sample()
	delete(bare.Tables, "ComponentsRegistry")
	for path, want := range map[string]string{
		filepath.Join(t.TempDir(), "absent"): "cannot be read",
		t.TempDir():                          "no game client",
		"client_test.go":                     "neither",
		bare.SQLite(t):                       "table ComponentsRegistry",
		changed(sample.Packed(t), "versions/primary.pki", nil):                      "index of its packs",
		changed(sample.Packed(t), "versions/primary.pki", []byte("junk")):           "primary.pki",
		changed(sample.Packed(t), "client/res/pack/misc.pk", nil):                   "misc.pk",
		changed(sample.Unpacked(t), "client/res/cdclient.fdb", sample.FDB()[:1000]): "damaged database",
	} {
		if _, err := gamefiles.Open(path, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestMeshesAndColors(t *testing.T) {
	sample := fakeclient.Sample()
	sample.Files["brickprimitives/lod1/5.g"] = []byte("10GB")
	c := open(t, sample.Packed(t))
	var all sync.WaitGroup
	for range 4 {
		all.Go(func() {
			for design, want := range map[int32]int{fakeclient.Shaped: 2, fakeclient.Alias: 2, 5: 0, 6: 0} {
				if pieces, ok := c.Mesh(design); len(pieces) != want || ok != (want > 0) {
					t.Errorf("design %d has %d pieces, %v", design, len(pieces), ok)
				}
			}
		})
	}
	all.Wait()
	onlyMissing(t, c, "design 5", "lod1/5.g")
	color, _ := c.Color(311)
	equal(t, "a clear colour", color, bricks.Color{ID: 311, RGB: 0xAFD246, Clear: true})
}
