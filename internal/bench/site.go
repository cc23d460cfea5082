package bench

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"

	"brickyard/db"
)

// site is scratch data: a folder, and on PostgreSQL a schema of its own.
type site struct {
	dir         string
	data        db.Config
	url, schema string // the database as it was named, and what was made in it
}

func newSite(ctx context.Context, config Config) (*site, error) {
	dir, err := os.MkdirTemp(config.Dir, "brickyard-bench-")
	if err != nil {
		return nil, fmt.Errorf("cannot make scratch data: %w; choose another folder with --scratch", err)
	}
	s := &site{dir: dir, data: db.Config{Dir: filepath.Join(dir, "data")}}
	if config.URL != "" {
		if err := s.makeSchema(ctx, config.URL); err != nil {
			return nil, errors.Join(err, s.remove())
		}
	}
	return s, nil
}

func (s *site) makeSchema(ctx context.Context, database string) error {
	address, err := url.Parse(database)
	if err != nil || !db.IsURL(database) {
		return errors.New("--db is not a PostgreSQL URL; write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE")
	}
	// The rest of such a password would be taken for the database's name, and shown in an error.
	if strings.Contains(address.EscapedPath()+address.RawQuery+address.EscapedFragment(), "@") {
		return errors.New("--db has an @ out of place; in a name or password write @ as %40, / as %2F, ? as %3F and # as %23")
	}
	conn, err := pgx.Connect(ctx, database)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	var inUse bool
	// A server's locks cover the whole database, whichever schema it uses. What a killed benchmark left is no world.
	const holdsWorld = `SELECT EXISTS (SELECT FROM pg_tables WHERE tablename = 'zone_cursors' AND schemaname !~ '^bench_[a-z2-7]{26}$')`
	if err := conn.QueryRow(ctx, holdsWorld).Scan(&inUse); err != nil {
		return err
	} else if inUse {
		return errors.New("that database holds a Brickyard world, whose servers a benchmark would disturb; name an empty one with --db")
	}
	schema := "bench_" + strings.ToLower(rand.Text())
	if _, err := conn.Exec(ctx, "CREATE SCHEMA "+schema); err != nil {
		return err
	}
	query := address.Query()
	query.Set("search_path", schema)
	address.RawQuery = query.Encode()
	s.url, s.schema, s.data.URL = database, schema, address.String()
	return nil
}

func (s *site) remove() error {
	return errors.Join(s.dropSchema(), os.RemoveAll(s.dir))
}

// dropSchema has a context of its own, so that an interrupted run is cleared away too.
func (s *site) dropSchema() error {
	if s.schema == "" {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	conn, err := pgx.Connect(ctx, s.url)
	if err == nil {
		defer conn.Close(ctx)
		_, err = conn.Exec(ctx, "DROP SCHEMA "+s.schema+" CASCADE")
	}
	if err != nil {
		return fmt.Errorf("the scratch schema %s is left in the database: %w", s.schema, err)
	}
	return nil
}

func (s *site) writeScript(name, text string) error {
	path := filepath.Join(s.dir, "scripts", name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}
