// Package e2e tests the installed binary from outside: a child process in an empty folder, SQLite,
// and players on UDP over loopback.
//
// This package is not offered to other programs.
package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"brickyard/internal/testenv"
	"brickyard/internal/testenv/pgtest"
)

var (
	installed  string // the binary
	shipped    string // the folder with its docs and examples
	buildFlags []string
	postgres   pgtest.Shared // for the tests that do not stop it
)

func TestMain(m *testing.M) {
	flag.Parse()
	if err := installAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func installAndRun(m *testing.M) error {
	bin, err := os.MkdirTemp("", "brickyard-e2e-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(bin)
	if *releases == "" {
		shipped, err = testenv.Root(), install(bin)
	} else {
		shipped, err = unpackRelease(bin)
		bin = shipped
	}
	if err != nil {
		return err
	}
	if installed, err = exec.LookPath(filepath.Join(bin, "brickyard")); err != nil {
		return err
	}
	defer postgres.Close()
	m.Run()
	return nil
}

func install(bin string) error {
	command := exec.Command("go", append(append([]string{"install", "-buildvcs=false"}, buildFlags...), "./cmd/brickyard")...)
	command.Dir, command.Env = testenv.Root(), append(os.Environ(), "GOBIN="+bin)
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("go install: %w\n%s", err, output)
	}
	return nil
}

// dependOnSources lists the checkout's folders. Go's test cache knows nothing of the child's sources,
// but it does run a test again when a folder that the test listed has changed.
var dependOnSources = sync.OnceValue(func() error {
	return filepath.WalkDir(testenv.Root(), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		return err
	})
})

// patience turns a hang into a failure.
func patience(t *testing.T) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	return ctx
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Fatalf("%q is not in:\n%s", part, text)
		}
	}
}

func errorOf[E error](t *testing.T, err error) E {
	t.Helper()
	typed, ok := errors.AsType[E](err)
	if !ok {
		t.Fatalf("got %v, want a %T", err, typed)
	}
	return typed
}
