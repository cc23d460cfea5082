package plans

import (
	"slices"
	"sync"
	"time"
)

const (
	// forgetAfter is how long an account that has stopped drawing is remembered.
	forgetAfter = 10 * time.Minute
	// leastCharge is for each thing remembered, so that the limit on bytes also bounds their number.
	leastCharge = 16 << 10
)

// memory keeps what each account used last. An account only ever makes room among its own things:
// if all accounts together have none left, it does without, and is sent more.
type memory[T any] struct {
	ofOne, ofAll int

	mutex    sync.Mutex
	used     int
	swept    time.Time
	accounts map[int64]*shelf[T]
}

type shelf[T any] struct {
	things []remembered[T] // the newest last
	used   int
	seen   time.Time
}

type remembered[T any] struct {
	id    string
	value T
	size  int
}

func newMemory[T any](ofOne, ofAll int) *memory[T] {
	return &memory[T]{ofOne: ofOne, ofAll: ofAll, accounts: map[int64]*shelf[T]{}}
}

func (m *memory[T]) get(account int64, id string) (value T, ok bool) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if r := m.accounts[account]; r != nil {
		return r.use(id)
	}
	return value, false
}

func (r *shelf[T]) use(id string) (value T, ok bool) {
	r.seen = time.Now()
	i := slices.IndexFunc(r.things, func(thing remembered[T]) bool { return thing.id == id })
	if i < 0 {
		return value, false
	}
	thing := r.things[i]
	r.things = append(slices.Delete(r.things, i, i+1), thing)
	return thing.value, true
}

func (m *memory[T]) put(account int64, id string, value T, size int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.sweep()
	r := m.accounts[account]
	if r == nil {
		r = &shelf[T]{}
		m.accounts[account] = r
	}
	size = max(size, leastCharge)
	room := min(m.ofOne, m.ofAll-(m.used-r.used))
	if _, known := r.use(id); known || size > room {
		return
	}
	m.used -= r.used
	for r.used+size > room {
		r.used -= r.things[0].size
		r.things = slices.Delete(r.things, 0, 1)
	}
	r.things, r.used = append(r.things, remembered[T]{id, value, size}), r.used+size
	m.used += r.used
}

func (m *memory[T]) sweep() {
	if time.Since(m.swept) < forgetAfter/10 {
		return
	}
	m.swept = time.Now()
	for account, r := range m.accounts {
		if time.Since(r.seen) > forgetAfter {
			m.used -= r.used
			delete(m.accounts, account)
		}
	}
}
