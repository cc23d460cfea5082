package e2e

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"brickyard/client"
	"brickyard/net/wire"
)

var record = flag.String("record", "", "play a small world, and keep it as testdata/released/NAME.zip")

// Each zip is a world as a release left it: its data folder, a backup, and what its players then saw. None is ever made again.
const releasedWorlds = "testdata/released"

const recordedSight = "sight.json"

// sight is what Ann and Bob can see of their work, in terms that no later release has a reason to change.
type sight struct {
	Belongings            map[string][]string
	Built, Project, Draft wire.Document
	CoBuilders            []string
	Delivered             map[wire.LOT]int32
}

func (s *server) look() sight {
	t := s.t
	t.Helper()
	seen := sight{Belongings: map[string][]string{}, Delivered: map[wire.LOT]int32{}}
	for _, name := range []string{"Ann", "Bob"} {
		has := s.join(name).belongings()
		lines := []string{fmt.Sprintf("character %d has %d coins", has.Character, has.Coins)}
		for bag, items := range has.Bags {
			for _, item := range items {
				lines = append(lines, fmt.Sprintf("bag %d has item %d: %d of LOT %d", bag, item.ID, item.Count, item.LOT))
			}
		}
		for _, model := range has.Models {
			at, bricks := model.Position, sha256.Sum256([]byte(has.Blueprints[model.BlueprintID]))
			lines = append(lines, fmt.Sprintf("model %d stands at %g %g %g: blueprint %d, %.8x", model.UGID, at.X, at.Y, at.Z, model.BlueprintID, bricks))
		}
		slices.Sort(lines)
		seen.Belongings[name] = lines
	}
	editor := s.drawAs("Ann")
	house := ask[*wire.House](t, editor, &wire.GetHouse{})
	seen.Built, seen.Project, seen.CoBuilders = house.Built, house.Project, house.CoBuilders
	seen.Draft = ask[*wire.PlanDraft](t, editor, &wire.GetDraft{}).Plan
	for _, line := range house.Materials {
		if line.Delivered > 0 {
			seen.Delivered[line.LOT] = line.Delivered
		}
	}
	return seen
}

func TestEveryReleasesDataOpensWhole(t *testing.T) {
	if *record != "" {
		recordWorld(t, filepath.Join(releasedWorlds, *record+".zip"))
	}
	t.Parallel()
	worlds, err := filepath.Glob(releasedWorlds + "/*.zip")
	check(t, err)
	equal(t, "there are released worlds", len(worlds) > 0, true)
	for _, path := range worlds {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Run("the data folder", func(t *testing.T) {
				t.Parallel()
				site := sqliteSite(t)
				site.expectReleasedWorld(unzip(t, path, site.path))
			})
			onEachDatabase(t, func(t *testing.T, site *site) {
				kept := unzip(t, path, t.TempDir())
				site.run(append([]string{"restore", filepath.Join(kept, "world.backup")}, site.flags...)...)
				site.expectReleasedWorld(kept)
			})
		})
	}
}

func (s *site) expectReleasedWorld(kept string) {
	t := s.t
	var want sight
	text, err := os.ReadFile(filepath.Join(kept, recordedSight))
	check(t, err)
	check(t, json.Unmarshal(text, &want))

	server := s.folder.serve(append([]string{"--keep-days=0"}, s.flags...)...)
	equal(t, "what the players see", server.look(), want)
	bob := server.join("Bob")
	contains(t, bob.command("/history"), "Bob placed 1")
	contains(t, bob.command("/lost"), "7 bricks")
	equal(t, "the cost of a new build", bob.costOfBuilding(2), 0)
	s.audit()
}

func unzip(t *testing.T, path, into string) string {
	t.Helper()
	archive, err := zip.OpenReader(path)
	check(t, err)
	defer archive.Close()
	check(t, os.CopyFS(into, archive))
	return into
}

func recordWorld(t *testing.T, path string) {
	site := sqliteSite(t)
	site.addAccounts("Ann", "Bob")
	s := site.folder.serve("--node-name=recorded")
	s.playBricks("Bob")
	s.playHouses("Ann", "Bob")
	seen, err := json.MarshalIndent(s.look(), "", "\t")
	check(t, err)
	s.signal(os.Interrupt)
	equal(t, "exit status", s.wait(), 0)
	site.write(recordedSight, string(seen))
	site.run("backup", "world.backup")

	check(t, os.MkdirAll(filepath.Dir(path), 0o750))
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	check(t, err)
	archive := zip.NewWriter(file)
	for _, name := range []string{"data/brickyard.db", "world.backup", recordedSight} {
		data, err := fs.ReadFile(os.DirFS(site.path), name)
		check(t, err)
		entry, err := archive.Create(name)
		check(t, err)
		_, err = entry.Write(data)
		check(t, err)
	}
	check(t, archive.Close())
	check(t, file.Close())
}

// playBricks leaves a build standing, one in the bag, one thrown away, and a premade model.
func (s *server) playBricks(name string) {
	t, p := s.t, s.join(name)
	check(t, p.StartEditing(patience(t)))
	for _, bricks := range []int{7, 5, 3} {
		models, err := p.Build(patience(t), p.towers(bricks, 1))
		check(t, err)
		if bricks == 3 {
			break
		}
		item, err := p.PutAway(patience(t), models[0].ID)
		check(t, err)
		if bricks == 7 {
			check(t, p.ThrowAway(patience(t), item.ID, 1))
		}
	}
	p.placeWall(8)
	check(t, p.StopEditing(patience(t)))
	check(t, p.SetPrivacy(patience(t), client.Public))
}

// playHouses leaves a house standing, a project that is partly delivered, and a draft that differs from both.
func (s *server) playHouses(owner, coBuilder string) {
	t, editor := s.t, s.drawAs(owner)
	draw := func(kind string) int32 {
		drawn := ask[*wire.PlanTemplate](t, editor, &wire.GetTemplate{Kind: kind, Seed: 1}).Plan
		revision := ask[*wire.PlanDraft](t, editor, &wire.GetDraft{}).Revision
		return ask[*wire.PlanDraft](t, editor, &wire.SaveDraft{Plan: drawn, Revision: revision}).Revision
	}
	ask[*wire.House](t, editor, &wire.CommitPlan{Revision: draw("cottage")})
	ask[*wire.House](t, editor, &wire.BuyMissing{})
	ask[*wire.House](t, editor, &wire.Deliver{})
	ask[*wire.House](t, editor, &wire.CommitPlan{Revision: draw("farmhouse")})
	equal(t, "raised by what was carried", ask[*wire.House](t, editor, &wire.Deliver{}).Raised, false)
	draw("tower")
	ask[*wire.House](t, editor, &wire.SetCoBuilder{Name: coBuilder, Allowed: true})
}
