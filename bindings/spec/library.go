package spec

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/internal/suggest"
)

//go:embed lua
var librarySources embed.FS

// libraryPrefix starts the file names of the assertion library, whose lines are never blamed for a failure.
const libraryPrefix = "(luassert)/"

// libraryChunks holds the library's modules by name, compiled once for all VMs.
var libraryChunks = sync.OnceValues(func() (map[string]*lua51.Chunk, error) {
	chunks := map[string]*lua51.Chunk{}
	return chunks, fs.WalkDir(librarySources, "lua", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := librarySources.ReadFile(path)
		if err != nil {
			return err
		}
		path = strings.TrimPrefix(path, "lua/")
		module := strings.ReplaceAll(strings.TrimSuffix(path, ".lua"), "/", ".")
		chunks[module], err = lua51.Compile(libraryPrefix+path, source, lua51.CompileOptions{})
		return err
	})
})

// offered lists the modules that a spec can require, with the global that each is also known as.
var offered = []struct{ module, global string }{
	{"luassert", ""}, {"luassert.util", ""}, {"say", ""},
	{"luassert.spy", "spy"}, {"luassert.stub", "stub"}, {"luassert.mock", "mock"}, {"luassert.match", "match"},
}

// openLibrary loads the library with its own copy of the standard functions, which specs are free to stub.
func (s *suite) openLibrary(root *node) error {
	chunks, err := libraryChunks()
	if err != nil {
		return err
	}
	L := s.vm.L
	env := copyTable(L, L.G.Global)
	for _, name := range []string{"string", "table", "math"} {
		env.RawSetString(name, copyTable(L, L.GetGlobal(name).(*lua.LTable)))
	}
	modules := map[string]lua.LValue{"internal.host": s.host()}
	require := func(L *lua.LState, name string) lua.LValue {
		if modules[name] == nil {
			fn := s.vm.Function(chunks[name])
			fn.Env = env
			L.Push(fn)
			L.Call(0, 1)
			modules[name] = L.Get(-1)
			L.Pop(1)
		}
		return modules[name]
	}
	env.RawSetString("require", L.NewFunction(func(L *lua.LState) int {
		L.Push(require(L, L.CheckString(1)))
		return 1
	}))

	s.surface = L.SetFuncs(inheriting(L, L.G.Global), s.declarations())
	s.loaded.RawSetString("busted", s.surface)
	s.loaded.RawSetString("busted.runner", L.NewFunction(func(*lua.LState) int { return 0 }))
	return s.call(root, L.NewFunction(func(L *lua.LState) int {
		s.printer = L.GetField(require(L, "internal.show"), "value")
		for _, each := range offered {
			s.loaded.RawSetString(each.module, require(L, each.module))
			if each.global != "" {
				s.surface.RawSetString(each.global, modules[each.module])
			}
		}
		return 0
	}))
}

func copyTable(L *lua.LState, table *lua.LTable) *lua.LTable {
	copied := L.NewTable()
	table.ForEach(copied.RawSet)
	return copied
}

// host is the module "internal.host": what the library cannot do in Lua.
func (s *suite) host() *lua.LTable {
	s.thrown = map[Status]*lua.LTable{Failure: signalMetatable(s.vm.L), Pending: signalMetatable(s.vm.L)}
	returning := func(fn func(L *lua.LState) lua.LValue) lua.LGFunction {
		return func(L *lua.LState) int {
			L.Push(fn(L))
			return 1
		}
	}
	return s.vm.L.SetFuncs(s.vm.L.NewTable(), map[string]lua.LGFunction{
		"fail": func(L *lua.LState) int {
			s.throw(L, Failure, L.CheckString(1), L.Get(2))
			return 0
		},
		"raise": func(L *lua.LState) int {
			raise(L, L.CheckString(1))
			return 0
		},
		"cause":     returning(func(L *lua.LState) lua.LValue { return s.cause(L.Get(1)) }),
		"metafield": returning(func(L *lua.LState) lua.LValue { return L.GetMetaField(L.Get(1), L.CheckString(2)) }),
		"is_utf8":   returning(func(L *lua.LState) lua.LValue { return lua.LBool(utf8.ValidString(L.CheckString(1))) }),
		"is_id": returning(func(L *lua.LState) lua.LValue {
			_, ok := L.Get(1).(lua51.ID)
			return lua.LBool(ok)
		}),
		"share_metatable": returning(func(L *lua.LState) lua.LValue {
			L.CheckTable(1).Metatable = L.CheckTable(2).Metatable
			return L.Get(1)
		}),
		"hint": returning(func(L *lua.LState) lua.LValue {
			var known []string
			L.CheckTable(2).ForEach(func(_, name lua.LValue) { known = append(known, name.String()) })
			slices.Sort(known)
			return lua.LString(suggest.Hint(L.CheckString(1), known))
		}),
	})
}
