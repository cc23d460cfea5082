// Release builds Brickyard's archives and their checksums. Run it in the checkout's top folder:
//
//	go run ./tools/release [-version VERSION] [-out DIR] [OS/ARCH...]
//
// The same sources, version and Go release give the same bytes.
//
// This package is not offered to other programs.
package main

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

const checksumFile = "SHA256SUMS"

var (
	allTargets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64", "windows/arm64"}
	// A version becomes part of file names and of the linker's flags.
	versionForm = regexp.MustCompile(`^[0-9A-Za-z][0-9A-Za-z.+-]*$`)
)

func main() {
	version := flag.String("version", "", "the version to stamp (default: what git describe says)")
	out := flag.String("out", "dist", "the `folder` for the archives and "+checksumFile)
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "usage: go run ./tools/release [flags] [TARGET...]\nTargets (default all): %s\n", strings.Join(allTargets, " "))
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := release(*version, *out, flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func release(version, out string, targets []string) error {
	for _, target := range targets {
		if !slices.Contains(allTargets, target) {
			return fmt.Errorf("%q is not a target; after the flags, name any of %s", target, strings.Join(allTargets, " "))
		}
	}
	if len(targets) == 0 {
		targets = allTargets
	}
	if _, err := os.Stat(program); err != nil {
		return errors.New("run this in the checkout's top folder")
	}
	version, err := chooseVersion(version)
	if err != nil {
		return err
	}
	manual, err := readManual(os.DirFS("."))
	if err != nil {
		return err
	}
	if err := os.MkdirAll(out, 0o755); err != nil {
		return err
	}
	// A run that fails half way must not leave an earlier run's sums beside new archives.
	if err := os.RemoveAll(filepath.Join(out, checksumFile)); err != nil {
		return err
	}

	var sums bytes.Buffer
	for _, target := range slices.Compact(slices.Sorted(slices.Values(targets))) {
		started := time.Now()
		name, archive, err := makeArchive(version, target, manual)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(out, name), archive, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Printf("%s (%.1f MiB, %.0f s)\n", filepath.Join(out, name), float64(len(archive))/(1<<20), time.Since(started).Seconds())
	}
	return os.WriteFile(filepath.Join(out, checksumFile), sums.Bytes(), 0o644)
}

func chooseVersion(version string) (string, error) {
	if version == "" {
		described, err := output(nil, "git", "describe", "--tags", "--always", "--dirty")
		if err != nil {
			return "", fmt.Errorf("give a version with -version, since git has none: %w", err)
		}
		version = described
	}
	if !versionForm.MatchString(version) {
		return "", fmt.Errorf("%q cannot be a version; give -version letters, digits, dots and hyphens, such as v1.2.0", version)
	}
	return version, nil
}

func makeArchive(version, target string, manual []file) (name string, data []byte, err error) {
	system, processor, _ := strings.Cut(target, "/")
	binary, err := compile(version, system, processor)
	if err != nil {
		return "", nil, err
	}
	licences, err := gatherLicences(system, processor)
	if err != nil {
		return "", nil, err
	}
	pack, extension := packTar, ".tar.gz"
	if system == "windows" {
		pack, extension = packZip, ".zip"
	}
	folder := strings.Join([]string{"brickyard", version, system, processor}, "-")
	var archive bytes.Buffer
	err = pack(&archive, folder, append([]file{binary, licences}, manual...))
	return folder + extension, archive.Bytes(), err
}
