package properties

import (
	"sync"

	"brickyard/net/wire"
)

// latest keeps what was worked out for a property's version. When it is full, any entry makes room.
type latest[T any] struct {
	mu      sync.Mutex
	room    int
	entries map[wire.ObjectID]versioned[T]
}

type versioned[T any] struct {
	version int64
	value   T
}

func newLatest[T any](room int) *latest[T] {
	return &latest[T]{room: room, entries: map[wire.ObjectID]versioned[T]{}}
}

// get also takes the value of a later version.
func (l *latest[T]) get(property wire.ObjectID, version int64) (T, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	entry, ok := l.entries[property]
	return entry.value, ok && entry.version >= version
}

func (l *latest[T]) put(property wire.ObjectID, version int64, value T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.entries, property)
	for other := range l.entries {
		if len(l.entries) < l.room {
			break
		}
		delete(l.entries, other)
	}
	l.entries[property] = versioned[T]{version, value}
}
