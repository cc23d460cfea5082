package e2e

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"github.com/pressly/goose/v3/database"
	"golang.org/x/crypto/bcrypt"

	"brickyard/client"
	"brickyard/net/wire"
)

// alter runs SQL on a folder's database, as another release would have.
func (f folder) alter(change func(*sql.DB) error) {
	f.t.Helper()
	check(f.t, os.MkdirAll(filepath.Join(f.path, "data"), 0o700))
	db, err := sql.Open("sqlite", filepath.Join(f.path, "data", "brickyard.db"))
	check(f.t, err)
	check(f.t, change(db))
	check(f.t, db.Close())
}

func TestAPropertyIsClaimedOnDataOfTheFirstSchema(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.alter(func(db *sql.DB) error {
		schema, err := os.ReadFile("../db/migrations/sqlite/00001_world.sql")
		check(t, err)
		hash, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.MinCost)
		check(t, err)
		versions, err := database.NewStore(database.DialectSQLite3, "schema_versions")
		check(t, err)
		check(t, versions.CreateVersionTable(t.Context(), db))
		check(t, versions.Insert(t.Context(), db, database.InsertRequest{Version: 1}))
		_, err = db.Exec(string(schema))
		check(t, err)
		_, err = db.Exec(`INSERT INTO accounts VALUES (1, 'Ann', 'ann', ?, 0, FALSE, NULL)`, string(hash))
		return err
	})

	ann := f.serve().join("Ann")
	ann.command("/home 1250")
	check(t, ann.Send(&wire.BuyFromVendor{}))
	ann.until("the property is hers", func(v *client.View) bool { return v.Property() != nil && v.Property().OwnerID == v.ID() })
	equal(t, "the map", ann.View().Zone().Map, 1250)
	check(t, ann.StartEditing(patience(t)))
	ann.placeWall(4)
	contains(t, ann.command("/history"), "Ann placed 1")
}

func TestDataOfALaterReleaseIsRefusedAtStart(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.addAccount("Ann")
	f.alter(func(db *sql.DB) error {
		_, err := db.Exec(`INSERT INTO schema_versions (version_id, is_applied) VALUES (999, TRUE)`)
		return err
	})
	p := f.startServing()
	equal(t, "exit status", p.wait(), 1)
	contains(t, p.log.String(), "newer release")
	equal(t, "standard output", p.out.String(), "")
}
