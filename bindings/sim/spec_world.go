package sim

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings"
	"brickyard/bindings/api"
	"brickyard/bindings/lua51"
	"brickyard/core"
	"brickyard/net/wire"
)

// specWorld is a World as a spec drives it.
type specWorld struct {
	*World
	game         *game
	mods         bindings.Files
	rules        []string
	log          bytes.Buffer
	expectErrors bool
	errors       []string
	players      []*specPlayer
}

func (g *game) newWorld(L *lua.LState) (lua.LValue, error) {
	if g.maxWorlds != 0 && len(g.worlds) >= g.maxWorlds {
		return nil, fmt.Errorf("sim.world: there are more than %d worlds at once", g.maxWorlds)
	}
	w := &specWorld{game: g, mods: bindings.Files{}}
	var seed, start uint32
	rules, mods := lua.LNil, lua.LNil
	err := api.ReadOptions(L.CheckTable(1), "sim.world", map[string]any{
		"rules": &rules, "mods": &mods, "seed": &seed, "time": &start, "expect_errors": &w.expectErrors,
	})
	if err != nil {
		return nil, err
	}
	options := Options{Catalog: g.Catalog, Seed: uint64(seed), Log: w.logger(), Interrupt: g.VM.Interrupt}
	if start != 0 {
		options.Time = time.Unix(int64(start), 0).UTC()
	}
	if options.Scripts, err = w.load(rules, mods); err != nil {
		return nil, err
	}
	if w.World, err = NewWorld(options); err != nil {
		return nil, err
	}
	g.worlds = append(g.worlds, w)
	return w.natives(), nil
}

func (w *specWorld) logger() *slog.Logger {
	withoutTime := func(_ []string, a slog.Attr) slog.Attr {
		if a.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return a
	}
	return slog.New(slog.NewTextHandler(&w.log, &slog.HandlerOptions{ReplaceAttr: withoutTime}))
}

// load adds to the world's rules and mods, if the scripts load with them.
func (w *specWorld) load(rules, mods lua.LValue) (*bindings.Set, error) {
	layer, err := api.EncodeState(rules, "rules")
	if err != nil {
		return nil, err
	}
	layers, files := slices.Concat(w.rules, []string{layer}), w.mods.Over(nil)
	if mods, ok := mods.(*lua.LTable); ok {
		lua51.Each(mods, func(name, source lua.LValue) {
			path := "mods/" + strings.TrimSuffix(name.String(), ".lua") + ".lua"
			if files[path] = nil; source != lua.LFalse {
				files[path] = []byte(source.String())
			}
		})
	}
	// The clock is no part of the budget here, so that a spec passes or fails alike on any machine.
	budget := lua51.DefaultBudget
	budget.Time = 0
	set, err := bindings.Load(files.Over(w.game.operator), bindings.Options{
		Catalog: w.game.Catalog, Rules: layers, Compiler: w.game.compiler, Log: w.logger(), Budget: budget, Interrupt: w.game.VM.Interrupt,
	})
	if err != nil {
		return nil, fmt.Errorf("the scripts do not load: %s", err.Error()) // as text: the line to blame is the spec's
	}
	w.rules, w.mods = layers, files
	return set, nil
}

// acting wraps what makes the world move: state that the spec has set goes in first, and
// whatever goes wrong in the scripts comes out as the spec's error.
func (w *specWorld) acting(act native) native {
	return func(L *lua.LState) (lua.LValue, error) {
		if err := w.writeStates(); err != nil {
			return nil, err
		}
		result, err := act(L)
		return result, errors.Join(err, w.unexpectedFailures())
	}
}

func (w *specWorld) writeStates() error {
	var problems []error
	for _, p := range w.players {
		problems = append(problems, p.writeStates())
	}
	return errors.Join(problems...)
}

func (w *specWorld) unexpectedFailures() error {
	var lines []string
	for _, failure := range w.TakeFailures() {
		w.errors = append(w.errors, failure.Error())
		if !w.expectErrors {
			lines = append(lines, failure.Error())
			if inScript, ok := errors.AsType[core.ScriptError](failure); ok {
				lines = append(lines, inScript.Traceback())
			}
		}
	}
	if lines == nil {
		return nil
	}
	return errors.New(strings.Join(lines, "\n"))
}

