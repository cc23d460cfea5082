package db

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net"
	"strconv"
	"strings"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"

	"brickyard/db/internal/pgdriver"
)

// Advisory locks, which belong to one database and end with their connection. Every release must use the same numbers.
const (
	// openingLock is held while a process opens and migrates the database.
	openingLock int64 = 0x4272_6963_6b00 + iota
	// serverLock is shared by the servers' writing connections. What needs no server running takes it for itself.
	serverLock
	// writeLock is held by every transaction that writes, except commits. Counters, account ids, limits and the
	// checks for free names count on there being one of those at a time, as there is in SQLite.
	writeLock
	// commitLock is shared by commits. A step of pruning takes it for itself.
	commitLock
)

const connectLimit = 10 * time.Second

// postgresSettings overrule the cluster's defaults.
var postgresSettings = map[string]string{
	"client_encoding":    "UTF8",
	"synchronous_commit": "on",
	"lock_timeout":       strconv.FormatInt(lockLimit.Milliseconds(), 10),
	// With these the locks of a machine that has vanished end within a minute.
	"tcp_keepalives_idle":     "20",
	"tcp_keepalives_interval": "10",
	"tcp_keepalives_count":    "3",
}

var (
	// ErrNoData says that a PostgreSQL database is empty.
	ErrNoData  = errors.New("it holds no Brickyard data")
	errNotUTF8 = errors.New("its encoding is not UTF-8")
)

// IsURL says that text is meant as the address of a PostgreSQL database.
func IsURL(text string) bool {
	return strings.HasPrefix(text, "postgres://") || strings.HasPrefix(text, "postgresql://")
}

// parseURL never quotes the URL, nor an error that might: it may hold a password.
func parseURL(url string) (*pgx.ConnConfig, error) {
	const form = "postgres://USER:PASSWORD@HOST:PORT/DATABASE"
	if !IsURL(url) {
		return nil, errors.New("--db is not a PostgreSQL URL; write it as " + form + ", or name a SQLite data folder with --data")
	}
	// Such a password would be taken for a host or a database, whose names errors do show.
	_, rest, _ := strings.Cut(url, "://")
	if at := strings.LastIndex(rest, "@"); at >= 0 && strings.ContainsAny(rest[:at], "@/?#") {
		return nil, errors.New("--db has an @ out of place; in a name or password write @ as %40, / as %2F, ? as %3F and # as %23")
	}
	config, err := pgx.ParseConfig(url)
	if err != nil {
		if file, ok := errors.AsType[*fs.PathError](err); ok {
			return nil, fmt.Errorf("--db needs a file that cannot be read: %w", file)
		}
		return nil, errors.New("--db is not a well-formed URL; write it as " + form + ", with % in a password as %25, and check any options after ?")
	}
	if config.ConnectTimeout == 0 {
		config.ConnectTimeout = connectLimit
	}
	if config.RuntimeParams["application_name"] == "" {
		config.RuntimeParams["application_name"] = "brickyard"
	}
	maps.Copy(config.RuntimeParams, postgresSettings)
	return config, nil
}

func (s *Store) openPostgres(ctx context.Context, config Config, files fs.FS) error {
	target, err := parseURL(config.URL)
	if err != nil {
		return err
	}
	s.share(target)
	if err := s.connectPostgres(ctx, target, config, files); err != nil {
		return explainPostgres(target, err)
	}
	return nil
}

func (s *Store) connectPostgres(ctx context.Context, target *pgx.ConnConfig, config Config, files fs.FS) error {
	turn := pgdriver.Open(target, pgdriver.Role{WriteLock: writeLock, Connected: config.turn.takeTurn()})
	turn.SetMaxOpenConns(1)
	defer turn.Close()
	switch empty, err := postgresDialect.inspect(ctx, turn); {
	case err != nil:
		return err
	case empty && config.Existing:
		return ErrNoData
	}

	// A server takes its lock during its turn. So whoever finds it locked has met one that is done migrating.
	// An upgrade keeps the lock to its end, or an older server that was cut off could come back and find its own schema.
	upgrading := false
	mayMigrate := func() error {
		_, err := turn.ExecContext(ctx, fmt.Sprintf(`SET LOCAL lock_timeout = %d; SELECT pg_advisory_lock(%d)`, claimWait.Milliseconds(), serverLock))
		if hasState(err, stateLockTimeout) {
			return errOlderServer
		}
		upgrading = true
		return err
	}
	if config.KeepSchema {
		mayMigrate = func() error { return ErrOlderData }
	}
	if err := postgresDialect.migrate(ctx, turn, files, mayMigrate); err != nil {
		return err
	}
	if upgrading {
		if _, err := turn.ExecContext(ctx, `SELECT pg_advisory_unlock(?)`, serverLock); err != nil {
			return err
		}
	}

	writing, role := target.Copy(), pgdriver.Role{WriteLock: writeLock}
	if !config.alone { // an import reads its source in mid-transaction, and holds up no server
		writing.RuntimeParams["idle_in_transaction_session_timeout"] = strconv.FormatInt(idleWriterLimit.Milliseconds(), 10)
	}
	if config.Serve {
		s.claim = &claim{alone: config.alone, schema: int64(len(postgresDialect.scripts(files))), outdated: make(chan struct{})}
		role.Connected = s.claim.lock
	}
	writer := s.keep(pgdriver.Open(writing, role), 1)
	if err := writer.PingContext(ctx); err != nil {
		return err
	}
	if config.Serve {
		s.claim.keep(ctx, writer)
		s.closers = append(s.closers, s.claim)
	}
	return s.prepare(ctx, writer, s.keep(pgdriver.Open(target, pgdriver.Role{}), readerConnections))
}

