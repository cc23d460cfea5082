package lua51

import (
	"os"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"
)

func (vm *VM) openTrusted() {
	vm.install(vm.L.G.Global, functions{
		"load": load, "loadstring": loadString, "getfenv": getEnvironment, "setfenv": setEnvironment,
		"collectgarbage": collectGarbage, "gcinfo": gcInfo, "newproxy": newProxy,
	})
	now := func(*lua.LState) time.Time { return time.Now() }
	vm.library("os", functions{
		"time": OSTime(now), "date": OSDate(now), "difftime": OSDifftime, "clock": osClock, "getenv": osGetenv,
	})
	vm.library("debug", functions{
		"traceback": debugTraceback, "getinfo": debugGetInfo,
		"getmetatable": debugGetMetatable, "setmetatable": debugSetMetatable,
	})
	vm.openCoroutine()
}

func loadString(L *lua.LState) int {
	source := checkString(L, 1)
	return giveChunk(L, source, optString(L, 2, source))
}

func load(L *lua.LState) int {
	read, name := checkFunction(L, 1), optString(L, 2, "=(load)")
	source := builder{vm: Of(L)}
	for {
		piece := apply(L, read)
		text, ok := toText(piece)
		if !ok && piece != lua.LNil {
			return give(L, lua.LNil, lua.LString("reader function must return a string"))
		}
		if text == "" {
			return giveChunk(L, source.text.String(), name)
		}
		source.add(text)
	}
}

func giveChunk(L *lua.LState, source, name string) int {
	Of(L).Charge(10 * len(source))
	chunk, err := compileText(shortName(name), source, CompileOptions{})
	if err != nil {
		return give(L, lua.LNil, lua.LString(err.Error()))
	}
	return give(L, Of(L).Function(chunk))
}

// shortName is how errors show a chunk's name: "=name" and "@file" bare, others as a quotation.
func shortName(name string) string {
	const longest = 63
	if strings.HasPrefix(name, "=") || strings.HasPrefix(name, "@") {
		return name[1:]
	}
	end := min(strings.IndexAny(name+"\n", "\r\n"), longest)
	if end < len(name) {
		name = name[:end] + "..."
	}
	return `[string "` + name + `"]`
}

func functionAt(L *lua.LState, level int) *lua.LFunction {
	if level < 0 {
		badArgument(L, 1, "level must be non-negative")
	}
	f, ok := Of(L).frameAt(level)
	if !ok {
		badArgument(L, 1, "invalid level")
	}
	if f.fn == nil {
		fail(L, "no function environment for tail call at level %d", level)
	}
	return f.fn
}

func getEnvironment(L *lua.LState) int {
	fn, ok := L.Get(1).(*lua.LFunction)
	if !ok {
		fn = functionAt(L, optInt(L, 1, 1))
	}
	if fn.IsG {
		return give(L, Of(L).L.Env)
	}
	return give(L, fn.Env)
}

func setEnvironment(L *lua.LState) int {
	environment := checkTable(L, 2)
	fn, ok := L.Get(1).(*lua.LFunction)
	if !ok {
		if checkInt(L, 1) == 0 {
			Of(L).L.Env = environment
			return 0
		}
		fn = functionAt(L, checkInt(L, 1))
	}
	if fn.IsG {
		fail(L, "'setfenv' cannot change environment of given object")
	}
	fn.Env = environment
	return give(L, fn)
}

// collectGarbage does nothing, as Go's collector serves the whole process.
func collectGarbage(L *lua.LState) int {
	if optString(L, 1, "collect") == "step" {
		return give(L, lua.LTrue)
	}
	return giveInt(L, 0)
}

func gcInfo(L *lua.LState) int { return giveInt(L, 0) }

// newProxy makes an empty userdata: for true with a new metatable, and for another userdata with that one's.
func newProxy(L *lua.LState) int {
	Of(L).allocate(tableBytes)
	proxy := L.NewUserData()
	switch model, isUserdata := L.Get(1).(*lua.LUserData); {
	case L.Get(1) == lua.LTrue:
		proxy.Metatable = L.CreateTable(0, 0)
	case isUserdata && model.Value == nil && model.Metatable != lua.LNil:
		proxy.Metatable = model.Metatable
	case lua.LVAsBool(L.Get(1)):
		badArgument(L, 1, "boolean or proxy expected")
	}
	return give(L, proxy)
}

func osClock(L *lua.LState) int { return giveNumber(L, time.Since(epoch).Seconds()) }

func osGetenv(L *lua.LState) int {
	if value, ok := os.LookupEnv(checkString(L, 1)); ok {
		return giveString(L, value)
	}
	return give(L, lua.LNil)
}

func debugTraceback(L *lua.LState) int {
	if L.Get(1).Type() == lua.LTThread {
		L.Remove(1)
	}
	heading := ""
	if L.GetTop() > 0 {
		message, ok := toText(L.Get(1))
		if !ok {
			return give(L, L.Get(1))
		}
		heading = message + "\n"
	}
	return giveString(L, heading+Of(L).traceback(optInt(L, 2, 1)))
}

func debugGetInfo(L *lua.LState) int {
	info := L.CreateTable(0, 10)
	fn, given := L.Get(1).(*lua.LFunction)
	line := -1
	if !given {
		level := checkInt(L, 1)
		f, ok := Of(L).frameAt(level)
		if !ok {
			return give(L, lua.LNil)
		}
		if fn = f.fn; f.isLua() {
			line = f.line()
		}
		if caller, _ := Of(L).frameAt(level + 1); caller.calleeName() != "?" {
			info.RawSetString("name", lua.LString(caller.calleeName()))
		}
	}
	what, origin, source, first, last := "C", "=", "[C]", -1, -1
	switch {
	case fn == nil:
		what, source = "tail", "(tail call)"
	case !fn.IsG:
		what, origin, source, first, last = "Lua", "@", fn.Proto.SourceName, fn.Proto.LineDefined, fn.Proto.LastLineDefined
		if first == 0 {
			what = "main"
		}
	}
	info.RawSetString("what", lua.LString(what))
	info.RawSetString("source", lua.LString(origin+source))
	info.RawSetString("short_src", lua.LString(source))
	info.RawSetString("currentline", integer(line))
	info.RawSetString("linedefined", integer(first))
	info.RawSetString("lastlinedefined", integer(last))
	if fn != nil {
		info.RawSetString("func", fn)
		info.RawSetString("nups", integer(len(fn.Upvalues)))
	}
	return give(L, info)
}

func debugGetMetatable(L *lua.LState) int {
	switch v := checkAny(L, 1).(type) {
	case *lua.LTable:
		return give(L, v.Metatable)
	case *lua.LUserData:
		return give(L, v.Metatable)
	}
	return getMetatable(L)
}

func debugSetMetatable(L *lua.LState) int {
	L.SetMetatable(L.Get(1), L.Get(2))
	return give(L, lua.LTrue)
}
