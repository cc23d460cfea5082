// Package testenv finds what some tests need beyond Go. Without it a test skips and says why,
// except in CI, where a skip would hide a missing install step.
//
// This package is not offered to other programs.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Root is the checkout's top folder.
func Root() string { return root }

// root is found before any test changes folder. The source's own path is no guide under -trimpath.
var root = func() string {
	start, _ := os.Getwd()
	for folder := start; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			return folder
		}
	}
	return start
}()

// Shared is the path of something in other people's test data: recorded packets and public models,
// which are kept beside the checkout or in $BRICKYARD_TEST_DATA.
func Shared(t testing.TB, path ...string) string {
	t.Helper()
	folder := os.Getenv("BRICKYARD_TEST_DATA")
	if folder == "" {
		folder = filepath.Join(Root(), "..", "shared")
	}
	full := filepath.Join(append([]string{folder}, path...)...)
	if _, err := os.Stat(full); err != nil {
		Missing(t, "the outside test data (%v)", err)
	}
	return full
}

// Program is the path of an installed program.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, "the program %s", name)
	}
	return path
}

// Missing ends a test that cannot run on this machine.
func Missing(t testing.TB, format string, args ...any) {
	t.Helper()
	reason := "this test needs " + fmt.Sprintf(format, args...)
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
