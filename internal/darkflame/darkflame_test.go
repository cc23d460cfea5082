package darkflame

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/gateway/accounts"
	"brickyard/internal/darkflame/darkflametest"
	"brickyard/internal/testenv/mysqltest"
	"brickyard/net/wire"
)

const (
	ann, bob    = storedBit | 1, storedBit | 2
	behaviorXML = `<Behavior name="Spin é"><State id="0"/></Behavior>`
)

// village has one of everything, undamaged, in the present shape.
func village(s *darkflametest.Source) *darkflametest.Source {
	s.Upgraded()
	s.Player(ann, "Ann", "first", `<mf hc="1" hs="2" t="3" l="4" cd="5" lh="6" rh="7" es="8" ess="9" ms="10"/><char cc="1234"/>
		<flag><f id="1" v="9223372036854775809"/></flag><inv><bag><b t="2" m="300"/></bag></inv>`+bags(map[int]string{
		0: `<i l="987654" id="1" s="3" c="2" eq="true" parent="0"/>`,
		2: `<i l="31" id="2" s="0" c="999" eq="false"/>`,
		5: `<i l="6416" id="3" s="0" c="1" sk="0"><x ma="0:1:4713+1:4714+1:4715"/></i><i l="8092" id="4" s="1" c="1" sk="1152921504606847046"/>
			<i l="6416" id="5" s="2" c="1" sk="0"><x ma="0:1:4719+1:4720+1:4721"/></i>
			<i l="6662" id="7" s="4" c="1"><x b="9:1152921504606847017" un="0:Shed &amp; yard"/></i>`,
		7: `<i l="7965" id="6" s="0" c="1" sk="1152921504606847026"/>`,
	}))
	s.Player(bob, "Bob", "second", bags(nil))
	s.Add("ugc_modular_build", values{"ugc_id": storedBit | 70, "ldf_config": "1:8129+1:8130"})
	s.Add("behaviors", values{"behavior_id": storedBit | 50, "character_id": ann, "behavior_info": behaviorXML})
	s.Add("behaviors", values{"behavior_id": storedBit | 51, "character_id": bob})
	s.Add("friends", values{"player_id": bob, "friend_id": ann})
	s.Build(storedBit|40, ann, 3)
	s.Build(storedBit|41, ann, 4)
	s.Model(storedBit|20, 1, 14, values{"ugc_id": storedBit | 40, "y": 433, "model_name": "Tower", "behavior_2": storedBit | 50})
	s.Model(storedBit|21, 1, 14, values{"ugc_id": storedBit | 40, "y": 440, "model_name": "Objects_14_name"})
	s.Model(storedBit|22, 1, 12504, values{"x": float32(-123.45678), "y": 433, "ry": 1, "rw": 0, "behavior_1": storedBit | 50})
	s.Model(storedBit|23, 2, 12504, values{"y": 433, "behavior_5": storedBit | 50})
	return s
}

var villageCounts = Counts{Accounts: 2, Characters: 2, Stacks: 9, Properties: 2, Models: 4, Blueprints: 2, Assemblies: 3, Behaviors: 2, Friends: 2}

func checkVillage(t *testing.T, to *target, report *Report) {
	t.Helper()
	same(t, "what came", report.Came, villageCounts)
	mentions(t, report, "Repaired: nothing", "Left behind: nothing")
	same(t, "the old password works", accounts.Matches(to.account("ann").PasswordHash, "first", accounts.MinCost), true)
	same(t, "created", to.account("ann").Created, time.Date(2022, 3, 4, 5, 6, 7, 0, time.UTC))

	c := to.character("Ann")
	same(t, "looks", c.Identity.Looks, wire.Looks{
		HairColor: 1, HairStyle: 2, ShirtColor: 3, PantsColor: 4, ShirtStyle: 5, LeftHand: 6, RightHand: 7, Eyebrows: 8, Eyes: 9, Mouth: 10,
	})
	same(t, "progress", c.Progress, core.Progress{
		Character: c.Identity.ID, HomeMap: 1150, Coins: 1234, Flags: []int32{64, 127},
		BagSizes: map[wire.Bag]int32{wire.BagBricks: 300}, LastLogin: time.Unix(1_700_000_000, 0),
	})
	same(t, "stacks", to.stacks("Ann"), []string{
		"0/3 987654x2 worn", "2/0 31x999", "5/0 6416x1 [4713 4714 4715]", "5/1 8092x1 [8129 8130]", "5/2 6416x1 [4719 4720 4721]",
		"5/4 6662x1 4 bricks", "7/0 7965x1",
	})
	same(t, "the name in the bag", c.Items[len(c.Items)-2].Creation.Name, "Shed & yard")

	home := to.home("Ann")
	same(t, "the property", []any{home.Property.Name, home.Property.Privacy, len(home.Models)}, []any{"Ann's yard", core.Public, 3})
	same(t, "friends", []string{home.Friends[0].Name, to.home("Bob").Friends[0].Name}, []string{"Bob", "Ann"})
	named, plain, wall := home.Models[0].Creation, home.Models[1].Creation, home.Models[2]
	same(t, "names", []string{named.Name, plain.Name}, []string{"Tower", ""})
	same(t, "the shared blueprint", named.Blueprint.ID, plain.Blueprint.ID)
	same(t, "has a behavior", named.Behaviors[1] != 0, true)
	same(t, "the wall", []any{wall.LOT, wall.Position, wall.Rotation}, []any{wire.LOT(12504), wire.Vec3{X: -123.45678, Y: 433}, wire.Quat{Y: 1}})
}

