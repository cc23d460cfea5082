package e2e

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync/atomic"

	"github.com/google/go-cmp/cmp"

	"brickyard/client"
	"brickyard/net/wire"
)

// builder is a bot that remembers, across connections, what it has been told and what it has asked for.
type builder struct {
	name   string
	random *rand.Rand
	ids    *issuedIDs

	told     estate
	toldIDs  map[wire.ObjectID]bool
	pending  *action
	mayBeNew bool // it has yet to see its character
	// missedLogin is set when a login was cut off, which may have taken the notice of a recovery with it.
	missedLogin bool

	*client.Client
	ctx     context.Context
	err     error // the first; after it the builder does nothing until it logs in again
	exact   bool  // the server's rule
	rebuilt bool  // the server has said that it rebuilt an autosave

	waiting   atomic.Bool // for the answer to an action that changes the estate
	confirmed atomic.Int64
	heard     atomic.Int64   // messages other than chat
	warned    atomic.Bool    // that the server cannot save
	worldPort atomic.Uint32  // that it was last sent to
	tally     map[string]int // of actions, and of what logins found
}

// action is a request whose whole answer has not come.
type action struct {
	name     string
	after    estate
	answered bool // the part that says it succeeded has
}

func newBuilder(name string, seed, stream uint64, ids *issuedIDs) *builder {
	return &builder{name: name, random: rand.New(rand.NewPCG(seed, stream)), ids: ids, mayBeNew: true, tally: map[string]int{}}
}

func (b *builder) String() string { return b.name }

func (b *builder) hear(message wire.Message) {
	if line, isChat := message.(*wire.ChatMessage); !isChat {
		b.heard.Add(1)
	} else if strings.Contains(line.Text, "cannot save") {
		b.warned.Store(true)
	}
	success := false
	switch m := message.(type) {
	case *wire.TransferToWorld:
		if m.Host != "" {
			b.worldPort.Store(uint32(m.Port))
			b.waiting.Store(false) // nothing in the next zone answers it
		}
	case *wire.RebuildBBBAutosaveMsg:
		b.rebuilt, success = true, true
	case *wire.BlueprintSaveResponse:
		success = m.LocalID != 0 && m.Reason == wire.SaveOK
	case *wire.PlaceModelResponse:
		success = m.Response != 0
	case *wire.ModularBuildEnd:
		success = true
	}
	if success && b.pending != nil && b.waiting.Load() {
		b.pending.answered = true
	}
}

// logIn enters the world, and fails unless the builder finds there what it was told.
func (b *builder) logIn(ctx context.Context, address string, exact bool) error {
	b.hangUp()
	b.ctx, b.exact, b.rebuilt = ctx, exact, false
	var found estate
	if b.err = b.enter(address); b.err == nil {
		found, b.err = b.look()
	}
	if b.err != nil {
		b.missedLogin = true
		return b.err
	}
	if !b.mayBeNew {
		b.err = b.compareAfterLogin(found)
	}
	b.mayBeNew, b.missedLogin = false, false
	b.accept(found)
	return b.err
}

func (b *builder) enter(address string) (err error) {
	if b.mayBeNew {
		if b.Client, err = client.Play(b.ctx, address, b.name, password, b.name); err == nil {
			b.OnMessage = b.hear
		}
		return err
	}
	if b.Client, err = client.Login(b.ctx, address, b.name, password); err != nil {
		return err
	}
	b.OnMessage = b.hear
	characters, err := b.Characters(b.ctx)
	if err != nil {
		return err
	}
	if len(characters) != 1 {
		return fmt.Errorf("the account has %d characters", len(characters))
	}
	return b.Enter(b.ctx, characters[0].ID)
}

// hangUp does not wait for the goodbye, which a killed server never says.
func (b *builder) hangUp() {
	if b.Client != nil {
		go b.Close()
		b.Client = nil
	}
}

func (b *builder) compareAfterLogin(found estate) error {
	type outcome struct {
		name   string
		estate estate
	}
	outcomes, asked := []outcome{{"nothing in flight", b.told}}, "nothing"
	if p := b.pending; p != nil {
		outcomes, asked = []outcome{{"in flight and not stored", b.told}, {"in flight and stored", p.after}}, p.name
		if p.answered {
			outcomes = outcomes[1:]
		}
	}
	var misfits []string
	var fitting []outcome
	for _, o := range outcomes {
		want := o.estate.clone()
		want.abandonBuild()
		if diff := b.diff(want, found); diff != "" {
			misfits = append(misfits, fmt.Sprintf("if %s (-want +got):\n%s", o.name, diff))
		} else {
			fitting = append(fitting, o)
		}
	}
	if len(fitting) == 0 {
		return fmt.Errorf("the login does not show what was confirmed; %q was in flight\n%s", asked, strings.Join(misfits, ""))
	}
	if len(fitting) > 1 {
		return nil // recovery has undone the action, or would have
	}
	b.tally["login: "+fitting[0].name]++
	switch cutOff := fitting[0].estate; {
	case cutOff.autosave != nil && !b.rebuilt && !b.missedLogin:
		return errors.New("an autosave was rebuilt, and the player was not told")
	case cutOff.autosave != nil:
		b.tally["login: autosave rebuilt"]++
	case b.rebuilt:
		return errors.New("the player was told of an autosave that there was not")
	case len(cutOff.all(brickBuilt, opened)) > 0:
		b.tally["login: opened models given back"]++
	}
	return nil
}

func (b *builder) diff(want, got estate) string {
	want, got = want.comparable(b.told), got.comparable(b.told)
	if reflect.DeepEqual(want, got) { // many times faster than an empty diff
		return ""
	}
	return cmp.Diff(want, got, cmp.AllowUnexported(estate{}))
}

// look reads the view, once it has the blueprints of the models in the bags as well.
func (b *builder) look() (estate, error) {
	asked := false
	for _, item := range allItems(b.View()) {
		id := blueprintOf(item)
		if _, known := b.View().Blueprint(id); id != 0 && !known {
			asked = true
			if err := b.Send(&wire.UgcManifestRequest{BlueprintID: id, Kind: wire.UgcLXFML}); err != nil {
				return estate{}, err
			}
		}
	}
	if asked {
		if err := b.Sync(b.ctx); err != nil {
			return estate{}, err
		}
	}
	return estateIn(b.View())
}

func (b *builder) accept(shown estate) {
	ids := idsIn(b.View())
	if b.err == nil {
		b.err = b.ids.note(b.name, b.toldIDs, ids)
	}
	b.told, b.toldIDs, b.pending = shown, ids, nil
}

// do makes a request, and fails unless its answer shows just that change.
func (b *builder) do(name string, change func(*estate), request func() error) {
	if b.err == nil {
		b.err = b.ctx.Err()
	}
	if b.err != nil {
		return
	}
	after := b.told.clone()
	after.exact = b.exact
	change(&after)
	b.pending = &action{name: name, after: after}

	b.waiting.Store(true)
	err := request()
	b.waiting.Store(false)
	var shown estate
	if err == nil {
		b.pending.answered = true
		shown, err = b.look()
	}
	if err != nil {
		b.err = fmt.Errorf("%s: %w", name, err)
		return
	}
	if diff := b.diff(after, shown); diff != "" {
		b.err = fmt.Errorf("the answer to %q (-want +got):\n%s", name, diff)
		return
	}
	after.Things = shown.Things
	b.accept(after)
	b.tally[name]++
	b.confirmed.Add(1)
}

// then makes a request that leaves the estate as it is.
func (b *builder) then(request func(context.Context) error) {
	if b.err == nil {
		b.err = request(b.ctx)
	}
}
