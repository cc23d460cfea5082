package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/api"
	"brickyard/core"
	"brickyard/net/wire"
)

// Ask sends a plan request as a browser would, and lets the world come to rest.
func (p *Player) Ask(request wire.Message) (reply core.Reply, err error) {
	err = p.PostRequest(request, func(got core.Reply) { reply = got })
	p.world.Settle()
	if err == nil && reply.Answer == nil {
		err = errors.New("the request has not been answered")
	}
	if err == nil {
		reply.Answer, err = throughJSON(reply.Answer)
	}
	return reply, err
}

// PostRequest sends a plan request and runs nothing. It goes through its JSON, as it would on a network.
func (p *Player) PostRequest(request wire.Message, done func(core.Reply)) error {
	request, err := throughJSON(request)
	if err != nil {
		return err
	}
	about, ok := request.(interface{ Address() *wire.PlanRequest })
	if !ok {
		return fmt.Errorf("%s is not a plan request", wire.TypeOf(request).Name)
	}
	owner, err := p.world.Store.FindCharacter(context.Background(), cmp.Or(about.Address().Owner, p.Name))
	if err != nil {
		return fmt.Errorf("the owner %q: %w", about.Address().Owner, err)
	}
	p.world.core.Attend(p.ID, core.ZoneKey{Map: cmp.Or(about.Address().Map, p.HomeMap), Clone: owner.Clone}, request, done)
	return nil
}

func throughJSON(message wire.Message) (wire.Message, error) {
	text, err := wire.ToJSON(message)
	if err != nil {
		return nil, err
	}
	return wire.FromJSON(text)
}

func (p *specPlayer) ask(L *lua.LState) (lua.LValue, error) {
	request := api.MessageOf(L.Get(1))
	if request == nil {
		return nil, errors.New("a player asks with a plan request, such as wire.GetHouse {}")
	}
	reply, err := p.Ask(request)
	if err != nil {
		return nil, err
	}
	outcome := "answer"
	if _, refused := reply.Answer.(*wire.PlanRefused); refused {
		outcome = "refusal"
	}
	return record(L, outcome, p.world.game.Message(reply.Answer), "lines", listOf(L, reply.Lines, text)), nil
}
