// Package pgtest runs throwaway PostgreSQL clusters on loopback for tests.
//
// This package is not offered to other programs.
package pgtest

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/jackc/pgx/v5"

	"brickyard/internal/testenv"
)

const startLimit = time.Minute

// Cluster is a PostgreSQL server with a folder of its own.
type Cluster struct {
	// Password is that of the user in its URLs.
	Password string

	t                testing.TB // nil if it is shared
	programs, folder string
	port             int
	databases        atomic.Int64
	server           *os.Process // nil while it is stopped
	ended            chan struct{}
}

// Start gives a test a cluster of its own, which it may stop and crash. That takes a second or two.
func Start(t testing.TB) *Cluster {
	t.Helper()
	c, err := create(findPrograms(t))
	if err != nil {
		t.Fatal(err)
	}
	c.t = t
	t.Cleanup(c.remove)
	return c
}

// Shared is one cluster for a package's tests, started when the first needs it. TestMain calls Close.
type Shared struct {
	once    sync.Once
	cluster *Cluster
	err     error
}

// NewDatabase is as [Cluster.NewDatabase].
func (s *Shared) NewDatabase(t testing.TB, options ...string) string {
	t.Helper()
	programs := findPrograms(t)
	s.once.Do(func() { s.cluster, s.err = create(programs) })
	if s.err != nil {
		t.Fatal(s.err)
	}
	return s.cluster.NewDatabase(t, options...)
}

// Close removes the cluster, if it was started.
func (s *Shared) Close() {
	if s.cluster != nil {
		s.cluster.remove()
	}
}

func findPrograms(t testing.TB) string {
	t.Helper()
	if !supported {
		testenv.Missing(t, "a Unix system, to run PostgreSQL")
	}
	if path, err := exec.LookPath("initdb"); err == nil {
		if path, err = filepath.EvalSymlinks(path); err == nil {
			return filepath.Dir(path)
		}
	}
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb")
	if len(found) == 0 {
		testenv.Missing(t, "PostgreSQL's initdb and postgres, on PATH or from Debian's postgresql")
	}
	return filepath.Dir(found[len(found)-1])
}

func create(programs string) (*Cluster, error) {
	folder, err := os.MkdirTemp("", "pgtest") // a test's own is closed to other users
	if err != nil {
		return nil, err
	}
	c := &Cluster{Password: rand.Text(), programs: programs, folder: folder}
	if err = c.initialize(); err == nil {
		c.port, err = freePort()
	}
	if err == nil {
		err = c.start()
	}
	if err != nil {
		c.remove()
		return nil, err
	}
	return c, nil
}

func (c *Cluster) initialize() error {
	passwordFile := filepath.Join(c.folder, "password")
	if err := errors.Join(os.WriteFile(passwordFile, []byte(c.Password), 0o644), handOver(c.folder)); err != nil {
		return err
	}
	output, err := c.command("initdb", "--username=brickyard", "--pwfile="+passwordFile, "--auth=password",
		"--encoding=UTF8", "--locale=C", "--no-sync").CombinedOutput()
	if err != nil {
		return fmt.Errorf("initdb: %w\n%s", err, output)
	}
	return nil
}

func freePort() (int, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return 0, err
	}
	return listener.Addr().(*net.TCPAddr).Port, listener.Close()
}

func (c *Cluster) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(c.programs, program), args...)
	command.Dir, command.Env = c.folder, []string{"PGDATA=" + filepath.Join(c.folder, "data"), "LC_ALL=C"}
	command.SysProcAttr = processAttributes()
	return command
}

func (c *Cluster) start() error {
	log, err := os.Create(filepath.Join(c.folder, "log"))
	if err != nil {
		return err
	}
	defer log.Close()
	server := c.command("postgres", "-h", "127.0.0.1", "-p", strconv.Itoa(c.port), "-k", "",
		"-c", "dynamic_shared_memory_type=mmap") // in the folder, so that a crash leaves nothing elsewhere
	server.Stdout, server.Stderr = log, log
	if err := server.Start(); err != nil {
		return err
	}
	ended := make(chan struct{})
	c.server, c.ended = server.Process, ended
	go func() {
		_ = server.Wait() // its log says why
		close(ended)
	}()
	for limit := time.After(startLimit); ; {
		if err = c.execute(`SELECT 1`); err == nil {
			return nil
		}
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-ended:
		case <-limit:
		}
		output, _ := os.ReadFile(log.Name())
		return fmt.Errorf("PostgreSQL did not start: %w\n%s", err, output)
	}
}

func (c *Cluster) url(database string) string {
	return fmt.Sprintf("postgres://brickyard:%s@127.0.0.1:%d/%s?sslmode=disable", c.Password, c.port, database)
}

func (c *Cluster) execute(text string) error {
	ctx, cancel := context.WithTimeout(context.Background(), startLimit)
	defer cancel()
	conn, err := pgx.Connect(ctx, c.url("postgres"))
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	_, err = conn.Exec(ctx, text)
	return err
}

// NewDatabase makes an empty database and gives its URL. Options are those of CREATE DATABASE.
func (c *Cluster) NewDatabase(t testing.TB, options ...string) string {
	t.Helper()
	name := fmt.Sprint("test", c.databases.Add(1))
	if err := c.execute(`CREATE DATABASE ` + name + ` TEMPLATE template0 ` + strings.Join(options, " ")); err != nil {
		t.Fatal(err)
	}
	return c.url(name)
}

// Start starts a stopped cluster again on the same port, and waits until it answers.
func (c *Cluster) Start() {
	c.t.Helper()
	if c.server != nil {
		c.t.Fatal("the cluster is running")
	}
	if err := c.start(); err != nil {
		c.t.Fatal(err)
	}
}

// Stop disconnects every client and shuts down cleanly.
func (c *Cluster) Stop() { c.end(syscall.SIGINT) }

// Crash stops the cluster at once, so that the next start has to recover from the log.
func (c *Cluster) Crash() { c.end(syscall.SIGQUIT) }

func (c *Cluster) end(how os.Signal) {
	if c.server != nil {
		_ = c.server.Signal(how) // which fails only if it has ended
		<-c.ended
		c.server = nil
	}
}

func (c *Cluster) remove() {
	c.Crash()
	_ = os.RemoveAll(c.folder)
}
