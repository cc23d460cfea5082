package e2e

import (
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	_ "github.com/jackc/pgx/v5/stdlib"
	"golang.org/x/crypto/bcrypt"

	"brickyard/core"
	"brickyard/db"
)

// site is a folder and a database, which outlast the servers that run on them.
type site struct {
	folder
	config db.Config
	flags  []string // that name the database

	driver, source string // for database/sql
	meddling       meddling
}

func sqliteSite(t *testing.T) *site {
	f := newFolder(t)
	data := filepath.Join(f.path, "data")
	return &site{
		folder: f, config: db.Config{Dir: data},
		driver: "sqlite", source: filepath.Join(data, "brickyard.db") + "?_pragma=busy_timeout(10000)", meddling: sqliteMeddling,
	}
}

func postgresSite(t *testing.T, url string) *site {
	return &site{
		folder: newFolder(t), config: db.Config{URL: url}, flags: []string{"--db", url},
		driver: "pgx", source: url, meddling: postgresMeddling,
	}
}

func (s *site) connect() *sql.DB {
	s.t.Helper()
	database, err := sql.Open(s.driver, s.source)
	check(s.t, err)
	s.t.Cleanup(func() { _ = database.Close() })
	return database
}

func onEachDatabase(t *testing.T, test func(*testing.T, *site)) {
	t.Run("sqlite", func(t *testing.T) { t.Parallel(); test(t, sqliteSite(t)) })
	t.Run("postgres", func(t *testing.T) { t.Parallel(); test(t, postgresSite(t, postgres.NewDatabase(t))) })
}

// addAccounts uses the cheapest hash, since a login would otherwise be most of a test's time.
func (s *site) addAccounts(names ...string) {
	t := s.t
	t.Helper()
	hash, err := bcrypt.GenerateFromPassword([]byte(password), bcrypt.MinCost)
	check(t, err)
	store, err := db.Open(t.Context(), s.config)
	check(t, err)
	defer store.Close()
	for _, name := range names {
		_, err := store.CreateAccount(t.Context(), core.Account{Name: name, PasswordHash: string(hash)})
		check(t, err)
	}
}

func (s *site) builders(seed uint64, names ...string) (builders []*builder) {
	s.t.Helper()
	s.addAccounts(names...)
	ids := &issuedIDs{}
	for i, name := range names {
		builders = append(builders, newBuilder(name, seed, uint64(i+1), ids))
		s.t.Cleanup(builders[i].hangUp)
	}
	return builders
}

func (s *site) planners(seed uint64, names ...string) (planners []*planner) {
	s.t.Helper()
	s.addAccounts(names...)
	for i, name := range names {
		planners = append(planners, newPlanner(name, seed, uint64(i+101)))
		s.t.Cleanup(planners[i].hangUp)
	}
	return planners
}

// serve starts a server that is killed when t ends.
func (s *site) serve(t *testing.T, exact bool) *server {
	t.Helper()
	return s.serveWith(t, fmt.Sprintf("bbb = { exact_accounting = %t }, character = { bricks = 100000 }", exact))
}

// grant is enough for every house of a long run.
const grant = 1_000_000_000

func (s *site) serveWith(t *testing.T, rules string) *server {
	t.Helper()
	f := s.folder
	f.t = t
	f.write("scripts/rules.lua", fmt.Sprintf("return { plan = { grant = %d }, %s }", grant, rules))
	return f.serve(append([]string{"--reload=never"}, s.flags...)...)
}

// audit fails the test on any finding.
func (s *site) audit() {
	s.t.Helper()
	p := s.start(append([]string{"audit"}, s.flags...)...)
	if p.wait() != 0 {
		s.t.Fatalf("the audit is not clean:\n%s", p.out.String())
	}
	s.t.Log("audit:", strings.TrimSpace(p.out.String()))
}

func together[Bot fmt.Stringer](bots []Bot, do func(Bot) error) error {
	errs := make([]error, len(bots))
	var all sync.WaitGroup
	for i, b := range bots {
		all.Go(func() {
			if err := do(b); err != nil {
				errs[i] = fmt.Errorf("%s: %w", b, err)
			}
		})
	}
	all.Wait()
	return errors.Join(errs...)
}