func TestEverythingComes(t *testing.T) {
	onBothTargets(t, func(t *testing.T, to *target) { checkVillage(t, to, to.take(village(darkflametest.SQLite(t)))) })
}

func TestEverythingComesFromMariaDB(t *testing.T) {
	t.Parallel()
	server := mysqltest.Start(t)
	connection, url := server.NewDatabase(t)
	source, to := village(darkflametest.In(t, connection, url)), newTarget(t)
	report := to.take(source)
	checkVillage(t, to, report)
	same(t, "the report has the password", strings.Contains(report.String(), server.Password), false)
	same(t, "a second time", to.take(source).Came, Counts{})

	for phrase, url := range map[string]string{"Access denied": strings.Replace(url, "@", "x@", 1), "Unknown database": url + "x"} {
		_, err := Import(t.Context(), Options{Source: url, DryRun: true})
		mentions(t, err, phrase, "mysql://reader@127.0.0.1")
		same(t, "the error has the password", strings.Contains(err.Error(), server.Password), false)
	}
}

func TestBehaviorsAreKeptWhole(t *testing.T) {
	to := newTarget(t)
	to.take(village(darkflametest.SQLite(t)))
	stored, err := sql.Open("sqlite", filepath.Join(to.config.Dir, "brickyard.db"))
	check(t, err)
	defer stored.Close()
	var xml string
	var attached int
	check(t, stored.QueryRow(`SELECT data, (SELECT count(*) FROM attached_behaviors WHERE behavior_id = b.id) FROM behaviors b WHERE id = ?`,
		to.home("Ann").Models[0].Creation.Behaviors[1]).Scan(&xml, &attached))
	same(t, "the XML", xml, behaviorXML)
	same(t, "the walls and the item that have it", attached, 3)
}

func TestClashingIDs(t *testing.T) {
	s, to := darkflametest.SQLite(t), newTarget(t)
	s.Player(1, "Ann", "first", bags(map[int]string{2: `<i l="31" id="77" s="0" c="5"/>`}))
	s.Player(2, "Bob", "second", bags(map[int]string{2: `<i l="32" id="77" s="0" c="6"/>`}))
	mentions(t, to.take(s), "1 items whose id clashed", `item 77 of "Bob"`)
	same(t, "stacks", append(to.stacks("Ann"), to.stacks("Bob")...), []string{"2/0 31x5", "2/0 32x6"})

	next, err := to.open().ReserveIDs(t.Context(), 1, 1)
	check(t, err)
	var ids []wire.ObjectID
	for _, name := range []string{"Ann", "Bob"} {
		c := to.character(name)
		ids = append(ids, c.Identity.ID, c.Items[0].ID, c.Items[1].ID, to.home(name).Property.ID)
	}
	same(t, "all different", allDifferent(ids), true)
	for _, id := range ids {
		same(t, "the counter is past it", int64(id)&^storedBit < next, true)
	}
}

