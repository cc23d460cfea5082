package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const program = "./cmd/brickyard"

// file is one entry of an archive.
type file struct {
	name string // with slashes
	mode fs.FileMode
	data []byte
}

// readManual gives what is in every archive, in name order.
func readManual(checkout fs.FS) (files []file, err error) {
	add := func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		hidden := strings.HasPrefix(entry.Name(), ".")
		if hidden && entry.IsDir() {
			return fs.SkipDir
		} else if hidden || entry.IsDir() || path.Ext(name) == ".go" || strings.HasSuffix(name, "~") {
			return nil
		}
		data, err := fs.ReadFile(checkout, name)
		files = append(files, file{name, 0o644, data})
		return err
	}
	licences, _ := fs.Glob(checkout, "LICEN[CS]E*") // the pattern is well formed
	for _, top := range append(licences, "README.md", "docs", "examples") {
		if err := fs.WalkDir(checkout, top, add); err != nil {
			return nil, err
		}
	}
	return files, nil
}

// buildSettings overrule whatever in the builder's surroundings would change the binary.
func buildSettings(system, processor string) []string {
	return []string{
		"GOOS=" + system, "GOARCH=" + processor, "CGO_ENABLED=0", "GOAMD64=v1", "GOARM64=v8.0",
		"GOFLAGS=-trimpath -buildvcs=false", "GOWORK=off", "GOFIPS140=off",
	}
}

func compile(version, system, processor string) (file, error) {
	binary := file{name: "brickyard", mode: 0o755}
	if system == "windows" {
		binary.name += ".exe"
	}
	folder, err := os.MkdirTemp("", "brickyard-release-")
	if err != nil {
		return binary, err
	}
	defer os.RemoveAll(folder)
	built := filepath.Join(folder, binary.name)
	// Debugging data is left out by the compiler as well as the linker, which saves the time to make it.
	// .ci/run compiles with the same settings, so that this finds its work in the build cache.
	if _, err := output(buildSettings(system, processor), "go", "build", "-o", built,
		"-gcflags=all=-dwarf=false", "-ldflags=-s -w -X main.releaseVersion="+version, program); err != nil {
		return binary, err
	}
	binary.data, err = os.ReadFile(built)
	return binary, err
}

var licenceName = regexp.MustCompile(`(?i)^([a-z0-9]+-)?(licen[cs]e|copying|notice)([-.][a-z0-9.-]+)?$`)

// gatherLicences copies the notices of the modules in the binary, as their licences ask.
func gatherLicences(system, processor string) (file, error) {
	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}{{"\t"}}{{.Dir}}{{end}}{{end}}`
	gathered := file{name: "THIRD-PARTY.txt", mode: 0o644}
	modules, err := output(buildSettings(system, processor), "go", "list", "-deps", "-f", format, program)
	if err != nil {
		return gathered, err
	}
	text := bytes.NewBufferString("The program contains Go's standard library (https://go.dev/LICENSE) and the modules below.\n")
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(modules, "\n"))) {
		module, folder, found := strings.Cut(line, "\t")
		if !found {
			continue
		}
		entries, err := os.ReadDir(folder)
		if err != nil {
			return gathered, err
		}
		fmt.Fprintf(text, "\n==== %s\n", module)
		for _, entry := range entries {
			if entry.IsDir() || !licenceName.MatchString(entry.Name()) || path.Ext(entry.Name()) == ".go" {
				continue
			}
			licence, err := os.ReadFile(filepath.Join(folder, entry.Name()))
			if err != nil {
				return gathered, err
			}
			fmt.Fprintf(text, "\n%s", licence)
		}
	}
	gathered.data = text.Bytes()
	return gathered, nil
}

func output(settings []string, name string, args ...string) (string, error) {
	command := exec.Command(name, args...)
	var complaints strings.Builder
	command.Env, command.Stderr = append(os.Environ(), settings...), &complaints
	printed, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s", name, args[0], err, strings.TrimSpace(complaints.String()))
	}
	return strings.TrimSpace(string(printed)), nil
}
