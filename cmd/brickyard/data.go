package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/alecthomas/kong"

	"brickyard/db"
)

// dataFlags are on every command that touches stored data.
type dataFlags struct {
	Data string `default:"./data" placeholder:"DIR" help:"The folder that the SQLite database is in (default ${default})."`
	DB   string `name:"db" placeholder:"URL" help:"A PostgreSQL database to use instead of --data: postgres://USER:PASSWORD@HOST/DATABASE."`
}

// AfterApply lets a typed --data beat BRICKYARD_DB, or a trial restore would go to the live database.
func (f *dataFlags) AfterApply(line *kong.Context) error {
	typed := func(name string) bool {
		return slices.ContainsFunc(line.Path, func(p *kong.Path) bool { return p.Flag != nil && p.Flag.Name == name })
	}
	if typed("data") && typed("db") {
		return errors.New("give --data or --db, not both")
	} else if typed("data") {
		f.DB = ""
	}
	return nil
}

// withoutURLs hides the passwords in a complaint that quotes the command line.
func withoutURLs(complaint string, args []string) string {
	for _, arg := range args {
		if _, rest, found := strings.Cut(arg, "://"); found && rest != "" {
			complaint = strings.ReplaceAll(complaint, "://"+rest, "://...")
		}
	}
	return complaint
}

// openToServe opens the data as its only server.
func (f dataFlags) openToServe(t *terminal) (*db.Store, error) {
	return db.Open(t.ctx, db.Config{Dir: f.Data, URL: f.DB, Serve: true})
}

// withStore opens the data beside any running server. Unless create is set, it must be there already.
func (f dataFlags) withStore(t *terminal, create bool, use func(*db.Store) error) error {
	return f.using(t, db.Config{Existing: !create}, use)
}

func (f dataFlags) using(t *terminal, config db.Config, use func(*db.Store) error) error {
	config.Dir, config.URL = f.Data, f.DB
	store, err := db.Open(t.ctx, config)
	if err != nil {
		return err
	}
	return errors.Join(use(store), store.Close())
}
