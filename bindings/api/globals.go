package api

import (
	"context"
	"fmt"
	"log/slog"
	"strconv"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/net/wire"
)

// Globals lists the global functions. A name with a dot is a member of a global table.
var Globals []*Function

func declare(f *Function) *Function {
	Globals = append(Globals, f)
	return f
}

func global(name, params, returns, doc string, run func(*Call) lua.LValue) *Function {
	return declare(&Function{Name: name, Params: params, Returns: returns, Doc: doc, run: func(c *Call, _ any) lua.LValue { return run(c) }})
}

// Install defines the globals of a server's scripts.
func (r *Runtime) Install() {
	r.InstallForSpecs()
	for _, f := range Globals {
		r.setGlobal(f.Name, r.function(f))
	}
	for _, when := range []string{"on", "before", "after"} {
		r.setGlobal(when, r.hookTable(when))
	}
	r.setGlobal("world", r.wrap(nil, worldClass.Class, world))
	now := func(L *lua.LState) time.Time {
		if r.current == nil {
			lua51.Raise(L, fmt.Errorf("the clock: %w", errOutsideAction))
		}
		return r.current.tx.Now()
	}
	r.setGlobal("os.time", r.VM.L.NewFunction(lua51.OSTime(now)))
	r.setGlobal("os.date", r.VM.L.NewFunction(lua51.OSDate(now)))
	r.setGlobal("os.difftime", r.VM.L.NewFunction(lua51.OSDifftime))
	r.VM.Savepoint = r.Savepoint
}

// InstallForSpecs defines the globals that make sense outside a server.
func (r *Runtime) InstallForSpecs() {
	r.setGlobal("wire", r.wireTable())
	for _, f := range Globals {
		if f.Name == "id" || strings.HasPrefix(f.Name, "json.") || strings.HasPrefix(f.Name, "catalog.") {
			r.setGlobal(f.Name, r.function(f))
		}
	}
}

func (r *Runtime) setGlobal(name string, value lua.LValue) {
	L := r.VM.L
	tableName, member, isMember := strings.Cut(name, ".")
	if !isMember {
		L.SetGlobal(name, value)
		return
	}
	table, ok := L.GetGlobal(tableName).(*lua.LTable)
	if !ok {
		table = L.NewTable()
		L.SetGlobal(tableName, table)
	}
	table.RawSetString(member, value)
}

func init() {
	global("id", "value: string|integer|Id", "Id", "Makes an id from its decimal digits, which a Lua number could not hold exactly.", func(c *Call) lua.LValue {
		digits, ok := c.arg(1).(lua.LString)
		if !ok {
			return IDValue(read[wire.ObjectID](c, 1))
		}
		id, err := strconv.ParseInt(string(digits), 10, 64)
		if err != nil {
			panic(c.badArgument(1, "the digits of an id"))
		}
		return IDValue(wire.ObjectID(id))
	}).timeless = true

	global("now", "", "number", "When this action began, in Unix seconds with a fraction. `os.time` and `os.date` go by the same clock, which specs can move.",
		func(c *Call) lua.LValue { return lua.LNumber(float64(c.Tx.Now().UnixMilli()) / 1000) })

	global("require", "name: string", "any", "Gives what another script returns: `require \"property.access\"` is `property/access.lua`. `require \"rules\"` is the merged rules.",
		func(c *Call) lua.LValue { return must(c.runtime.Host.Require(c.text(1))) }).timeless = true

	global("declare_rules", "section: string; defaults: T", "T",
		"Adds a mod's own section to the rules, so that `rules.lua` can change it and is checked against it. Gives the section with those changes.",
		func(c *Call) lua.LValue {
			if !c.runtime.Loading {
				c.fail(errNotLoading)
			}
			return must(c.runtime.Host.DeclareRules(c.text(1), c.table(2)))
		}).timeless = true

	global("entries", "defaults: T", "T",
		"Marks a table of default rules as open: `rules.lua` can add keys, with values shaped like those it has, and remove one with `false`.",
		func(c *Call) lua.LValue {
			if c.runtime.Loading {
				c.runtime.Host.OpenTable(c.table(1))
			}
			return c.table(1)
		}).timeless = true

	declareLogging()
}

// stepsPerLogLine lets one action write some hundreds of lines, not millions.
const (
	stepsPerLogLine = 10_000
	maxLogText      = 2000
)

func declareLogging() {
	for _, level := range []slog.Level{slog.LevelDebug, slog.LevelInfo, slog.LevelWarn, slog.LevelError} {
		doc := fmt.Sprintf("Writes to the server's log at level %s, with the script's line and the player, even if the action is then undone.", strings.ToLower(level.String()))
		global("log."+strings.ToLower(level.String()), "text: string; fields?: table<string, any>", "", doc, func(c *Call) lua.LValue {
			var fields []any
			if c.has(2) {
				lua51.Each(c.table(2), func(key, value lua.LValue) { fields = append(fields, c.logText(key), c.logText(value)) })
			}
			c.log(level, c.logText(c.arg(1)), fields)
			return nil
		}).timeless = true
	}
	global("print", "...: any", "", "Like `log.info`, with Lua's usual tabs between the values.", func(c *Call) lua.LValue {
		words := make([]string, c.L.GetTop())
		for i := range words {
			words[i] = c.logText(c.arg(i + 1))
		}
		c.log(slog.LevelInfo, strings.Join(words, "\t"), nil)
		return nil
	}).timeless = true
}

func (c *Call) logText(value lua.LValue) string {
	c.runtime.VM.Charge(stepsPerLogLine / 20)
	text := lua51.ToString(c.L, value)
	return text[:min(len(text), maxLogText)]
}

func (c *Call) log(level slog.Level, text string, fields []any) {
	c.runtime.VM.Charge(stepsPerLogLine)
	log := c.runtime.Log
	if c.Tx != nil {
		log = c.Tx.Log()
		if actor := c.Tx.Actor(); actor != nil {
			fields = append(fields, "player", actor.Name)
		}
	}
	file, line := lua51.Where(c.L, 1)
	log.Log(context.Background(), level, text, append(fields, "script", fmt.Sprintf("%s:%d", file, line))...)
}
