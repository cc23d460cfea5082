package sim

import (
	"cmp"
	_ "embed"
	"errors"
	"path"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings"
	"brickyard/bindings/lua51"
	"brickyard/bindings/spec"
	"brickyard/core/catalog"
)

// Source and Sequences are the Lua half of sim. Their annotations are also what an editor is given.
var (
	//go:embed sim.lua
	Source []byte
	//go:embed sequences.lua
	Sequences []byte
)

// Both have one name, by which sim.lua knows a line of theirs in an error.
var library = sync.OnceValues(func() ([2]*lua51.Chunk, error) {
	objects, err := lua51.Compile("sim", Source, lua51.CompileOptions{})
	sequences, err2 := lua51.Compile("sim", Sequences, lua51.CompileOptions{})
	return [2]*lua51.Chunk{objects, sequences}, errors.Join(err, err2)
})

// Suite gives spec files the game to play.
type Suite struct {
	// Locate says which scripts folder a spec belongs to, and its path there.
	Locate func(file spec.File) (operator bindings.Files, name string)
	// Compiler is shared by all worlds.
	Compiler *bindings.Compiler
	// CompilerFor, if set, gives each spec a compiler in place of that.
	CompilerFor func(file spec.File) *bindings.Compiler
	// Catalog, if set, is what an operator's specs play in place of the built-in one.
	Catalog *catalog.Catalog
	// MaxWorlds, if set, is how many worlds a spec may have at once.
	MaxWorlds int
}

// ForFolder is a Suite whose specs are named by their paths in one scripts folder.
func ForFolder(operator bindings.Files) *Suite {
	return &Suite{
		Locate:   func(file spec.File) (bindings.Files, string) { return operator, file.Name },
		Compiler: &bindings.Compiler{},
	}
}

// Specs lists the spec files among some scripts.
func Specs(files bindings.Files) []spec.File {
	var specs []spec.File
	for _, name := range files.Names() {
		if bindings.IsSpec(name) {
			specs = append(specs, spec.File{Name: name, Source: files[name]})
		}
	}
	return specs
}

// Options adds the game to a run's options.
func (s *Suite) Options(options spec.Options) spec.Options {
	elsewhere := options.Require
	options.Prepare = s.prepare
	options.Require = func(file spec.File, module string) (*spec.File, bool) {
		operator, _ := s.Locate(file)
		name := bindings.ModulePath(module)
		if source, ok := operator.Over(bindings.BuiltIn())[name]; ok {
			countAs := s.compiler(file).CountedAs(name, source)
			return &spec.File{Name: name, Source: source, CountAs: countAs, Uncounted: countAs == ""}, true
		}
		if elsewhere == nil {
			return nil, false
		}
		return elsewhere(file, module)
	}
	return options
}

func (s *Suite) compiler(file spec.File) *bindings.Compiler {
	if s.CompilerFor != nil {
		return s.CompilerFor(file)
	}
	return s.Compiler
}

func (s *Suite) prepare(vm *lua51.VM, file spec.File) (spec.Extension, error) {
	operator, name := s.Locate(file)
	items := cmp.Or(s.Catalog, catalog.BuiltIn())
	// The built-in specs state the built-in rules, whatever an operator has made of those.
	if _, builtIn := bindings.BuiltIn()[name]; builtIn {
		operator = operator.Without(func(name string) bool { return bindings.IsRules(name) || path.Dir(name) == "mods" })
		items = catalog.BuiltIn()
	}
	chunks, err := library()
	if err != nil {
		return nil, err
	}
	game := newGame(vm, operator, items, s.compiler(file))
	game.maxWorlds = s.MaxWorlds
	natives := game.natives()
	results, err := vm.Call(vm.Function(chunks[0]), 2, natives)
	if err == nil {
		_, err = vm.Call(vm.Function(chunks[1]), 0, natives, results[1])
	}
	if err != nil {
		return nil, err
	}
	preload := vm.L.GetField(vm.L.GetGlobal("package"), "preload").(*lua.LTable)
	preload.RawSetString("rules", game.table(map[string]native{"load": game.rules}).RawGetString("load"))
	vm.L.SetGlobal("sim", results[0].(*lua.LTable))
	return game, nil
}
