//go:build unix

package e2e

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"brickyard/client"
	"brickyard/core"
	"brickyard/net/wire"
)

// mailMod posts each letter to a character, their property and the world. Each of those counts a sender's letters and
// adds up their serials, so that one lost and another doubled do not cancel out.
const mailMod = `
command("mail", { args = { "to:character" } }, function(player, args)
  player.state.sent = (player.state.sent or 0) + 1
  local letter = { from = player.name, serial = player.state.sent }
  post(args.to, "mail.Letter", letter)
  post(world:properties({ owner = args.to.id })[1], "mail.Letter", letter)
  post(world, "mail.Letter", letter)
  player:tell("sent " .. letter.serial)
end)

command("sent", function(player) player:tell("sent " .. (player.state.sent or 0)) end)

on["mail.Letter"](function(target, letter)
  target.state.mail = target.state.mail or {}
  local before = target.state.mail[letter.from] or { count = 0, sum = 0 }
  target.state.mail[letter.from] = { count = before.count + 1, sum = before.sum + letter.serial }
end)

command("stale", function(player)
  player:earn(1000, "stale")
  player:tell "The stale write is confirmed."
  log.info "a stale write is under way"
end)
`

// mailbox is what a target has had from each sender.
type mailbox map[string]struct{ Count, Sum int }

func (m mailbox) add(from string, serial int) {
	had := m[from]
	had.Count, had.Sum = had.Count+1, had.Sum+serial
	m[from] = had
}

// town is residents who build, visit and write to each other on a fleet, and log in again whenever they are cut off.
type town struct {
	*fleet
	residents []*resident

	closing atomic.Bool
	living  sync.WaitGroup
	failure atomic.Pointer[error]
}

type resident struct {
	*builder
	character, property wire.ObjectID

	// turn is held for each outing. Whoever else takes it finds the resident at home if atHome says so.
	turn   sync.Mutex
	atHome bool

	letters    []*resident // by serial, less 1
	unsure     *resident   // to whom a letter was sent without an answer
	home       atomic.Pointer[node]
	outings    atomic.Int64
	dropped    atomic.Pointer[error] // why it last lost its connection, other than during a login
	cutOff     int
	lastCutOff error
	crossing   int // visits to another node
}

func (f *fleet) settle(names ...string) *town {
	t, w := f.t, &town{fleet: f}
	t.Helper()
	for _, b := range f.builders(*killSeed, names...) {
		check(t, f.up()[0].logIn(patience(t), b))
		check(t, b.SetPrivacy(patience(t), client.Public))
		r := &resident{builder: b, character: b.View().ID()}
		r.property = wire.ObjectID(f.number(`SELECT id FROM properties WHERE owner_id = $1`, int64(r.character)))
		w.residents = append(w.residents, r)
	}
	ctx, stop := context.WithCancel(t.Context())
	t.Cleanup(func() {
		stop()
		w.living.Wait()
		for _, r := range w.residents {
			if t.Failed() {
				t.Logf("%s was cut off %d times, last by: %v", r, r.cutOff, r.lastCutOff)
			}
		}
	})
	for _, r := range w.residents {
		w.living.Go(func() { w.live(ctx, r) })
	}
	return w
}

func (w *town) live(ctx context.Context, r *resident) {
	const rest = 20 * time.Millisecond
	for ; ctx.Err() == nil && !w.closing.Load(); time.Sleep(rest) {
		r.turn.Lock()
		wasInWorld := r.atHome
		err := w.whileAnswered(ctx, r, w.outing)
		r.atHome = err == nil
		r.missedLogin = r.missedLogin || errors.Is(err, client.ErrTransferred) // a recovery is told of on arrival
		r.turn.Unlock()
		if ctx.Err() != nil {
			return
		}
		if err != nil && !isCutOff(err) {
			err = fmt.Errorf("%s: %w", r, err)
			w.failure.CompareAndSwap(nil, &err)
			return
		}
		if err != nil {
			if wasInWorld && isDropped(err) {
				r.dropped.Store(&err)
			}
			r.cutOff++
			r.lastCutOff = err
			time.Sleep(10 * rest)
		}
	}
}

var errTurnedAway = errors.New("the command was turned away")

func isDropped(err error) bool {
	_, disconnected := errors.AsType[*client.DisconnectError](err)
	return disconnected || errors.Is(err, client.ErrConnectionLost)
}

func isCutOff(err error) bool {
	_, notLetIn := errors.AsType[*client.LoginError](err)
	refusal, refused := errors.AsType[*client.RefusedError](err)
	return isDropped(err) || notLetIn || refused && refusal.Request == "TransferToWorld" ||
		errors.Is(err, errTurnedAway) || errors.Is(err, client.ErrTransferred) || errors.Is(err, context.Canceled)
}

// whileAnswered gives up as soon as the resident's node is down, to spare the test the transport's long timeouts.
func (w *town) whileAnswered(ctx context.Context, r *resident, do func(context.Context, *resident) error) error {
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	loggingIn := !r.atHome
	if loggingIn {
		up := w.up()
		r.worldPort.Store(up[r.random.IntN(len(up))].port)
	}
	go func() {
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			if n := w.nodeOf(r.builder); n.down.Load() && (loggingIn || !n.retired.Load()) {
				giveUp()
			}
		}
	}()
	r.ctx = ctx
	return do(ctx, r)
}