func TestRepeatingDoublesNothing(t *testing.T) {
	onBothTargets(t, func(t *testing.T, to *target) {
		s := village(darkflametest.SQLite(t))
		to.take(s)

		// Here, Ann uses her bricks up, strikes Bob off and changes her name, and Bob deletes his character.
		c, home, other := to.character("Ann"), to.home("Ann"), to.character("Bob").Identity
		check(t, to.open().Commit(t.Context(), []*core.Commit{{Zone: home.Property.ID, Epoch: home.Epoch, Sequence: 1, Rows: []core.Row{
			core.RemovedItem{ID: c.Items[2].ID}, core.LedgerEntry{LOT: 31, Count: 999, From: core.Place{Holder: c.Identity.ID, Bag: wire.BagBricks}},
			core.RemovedFriend{Property: home.Property.ID, Character: other.ID},
		}}}))
		check(t, to.open().RenameCharacter(t.Context(), c.Identity.Account, c.Identity.ID, "Annie"))
		check(t, to.open().DeleteCharacter(t.Context(), other.Account, other.ID))
		// There, she changes her password, he is renamed, and the file is moved.
		s.Exec(`UPDATE accounts SET password = ? WHERE id = 1`, s.Hash("another"))
		s.Exec(`UPDATE charinfo SET name = 'Robert' WHERE name = 'Bob'`)
		s.Close()
		check(t, os.Rename(s.Address, s.Address+" #2?"))
		s.Address += " #2?"

		before, report := to.audit(), to.take(s)
		same(t, "what came", report.Came, Counts{})
		same(t, "known characters", report.Known.Characters, 2)
		same(t, "the world", to.audit(), before)
		same(t, "friends", len(to.home("Annie").Friends), 0)
	})
}

func TestAnInterruptedImportCarriesOn(t *testing.T) {
	onBothTargets(t, func(t *testing.T, to *target) {
		s, whole := village(darkflametest.SQLite(t)), newTarget(t)
		whole.take(s)
		for _, stopAt := range []int64{2, 5} { // within Ann's models, and then Bob's
			ctx, stop := context.WithCancel(t.Context())
			options := to.options(s)
			options.Progress = func(phase Phase, done, _ int64) {
				if phase == Importing && done >= stopAt {
					stop()
				}
			}
			_, err := Import(ctx, options)
			stop()
			mentions(t, err, "run it again")
			same(t, "characters so far", to.audit().Characters, stopAt/5)
		}
		same(t, "characters at last", to.take(s).Came.Characters, 1)
		same(t, "the world", to.audit(), whole.audit())
		same(t, "friends", len(to.home("Ann").Friends), 1)
	})
}

func TestNamesakesStayStrangers(t *testing.T) {
	onBothTargets(t, func(t *testing.T, to *target) {
		to.take(village(darkflametest.SQLite(t)))
		second := darkflametest.SQLite(t)
		second.Player(ann, "ANN", "other", `<char cc="7"/>`)
		second.Player(bob, "Ann-2", "third", "")
		second.Player(3, strings.Repeat("n", 35), "fourth", "")
		mentions(t, to.take(second), `"ANN" logs in as "ANN-3"`, `"ANN" is now "ANN-3"`)
		for name, password := range map[string]string{"Ann": "first", "Ann-3": "other", "Ann-2": "third", strings.Repeat("n", 32): "fourth"} {
			same(t, name+"'s password", accounts.Matches(to.account(name).PasswordHash, password, accounts.MinCost), true)
			same(t, name+"'s account", to.character(name).Identity.Account, to.account(name).ID)
		}
		same(t, "coins", to.character("Ann-3").Progress.Coins, 7)
		again := to.take(second)
		same(t, "a second time", again.Came, Counts{})
		mentions(t, again, `"ANN" logs in as "ANN-3"`)
	})
}

func TestADryRunReportsTheSameAndWritesNothing(t *testing.T) {
	onBothTargets(t, func(t *testing.T, to *target) {
		s := village(darkflametest.SQLite(t))
		s.Player(3, "ann", "third", "")
		for round := range 2 {
			options := to.options(s)
			options.DryRun = true
			dry, err := Import(t.Context(), options)
			check(t, err)
			if _, err := os.Stat(to.config.Dir); round == 0 && !errors.Is(err, os.ErrNotExist) {
				t.Error("the data folder was made")
			}
			dry.DryRun = false
			same(t, "the report", dry, to.take(s))
			s.Player(int64(4+round), "BOB", "fourth", "")
		}
	})
}

func TestARunningServerRefusesAnImport(t *testing.T) {
	to := newTarget(t)
	serving, err := db.Open(t.Context(), db.Config{Dir: to.config.Dir, Serve: true})
	check(t, err)
	defer serving.Close()
	_, err = Import(t.Context(), to.options(village(darkflametest.SQLite(t))))
	mentions(t, err, "server is running", "stop it")
	same(t, "characters", to.audit().Characters, 0)
}
