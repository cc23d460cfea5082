package sim

import (
	"context"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings"
	"brickyard/bindings/api"
	"brickyard/core"
	"brickyard/internal/suggest"
	"brickyard/net/wire"
)

// ErrUnanswered says that the world came to rest while an order or a prompt was still waiting.
var ErrUnanswered = errors.New("it has not been answered")

// Author is the player as the console knows them.
func (p *Player) Author() core.Author {
	return core.Author{Character: p.ID, Name: p.Name, GMLevel: p.GMLevel}
}

// Order gives an order as the console would, and lets the world come to rest.
func (w *World) Order(order core.Order) (outcome core.Outcome, err error) {
	err = ErrUnanswered
	w.PostOrder(context.Background(), order, func(got core.Outcome, failure error) { outcome, err = got, failure })
	w.Settle()
	return outcome, err
}

// PostOrder gives an order and runs nothing.
func (w *World) PostOrder(ctx context.Context, order core.Order, done func(core.Outcome, error)) {
	w.core.StartOrder(ctx, order, done)
}

// Prompt runs Lua as the console would, and lets the world come to rest.
func (w *World) Prompt(request bindings.PromptRequest) (result bindings.PromptResult, err error) {
	err = ErrUnanswered
	w.PostPrompt(context.Background(), request, func(got bindings.PromptResult, failure error) { result, err = got, failure })
	w.Settle()
	return result, err
}

// PostPrompt sends a prompt on its way and runs nothing.
func (w *World) PostPrompt(ctx context.Context, request bindings.PromptRequest, done func(bindings.PromptResult, error)) {
	w.engine.StartPrompt(ctx, w.core, request, done)
}

// order takes the event's name, the name of whom it is about, and its fields.
func (p *specPlayer) order(L *lua.LState) (lua.LValue, error) {
	order := core.Order{By: p.Author()}
	var home core.ZoneKey
	for _, about := range p.world.Players() {
		if about.Name == L.CheckString(2) {
			order.Character, home = about.ID, about.Home()
		}
	}
	var err error
	name := core.EventName(L.CheckString(1))
	if order.What, err = readDeed(name, L.CheckTable(3), &home.Map); err != nil {
		return nil, err
	}
	if name == core.ConsoleRollback {
		order.Where = home
	}
	outcome, err := p.world.Order(order)
	if refusal, refused := errors.AsType[*core.Refusal](err); refused {
		return record(L, "refusal", text(refusal.Text)), nil
	} else if _, inScript := errors.AsType[core.ScriptError](err); inScript { // it is among the world's failures
		return record(L, "refusal", text(err.Error())), nil
	}
	return record(L, "lines", listOf(L, outcome.Lines, text)), err
}

func readDeed(name core.EventName, fields *lua.LTable, onMap *uint16) (core.Deed, error) {
	var (
		version, count int64 = 0, 1
		lot            wire.LOT
		id             wire.ObjectID
		label          = "A model"
	)
	read := func(options map[string]any) error { return api.ReadOptions(fields, string(name), options) }
	switch name { //nolint:exhaustive // the rest are no orders
	case core.ConsoleRollback:
		err := read(map[string]any{"version": &version, "map": onMap})
		return core.RollBack(version), err
	case core.ConsoleFetch:
		return core.Deed{}, errors.New("ConsoleFetch is not ordered by itself; order a ConsoleRollback while the owner is on another property")
	case core.ConsoleRecover:
		err := read(map[string]any{"id": &id})
		return core.Recover(id), err
	case core.ConsoleGive:
		err := read(map[string]any{"lot": &lot, "count": &count})
		return core.Give(lot, count), err
	case core.ConsoleKick:
		return core.Kick(), read(nil)
	case core.ConsoleBan:
		return core.Ban(), read(nil)
	case core.ConsoleLiftBan:
		return core.LiftBan(), read(nil)
	case core.ConsoleUpload:
		bytes := lua.LNil
		if err := read(map[string]any{"build": &bytes, "name": &label}); err != nil {
			return core.Deed{}, err
		}
		build, err := core.ReadUpload([]byte(lua.LVAsString(bytes)))
		return core.Upload(build, label), err
	}
	var known []string
	for _, event := range api.OrderEvents {
		known = append(known, string(event.Name))
	}
	return core.Deed{}, fmt.Errorf("no order is named %q%s", name, suggest.Hint(string(name), known))
}
