package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"brickyard/client"
	"brickyard/core/catalog"
	"brickyard/formats/lxfml"
	"brickyard/internal/gamefiles/fakeclient"
	"brickyard/net/wire"
)

func (p player) awaitBrickModels(count int) (items []client.Item) {
	p.until("the imported models", func(v *client.View) bool { return v.Count(wire.BagModels, catalog.BrickModel) == count })
	for _, item := range p.View().Items(wire.BagModels) {
		if item.LOT == catalog.BrickModel {
			items = append(items, item)
		}
	}
	return items
}

func TestAModelFileGoesIntoABagAndAPropertyIntoAFile(t *testing.T) {
	t.Parallel()
	f, s := serveFor(t, "Ann")
	ann := s.join("Ann")
	clean := string(lxfml.Towers(lxfml.TowerSpec{Bricks: 6, Models: 2}))
	f.write("Two towers.lxfml", clean)
	contains(t, f.run("model", "import", "Two towers.lxfml", "--to", "ann"), "Two towers, of 6 bricks, is on its way to Ann")
	ann.awaitBrickModels(1)
	s.kill()

	untidy, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		strings.NewReplacer("\r\n", "\n", "<Bricks>", "<!-- mine --><Bricks>").Replace(clean))
	check(t, err)
	f.write("AGAIN.LXFML", untidy)
	f.run("model", "import", "AGAIN.LXFML", "--to", "Ann")
	ann = f.serve().join("Ann")
	items := ann.awaitBrickModels(2)
	check(t, ann.StartEditing(patience(t)))
	var placed []client.Model
	for i, item := range items {
		at := ann.View().Spawn()
		at.X += 40 * float32(i)
		model, err := ann.Place(patience(t), item.ID, at, wire.Identity)
		check(t, err)
		placed = append(placed, model)
	}
	equal(t, "the untidy file's bricks", ann.blueprint(placed[1].BlueprintID), ann.blueprint(placed[0].BlueprintID))
	ann.placeWall(5)

	export := f.start("model", "export", "--property", "Ann", "--out", "yard.lxf")
	equal(t, "exit status", export.wait(), 0)
	contains(t, export.out.String(), "12 bricks in 2 models")
	contains(t, export.log.String(), "left out: 1 of the premade models", "--client")
	contains(t, f.run("model", "split", "yard.lxf"), "12 bricks in 4 models")
	contains(t, f.run("model", "export", "--property", "Ann", "--client", fakeclient.Sample().Packed(t), "--out", "all.lxf"), "15 bricks in 3 models")
	f.run("model", "export", "--blueprint", fmt.Sprint(placed[0].BlueprintID), "--out", "one.lxfml")
	one, err := os.ReadFile(filepath.Join(f.path, "one.lxfml"))
	check(t, err)
	contains(t, string(one), "LEGO Digital Designer")
	contains(t, f.run("model", "split", "one.lxfml"), "6 bricks in 2 models")
	f.run("audit")
}

func TestImportAndExportSayWhatIsWrong(t *testing.T) {
	t.Parallel()
	f, s := serveFor(t, "Ann")
	s.join("Ann")
	f.write("good.lxfml", string(lxfml.Towers(lxfml.TowerSpec{Bricks: 1, Models: 1})))
	f.write("cut.lxfml", "<LXFML><Bricks><Brick")
	for complaint, args := range map[string][]string{
		"cut.lxfml: damaged build":    {"import", "cut.lxfml", "--to", "Ann"},
		`no character is named "Bob"`: {"import", "good.lxfml", "--to", "Bob"},
		"line breaks":                 {"import", "good.lxfml", "--to", "Ann", "--name", "a\nb"},
		"no blueprint has the id 5":   {"export", "--blueprint", "5", "--out", "x.lxf"},
		"no bricks to write":          {"export", "--property", "Ann", "--out", "x.lxf"},
		"no property on map 1250":     {"export", "--property", "Ann", "--map", "1250", "--out", "x.lxf"},
		".lxf or .lxfml":              {"export", "--property", "Ann", "--out", "x.png"},
	} {
		command := f.start(append([]string{"model"}, args...)...)
		equal(t, "it failed", command.wait() != 0, true)
		contains(t, command.log.String(), complaint)
	}
}
