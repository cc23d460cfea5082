package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/api"
	"brickyard/client"
	"brickyard/core"
	"brickyard/internal/suggest"
	"brickyard/net/wire"
)

// specPlayer is a Player as a spec drives it.
type specPlayer struct {
	*Player
	world *specWorld

	// The scope and the handle are good for one stay in one zone.
	session *core.Session
	scope   *api.Scope
	handle  lua.LValue
}

// currentHandle is the handle that a script would have on this player. Each use of it is a transaction.
func (p *specPlayer) currentHandle(*lua.LState) (lua.LValue, error) {
	if p.session != nil && p.session == p.Session() {
		return p.handle, nil
	}
	session := p.Session()
	scope := p.world.game.Remote(func(body func(*core.Tx) error) error {
		if session != p.Session() {
			return fmt.Errorf("this handle is from before %s last left a zone; ask for it again", p.Name)
		}
		p.world.game.PlanCatalog = p.world.engine.Live().PlanCatalog
		if err := p.world.writeStates(); err != nil {
			return err
		}
		if err := p.Do(func(tx *core.Tx, _ *core.Player) error { return body(tx) }); err != nil {
			return err
		}
		return p.world.unexpectedFailures()
	})
	err := p.Do(func(_ *core.Tx, player *core.Player) error {
		p.session, p.scope, p.handle = session, scope, scope.Player(player)
		return nil
	})
	return p.handle, err
}

// writeStates stores what the spec has put into the state tables that it got through this player.
func (p *specPlayer) writeStates() error {
	if p.session == nil || p.session != p.Session() || !p.scope.HasStates() {
		return nil
	}
	err := p.Do(func(tx *core.Tx, _ *core.Player) error { return p.scope.WriteStates(tx) })
	if err != nil {
		p.scope.ForgetStates()
	}
	return err
}

func (p *specPlayer) natives() *lua.LTable {
	acting := p.world.acting
	natives := p.world.game.table(map[string]native{
		"handle":    p.currentHandle,
		"connected": func(*lua.LState) (lua.LValue, error) { return lua.LBool(p.Connected()), nil },
		"connect": acting(func(L *lua.LState) (lua.LValue, error) {
			p.Connect(core.ZoneKey{Map: uint16(L.OptInt(1, int(p.HomeMap))), Clone: uint32(L.OptInt(2, int(p.Clone)))})
			return nil, nil
		}),
		"disconnect": acting(func(*lua.LState) (lua.LValue, error) {
			p.Disconnect()
			return nil, nil
		}),
		"send": acting(func(L *lua.LState) (lua.LValue, error) {
			message := api.MessageOf(L.Get(1))
			if message == nil {
				return nil, errors.New("a player sends a message, such as wire.PropertyEditorBegin {}")
			}
			return nil, p.Send(message)
		}),
		"upload": acting(func(L *lua.LState) (lua.LValue, error) {
			build, err := core.ReadUpload([]byte(L.CheckString(1)))
			if err != nil {
				return nil, err
			}
			name := L.CheckString(2)
			return nil, p.Do(func(tx *core.Tx, player *core.Player) error { return tx.Upload(player, build, name) })
		}),
		"ask":      acting(p.ask),
		"order":    acting(p.order),
		"received": p.received,
		"names": func(L *lua.LState) (lua.LValue, error) {
			return listOf(L, p.Received, func(m wire.Message) lua.LValue { return text(wire.TypeOf(m).Name) }), nil
		},
		"forget": func(*lua.LState) (lua.LValue, error) {
			p.Received = nil
			return nil, nil
		},
		"count_seen": func(L *lua.LState) (lua.LValue, error) {
			return lua.LNumber(p.View.Count(wire.Bag(L.CheckInt(1)), wire.LOT(L.CheckInt(2)))), nil
		},
		"models_seen": p.modelsSeen,
		"has_reward_code": func(L *lua.LState) (lua.LValue, error) {
			return lua.LBool(p.View.HasRewardCode(L.CheckInt(1))), nil
		},
		"banned": func(*lua.LState) (lua.LValue, error) {
			banned, err := p.world.Store.BannedAccounts(context.Background())
			return lua.LBool(slices.Contains(banned, p.Account)), err
		},
		"rescues": func(L *lua.LState) (lua.LValue, error) {
			rescues, err := p.world.Store.Rescues(context.Background(), p.ID)
			return listOf(L, rescues, func(r core.Rescue) lua.LValue {
				return record(L, "bricks", lua.LNumber(r.Bricks), "origin", text(string(r.Origin)), "why", text(r.Why))
			}), err
		},
	})
	natives.RawSetString("id", api.IDValue(p.ID))
	natives.RawSetString("clone", lua.LNumber(p.Clone))
	return natives
}

func (p *specPlayer) received(L *lua.LState) (lua.LValue, error) {
	name := L.CheckString(1)
	if !slices.Contains(api.MessageNames(), name) {
		return nil, fmt.Errorf("no message is named %q%s", name, suggest.Hint(name, api.MessageNames()))
	}
	matching := slices.DeleteFunc(slices.Clone(p.Received), func(m wire.Message) bool { return wire.TypeOf(m).Name != name })
	return listOf(L, matching, p.world.game.Message), nil
}

func (p *specPlayer) modelsSeen(L *lua.LState) (lua.LValue, error) {
	return listOf(L, p.View.Models(), func(m client.Model) lua.LValue {
		_, hasBricks := p.View.Blueprint(m.BlueprintID)
		return record(L, "id", api.IDValue(m.UGID), "object", api.IDValue(m.ID), "lot", lua.LNumber(m.LOT),
			"paused", lua.LBool(m.Paused), "blueprint", idOrNil(m.BlueprintID), "has_bricks", lua.LBool(hasBricks))
	}), nil
}
