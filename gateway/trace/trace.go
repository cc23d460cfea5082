// Package trace writes one player's packets to a file as JSON lines, without passwords and keys.
// Packets are decoded and written on a goroutine of their own, so a slow disk never holds a connection up.
// [Watches] shows the same to an operator in the console.
//
// This package is not offered to other programs.
package trace

import (
	"bufio"
	"bytes"
	"encoding/json"
	"io"
	"log/slog"
	"sync"
	"sync/atomic"
)

const (
	// MaxBytes is how much one run writes.
	MaxBytes = 256 << 20
	// So many records and bytes may wait for the disk. Further ones are counted and dropped.
	maxWaiting      = 32768
	maxWaitingBytes = 64 << 20
)

// Tracer follows one player.
type Tracer struct {
	// Player is the name of an account, or of one of its characters.
	Player string

	log         *slog.Logger
	connections atomic.Int64
	found       atomic.Bool // the player has connected
	dropped     atomic.Int64
	bytes       atomic.Int64 // in waiting
	written     chan struct{}

	mu      sync.Mutex
	waiting chan record
	closed  bool

	// The rest belongs to the goroutine that writes.
	out     *bufio.Writer
	room    int
	unknown unknownIDs
}

// New starts a trace. Close it to have the last lines written.
func New(player string, out io.Writer, log *slog.Logger) *Tracer {
	return start(player, out, MaxBytes, log)
}

func start(player string, out io.Writer, limit int, log *slog.Logger) *Tracer {
	t := &Tracer{
		Player: player, log: log, out: bufio.NewWriter(out), room: limit, unknown: unknownIDs{},
		waiting: make(chan record, maxWaiting), written: make(chan struct{}),
	}
	go t.write()
	return t
}

// Close writes what is waiting. It does not close the file.
func (t *Tracer) Close() {
	t.mu.Lock()
	if !t.closed {
		t.closed = true
		close(t.waiting)
		if !t.found.Load() {
			t.log.Warn("the traced player never connected; check the name", "player", t.Player)
		}
	}
	t.mu.Unlock()
	<-t.written
}

func (t *Tracer) add(r record) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.closed {
		return
	}
	if len(t.waiting) == maxWaiting || t.bytes.Load() > maxWaitingBytes {
		t.dropped.Add(1)
		return
	}
	t.bytes.Add(int64(len(r.packet)))
	t.waiting <- r
}

func (t *Tracer) write() {
	defer close(t.written)
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false) // a character is sent as XML
	for r := range t.waiting {
		t.bytes.Add(-int64(len(r.packet)))
		if t.room < 0 {
			continue
		}
		shown := t.describe(r)
		shown.Dropped = t.dropped.Swap(0)
		text.Reset()
		err := encoder.Encode(shown)
		if t.room -= text.Len(); err == nil && t.room >= 0 {
			_, err = t.out.Write(text.Bytes())
		}
		if err == nil && (len(t.waiting) == 0 || t.room < 0) {
			err = t.out.Flush()
		}
		if err != nil {
			t.room = -1
			t.log.Error("the trace has stopped, because it cannot be written", "error", err)
		} else if t.room < 0 {
			t.log.Warn("the trace has stopped at its limit; restart to trace again", "limit_mib", MaxBytes>>20)
		}
	}
}
