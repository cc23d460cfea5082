package core_test

import (
	"fmt"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/net/wire"
)

const (
	readFiveFields = `
		if not msg.bStart or msg.distanceType ~= 2 or msg.modePaused or msg.modeValue ~= 1 or msg.playerID == 0 then
			error "wrong fields"
		end`
	callFiveMethods = `
		if player:flag(9001) or player:flag(9002) or player:flag(9003) or player:flag(9004) or player:flag(9005) then
			error "wrong flags"
		end`
)

// BenchmarkHook takes a decoded message through a transaction, a pooled VM with its budget and a hook that changes
// nothing; and the same by way of a session and the zone's mailbox. The baseline is a protected call of the same
// function in plain gopher-lua, with a new userdata for the message, whose __index is a switch.
func BenchmarkHook(b *testing.B) {
	message := &wire.BuildModeSet{Start: true, DistanceType: 2, ModeValue: 1, PlayerID: wire.IDBitStored + 1000}
	for _, hook := range []struct{ name, body string }{
		{"five fields", readFiveFields},
		{"five fields and five methods", readFiveFields + callFiveMethods},
	} {
		function := "function(player, msg) " + hook.body + " end"
		b.Run(hook.name+"/bare", func(b *testing.B) {
			call := bareHook(b, function)
			b.ReportAllocs()
			for b.Loop() {
				call(message)
			}
		})
		mod := bindings.Files{"mods/hook.lua": fmt.Appendf(nil, "on.BuildModeSet(%s)", function)}
		b.Run(hook.name+"/transaction", func(b *testing.B) {
			session, request := newRig(b, mod).join(), core.NewRequest(message)
			b.ReportAllocs()
			for b.Loop() {
				session.HandleAtOnce(request)
			}
		})
		b.Run(hook.name+"/mailbox", func(b *testing.B) {
			r := newRig(b, mod)
			session := r.join()
			b.ReportAllocs()
			for b.Loop() {
				r.send(session, message)
			}
		})
	}
}

func bareHook(b *testing.B, function string) (call func(*wire.BuildModeSet)) {
	L := lua.NewState()
	b.Cleanup(L.Close)
	if err := L.DoString("return " + function); err != nil {
		b.Fatal(err)
	}
	hook := lua.P{Fn: L.Get(-1), Protect: true}

	methods, player := L.NewTable(), L.NewUserData()
	methods.RawSetString("__index", methods)
	methods.RawSetString("flag", L.NewFunction(func(L *lua.LState) int {
		L.Push(lua.LBool(L.CheckUserData(1).Value.(map[int]bool)[L.CheckInt(2)]))
		return 1
	}))
	player.Value, player.Metatable = map[int]bool{1: true}, methods

	fields := L.NewTable()
	fields.RawSetString("__index", L.NewFunction(func(L *lua.LState) int {
		switch m := L.CheckUserData(1).Value.(*wire.BuildModeSet); L.CheckString(2) {
		case "bStart":
			L.Push(lua.LBool(m.Start))
		case "distanceType":
			L.Push(lua.LNumber(m.DistanceType))
		case "modePaused":
			L.Push(lua.LBool(m.ModePaused))
		case "modeValue":
			L.Push(lua.LNumber(m.ModeValue))
		case "playerID":
			L.Push(lua.LNumber(m.PlayerID))
		}
		return 1
	}))
	return func(message *wire.BuildModeSet) {
		if err := L.CallByParam(hook, player, &lua.LUserData{Value: message, Metatable: fields}); err != nil {
			b.Fatal(err)
		}
	}
}