func (w *town) outing(ctx context.Context, r *resident) error {
	if !r.atHome {
		if err := r.comeBack(ctx, w.nodeOf(r.builder)); err != nil {
			return err
		}
	}
	home := w.nodeOf(r.builder)
	r.home.Store(home)
	if err := r.act(3); err != nil {
		return err
	}
	if err := r.writeTo(ctx, w.neighbour(r)); err != nil {
		return err
	}
	own, host := r.View().Zone(), w.neighbour(r)
	if _, err := r.Command(ctx, "/visit "+host.name); err != nil {
		return err
	}
	if w.nodeOf(r.builder) != home {
		r.crossing++
	}
	if err := r.writeTo(ctx, w.neighbour(r)); err != nil {
		return err
	}
	if r.View().Zone().Clone != own.Clone {
		if lines, err := r.Command(ctx, "/home"); err != nil {
			return err
		} else if r.View().Zone().Clone != own.Clone {
			return fmt.Errorf("/home: %w: %q", errTurnedAway, lines)
		}
	}
	r.outings.Add(1)
	return r.lookAround()
}

func (w *town) neighbour(r *resident) *resident {
	others := slices.DeleteFunc(slices.Clone(w.residents), func(other *resident) bool { return other == r })
	return others[r.random.IntN(len(others))]
}

// comeBack logs in, and fails unless the builds and the letters that were confirmed are there.
func (r *resident) comeBack(ctx context.Context, at *node) error {
	if err := at.logIn(ctx, r.builder); err != nil {
		return err
	}
	lines, err := r.Command(ctx, "/sent")
	if err != nil {
		return err
	}
	if r.unsure != nil && slices.Contains(lines, fmt.Sprint("sent ", len(r.letters)+1)) {
		r.letters = append(r.letters, r.unsure)
	}
	if r.unsure = nil; !slices.Contains(lines, fmt.Sprint("sent ", len(r.letters))) {
		return fmt.Errorf("%d letters were confirmed, and the server says %q", len(r.letters), lines)
	}
	return nil
}

func (r *resident) writeTo(ctx context.Context, to *resident) error {
	r.unsure = to
	lines, err := r.Command(ctx, "/mail "+to.name)
	if err != nil {
		return err
	}
	if !slices.Contains(lines, fmt.Sprint("sent ", len(r.letters)+1)) { // a name cannot be looked up without the database
		return fmt.Errorf("/mail: %w: %q", errTurnedAway, lines)
	}
	r.letters, r.unsure = append(r.letters, to), nil
	return nil
}

func (w *town) await(what string, holds func() bool) {
	w.t.Helper()
	w.fleet.await(what, func() bool { return w.failure.Load() != nil || holds() })
	if err := w.failure.Load(); err != nil {
		w.t.Fatal(*err)
	}
}

// carriesOn waits until everybody has been on two more outings, so on one from start to end.
func (w *town) carriesOn() {
	w.t.Helper()
	var before []int64
	for _, r := range w.residents {
		before = append(before, r.outings.Load())
	}
	for i, r := range w.residents {
		w.await(r.name+" carries on", func() bool { return r.outings.Load() >= before[i]+2 })
	}
}

// detain keeps a resident at home until its turn is unlocked.
func (w *town) detain(r *resident) {
	w.t.Helper()
	w.await(r.name+" is at home", func() bool {
		if !r.turn.TryLock() {
			return false
		}
		if !r.atHome {
			r.turn.Unlock()
			return false
		}
		return true
	})
}

func (w *town) close() {
	w.t.Helper()
	w.closing.Store(true)
	ended := make(chan struct{})
	go func() { w.living.Wait(); close(ended) }()
	w.await("everybody has stopped", func() bool {
		select {
		case <-ended:
			return true
		default:
			return false
		}
	})
}

// hasAllItsMail holds what is stored against the residents' own records.
func (w *town) hasAllItsMail() {
	t := w.t
	t.Helper()
	w.await("every post is handled", func() bool { return w.number(`SELECT count(*) FROM posts`) == 0 })
	all, each := mailbox{}, map[*resident]mailbox{}
	for _, r := range w.residents {
		each[r] = mailbox{}
	}
	for _, from := range w.residents {
		for i, to := range from.letters {
			all.add(from.name, i+1)
			each[to].add(from.name, i+1)
		}
	}
	const ofCharacter, ofZone = `SELECT script_state FROM progress WHERE character_id = $1`, `SELECT script_state FROM properties WHERE id = $1`
	equal(t, "the world's mail", w.mailbox(ofZone, core.WorldID), all)
	for r, want := range each {
		equal(t, r.name+"'s mail", w.mailbox(ofCharacter, r.character), want)
		equal(t, "the mail of "+r.name+"'s property", w.mailbox(ofZone, r.property), want)
	}
}

func (w *town) mailbox(query string, id wire.ObjectID) mailbox {
	w.t.Helper()
	var text []byte
	check(w.t, w.database.QueryRow(query, int64(id)).Scan(&text))
	state := struct{ Mail mailbox }{mailbox{}}
	if len(text) > 0 {
		check(w.t, json.Unmarshal(text, &state))
	}
	return state.Mail
}
