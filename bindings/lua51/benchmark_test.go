package lua51

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

const hookSource = `return function(msg)
	if msg.a == 1 and msg.b > 0 and msg.c and msg.d ~= msg.e then error "no" end
end`

// newMessage is userdata whose fields come from Go, as an embedder's messages do.
func newMessage(L *lua.LState) lua.LValue {
	message, meta := L.NewUserData(), L.NewTable()
	meta.RawSetString("__index", L.NewFunction(func(L *lua.LState) int { return giveInt(L, len(L.CheckString(2))) }))
	message.Metatable = meta
	return message
}

func BenchmarkCall(b *testing.B) {
	for _, c := range []struct{ name, source string }{
		{"hook", hookSource},
		{"1000 calls", `local function add(a, b) return a + b end return function() local n = 0 for i = 1, 1000 do n = add(n, i) end end`},
		{"1000 writes", `return function() local t = {} for i = 1, 1000 do t[i] = i end end`},
		{"100 records", `return function() for i = 1, 100 do local t = {} t.a, t.b = i, i end end`},
		{"strings", `return function() return (("give %d %s"):format(31, "x") .. "!"):match "^(%w+) (%d+)" end`},
		{"pcall", `return function() pcall(type, 1) end`},
		{"caught error", `return function() pcall(error, "x") end`},
	} {
		b.Run(c.name+"/bare", func(b *testing.B) {
			L := lua.NewState()
			defer L.Close()
			if err := L.DoString(c.source); err != nil {
				b.Fatal(err)
			}
			call, message := lua.P{Fn: L.Get(-1), Protect: true}, newMessage(L)
			b.ReportAllocs()
			for b.Loop() {
				if err := L.CallByParam(call, message); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(c.name+"/lua51", func(b *testing.B) {
			vm := newVM(b, Options{})
			fn, message := value(b, vm, c.source), newMessage(vm.L)
			vm.Freeze(fn)
			b.ReportAllocs()
			for b.Loop() {
				vm.Begin(DefaultBudget)
				if _, err := vm.Call(fn, 0, message); err != nil {
					b.Fatal(err)
				}
				vm.End()
			}
		})
	}
}

func BenchmarkNew(b *testing.B) {
	b.Run("bare", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			lua.NewState().Close()
		}
	})
	b.Run("lua51", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			vm := New(Options{})
			value(b, vm, "return 1") // the first call makes a stack
			vm.Close()
		}
	})
}

// BenchmarkRunaway shows how long the default budget lets each runaway go on.
func BenchmarkRunaway(b *testing.B) {
	for _, c := range append(runaways[:len(runaways):len(runaways)], []struct{ name, source, stoppedBy string }{
		{name: "long comparisons", source: `local a, b = ("x"):rep(1e6), ("x"):rep(1e6) while a <= b do end`},
		{name: "next over cleared keys", source: `local t = {} for i = 1, 1e5 do t[-i] = 1 t[-i] = nil end t.x = 1 while next(t) do end`},
	}...) {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				vm := New(Options{})
				vm.Begin(DefaultBudget)
				if outcome(vm, compile(b, vm, c.source)); !vm.Spoiled() {
					b.Fatal("it was not stopped")
				}
				vm.Close()
			}
		})
	}
}
