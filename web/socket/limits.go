package socket

import (
	"cmp"
	"time"

	"brickyard/plan"
)

// Sizes of a frame, in bytes.
const (
	strangerFrame = 4 << 10 // before login
	smallFrame    = 64 << 10
	planFrame     = plan.MaxBytes + smallFrame // of a request that carries a plan
	// hopelessFrame is where the server stops skipping the rest of a frame that is too large, and hangs up.
	hopelessFrame = 16 << 20
	maxWaiting    = 2 * planFrame // of all the requests that wait their turn
)

const (
	maxID = 64 // bytes
	// strangerFrames is how many frames a socket may send without being logged in.
	strangerFrames = 10
	// largeAtOnce is how many frames over smallFrame are parsed at a time, on all sockets.
	largeAtOnce = 2
	// flushLimit is how long Close lets the last answers go out.
	flushLimit = 2 * time.Second
	// storeTimeout bounds one request's calls to the store.
	storeTimeout = 30 * time.Second
)

// Limits bound what sockets can take. A zero field means its default.
type Limits struct {
	// Sockets, PerAddress and PerAccount are how many may be open. Defaults 1024, 64 and 8.
	Sockets, PerAddress, PerAccount int
	// PerSecond and Burst are where a socket's frames are slowed down. Each 64 KiB counts as another frame.
	// Defaults 100 and 200.
	PerSecond, Burst int
	// Work is how long an account's requests may take without a break. After that it rests for as long as each takes.
	// Default 10 seconds.
	Work time.Duration
	// Waiting is how many of a socket's requests may wait behind the one that is being handled. Default 32.
	Waiting int
	// Watched is how many properties a socket hears of. Default 16.
	Watched int
	// Login is how long a socket may last without one. Default 10 seconds.
	Login time.Duration
	// Write is how long a peer may take to accept a frame. Default 30 seconds.
	Write time.Duration
	// Silence is how long a peer may send neither a frame nor a pong. It is pinged three times in that time.
	// Default 1 minute.
	Silence time.Duration
	// Session is how long a socket may outlast the console's login that it used. Default 2 seconds.
	Session time.Duration
}

func (l Limits) withDefaults() Limits {
	return Limits{
		Sockets: cmp.Or(l.Sockets, 1024), PerAddress: cmp.Or(l.PerAddress, 64), PerAccount: cmp.Or(l.PerAccount, 8),
		PerSecond: cmp.Or(l.PerSecond, 100), Burst: cmp.Or(l.Burst, 200), Work: cmp.Or(l.Work, 10*time.Second),
		Waiting: cmp.Or(l.Waiting, 32), Watched: cmp.Or(l.Watched, 16),
		Login: cmp.Or(l.Login, 10*time.Second), Write: cmp.Or(l.Write, 30*time.Second), Silence: cmp.Or(l.Silence, time.Minute),
		Session: cmp.Or(l.Session, 2*time.Second),
	}
}

// census counts the open sockets of each key.
type census[K comparable] map[K]int

func (c census[K]) add(key K, most int) bool {
	if c[key] >= most {
		return false
	}
	c[key]++
	return true
}

func (c census[K]) remove(key K) {
	if c[key]--; c[key] == 0 {
		delete(c, key)
	}
}
