package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"brickyard/bindings"
	"brickyard/bindings/lua51"
	"brickyard/bindings/sim"
	"brickyard/bindings/spec"
	"brickyard/core/catalog"
)

// specPlan is the spec files of one run, and the scripts that each of them plays.
type specPlan struct {
	specs   []spec.File
	helper  *spec.File
	note    string
	items   *catalog.Catalog
	places  map[string]place          // by a spec's name
	folders map[string]bindings.Files // by path
}

// place is a spec's scripts folder and its path there. The folder is empty if it is in none.
type place struct{ folder, name string }

// bustedFolder is where busted looks for specs.
const bustedFolder = "spec"

func (c *testCommand) plan(settings spec.Profile) (*specPlan, error) {
	p := &specPlan{items: c.items, places: map[string]place{}, folders: map[string]bindings.Files{"": nil}}
	if settings.Helper != "" {
		source, err := os.ReadFile(settings.Helper)
		if err != nil {
			return nil, err
		}
		p.helper = &spec.File{Name: settings.Helper, Source: source}
	}

	scripts, paths := scriptsFolder(c.Scripts), settings.Paths
	var operator bindings.Files
	var err error
	if len(paths) == 0 || c.BuiltIn {
		if operator, err = scripts.Read(); err != nil {
			return nil, err
		}
		paths = slices.DeleteFunc([]string{scripts.Path, bustedFolder}, func(path string) bool { return !isFolder(path) })
		if len(paths) == 0 && !c.BuiltIn {
			p.note = fmt.Sprintf("There is no ./%s or ./%s here, so these are the built-in specs.", defaultScripts, bustedFolder)
		}
		if len(paths) == 0 || c.BuiltIn {
			return p.builtInSpecs(scripts.Path, operator), p.checkFolders()
		}
	}

	if p.specs, err = spec.Find(paths, settings.Pattern, settings.ExcludePatterns...); err != nil {
		return nil, err
	}
	if settings.NoRecursive {
		p.specs = slices.DeleteFunc(p.specs, func(file spec.File) bool { return !directlyIn(file.Name, paths) })
	}
	if len(p.specs) == 0 && len(settings.Paths) == 0 {
		p.folders[scripts.Path] = operator
		return nil, cmp.Or(p.checkFolders(), fmt.Errorf(
			"no spec files were found in %s, so nothing was tested; `brickyard test --built-in` runs the built-in specs",
			strings.Join(paths, " or ")))
	}
	for _, file := range p.specs {
		at := locate(file.Name, cmp.Or(c.Scripts, enclosing(file.Name, paths)))
		if _, known := p.folders[at.folder]; !known {
			if p.folders[at.folder], err = (bindings.Folder{Path: at.folder}).Read(); err != nil {
				return nil, err
			}
		}
		p.places[file.Name] = at
	}
	return p, p.checkFolders()
}

// checkFolders fails a run whose scripts a server would refuse, whether or not a spec starts one.
func (p *specPlan) checkFolders() error {
	for _, folder := range slices.Sorted(maps.Keys(p.folders)) {
		if _, err := bindings.Load(p.folders[folder], bindings.Options{Catalog: p.items}); err != nil {
			return fmt.Errorf("the scripts in %s do not load: %w", folder, err)
		}
	}
	return nil
}

// enclosing is the named folder that a spec was found in, if that replaces a built-in script.
// Such a folder need have no rules or mods to be known by.
func enclosing(file string, named []string) string {
	for _, folder := range named {
		if below, err := filepath.Rel(folder, file); err != nil || !filepath.IsLocal(below) {
			continue
		}
		for builtIn := range bindings.BuiltIn().Without(bindings.IsSpec) {
			if exists(filepath.Join(folder, builtIn)) {
				return folder
			}
		}
	}
	return ""
}

func (p *specPlan) builtInSpecs(folder string, files bindings.Files) *specPlan {
	p.specs, p.folders[folder] = sim.Specs(bindings.BuiltIn()), files
	for _, file := range p.specs {
		p.places[file.Name] = place{folder, file.Name}
	}
	return p
}

// locate finds the scripts folder that a spec is in: the nearest one up from it that has rules or mods.
// One that is in none plays ./scripts, as a server started here would.
func locate(file, named string) place {
	const levels = 3
	file, _ = filepath.Abs(file)
	folder := named
	for up, at := 0, filepath.Dir(file); folder == "" && up < levels; up, at = up+1, filepath.Dir(at) {
		marks := []string{"rules.lua", bindings.ConsoleRulesFile, "defaults.lua", "mods"}
		if slices.ContainsFunc(marks, func(name string) bool { return exists(filepath.Join(at, name)) }) {
			folder = at
		}
	}
	if folder == "" && exists(defaultScripts) {
		folder = defaultScripts
	}
	absolute, _ := filepath.Abs(folder)
	name, _ := filepath.Rel(absolute, file)
	return place{folder, filepath.ToSlash(name)}
}

func directlyIn(file string, paths []string) bool {
	file = filepath.Clean(file)
	return slices.ContainsFunc(paths, func(path string) bool {
		return filepath.Clean(path) == file || filepath.Clean(path) == filepath.Dir(file)
	})
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (p *specPlan) suite(coverage *lua51.Coverage) *sim.Suite {
	compilers := map[string]*bindings.Compiler{}
	for folder := range p.folders {
		compilers[folder] = p.compiler(folder, coverage)
	}
	return &sim.Suite{
		Catalog:     p.items,
		CompilerFor: func(file spec.File) *bindings.Compiler { return compilers[p.places[file.Name].folder] },
		Locate: func(file spec.File) (bindings.Files, string) {
			at := p.places[file.Name]
			return p.folders[at.folder], at.name
		},
	}
}

func (p *specPlan) digest() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q", p.folders) // maps print in the order of their keys
	for _, file := range p.specs {
		fmt.Fprintf(hash, "%q %q", file.Name, file.Source)
	}
	if p.helper != nil {
		hash.Write(p.helper.Source)
	}
	return string(hash.Sum(nil))
}
