package e2e

import (
	"fmt"
	"testing"

	"brickyard/client"
	"brickyard/net/wire"
)

// meddling is what a test does to a database behind the server's back.
type meddling struct {
	blockCommits string // until the transaction ends
	refuseModels string // of the character %d
	allowModels  string
}

var (
	sqliteMeddling = meddling{
		blockCommits: `UPDATE counters SET next_value = next_value`,
		refuseModels: `CREATE TRIGGER bad_row BEFORE INSERT ON placed_models WHEN NEW.placer_id = %d BEGIN SELECT RAISE(ABORT, 'bad_row'); END`,
		allowModels:  `DROP TRIGGER bad_row`,
	}
	postgresMeddling = meddling{
		blockCommits: `LOCK TABLE zone_cursors IN EXCLUSIVE MODE`,
		refuseModels: `ALTER TABLE placed_models ADD CONSTRAINT bad_row CHECK (placer_id <> %d) NOT VALID`,
		allowModels:  `ALTER TABLE placed_models DROP CONSTRAINT bad_row`,
	}
)

func TestABadRowInASharedBatchHarmsOnlyItsZone(t *testing.T) {
	t.Parallel()
	onEachDatabase(t, func(t *testing.T, site *site) {
		c, database := site.stage("Ann", "Bob", "Cat", "Dan"), site.connect()
		var saves []*heldSave
		for _, b := range c.builders {
			saves = append(saves, c.prepareSave(b))
		}
		cat := c.builders[2]
		original := cat.told.all(brickBuilt, opened)[0]
		check(t, errorOnly(database.Exec(fmt.Sprintf(site.meddling.refuseModels, cat.View().ID()))))

		// Ann's save keeps the committer waiting, so the next batch has Cat's between Bob's and Dan's.
		block, err := database.Begin()
		check(t, err)
		check(t, errorOnly(block.Exec(site.meddling.blockCommits)))
		for _, save := range saves {
			save.send()
		}
		for _, save := range saves {
			save.isUnanswered()
		}
		check(t, block.Rollback())

		for _, save := range saves {
			if err := <-save.ended; save.by == cat {
				equal(t, "reason", errorOf[*client.DisconnectError](t, err).Reason, wire.DisconnectSaveFailed)
			} else {
				check(t, err)
			}
		}
		equal(t, "failed batches: the shared one, and Cat's part alone", c.metric("brickyard_commit_failures_total"), 2)
		c.awaitLog("bad_row")

		check(t, cat.logIn(patience(t), c.auth, true))
		equal(t, "the opened model is back", cat.told.has(original.ID), true)
		check(t, errorOnly(database.Exec(site.meddling.allowModels)))
		c.carriesOn()
	})
}
