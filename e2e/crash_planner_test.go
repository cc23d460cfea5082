package e2e

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"sync/atomic"
	"time"

	"github.com/google/go-cmp/cmp"

	"brickyard/client"
	"brickyard/net/wire"
)

// planner is a bot that builds houses over the WebSocket, and remembers across connections what it has been told.
type planner struct {
	name   string
	random *rand.Rand

	told    *household // nil until its first login
	pending *planAction
	shop    *shop
	checked string // the house and the models that were last compared brick by brick

	socket *client.Socket
	game   *client.Client // nil while the character is offline
	ctx    context.Context
	err    error // the first; after it the planner does nothing until it logs in again

	waiting   atomic.Bool
	raising   atomic.Bool  // the awaited request changes the house
	raiseTime atomic.Int64 // how long the last such took
	confirmed atomic.Int64
	tally     map[string]int
}

// planAction is a request whose outcome has not been seen.
type planAction struct {
	name     string
	after    household
	answered bool
}

func newPlanner(name string, seed, stream uint64) *planner {
	return &planner{name: name, random: rand.New(rand.NewPCG(seed, stream)), tally: map[string]int{}}
}

func (p *planner) String() string { return p.name }

// logIn fails unless the planner finds what it was told, with or without the whole of the action in flight.
func (p *planner) logIn(ctx context.Context, s *server, playing bool) error {
	p.hangUp()
	p.ctx, p.err, p.checked = ctx, nil, ""
	if playing {
		p.game, p.err = client.Play(ctx, s.auth, p.name, password, p.name)
	}
	if p.err == nil {
		p.socket, p.err = client.OpenSocket(ctx, s.http, client.SocketLogin{Account: p.name, Password: password})
	}
	found := p.look()
	if p.err == nil && p.told != nil {
		p.err = p.compareAfterLogin(found)
	}
	if p.err == nil {
		p.told, p.pending = &found, nil
	}
	return p.err
}

func (p *planner) compareAfterLogin(found household) error {
	switch cutOff := p.pending; {
	case cutOff == nil && !reflect.DeepEqual(found, *p.told):
		return fmt.Errorf("the login does not show what was confirmed (-want +got):\n%s", cmp.Diff(*p.told, found))
	case cutOff == nil, cutOff.answered && reflect.DeepEqual(found, cutOff.after):
	case reflect.DeepEqual(found, cutOff.after):
		p.tally["login: in flight and stored"]++
		if found.Built != p.told.Built {
			p.tally["login: a house in flight had changed"]++
		}
	case reflect.DeepEqual(found, *p.told) && !cutOff.answered:
		p.tally["login: in flight and not stored"]++
		if found.Built != cutOff.after.Built {
			p.tally["login: a house in flight had not changed"]++
		}
	default:
		return fmt.Errorf("%q was in flight (answered: %t)\nif stored (-want +got):\n%sif not:\n%s",
			cutOff.name, cutOff.answered, cmp.Diff(cutOff.after, found), cmp.Diff(*p.told, found))
	}
	return nil
}

// hangUp does not wait for goodbyes, which a killed server never says.
func (p *planner) hangUp() {
	if p.game != nil {
		go p.game.Close()
	}
	if p.socket != nil {
		go p.socket.Close()
	}
	p.game, p.socket = nil, nil
}

// query gives an empty answer once the planner has failed.
func query[T any, Answer interface {
	*T
	wire.Message
}](p *planner, request wire.Message) Answer {
	var answer Answer
	if p.err == nil {
		answer, p.err = client.Ask[Answer](p.ctx, p.socket, request)
	}
	if p.err != nil {
		return new(T)
	}
	return answer
}

// look asks the server how things stand, and fails unless the game client shows the same.
func (p *planner) look() household {
	house, store := query[wire.House](p, &wire.GetHouse{}), query[wire.Store](p, &wire.GetStore{})
	h := householdIn(house, query[wire.PlanDraft](p, &wire.GetDraft{}), store)
	if p.err == nil {
		p.shop = shopOf(store)
	}
	if p.err == nil && p.game != nil {
		if p.err = p.game.Sync(p.ctx); p.err == nil {
			p.err = errors.Join(p.compareBags(h), p.compareModels(house))
		}
	}
	return h
}

func (p *planner) compareBags(h household) error {
	view := p.game.View()
	for lot := range p.shop.wares {
		if shown := view.Count(wire.BagBricks, lot); shown != h.Carried[lot] {
			return fmt.Errorf("the game client shows %d of LOT %d, and the store %d", shown, lot, h.Carried[lot])
		}
	}
	if ungranted := h.Coins == grant && view.Coins() == 0; view.Coins() != h.Coins && !ungranted {
		return fmt.Errorf("the game client shows %d coins, and the store %d", view.Coins(), h.Coins)
	}
	return nil
}

func (p *planner) compareModels(house *wire.House) error {
	now := fmt.Sprint(house.Built, house.Waiting, p.game.View().Models())
	if now == p.checked {
		return nil
	}
	p.checked = now
	return showsHouse(p.game.View(), house)
}

// do makes a request, and fails unless it brings about just that change.
func (p *planner) do(name string, request wire.Message, change func(*household)) {
	if p.err == nil {
		p.err = p.ctx.Err()
	}
	if p.err != nil {
		return
	}
	after := p.told.clone()
	change(&after)
	p.pending = &planAction{name: name, after: after}

	began := time.Now()
	p.waiting.Store(true)
	p.raising.Store(after.Built != p.told.Built)
	_, p.err = p.socket.Request(p.ctx, request)
	if p.raising.Swap(false) && p.err == nil {
		p.raiseTime.Store(int64(time.Since(began)))
	}
	p.waiting.Store(false)
	p.pending.answered = p.err == nil
	if found := p.look(); p.err == nil && !reflect.DeepEqual(found, after) {
		p.err = fmt.Errorf("the outcome (-want +got):\n%s", cmp.Diff(after, found))
	}
	if p.err != nil {
		p.err = fmt.Errorf("%s: %w", name, p.err)
		return
	}
	p.count(name, after)
	p.told, p.pending = &after, nil
	p.confirmed.Add(1)
}

func (p *planner) count(name string, after household) {
	p.tally[name]++
	if p.game == nil {
		p.tally["all while offline"]++
	}
	switch {
	case after.Built == "" || after.Built == p.told.Built:
	case p.told.Built == "":
		p.tally["houses raised"]++
	default:
		p.tally["houses rebuilt"]++
	}
}