// SQLSTATE codes, and classes of them.
const (
	stateBadData       = "22"
	stateConstraint    = "23"
	stateReadOnly      = "25006"
	stateLoginRefused  = "28000"
	stateWrongPassword = "28P01"
	stateNoDatabase    = "3D000"
	stateNoSchema      = "3F000"
	stateNoPrivilege   = "42501"
	stateDiskFull      = "53100"
	stateTooManyLogins = "53300"
	stateTooLarge      = "54"
	stateLockTimeout   = "55P03"
	stateNotReady      = "57P03"
)

// hasState says that PostgreSQL gave an error with one of those codes or classes.
func hasState(err error, states ...string) bool {
	if failure, ok := errors.AsType[*pgconn.PgError](err); ok {
		for _, state := range states {
			if strings.HasPrefix(failure.Code, state) {
				return true
			}
		}
	}
	return false
}

func explainPostgres(target *pgx.ConnConfig, err error) error {
	_, connecting := errors.AsType[*pgconn.ConnectError](err)
	answer, answered := errors.AsType[*pgconn.PgError](err)
	if connecting && answered {
		err = answer // without a line for each attempt
	}
	cure := "see PostgreSQL's log"
	switch {
	case releaseCure(err) != "":
		cure = releaseCure(err)
	case errors.Is(err, errOtherServer):
		cure = "stop it and any other node, or choose another database with --db"
	case errors.Is(err, errNoTurn):
		cure = noTurnCure
	case errors.Is(err, errLostTurn):
		cure = "start it again"
	case errors.Is(err, errImporting):
		cure = "wait until it has ended"
	case errors.Is(err, errForeignData):
		cure = "give Brickyard an empty database of its own"
	case errors.Is(err, ErrNoData):
		cure = "name the server's database with --db"
	case errors.Is(err, errNotUTF8):
		cure = "make one with `createdb --encoding UTF8 --template template0`"
	case hasState(err, stateWrongPassword):
		err, cure = fmt.Errorf("the password is wrong, or there is no user %q", target.User), "correct it in --db"
	case hasState(err, stateLoginRefused):
		cure = "check the user in --db, and PostgreSQL's pg_hba.conf"
	case hasState(err, stateNoDatabase):
		err, cure = errors.New("there is no such database"), "make it with `createdb`, or correct its name in --db"
	case hasState(err, stateNoPrivilege, stateNoSchema):
		cure = fmt.Sprintf("make the user %q the database's owner", target.User)
	case hasState(err, stateReadOnly):
		cure = "name a database that can be written, not a standby"
	case hasState(err, stateDiskFull):
		cure = "free some space"
	case hasState(err, stateNotReady, stateTooManyLogins, stateLockTimeout):
		cure = "try again shortly"
	case connecting && !answered:
		err, cure = fmt.Errorf("it cannot be reached (%s)", rootCause(err)), "check that PostgreSQL is running, and the host, port and sslmode in --db"
	}
	place := net.JoinHostPort(target.Host, strconv.Itoa(int(target.Port)))
	return fmt.Errorf("cannot open the PostgreSQL database %q at %s: %w; %s", cmp.Or(target.Database, target.User), place, err, cure)
}

// rootCause is the end of an error that has a line for each address and TLS mode that was tried.
func rootCause(err error) string {
	text := err.Error()
	if last := strings.LastIndex(text, ": "); last >= 0 {
		text = text[last+2:]
	}
	return strings.Join(strings.Fields(text), " ")
}
