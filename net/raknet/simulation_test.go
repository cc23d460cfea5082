package raknet

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

const clientSide, serverSide = 0, 1

type weather struct {
	loss, duplication float64
	delay, jitter     time.Duration // jitter reorders
}

type arrival struct {
	at instant
	to int
	b  []byte
}

// simulation joins a client to a server by a link whose every mishap comes from a seed.
type simulation struct {
	weather
	t        *testing.T
	rand     *rand.Rand
	now      instant
	cfg      *Config
	budget   budget
	gate     *gate
	ends     [2]*session // the server's is nil until the gate lets the client in
	underway []arrival   // by time
	sent     [2]int
	deaf     [2]bool // not reading
	got      [2][][]byte
}

func newSimulation(t *testing.T, seed uint64, w weather, start instant) *simulation {
	s := &simulation{weather: w, t: t, rand: rand.New(rand.NewPCG(seed, 0)), now: start, cfg: settings(Config{Password: GamePassword})}
	s.budget.limit = defaultMaxBuffered
	s.gate = newGate(GamePassword, serverAddr)
	s.ends[clientSide] = newDialingSession(start, s.cfg, &s.budget, clientAddr, serverAddr)
	s.runUntil(func() bool { return s.ends[clientSide].phase == connected })
	return s
}

func (s *simulation) transmit(from int, b []byte) {
	s.sent[from]++
	for again := b != nil; again; again = s.rand.Float64() < s.duplication {
		if s.rand.Float64() < s.loss {
			continue
		}
		a := arrival{s.now + s.delay + time.Duration(s.rand.Int64N(int64(s.jitter)+1)), 1 - from, bytes.Clone(b)}
		i, _ := slices.BinarySearchFunc(s.underway, a.at+1, func(a arrival, at instant) int { return cmp.Compare(a.at, at) })
		s.underway = slices.Insert(s.underway, i, a)
	}
}

func (s *simulation) arrive(a arrival) {
	end := s.ends[a.to]
	switch {
	case isOffline(a.b) && a.to == clientSide:
		end.dialer.receiveOffline(end, a.b)
	case isOffline(a.b):
		s.transmit(serverSide, must(s.gate.answerOffline(a.b, end != nil, false)))
	case end != nil:
		end.receive(s.now, decode(a.b))
	default:
		reply, admitted, ok := s.gate.answer(s.now, clientAddr, decode(a.b), false)
		s.transmit(serverSide, reply)
		if ok {
			s.ends[serverSide] = admitted.session(s.now, s.cfg, &s.budget)
			s.arrive(a)
		}
	}
}

// step does what is due, and returns when something next is.
func (s *simulation) step() instant {
	for len(s.underway) > 0 && s.underway[0].at <= s.now {
		a := s.underway[0]
		s.underway = s.underway[1:]
		s.arrive(a)
	}
	next := never
	for side, end := range s.ends {
		if end == nil {
			continue
		}
		for !s.deaf[side] && end.in.inbox.queue.len > 0 {
			s.got[side] = append(s.got[side], end.read())
		}
		if end.deadline() <= s.now {
			for _, b := range drain(s.t, end, s.now) {
				s.transmit(side, b)
			}
		}
		if end.phase != gone {
			next = min(next, end.deadline())
		}
	}
	if len(s.underway) > 0 {
		next = min(next, s.underway[0].at)
	}
	return next
}

func (s *simulation) runUntil(done func() bool) {
	s.t.Helper()
	limit := s.now + 5*time.Minute
	for next := s.step(); !done(); next = s.step() {
		if s.now = next; s.now > limit {
			s.t.Fatalf("stuck; the client's error is %v", s.ends[clientSide].err)
		}
	}
}

func (s *simulation) runFor(d time.Duration) {
	end := s.now + d
	for next := s.step(); next < end; next = s.step() {
		s.now = next
	}
	s.now = end
}

// nearWrap moves every counter of two quiet sessions to just short of its wrap.
func (s *simulation) nearWrap() {
	for side, from := range s.ends {
		to := s.ends[1-side]
		from.out.flight.base, to.in.numbers = math.MaxUint32-40, numberWindow{next: math.MaxUint32 - 40}
		to.in.acks = ackList{}
		from.out.nextSplitID = math.MaxUint16 - 3
		for channel := range channels {
			from.out.nextOrdered[channel], to.in.order.nextOrdered[channel] = math.MaxUint32-2, math.MaxUint32-2
			from.out.nextSequenced[channel], to.in.order.nextSequenced[channel] = math.MaxUint32-2, math.MaxUint32-2
		}
	}
}

type posted struct {
	payload     []byte
	reliability Reliability
	channel     int
}

// checkDelivery holds got to what each reliability promises.
func checkDelivery(t *testing.T, sent []posted, got [][]byte) {
	t.Helper()
	type stream struct {
		sequenced bool
		channel   int
	}
	delivered, latest, newestResent := map[int]bool{}, map[stream]int{}, map[stream]int{}
	for _, payload := range got {
		i := int(binary.BigEndian.Uint16(payload[1:]))
		p := sent[i]
		if delivered[i] || !bytes.Equal(payload, p.payload) {
			t.Fatalf("message %d came twice or changed", i)
		}
		delivered[i] = true
		if key := (stream{p.reliability.sequenced(), p.channel}); p.reliability.indexed() {
			if i < latest[key] {
				t.Fatalf("message %d came after %d", i, latest[key])
			}
			latest[key] = i
		}
	}
	for i, p := range sent {
		if p.reliability == ReliableSequenced {
			newestResent[stream{true, p.channel}] = i
		} else if p.reliability.acked() && !delivered[i] {
			t.Fatalf("message %d never came", i)
		}
	}
	for key, i := range newestResent {
		if latest[key] < i {
			t.Fatalf("neither message %d nor a newer one came", i)
		}
	}
}

