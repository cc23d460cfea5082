package doctor

import (
	"context"
	"errors"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickyard/bindings"
)

// fakeNetwork is a machine at 192.168.1.20 and 198.51.100.4 whose ports are all free, unless it is told otherwise.
type fakeNetwork struct{ refusals map[uint16]error }

func (fakeNetwork) Resolve(_ context.Context, name string) ([]netip.Addr, error) {
	known := map[string]string{"play.example.org": "192.0.2.7", "localhost": "127.0.0.1", "mapped.example.org": "::ffff:127.0.1.1"}
	if address, ok := known[name]; ok {
		return []netip.Addr{netip.MustParseAddr(address)}, nil
	}
	return nil, errors.New("no such host")
}

func (fakeNetwork) Owns(address netip.Addr) bool {
	return address.String() == "192.168.1.20" || address.String() == "198.51.100.4"
}

func (f fakeNetwork) TryBinding(_ string, address netip.AddrPort) error {
	if ip := address.Addr(); !f.Owns(ip) && !ip.IsLoopback() && !ip.IsUnspecified() {
		return errors.New("cannot assign requested address")
	}
	return f.refusals[address.Port()]
}

func installation(t *testing.T) Installation {
	folder := t.TempDir()
	return Installation{
		Listen: "127.0.0.1", AuthPort: 1001, WorldPort: 2005, HTTPPort: 8080,
		Scripts: bindings.Folder{Path: filepath.Join(folder, "scripts"), Optional: true},
		Data:    filepath.Join(folder, "data"), IsBot: func(name string) bool { return strings.HasPrefix(name, "bot:") },
		Network: fakeNetwork{},
	}
}

// finds runs one check, and wants that as its worst level and those words in what it prints.
func finds(t *testing.T, run func(context.Context, topic), worst Level, words ...string) {
	t.Helper()
	report := &Report{}
	run(t.Context(), topic{report, "test"})
	var printed strings.Builder
	report.Print(&printed)
	got := OK
	for _, level := range []Level{Warning, Failure} {
		if report.Count(level) > 0 {
			got = level
		}
	}
	if got != worst {
		t.Errorf("the worst finding is %s, want %s:\n%s", got, worst, &printed)
	}
	for _, word := range words {
		if !strings.Contains(printed.String(), word) {
			t.Errorf("%q is not in:\n%s", word, &printed)
		}
	}
	for _, finding := range report.Findings {
		if (finding.Cure == "") != (finding.Level == OK) {
			t.Errorf("only a fault has a cure, and each has one: %+v", finding)
		}
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, folder, name, text string) {
	t.Helper()
	path := filepath.Join(folder, name)
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(text), 0o644))
}
