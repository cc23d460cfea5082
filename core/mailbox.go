package core

import "sync"

// mailbox runs jobs one at a time, in order, on a goroutine that lives while there are any.
// Posting never blocks: each sender is bounded where it starts, as a connection is by its requests in flight.
type mailbox struct {
	spawn func(func())

	mu      sync.Mutex
	waiting []func()
	running bool
}

func (m *mailbox) post(job func()) {
	m.mu.Lock()
	m.waiting = append(m.waiting, job)
	start := !m.running
	m.running = true
	m.mu.Unlock()
	if start {
		m.spawn(m.drain)
	}
}

func (m *mailbox) drain() {
	var jobs []func()
	for {
		m.mu.Lock()
		if len(m.waiting) == 0 {
			m.running = false
			m.mu.Unlock()
			return
		}
		jobs, m.waiting = m.waiting, jobs[:0]
		m.mu.Unlock()
		for _, job := range jobs {
			job()
		}
		clear(jobs)
	}
}