func (w *specWorld) natives() *lua.LTable {
	return w.game.table(map[string]native{
		"add": func(L *lua.LState) (lua.LValue, error) {
			player, err := w.Add(L.CheckString(1), uint8(L.CheckInt(2)))
			if err != nil {
				return nil, err
			}
			p := &specPlayer{Player: player, world: w}
			w.players = append(w.players, p)
			return p.natives(), nil
		},
		"advance": w.acting(func(L *lua.LState) (lua.LValue, error) {
			seconds, ok := L.Get(1).(lua.LNumber)
			if !ok || !(seconds >= 0 && seconds < math.MaxInt32) {
				return nil, errors.New("advance takes a number of seconds")
			}
			w.Advance(time.Duration(float64(seconds) * float64(time.Second)))
			return nil, nil
		}),
		"crash": w.acting(func(*lua.LState) (lua.LValue, error) { return nil, w.Crash() }),
		"reload": w.acting(func(L *lua.LState) (lua.LValue, error) {
			rules, mods := lua.LNil, lua.LNil
			if err := api.ReadOptions(L.CheckTable(1), "reload", map[string]any{"rules": &rules, "mods": &mods}); err != nil {
				return nil, err
			}
			set, err := w.load(rules, mods)
			if err == nil {
				w.Reload(set)
			}
			return nil, err
		}),
		"now":    func(*lua.LState) (lua.LValue, error) { return lua.LNumber(float64(w.Now().UnixMilli()) / 1000), nil },
		"errors": func(L *lua.LState) (lua.LValue, error) { return listOf(L, w.errors, text), nil },
		"log": func(L *lua.LState) (lua.LValue, error) {
			return listOf(L, strings.FieldsFunc(w.log.String(), func(r rune) bool { return r == '\n' }), text), nil
		},
		"state":      func(L *lua.LState) (lua.LValue, error) { return api.DecodeData(L, w.core.State()) },
		"rules":      func(L *lua.LState) (lua.LValue, error) { return api.DecodeData(L, w.engine.Live().Rules()) },
		"ledger":     w.ledger,
		"blueprints": w.blueprints,
	})
}

func (w *specWorld) ledger(L *lua.LState) (lua.LValue, error) {
	entries := L.NewTable()
	return entries, w.Store.Ledger(context.Background(), func(entry core.LedgerEntry) error {
		entries.RawSetInt(lua51.Len(entries)+1, record(L,
			"action", text(entry.Action), "reason", text(entry.Reason), "lot", lua.LNumber(entry.LOT), "count", lua.LNumber(entry.Count),
			"from", idOrNil(entry.From.Holder), "to", idOrNil(entry.To.Holder), "actor", idOrNil(entry.Actor)))
		return nil
	})
}

func (w *specWorld) blueprints(L *lua.LState) (lua.LValue, error) {
	return listOf(L, w.Store.Dump().Blueprints, func(b core.Blueprint) lua.LValue {
		return record(L, "id", api.IDValue(b.ID), "bricks", lua.LNumber(b.Bricks), "origin", text(string(b.Origin)))
	}), nil
}

func text(s string) lua.LValue { return lua.LString(s) }

func idOrNil(id wire.ObjectID) lua.LValue {
	if id == 0 {
		return lua.LNil
	}
	return api.IDValue(id)
}

func listOf[T any](L *lua.LState, values []T, convert func(T) lua.LValue) lua.LValue {
	list := L.CreateTable(len(values), 0)
	for i, value := range values {
		list.RawSetInt(i+1, convert(value))
	}
	return list
}

// record makes a table from names and values, alternating.
func record(L *lua.LState, pairs ...any) lua.LValue {
	table := L.CreateTable(0, len(pairs)/2)
	for ; len(pairs) > 0; pairs = pairs[2:] {
		table.RawSetString(pairs[0].(string), pairs[1].(lua.LValue))
	}
	return table
}
