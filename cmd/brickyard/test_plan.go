package main

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/bindings/spec"
)

// specPlan is the spec files of one run, and the scripts that each of them plays.
type specPlan struct {
	specs   []spec.File
	helper  *spec.File
	note    string
	places  map[string]place          // by a spec's name
	folders map[string]bindings.Files // by path
}

// place is a spec's scripts folder and its path there. The folder is empty if it is in none.
type place struct{ folder, name string }

func planSpecs(settings spec.Profile, scripts string) (*specPlan, error) {
	p := &specPlan{places: map[string]place{}, folders: map[string]bindings.Files{"": nil}}
	if settings.Helper != "" {
		source, err := os.ReadFile(settings.Helper)
		if err != nil {
			return nil, err
		}
		p.helper = &spec.File{Name: settings.Helper, Source: source}
	}

	paths := settings.Paths
	if len(paths) == 0 {
		folder := scriptsFolder(scripts)
		files, err := folder.Read()
		if err != nil {
			return nil, err
		}
		if len(sim.Specs(files)) == 0 && settings.Pattern == "" {
			p.note = fmt.Sprintf("%s has no specs, so these are the built-in ones, which leave out your rules and mods.", folder.Path)
			return p.builtInSpecs(folder.Path, files), p.checkFolders()
		}
		paths = []string{folder.Path}
	}

	var err error
	if p.specs, err = spec.Find(paths, settings.Pattern, settings.ExcludePatterns...); err != nil {
		return nil, err
	}
	for _, file := range p.specs {
		at := locate(file.Name, cmp.Or(scripts, enclosing(file.Name, paths)))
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
		if _, err := bindings.Load(p.folders[folder], bindings.Options{}); err != nil {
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
		if slices.ContainsFunc([]string{"rules.lua", "defaults.lua", "mods"}, func(name string) bool { return exists(filepath.Join(at, name)) }) {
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

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func (p *specPlan) suite() *sim.Suite {
	return &sim.Suite{
		Compiler: &bindings.Compiler{},
		Locate: func(file spec.File) (bindings.Files, string) {
			at := p.places[file.Name]
			return p.folders[at.folder], at.name
		},
	}
}

// covers says whose lines count: the operator's files, and the built-in ones when their own specs run.
func (p *specPlan) covers(name string) bool {
	for _, at := range p.places {
		_, builtInSpec := bindings.BuiltIn()[at.name]
		_, builtIn := bindings.BuiltIn()[name]
		if _, own := p.folders[at.folder][name]; own || (builtIn && builtInSpec) {
			return true
		}
	}
	return false
}

func (p *specPlan) digest() string {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q", p.specs, p.folders) // maps print in the order of their keys
	if p.helper != nil {
		hash.Write(p.helper.Source)
	}
	return string(hash.Sum(nil))
}
