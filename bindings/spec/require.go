package spec

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
)

type moduleKey struct{ name, countAs string }

type compiledModule struct {
	source []byte
	chunk  *lua51.Chunk
}

// compile compiles a module once for all the files of a run.
func (r *run) compile(file File, coverage *lua51.Coverage) (*lua51.Chunk, error) {
	if file.Uncounted {
		coverage = nil
	}
	key := moduleKey{file.Name, file.CountAs}
	if known, ok := r.modules[key]; ok && bytes.Equal(known.source, file.Source) {
		return known.chunk, nil
	}
	chunk, err := lua51.Compile(file.Name, file.Source, lua51.CompileOptions{Coverage: coverage, CountAs: file.CountAs})
	if err == nil {
		r.modules[key] = compiledModule{file.Source, chunk}
	}
	return chunk, err
}

func (s *suite) installRequire() {
	L := s.vm.L
	s.loaded, s.preload = L.NewTable(), L.NewTable()
	pkg := L.NewTable()
	pkg.RawSetString("loaded", s.loaded)
	pkg.RawSetString("preload", s.preload)
	pkg.RawSetString("path", lua.LString("")) // specs often add to it
	L.SetGlobal("package", pkg)
	for _, name := range []string{"_G", "coroutine", "debug", "io", "math", "os", "package", "string", "table"} {
		s.loaded.RawSetString(name, L.GetGlobal(name))
	}
	loading := map[string]bool{}
	L.SetGlobal("require", L.NewFunction(func(L *lua.LState) int {
		name := L.CheckString(1)
		if !lua.LVAsBool(s.loaded.RawGetString(name)) {
			if loading[name] {
				raise(L, fmt.Sprintf("module %q requires itself", name))
			}
			loading[name] = true
			defer delete(loading, name)
			s.load(L, name)
		}
		L.Push(s.loaded.RawGetString(name))
		return 1
	}))
}

func (s *suite) load(L *lua.LState, name string) {
	L.Push(s.loader(L, name))
	L.Push(lua.LString(name))
	L.Call(1, 1)
	if module := L.Get(-1); module != lua.LNil {
		s.loaded.RawSetString(name, module)
	} else if s.loaded.RawGetString(name) == lua.LNil {
		s.loaded.RawSetString(name, lua.LTrue)
	}
}

func (s *suite) loader(L *lua.LState, name string) lua.LValue {
	if loader := s.preload.RawGetString(name); loader != lua.LNil {
		return loader
	}
	var file *File
	found := false
	if s.Require != nil {
		file, found = s.Require(s.source, name)
	}
	if !found {
		raise(L, fmt.Sprintf("module '%s' not found", name))
	}
	chunk, err := s.compile(*file, s.Coverage)
	if err != nil {
		raise(L, fmt.Sprintf("module '%s' does not compile: %v", name, err))
	}
	return s.vm.Function(chunk)
}

// SearchPath makes an Options.Require from templates such as "./src/?.lua;./src/?/init.lua".
// The module's name takes the place of the ?, with its dots as folders.
func SearchPath(templates string) func(File, string) (*File, bool) {
	return func(_ File, module string) (*File, bool) {
		for template := range strings.SplitSeq(templates, ";") {
			path := filepath.Clean(strings.ReplaceAll(template, "?", strings.ReplaceAll(module, ".", "/")))
			if source, err := os.ReadFile(path); err == nil {
				return &File{Name: filepath.ToSlash(path), Source: source}, true
			}
		}
		return nil, false
	}
}
