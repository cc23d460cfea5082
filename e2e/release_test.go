package e2e

import (
	"bytes"
	"debug/elf"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"brickyard/internal/testenv"
)

var releases = flag.String("release", "", "test the Linux archive in this `folder`, which tools/release wrote, instead of the sources")

// unpackRelease does what an operator does with a download, and gives the archive's top folder.
// It leaves the binary no way to find the checkout.
func unpackRelease(into string) (string, error) {
	archives, _ := filepath.Glob(filepath.Join(*releases, "brickyard-*-linux-"+runtime.GOARCH+".tar.gz"))
	if len(archives) != 1 {
		return "", fmt.Errorf("want one archive for linux/%s in %s, found %d", runtime.GOARCH, *releases, len(archives))
	}
	name := filepath.Base(archives[0])
	for _, step := range [][]string{{"sha256sum", "--check", "--strict", "SHA256SUMS"}, {"tar", "-xzf", name, "-C", into}} {
		command := exec.Command(step[0], step[1:]...)
		command.Dir = *releases
		if output, err := command.CombinedOutput(); err != nil {
			return "", fmt.Errorf("%s: %w\n%s", step[0], err, output)
		}
	}
	for _, setting := range os.Environ() {
		if name, value, _ := strings.Cut(setting, "="); strings.Contains(value, testenv.Root()) {
			if err := os.Unsetenv(name); err != nil {
				return "", err
			}
		}
	}
	return filepath.Join(into, strings.TrimSuffix(name, ".tar.gz")), nil
}

func TestTheMainJobFromAnEmptyFolder(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	if *releases != "" {
		checkReleasedBinary(t, f)
	}
	f.run("init")
	contains(t, f.run("test", "scripts"), " 0 failures")

	s := f.serve("--demo")
	s.awaitLog(`saved a build.* cost=0 `)
	f.write("scripts/rules.lua", consumeBricks)
	s.awaitLog(`scripts reloaded.*bbb\.consume_bricks: false -> true`)
	s.awaitLog(`saved a build.* cost=[1-9]`)
	s.signal(os.Interrupt)
	equal(t, "exit status", s.wait(), 0)
	f.run("audit")

	check(t, os.CopyFS(filepath.Join(f.path, "rent"), os.DirFS(filepath.Join(shipped, "examples", "rent"))))
	contains(t, f.run("test", "rent"), " 0 failures")
	for _, page := range []string{"README.md", "docs/operations.md"} {
		_, err := os.Stat(filepath.Join(shipped, page))
		check(t, err)
	}
}

func checkReleasedBinary(t *testing.T, f folder) {
	t.Helper()
	version := strings.Fields(f.run("version"))[1]
	equal(t, "the archive's name, by the stamped version", filepath.Base(shipped), "brickyard-"+version+"-linux-"+runtime.GOARCH)

	binary, err := os.ReadFile(installed)
	check(t, err)
	equal(t, "it names the checkout", bytes.Contains(binary, []byte(filepath.Join(testenv.Root(), "cmd", "brickyard"))), false)
	program, err := elf.NewFile(bytes.NewReader(binary))
	check(t, err)
	equal(t, "it needs a dynamic loader", program.Section(".interp") != nil, false)

	licences, err := os.ReadFile(filepath.Join(shipped, "THIRD-PARTY.txt"))
	check(t, err)
	contains(t, string(licences), "==== github.com/yuin/gopher-lua", "Permission is hereby granted")
}
