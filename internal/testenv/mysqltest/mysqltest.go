// Package mysqltest runs a throwaway MariaDB server on loopback for tests.
//
// This package is not offered to other programs.
package mysqltest

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"

	"brickyard/internal/testenv"
)

const startLimit = time.Minute

// Server is a MariaDB server that ends with its test.
type Server struct {
	// Password is that of both users: one who may do anything, and one who may only read.
	Password string

	address   string
	databases int
}

// Start takes a second or two.
func Start(t testing.TB) *Server {
	t.Helper()
	if runtime.GOOS == "windows" {
		testenv.Missing(t, "a Unix system, to run MariaDB")
	}
	program, err := exec.LookPath("mariadbd")
	if err != nil {
		program, err = exec.LookPath("/usr/sbin/mariadbd")
	}
	if err != nil {
		testenv.Missing(t, "mariadbd, on PATH or from Debian's mariadb-server")
	}
	install := testenv.Program(t, "mariadb-install-db")
	folder, err := os.MkdirTemp("", "mysqltest") //nolint:usetesting // a test's own may be too long for a socket
	check(t, err)
	t.Cleanup(func() { _ = os.RemoveAll(folder) })

	settings := []string{
		"--no-defaults", "--datadir=" + filepath.Join(folder, "data"), "--tmpdir=" + folder,
		"--innodb-log-file-size=8M", "--innodb-buffer-pool-size=32M", "--innodb-flush-log-at-trx-commit=0",
	}
	if os.Geteuid() == 0 {
		settings = append(settings, "--user=root")
	}
	if output, err := exec.Command(install, append(settings, "--skip-test-db", "--skip-name-resolve")...).CombinedOutput(); err != nil {
		t.Fatalf("mariadb-install-db: %v\n%s", err, output)
	}

	port := freePort(t)
	s := &Server{Password: rand.Text(), address: net.JoinHostPort("127.0.0.1", port)}
	users, log := filepath.Join(folder, "users.sql"), filepath.Join(folder, "log.err")
	check(t, os.WriteFile(users, fmt.Appendf(nil, "GRANT SELECT ON *.* TO reader@'127.0.0.1' IDENTIFIED BY '%[1]s';\n"+
		"GRANT ALL ON *.* TO writer@'127.0.0.1' IDENTIFIED BY '%[1]s';\n", s.Password), 0o600))
	server := exec.Command(program, append(settings, "--bind-address=127.0.0.1", "--port="+port, "--skip-name-resolve",
		"--socket="+filepath.Join(folder, "socket"), "--init-file="+users, "--log-error="+log)...)
	endWithParent(server)
	check(t, server.Start())
	ended := make(chan struct{})
	go func() {
		_ = server.Wait() // its log says why
		close(ended)
	}()
	t.Cleanup(func() {
		_ = server.Process.Kill()
		<-ended
	})

	db := s.connect(t, "")
	for limit := time.After(startLimit); db.Ping() != nil; {
		select {
		case <-time.After(20 * time.Millisecond):
			continue
		case <-ended:
		case <-limit:
		}
		output, _ := os.ReadFile(log)
		t.Fatalf("MariaDB did not start:\n%s", output)
	}
	return s
}

// NewDatabase makes an empty database. It gives a connection that may write, and a URL that may only read.
func (s *Server) NewDatabase(t testing.TB) (db *sql.DB, url string) {
	t.Helper()
	s.databases++
	name := fmt.Sprint("test", s.databases)
	_, err := s.connect(t, "").Exec(`CREATE DATABASE ` + name + ` CHARACTER SET utf8mb4`)
	check(t, err)
	return s.connect(t, name), fmt.Sprintf("mysql://reader:%s@%s/%s", s.Password, s.address, name)
}

func (s *Server) connect(t testing.TB, database string) *sql.DB {
	t.Helper()
	config := mysql.NewConfig()
	config.User, config.Passwd, config.Net, config.Addr, config.DBName = "writer", s.Password, "tcp", s.address, database
	config.Logger = &mysql.NopLogger{}
	connector, err := mysql.NewConnector(config)
	check(t, err)
	db := sql.OpenDB(connector)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func freePort(t testing.TB) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