func TestEveryPromiseHoldsInAnyWeather(t *testing.T) {
	for name, w := range map[string]weather{
		"clear":      {delay: time.Millisecond},
		"lossy":      {loss: 0.1, delay: 20 * time.Millisecond},
		"reordering": {duplication: 0.2, delay: time.Millisecond, jitter: 80 * time.Millisecond},
		"storm":      {loss: 0.25, duplication: 0.1, delay: 100 * time.Millisecond, jitter: 100 * time.Millisecond},
	} {
		for seed := range uint64(6) {
			t.Run(fmt.Sprintf("%s/seed=%d", name, seed), func(t *testing.T) {
				s := newSimulation(t, seed, w, (math.MaxUint32-4000)*time.Millisecond)
				if seed%2 == 1 {
					s.runFor(3 * time.Second)
					s.runUntil(func() bool {
						return len(s.underway) == 0 && s.ends[clientSide].out.idle() && s.ends[serverSide].out.idle()
					})
					s.nearWrap()
				}
				var sent [2][]posted
				for range 400 {
					side := s.rand.IntN(2)
					size := 3 + s.rand.IntN([]int{20, 200, 2 * partSize, 20_000}[s.rand.IntN(4)])
					p := posted{gamePayload(size, s.rand.Uint64()), Reliability(s.rand.IntN(5)), []int{0, 1, 31}[s.rand.IntN(3)]}
					binary.BigEndian.PutUint16(p.payload[1:], uint16(len(sent[side])))
					check(t, s.ends[side].send(s.now, p.payload, p.reliability, p.channel))
					sent[side] = append(sent[side], p)
					s.runFor(time.Duration(s.rand.IntN(30)) * time.Millisecond)
				}
				s.runUntil(s.ends[serverSide].out.idle)
				s.ends[clientSide].close(s.now)
				s.runUntil(func() bool { return s.ends[clientSide].phase == gone && s.ends[serverSide].phase == gone })
				wantError(t, s.ends[serverSide].err, ErrPeerClosed)
				for side := range sent {
					checkDelivery(t, sent[side], s.got[1-side])
					equal(t, "backlog", s.ends[side].out.backlog, 0)
				}
				equal(t, "budget in use", s.budget.used.Load(), 0)
			})
		}
	}
}

func TestHandshakeSurvivesLoss(t *testing.T) {
	for seed := range uint64(300) {
		s := newSimulation(t, seed, weather{loss: 0.15, duplication: 0.1, delay: time.Millisecond, jitter: 50 * time.Millisecond}, 0)
		equal(t, "the server's phase", s.ends[serverSide].phase, connected)
	}
}

func TestLossCostsLittleMoreThanWhatWasLost(t *testing.T) {
	const size, parts = 1 << 20, 1<<20/partSize + 1
	s := newSimulation(t, 1, weather{loss: 0.05, delay: time.Millisecond}, 0)
	start := s.now
	check(t, s.ends[serverSide].send(s.now, gamePayload(size, 1), ReliableOrdered, 0))
	s.runUntil(func() bool { return len(s.got[clientSide]) == 1 })
	if took := s.now - start; s.sent[serverSide] > parts*115/100 || took > 500*time.Millisecond {
		t.Errorf("%d parts took %d datagrams and %v of simulated time", parts, s.sent[serverSide], took)
	}
}

func TestSlowReaderHoldsTheSenderBackAndLosesNothing(t *testing.T) {
	const count = 1500
	s := newSimulation(t, 1, weather{loss: 0.02, delay: time.Millisecond}, 0)
	s.ends[serverSide].in.maxMessage = 1000
	s.deaf[serverSide] = true
	for i := range uint64(count) {
		check(t, s.ends[clientSide].send(s.now, gamePayload(1000, i), ReliableOrdered, 0))
	}
	s.runFor(3 * ackTimeout)
	check(t, s.ends[clientSide].err)
	if in := &s.ends[serverSide].in; in.inbox.cost+in.unfinished() > 2*in.room() || s.ends[clientSide].out.backlog < count*1000/2 {
		t.Fatalf("%d bytes are unread and %d held back", in.inbox.cost, s.ends[clientSide].out.backlog)
	}
	s.deaf[serverSide] = false
	s.runUntil(func() bool { return len(s.got[serverSide]) == count })
	for i, got := range s.got[serverSide] {
		if !bytes.Equal(got, gamePayload(1000, uint64(i))) {
			t.Fatalf("message %d is wrong", i)
		}
	}
}

func TestIdleConnectionLivesOnKeepAlivesAlone(t *testing.T) {
	s := newSimulation(t, 1, weather{delay: time.Millisecond}, 0)
	s.sent = [2]int{}
	s.runFor(100 * keepAliveAfter)
	check(t, s.ends[serverSide].err)
	if n := s.sent[serverSide]; n < 100 || n > 200 { // a ping, and a pong with the ack
		t.Errorf("the server sent %d datagrams", n)
	}
	s.loss = 1
	s.runFor(keepAliveAfter + ackTimeout)
	wantError(t, s.ends[serverSide].err, ErrTimeout, "10s")
}

func TestBothSidesCanCloseAtOnce(t *testing.T) {
	s := newSimulation(t, 1, weather{delay: time.Millisecond}, 0)
	for _, end := range s.ends {
		check(t, end.send(s.now, gamePayload(100_000, 1), ReliableOrdered, 0))
		end.close(s.now)
	}
	s.runFor(100 * time.Millisecond)
	equal(t, "phases", [2]phase{s.ends[clientSide].phase, s.ends[serverSide].phase}, [2]phase{gone, gone})
}
