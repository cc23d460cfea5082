package darkflame

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickyard/internal/darkflame/darkflametest"
)

// filesBeside gives each file's checksum. The log's index is only noted: every reader writes to it.
func filesBeside(t *testing.T, path string) map[string][32]byte {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(filepath.Dir(path), "*"))
	check(t, err)
	sums := map[string][32]byte{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		check(t, err)
		if strings.HasSuffix(path, "-shm") {
			data = nil
		}
		sums[filepath.Base(path)] = sha256.Sum256(data)
	}
	return sums
}

func TestTheSourceIsOnlyRead(t *testing.T) {
	for name, leave := range map[string]func(*testing.T, *darkflametest.Source){
		"closed": func(_ *testing.T, s *darkflametest.Source) { s.Close() },
		"without a log": func(_ *testing.T, s *darkflametest.Source) {
			s.Exec(`PRAGMA journal_mode = DELETE`)
			s.Close()
		},
		"crashed, with everything in its log": func(t *testing.T, s *darkflametest.Source) {
			folder := t.TempDir()
			check(t, os.CopyFS(folder, os.DirFS(filepath.Dir(s.Address))))
			s.Address = filepath.Join(folder, filepath.Base(s.Address))
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := village(darkflametest.SQLite(t))
			leave(t, s)
			before := filesBeside(t, s.Address)
			same(t, "what came", newTarget(t).take(s).Came, villageCounts)
			same(t, "the files", filesBeside(t, s.Address), before)
		})
	}
}

func TestADamagedPageCostsOnlyItsRows(t *testing.T) {
	const models, pageSize = 300, 4096
	s := darkflametest.SQLite(t).Upgraded()
	s.Player(1, "Ann", "first", "")
	for id := range int64(models) {
		s.Model(id+1, 1, 12504, values{"model_name": fmt.Sprintf("Objects_%0100d_name", id)})
	}
	s.Close()
	file, err := os.ReadFile(s.Address)
	check(t, err)
	page := bytes.Index(file, fmt.Appendf(nil, "%0100d", models/2)) / pageSize * pageSize
	clear(file[page : page+pageSize])
	check(t, os.WriteFile(s.Address, file, 0o600))

	report := newTarget(t).take(s)
	mentions(t, report, "damaged pages", "properties_contents")
	if came := report.Came.Models; came >= models || came < models-pageSize/100 {
		t.Errorf("%d models came", came)
	}
}

func TestWrongSources(t *testing.T) {
	to, other := newTarget(t), darkflametest.SQLite(t)
	other.Exec(`DROP TABLE charinfo`)
	dump := filepath.Join(t.TempDir(), "dump.sql")
	check(t, os.WriteFile(dump, []byte("-- MariaDB dump of a database"), 0o600))
	for source, phrase := range map[string]string{
		dump:                                   "not a SQLite database",
		dump + "x":                             "there is no file",
		filepath.Dir(dump):                     "is not a file",
		other.Address:                          `no table "charinfo"`,
		"postgres://u:hunter2@127.0.0.1/dlu":   "SQLite file or a URL",
		"u:hunter2@tcp(127.0.0.1)/dlu":         "neither a file nor a URL",
		"mysql://u:hunter2%@127.0.0.1/dlu":     "%25",
		"mysql://u:1/hunter2@127.0.0.1/dlu":    "%2F",
		"mysql://u:hunter2@127.0.0.1":          "needs a user, a host and a database",
		"mysql://u@127.0.0.1/dlu?pass=hunter2": "only the options",
	} {
		_, err := Import(t.Context(), Options{Source: source, Dir: to.config.Dir})
		mentions(t, err, phrase)
		same(t, "the password is shown", strings.Contains(fmt.Sprint(err), "hunter2"), false)
	}
	same(t, "the data folder was made", exists(to.config.Dir), false)
}
