package db

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"brickyard/core"
	"brickyard/formats/sd0"
)

// dropGuards lets the writer store what the schema would refuse.
func (g *annsGame) dropGuards() {
	guards := `PRAGMA foreign_keys = OFF; DROP TRIGGER changed_item_is_not_placed`
	if strings.HasSuffix(g.Name(), "PostgreSQL") {
		guards = `DROP TRIGGER item_is_not_placed ON items;
			DO $$ DECLARE c RECORD; BEGIN FOR c IN SELECT conrelid::regclass AS t, conname FROM pg_constraint WHERE contype = 'f'
			LOOP EXECUTE format('ALTER TABLE %s DROP CONSTRAINT %I', c.t, c.conname); END LOOP; END $$`
	}
	execute(g, g.store.writer.db, guards)
}

// findingsAfter audits in spans of one row what the damage leaves, and then takes the damage back.
func (g *annsGame) findingsAfter(damage string, args ...any) (lines []string) {
	g.Helper()
	takeBack := errors.New("take it back")
	err := g.store.writer.transact(g.Context(), func(t *txn) error {
		if _, err := t.tx.ExecContext(g.Context(), damage, args...); err != nil {
			return err
		}
		totals, err := t.audit(1, func(f Finding) { lines = append(lines, f.String()) })
		if err != nil {
			return err
		}
		same(g, "the number of findings", totals.Findings, int64(len(lines)))
		return takeBack
	})
	if !errors.Is(err, takeBack) {
		g.Fatalf("%s: %v", damage, err)
	}
	return lines
}

func TestAuditFindsDamage(t *testing.T) {
	const (
		her     = `character "Ann" (2)`
		herYard = `property 1150/1 of "Ann" (3)`
	)
	playOnEachDatabase(t, func(g *annsGame) {
		g.stand(g.build())                     // creation 100, blueprint 101
		g.give(annsModels, 6662, 1, g.build()) // creation 102, blueprint 103, item 104
		g.give(annsBricks, 31, 10, nil)        // item 105
		g.give(annsBricks, 31, 5, nil)         // item 106
		g.stand(nil)                           // model 107
		g.useUp(g.stand(g.build()))            // creation 108, blueprint 109
		g.earn(50)
		g.commit()
		_, err := g.store.CreateCharacter(g.Context(), core.Identity{ID: 50, Account: 1, Name: "Bob"}, nil)
		check(g, err)
		totals, err := g.store.Audit(g.Context(), func(f Finding) { g.Error(f) })
		check(g, err)
		same(g, "the totals", totals, Audited{Characters: 2, Stacks: 3, Models: 2, Creations: 3, Blueprints: 3, LedgerEntries: 8})

		g.dropGuards()
		for damage, want := range map[string][]string{
			`UPDATE items SET creation_id = 100 WHERE id = 104`: {
				`doubled: creation 100 is 1 of LOT 6662 in bag 5 of ` + her + ` and 1 of LOT 6662 on ` + herYard + `; the ledger says 1 of LOT 6662 on ` + herYard,
				`misplaced: creation 102 is nowhere; the ledger says 1 of LOT 6662 in bag 5 of ` + her,
			},
			`UPDATE items SET owner_id = 50 WHERE id = 104`: {
				`misplaced: creation 102 is 1 of LOT 6662 in bag 5 of character "Bob" (50); the ledger says 1 of LOT 6662 in bag 5 of ` + her,
			},
			`DELETE FROM ledger WHERE creation_id = 100`: {`misplaced: creation 100 is 1 of LOT 6662 on ` + herYard + `; the ledger says nowhere`},
			`UPDATE items SET count = 11 WHERE id = 105`: {`unbalanced: 16 of LOT 31 in bag 2 of ` + her + `; the ledger says 15`},
			`DELETE FROM placed_models WHERE id = 107`:   {`unbalanced: 0 of LOT 12504 on ` + herYard + `; the ledger says 1`},
			`UPDATE progress SET coins = 25`: {
				`unbalanced: ` + her + ` has 25 coins; the ledger says 50`, `unbalanced: character "Bob" (50) has 25 coins; the ledger says 0`,
			},
			`INSERT INTO ledger_balances VALUES (0, 999, 1, 31, 4)`: {`unbalanced: 0 of LOT 31 in bag 1 of an unknown character or property (999); the ledger says 4`},
			`UPDATE items SET slot = 7`:                             {`crowded: 2 stacks are in slot 7 of bag 2 of ` + her},
			`DELETE FROM blueprints WHERE id = 103`:                 {`dangling: creation 102 of ` + her + ` needs blueprint 103, which is not stored`},
			`DELETE FROM progress WHERE character_id = 50`:          {`dangling: row 50 of character "Bob" (50) needs progress of character 50, which is not stored`},
			`DELETE FROM creations WHERE id = 100`: {
				`dangling: model 100 of ` + herYard + ` needs creation 100, which is not stored`,
				`dangling: ledger entry 1 of ` + her + ` needs creation 100, which is not stored`,
			},
			`UPDATE past_models SET creation_id = 999`:           {`dangling: past model 108 of ` + herYard + ` needs creation 999, which is not stored`},
			`UPDATE blueprints SET bricks = 4 WHERE id = 101`:    {`unreadable: blueprint 101, built by ` + her + `: it has 3 bricks, and is recorded with 4`},
			`UPDATE blueprints SET designs = '[' WHERE id = 109`: {`unreadable: blueprint 109, built by ` + her + `: its row does not parse`},
		} {
			same(g, damage, g.findingsAfter(damage), want)
		}

		cut, noXML := threeBricks[:len(threeBricks)-3], sd0.Pack([]byte("<LXFML><Bricks>\n<"))
		for _, c := range []struct {
			data, summed []byte
			want         string
		}{{cut, threeBricks, "checksum"}, {cut, cut, "does not inflate"}, {noXML, noXML, "does not parse"}} {
			got := g.findingsAfter(`UPDATE blueprints SET data = ?, data_crc32c = ? WHERE id = 103`, c.data, checksum(c.summed))
			if len(got) != 1 || !strings.HasPrefix(got[0], "unreadable: blueprint 103, built by "+her) || !strings.Contains(got[0], c.want) {
				g.Errorf("got %q, want one finding with %q", got, c.want)
			}
		}
	})
}

