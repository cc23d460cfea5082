package e2e

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"brickyard/formats/lxfml"
	"brickyard/internal/darkflame/darkflametest"
	"brickyard/net/wire"
)

func TestAnImportedPlayerCarriesOn(t *testing.T) {
	t.Parallel()
	old := darkflametest.SQLite(t)
	old.Player(1, "Ann", password, `<char cc="250"/>`+darkflametest.Bags(map[int]string{
		0: `<i l="987654" id="76" s="0" c="1" eq="1"/>`,
		2: `<i l="31" id="77" s="0" c="50"/>`,
		5: `<i l="12504" id="77" s="0" c="2"/><i l="6416" id="78" s="1" sk="0"><x ma="0:1:4713+1:4714+1:4715"/></i>`,
	}))
	old.Build(40, 1, 7)
	old.Build(41, 1, 9)
	old.Model(20, 1, 14, darkflametest.Row{"ugc_id": 40, "y": 433})
	old.Model(21, 1, 876543, darkflametest.Row{"x": 5, "y": 433})
	old.Close()
	f := newFolder(t)
	contains(t, f.run("import", "darkflame", old.Address), "whose id clashed")

	s := f.serve()
	ann := s.join("Ann")
	has := ann.belongings()
	equal(t, "the owner", ann.View().Property().OwnerID, has.Character)
	equal(t, "coins, models, unknown items", []int{int(has.Coins), len(has.Models), ann.View().Count(wire.BagItems, 987654)}, []int{250, 2, 1})
	bricks, err := lxfml.Bricks([]byte(has.Blueprints[has.Models[0].BlueprintID]))
	check(t, err)
	equal(t, "bricks", len(bricks), 7)
	contains(t, ann.command("/lost"), "9 bricks")

	refused := f.start("import", "darkflame", old.Address)
	equal(t, "exit status beside a server", refused.wait(), 1)
	contains(t, refused.log.String(), "server is running")

	check(t, ann.StartEditing(patience(t)))
	ann.placeWall(4)
	has = ann.belongings()
	s.kill()
	contains(t, f.run("import", "darkflame", old.Address), " 0 placed models")

	ann = f.serve().join("Ann")
	equal(t, "models", ann.belongings().Models, has.Models)
	equal(t, "walls left", ann.View().Count(wire.BagModels, wallLOT), 1)
	check(t, ann.StartEditing(patience(t)))
	ann.placeWall(8)
	var ids []wire.ObjectID
	for _, model := range ann.belongings().Models {
		ids = append(ids, model.UGID)
	}
	equal(t, "different ids", len(slices.Compact(ids)), 4)
	contains(t, f.run("audit"), "clean")
}

func TestAKilledImportIsFinishedByTheNext(t *testing.T) {
	t.Parallel()
	const players, each = 60, 20
	old := darkflametest.SQLite(t)
	old.Exec(`BEGIN`)
	for player := int64(1); player <= players; player++ {
		old.Player(player, fmt.Sprint("Player", player), password, "")
		for id := player * each; id < (player+1)*each; id++ {
			old.Build(id, player, 3)
			old.Model(id, player, 14, darkflametest.Row{"ugc_id": id})
		}
	}
	old.Exec(`COMMIT`)
	old.Close()

	f := newFolder(t)
	f.addAccount("Operator")
	data, err := sql.Open("sqlite", filepath.Join(f.path, "data", "brickyard.db")+"?_pragma=busy_timeout(10000)")
	check(t, err)
	defer data.Close()
	importing := f.start("import", "darkflame", old.Address)
	for ctx, came := patience(t), 0; came == 0; time.Sleep(time.Millisecond) {
		check(t, data.QueryRowContext(ctx, `SELECT count(*) FROM characters`).Scan(&came))
	}
	importing.kill()
	contains(t, f.run("audit"), "clean")
	contains(t, f.run("import", "darkflame", old.Address), "Already imported")
	contains(t, f.run("audit"), "clean", "characters 60, stacks 60, placed models 1200, creations 1200, blueprints 1200")
}
