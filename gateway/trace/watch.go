package trace

import (
	"bytes"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"brickyard/net/wire"
)

const (
	// MaxWatched is how many accounts may be watched at once.
	MaxWatched = 16
	// WatchLapse is how long a watch outlives its last poll.
	WatchLapse = 10 * time.Second

	// A watch keeps so many of the latest packets, and so many bytes of them.
	maxKept      = 2000
	maxKeptBytes = 2 << 20
	// One poll decodes so many, and stops after so many bytes.
	maxPolled      = 500
	maxPolledBytes = 512 << 10
)

// ErrTooManyWatched says that [MaxWatched] other accounts are being watched.
var ErrTooManyWatched = errors.New("too many players are being watched")

// Watches keeps the latest packets of the accounts that somebody is polling. It goes by account,
// since a player has a new connection after every transfer.
type Watches struct {
	log *slog.Logger

	// watched is replaced whole, so that connections read it without a lock. It is nil while empty.
	watched atomic.Pointer[map[int64]*watch]
	mu      sync.Mutex // for replacing it
}

// NewWatches watches nobody yet.
func NewWatches(log *slog.Logger) *Watches { return &Watches{log: log} }

type watch struct {
	polled map[string]time.Time // by watcher; under Watches.mu
	start  int64                // the cursor before its first packet

	mu    sync.Mutex
	kept  []keptPacket
	bytes int
	last  int64 // the cursor of the latest packet
}

type keptPacket struct {
	at     time.Time
	from   wire.Sender
	size   int
	packet []byte
	name   string // of one that is too long to keep
}

// Feed is one connection's way into the watches.
type Feed struct {
	watches *Watches
	account atomic.Int64
}

// Feed is for a new connection.
func (w *Watches) Feed() *Feed { return &Feed{watches: w} }

// Validated says whose the connection has proved to be. Nothing before that is kept.
func (f *Feed) Validated(account int64) { f.account.Store(account) }

// Packet notes a packet in either direction. A nil Feed does nothing.
func (f *Feed) Packet(from wire.Sender, packet []byte) {
	if f == nil {
		return
	}
	if watched := f.watches.watched.Load(); watched != nil {
		if w := (*watched)[f.account.Load()]; w != nil {
			w.keep(from, packet)
		}
	}
}

func (w *watch) keep(from wire.Sender, packet []byte) {
	p := keptPacket{at: time.Now(), from: from, size: len(packet)}
	if len(packet) > maxShown {
		_, p.name, _ = decode(from, packet)
	} else {
		p.packet = bytes.Clone(packet)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.kept = append(w.kept, p)
	w.bytes += len(p.packet)
	w.last++
	for len(w.kept) > maxKept || w.bytes > maxKeptBytes {
		w.bytes -= len(w.kept[0].packet)
		w.kept[0] = keptPacket{}
		w.kept = w.kept[1:]
	}
}

// Poll asks for an account's messages.
type Poll struct {
	Account int64
	Player  string // for the log
	Watcher string
	After   int64 // the Cursor of the last answer, or 0
}

// Seen is the answer to a [Poll].
type Seen struct {
	Messages []Message // oldest first
	Cursor   int64
	Missed   int64 // how many came after the poll's cursor and are no longer kept
}

// Poll gives what has passed since the last poll. It begins the watch, or keeps it from lapsing.
func (w *Watches) Poll(poll Poll) (Seen, error) {
	found, err := w.renew(poll)
	if err != nil {
		return Seen{}, err
	}
	packets, seen := found.after(poll.After)
	decoded := 0
	for _, p := range packets {
		if decoded > maxPolledBytes {
			break
		}
		decoded += len(p.packet)
		seen.Cursor++
		seen.Messages = append(seen.Messages, p.message(seen.Cursor))
	}
	return seen, nil
}

// after gives the packets that follow a cursor, and the cursor just before the first of them.
func (w *watch) after(cursor int64) ([]keptPacket, Seen) {
	w.mu.Lock()
	defer w.mu.Unlock()
	dropped := w.last - int64(len(w.kept))
	if cursor < w.start || cursor > w.last { // it is of another watch
		cursor = dropped
	}
	seen := Seen{Cursor: max(cursor, dropped), Missed: max(0, dropped-cursor)}
	rest := w.kept[seen.Cursor-dropped:]
	return slices.Clone(rest[:min(len(rest), maxPolled)]), seen
}

func (w *Watches) renew(poll Poll) (*watch, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	now, watched := time.Now(), w.copyOfWatched()
	found := watched[poll.Account]
	if found == nil {
		if len(watched) == MaxWatched {
			return nil, ErrTooManyWatched
		}
		// Counting from the time keeps an earlier watch's cursors apart from this one's.
		found = &watch{polled: map[string]time.Time{}, start: now.UnixMicro(), last: now.UnixMicro()}
		watched[poll.Account] = found
		w.watched.Store(&watched)
		time.AfterFunc(WatchLapse, func() { w.endIfLapsed(poll.Account) })
	}
	if now.Sub(found.polled[poll.Watcher]) >= WatchLapse {
		w.log.Info("began to watch a player's messages", "operator", poll.Watcher, "player", poll.Player)
	}
	found.polled[poll.Watcher] = now
	return found, nil
}

func (w *Watches) copyOfWatched() map[int64]*watch {
	if watched := w.watched.Load(); watched != nil {
		return maps.Clone(*watched)
	}
	return map[int64]*watch{}
}

func (w *Watches) endIfLapsed(account int64) {
	w.mu.Lock()
	defer w.mu.Unlock()
	watched := w.copyOfWatched()
	latest := slices.MaxFunc(slices.Collect(maps.Values(watched[account].polled)), time.Time.Compare)
	if left := WatchLapse - time.Since(latest); left > 0 {
		time.AfterFunc(left, func() { w.endIfLapsed(account) })
		return
	}
	if delete(watched, account); len(watched) == 0 {
		w.watched.Store(nil)
	} else {
		w.watched.Store(&watched)
	}
}