func TestAuditReadsAutosavesAndRescueCopies(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		g.add(core.Autosave{Character: ann, Data: []byte{0, 255}}, core.Rescue{ID: 77, Character: ann, Data: []byte{0, 255}})
		g.commit()
		var found []string
		_, err := g.store.Audit(g.Context(), func(f Finding) { found = append(found, strings.SplitN(f.String(), ": it", 2)[0]) })
		check(g, err)
		same(g, "the findings", found, []string{`unreadable: autosave 2 of character "Ann" (2)`, `unreadable: rescue copy 77 of character "Ann" (2)`})
	})
}

func TestAuditIsCleanBesideCommitsAndPruning(t *testing.T) {
	playOnEachDatabase(t, func(g *annsGame) {
		var others sync.WaitGroup
		over, audited := make(chan struct{}), make(chan struct{}, 1)
		repeat := func(work func() error) {
			others.Go(func() {
				for {
					if err := work(); err != nil {
						g.Error(err)
					}
					select {
					case <-over:
						return
					default:
					}
				}
			})
		}
		defer func() { close(over); others.Wait() }()
		repeat(func() error {
			var found error
			_, err := g.store.Audit(g.Context(), func(f Finding) { found = fmt.Errorf("the audit found %v", f) })
			select {
			case audited <- struct{}{}:
			default:
			}
			return errors.Join(err, found)
		})
		for round := range 2 { // two at once must not fold an entry twice
			repeat(func() error {
				_, err := g.store.prune(g.Context(), day(1), day(round))
				return err
			})
		}

		for range 6 {
			for range 5 {
				m := g.stand(g.build())
				g.earn(3)
				g.commit()
				g.useUp(m)
				g.give(annsBricks, 31, 2, nil)
				g.commit()
			}
			<-audited
		}
		g.auditIsClean()
	})
}
