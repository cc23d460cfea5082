package bindings

import (
	"errors"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/api"
	"brickyard/bindings/lua51"
	"brickyard/core"
	"brickyard/net/wire"
)

// script is the scripts at work in one transaction. It borrows a VM only if there is something to run.
type script struct {
	engine *Engine
	set    *Set
	tx     *core.Tx
	// If event is set, only that one of its listeners runs.
	event    core.EventName
	listener int

	machine *machine
	scope   api.Scope
	depth   int
	blamed  bool
}

func (s *script) hasHooks(name string) bool { return s.set.first.Registry.Hooks[name] != nil }

func (s *script) start() error {
	if s.machine != nil {
		return nil
	}
	s.engine.seats <- struct{}{}
	m, err := s.set.borrow()
	if err != nil {
		<-s.engine.seats
		return fmt.Errorf("the scripts loaded once, and not a second time: %w", err)
	}
	s.machine, m.script = m, s
	m.Begin(&s.scope, s.tx)
	m.VM.Begin(s.set.options.Budget)
	return nil
}

// Handle implements [core.Script].
func (s *script) Handle(p *core.Player, request *core.Request) error {
	name := wire.TypeOf(request.Message).Name
	if !s.hasHooks(name) {
		return nil
	}
	if err := s.start(); err != nil {
		return err
	}
	hooks := s.machine.Registry.Hooks[name]
	player, message := s.scope.Player(p), s.scope.Request(request)
	err := s.callAll(hooks.Before, player, message)
	if err == nil && hooks.Handler != nil {
		err = s.call(hooks.Handler, player, message)
	}
	if err != nil {
		return err
	}
	return s.callAll(hooks.After, player, message)
}

// Raise implements [core.Script].
func (s *script) Raise(event core.Event) error {
	if !s.hasHooks(string(event.Name)) {
		return nil
	}
	if err := s.start(); err != nil {
		return err
	}
	listeners := s.machine.Registry.Hooks[string(event.Name)].After
	if event.Name == s.event {
		listeners = listeners[s.listener : s.listener+1]
	}
	return s.callAll(listeners, s.scope.Player(event.Player), s.scope.Event(event))
}

// Deliver implements [core.Script].
func (s *script) Deliver(post core.Post, p *core.Player) error {
	if len(s.set.first.Registry.Listeners(post.Name)) == 0 {
		return fmt.Errorf("no script listens to the post %q, which is kept until one does", post.Name)
	}
	if err := s.start(); err != nil {
		return err
	}
	data, err := api.DecodeData(s.machine.VM.L, post.Data)
	if err != nil {
		return fmt.Errorf("the data of post %d: %w", post.ID, err)
	}
	return s.callAll(s.machine.Registry.Listeners(post.Name), s.target(p), data)
}

// target is what a post or a timer runs for: the player if there is one, or else the zone.
func (s *script) target(p *core.Player) lua.LValue {
	switch zone := s.tx.Zone(); {
	case p != nil:
		return s.scope.Player(p)
	case zone.IsWorld():
		return s.scope.World()
	default:
		return s.scope.Zone(zone)
	}
}

// Fire implements [core.Script].
func (s *script) Fire(name string) error {
	i := slices.IndexFunc(s.set.timers, func(timer core.Timer) bool { return timer.Name == name })
	if i < 0 {
		return nil // a reload has just taken it away
	}
	if err := s.start(); err != nil {
		return err
	}
	return s.call(s.machine.Registry.Timers[i].Callback, s.target(nil))
}

// Finish implements [core.Script].
func (s *script) Finish() error { return s.scope.WriteStates(s.tx) }

// Release implements [core.Script].
func (s *script) Release() {
	if m := s.machine; m != nil {
		m.VM.End()
		m.End()
		s.machine, m.script = nil, nil
		s.set.giveBack(m)
		<-s.engine.seats
	}
}

func (s *script) callAll(callbacks []*api.Callback, args ...lua.LValue) error {
	for _, callback := range callbacks {
		if err := s.call(callback, args...); err != nil {
			return err
		}
	}
	return nil
}

func (s *script) call(callback *api.Callback, args ...lua.LValue) error {
	strikes, offender := &s.set.strikes, offenderOf(s.tx)
	if err := strikes.check(callback, offender); err != nil {
		return err
	}
	s.depth++
	_, err := s.machine.VM.Call(callback.Function, 0, args...)
	s.depth--

	failure, failed := errors.AsType[*lua51.Error](err)
	switch {
	case !failed || !failure.Exhausted:
		strikes.clear(callback, offender)
	case !s.blamed: // only the innermost: a runaway command is not the fault of the chat handler
		s.blamed = true
		strikes.add(callback, offender)
	}
	if failed && s.depth == 0 {
		return scriptError{failure, s.set}
	}
	return err
}

// scriptError implements [core.SourceError].
type scriptError struct {
	cause *lua51.Error
	set   *Set
}

func (e scriptError) Error() string     { return e.cause.Error() }
func (e scriptError) Unwrap() error     { return e.cause }
func (e scriptError) Where() string     { return fmt.Sprintf("%s:%d", e.cause.File, e.cause.Line) }
func (e scriptError) Traceback() string { return e.cause.Traceback }
