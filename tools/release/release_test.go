package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/google/go-cmp/cmp"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// checkout stands in for the real one, which takes a minute to compile. e2e tries a real archive.
var checkout = fstest.MapFS{
	"go.mod":                     {Data: []byte("module brickyard\n\ngo 1.26\n")},
	"cmd/brickyard/main.go":      {Data: []byte("package main\n\nvar releaseVersion string\n\nfunc main() { println(releaseVersion) }\n")},
	"README.md":                  {Data: []byte("# Brickyard\n")},
	"docs/game.md":               {Data: []byte("# The game\n")},
	"docs/game.md~":              {},
	"docs/.DS_Store":             {},
	"examples/.idea/modules.xml": {},
	"examples/examples_test.go":  {},
	"examples/rent/rules.lua":    {Data: []byte("return {}\n")},
}

func enterCheckout(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	check(t, os.CopyFS(".", checkout))
}

func TestTwoCheckoutsGiveTheSameBytes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the archive here is a tar file")
	}
	name := fmt.Sprintf("brickyard-v1.2.3-%s-%s.tar.gz", runtime.GOOS, runtime.GOARCH)
	build := func() (sums string) {
		check(t, release("v1.2.3", "dist", []string{runtime.GOOS + "/" + runtime.GOARCH}))
		archive, err := os.ReadFile(filepath.Join("dist", name))
		check(t, err)
		listed, err := os.ReadFile(filepath.Join("dist", checksumFile))
		check(t, err)
		if want := fmt.Sprintf("%x  %s\n", sha256.Sum256(archive), name); string(listed) != want {
			t.Fatalf("the sums are %q, want %q", listed, want)
		}
		return string(listed)
	}
	enterCheckout(t)
	first := build()

	enterCheckout(t)
	check(t, os.Chtimes("README.md", time.Time{}, time.Now().Add(-time.Hour)))
	check(t, os.Chmod("README.md", 0o600))
	t.Setenv("GOFLAGS", "-tags=other")
	if second := build(); second != first {
		t.Errorf("the archives differ:\n%s%s", first, second)
	}
}

func TestAZipHoldsTheManualInOneFolderAndNoStrayFiles(t *testing.T) {
	manual, err := readManual(checkout)
	check(t, err)
	var packed bytes.Buffer
	check(t, packZip(&packed, "top", manual))
	archive, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	check(t, err)

	got := map[string]string{}
	for _, entry := range archive.File {
		data, err := fs.ReadFile(archive, entry.Name)
		check(t, err)
		got[entry.Name] = string(data)
	}
	want := map[string]string{"top/README.md": "# Brickyard\n", "top/docs/game.md": "# The game\n", "top/examples/rent/rules.lua": "return {}\n"}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMistakesAreExplained(t *testing.T) {
	refused := func(version, target, want string) {
		t.Helper()
		if err := release(version, "dist", []string{target}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	t.Chdir(t.TempDir())
	refused("v1", "linux/amd64", "top folder")
	enterCheckout(t)
	refused("v1", "macos/arm64", "darwin/arm64")
	refused("1.0 beta", "linux/amd64", "cannot be a version")
	refused("release/1", "linux/amd64", "cannot be a version")
}
