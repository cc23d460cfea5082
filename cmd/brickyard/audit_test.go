package main

import (
	"database/sql"
	"os"
	"strings"
	"testing"
)

// changeDatabase runs SQL as another program would, without the check of foreign keys.
func changeDatabase(t *testing.T, folder, text string) {
	t.Helper()
	database, err := sql.Open("sqlite", folder+"/brickyard.db")
	check(t, err)
	defer database.Close()
	_, err = database.ExecContext(t.Context(), text)
	check(t, err)
}

func TestAuditOfARunningServerAndOfDamagedCopies(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "audit").complains(1, "no database", "--data")
	auth, _ := serve(t)
	played := make(chan result, 1)
	go func() { played <- brickyard(t, "bot --count 2 --actions 12 --pace 1ms --server "+auth) }()
	for len(played) == 0 {
		brickyard(t, "audit").prints(0, "clean (")
	}
	(<-played).prints(0)
	equal(t, "lines", strings.Count(brickyard(t, "audit").prints(0, "clean (characters 2, "), "\n"), 1)

	const aBuiltModel = `(SELECT MAX(id) FROM creations WHERE blueprint_id IS NOT NULL AND id IN (
		SELECT creation_id FROM items UNION SELECT creation_id FROM placed_models))`
	for kind, damage := range map[string]string{
		"doubled": `DROP INDEX items_by_creation; DROP TRIGGER changed_item_is_not_placed;
			UPDATE items SET count = 1, creation_id = ` + aBuiltModel + ` WHERE id = (SELECT MIN(id) FROM items)`,
		"misplaced":  `DELETE FROM ledger WHERE creation_id = ` + aBuiltModel,
		"unbalanced": `UPDATE progress SET coins = coins + 1`,
		"unreadable": `UPDATE blueprints SET data = substr(data, 2)`,
		"crowded":    `UPDATE items SET slot = 0`,
		"dangling":   `DELETE FROM blueprints`,
	} {
		check(t, os.Mkdir(kind, 0o700))
		changeDatabase(t, "data", "VACUUM INTO '"+kind+"/brickyard.db'")
		changeDatabase(t, kind, damage)
		r := brickyard(t, "audit --data "+kind)
		r.prints(1, kind+": ", `"Bot`, "\nfindings: ")
		equal(t, "standard error", r.err, "")
	}
}

func TestATypedFolderBeatsADatabaseInTheEnvironment(t *testing.T) {
	inEmptyFolder(t)
	t.Setenv("BRICKYARD_DB", "postgres://nobody@127.0.0.1:0/none")
	for _, command := range []string{"audit", "backup file", "account list"} {
		brickyard(t, command+" --data elsewhere").complains(1, "no database in", "elsewhere")
	}
	brickyard(t, "audit --data elsewhere --db postgres://nobody@127.0.0.1:0/none").complains(2, "not both")
}
