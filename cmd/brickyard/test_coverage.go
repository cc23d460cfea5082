package main

import (
	"bytes"
	"os"
	"path/filepath"

	"brickyard/bindings"
	"brickyard/bindings/lua51"
)

// compiler is for the scripts of one folder. With coverage it counts the folder's own files, loaded or not,
// and the built-in ones when their specs run.
func (p *specPlan) compiler(folder string, coverage *lua51.Coverage) *bindings.Compiler {
	if coverage == nil {
		return &bindings.Compiler{}
	}
	own, tests := p.folders[folder], p.testPaths()
	playsBuiltIn := false
	for _, at := range p.places {
		_, builtIn := bindings.BuiltIn()[at.name]
		playsBuiltIn = playsBuiltIn || builtIn && at.folder == folder
	}
	countAs := func(name string, source []byte) string {
		if known, ok := own[name]; ok && bytes.Equal(known, source) {
			return fromWorkingFolder(filepath.Join(folder, name))
		}
		if known, ok := bindings.BuiltIn()[name]; ok && playsBuiltIn && bytes.Equal(known, source) {
			return "(built-in)/" + name
		}
		return "" // such as a mod that a spec has written out
	}
	for name, source := range own.Scripts() {
		if path := countAs(name, source); !tests[path] {
			// Compiling lists its lines. A file that does not compile has none.
			_, _ = lua51.Compile(name, source, lua51.CompileOptions{Coverage: coverage, CountAs: path})
		}
	}
	return &bindings.Compiler{Coverage: coverage, CountAs: countAs}
}

// testPaths is the specs, whatever their names, and the helper.
func (p *specPlan) testPaths() map[string]bool {
	paths := map[string]bool{}
	for _, file := range p.specs {
		paths[fromWorkingFolder(file.Name)] = true
	}
	if p.helper != nil {
		paths[fromWorkingFolder(p.helper.Name)] = true
	}
	return paths
}

func fromWorkingFolder(path string) string {
	if working, err := os.Getwd(); err == nil && filepath.IsAbs(path) {
		if relative, err := filepath.Rel(working, path); err == nil {
			path = relative
		}
	}
	return filepath.ToSlash(filepath.Clean(path))
}
