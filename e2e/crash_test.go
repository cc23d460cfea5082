package e2e

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"brickyard/client"
)

var (
	kills    = flag.Int("kills", 7, "how often TestKills kills the server, on each database")
	killSeed = flag.Uint64("kill-seed", 1, "picks the bots' actions and the moments of the kills")
)

const (
	// A kill comes after up to so many actions and then a delay, so a slow machine gets as far as a fast one.
	mostActions     = 30
	mostPlanActions = 3
	longestDelay    = 20 * time.Millisecond
	killsToAudit    = 100
)

func TestKills(t *testing.T) {
	t.Parallel()
	onEachDatabase(t, func(t *testing.T, site *site) {
		run := killRun{
			site: site, random: rand.New(rand.NewPCG(*killSeed, 0)),
			builders: site.builders(*killSeed, "Ann", "Bob", "Cat", "Dan"), planners: site.planners(*killSeed, "Eve", "Fay"),
		}
		step := func(name string, do func(*testing.T)) {
			if !t.Run(name, do) { // a test of its own, so that a failure shows this server's log alone
				t.Fatalf("failed at %s with -kill-seed=%d", name, *killSeed)
			}
		}
		step("the planners start with few bricks", func(t *testing.T) { run.visitHouses(t, site.serveWith(t, "")) })
		step("first login", run.visit)
		for kill := 1; kill <= *kills; kill++ {
			step(fmt.Sprint("kill ", kill), run.playAndKill)
			if kill%killsToAudit == 0 {
				site.audit()
			}
		}
		step("last login", run.visit)
		step("a second login changes nothing", run.visit)
		site.audit()
		run.report(t)
	})
}

type killRun struct {
	site     *site
	random   *rand.Rand
	builders []*builder
	planners []*planner

	loginTime                           time.Duration // of all builders, the last time
	inFlight, planInFlight, duringLogin int
}

func (r *killRun) visit(t *testing.T) {
	s, began := r.site.serve(t, false), time.Now()
	check(t, together(r.builders, func(b *builder) error { return b.logIn(patience(t), s.auth, false) }))
	r.loginTime = time.Since(began)
	r.visitHouses(t, s)
}

func (r *killRun) visitHouses(t *testing.T, s *server) {
	check(t, together(r.planners, func(p *planner) error { return p.logIn(patience(t), s, true) }))
}

// playAndKill draws the accounting anew each time, so builds are also recovered under the other rule.
func (r *killRun) playAndKill(t *testing.T) {
	exact, early, moment := r.random.IntN(2) == 0, r.random.IntN(10) == 0, r.random.Float64()
	enough, enoughPlans := r.confirmed()+r.random.Int64N(mostActions), r.confirmedPlans()+r.random.Int64N(mostPlanActions)
	offline, aimed := r.planners[r.random.IntN(len(r.planners))], r.random.IntN(4) == 0
	s, began := r.site.serve(t, exact), time.Now()
	ctx, stop := context.WithCancel(patience(t))
	defer stop()

	var killed atomic.Bool // a socket is lost at once, before the bots are stopped
	var arriving sync.WaitGroup
	arriving.Add(len(r.builders) + len(r.planners))
	ended := make(chan error, 2)
	go func() {
		ended <- together(r.builders, func(b *builder) error {
			err := b.logIn(ctx, s.auth, exact)
			if arriving.Done(); err == nil {
				err = b.play(func() bool { return true })
			}
			if errors.Is(err, context.Canceled) {
				return nil
			}
			return err
		})
	}()
	go func() {
		ended <- together(r.planners, func(p *planner) error {
			err := p.logIn(ctx, s, p != offline)
			if arriving.Done(); err == nil {
				err = p.play()
			}
			if errors.Is(err, context.Canceled) || errors.Is(err, client.ErrConnectionLost) && killed.Load() {
				return nil
			}
			return err
		})
	}()

	if early { // while the last crash is being recovered from
		time.Sleep(time.Duration(moment * float64(r.loginTime)))
	} else {
		arriving.Wait()
		r.loginTime = time.Since(began)
		s.eventually("the bots have built", func() bool {
			return r.confirmed() >= enough && r.confirmedPlans() >= enoughPlans || len(ended) > 0
		})
		delay := longestDelay
		if aimed {
			delay = max(delay, r.awaitRaise(ended))
		}
		time.Sleep(time.Duration(moment * float64(delay)))
	}
	if slices.ContainsFunc(r.builders, func(b *builder) bool { return b.waiting.Load() }) {
		r.inFlight++
	}
	if slices.ContainsFunc(r.planners, func(p *planner) bool { return p.waiting.Load() }) {
		r.planInFlight++
	}
	killed.Store(true)
	_ = s.cmd.Process.Kill()
	stop()
	check(t, errors.Join(<-ended, <-ended))
	if s.wait() != killedStatus() {
		t.Fatal("the server ended by itself")
	}
	if slices.ContainsFunc(r.builders, func(b *builder) bool { return b.missedLogin }) {
		r.duringLogin++
	}
	if log := s.log.String(); strings.Contains(log, "level=ERROR") {
		t.Fatal("the server has logged an error")
	}
}

// awaitRaise waits until a house is changing, and says how long that may take.
// A raise is stored only at its end, which a kill after the usual delay seldom reaches.
func (r *killRun) awaitRaise(ended chan error) time.Duration {
	for ; len(ended) == 0; time.Sleep(time.Millisecond) {
		for _, p := range r.planners {
			if p.raising.Load() {
				return time.Duration(p.raiseTime.Load()) * 5 / 4
			}
		}
	}
	return 0
}

func killedStatus() int {
	if runtime.GOOS == "windows" {
		return 1
	}
	return -1
}

func (r *killRun) confirmed() (actions int64) {
	for _, b := range r.builders {
		actions += b.confirmed.Load()
	}
	return actions
}

func (r *killRun) confirmedPlans() (actions int64) {
	for _, p := range r.planners {
		actions += p.confirmed.Load()
	}
	return actions
}

func (r *killRun) report(t *testing.T) {
	tally := map[string]int{}
	for _, b := range r.builders {
		for name, count := range b.tally {
			tally[name] += count
		}
	}
	for _, p := range r.planners {
		for name, count := range p.tally {
			tally["plans: "+name] += count
		}
	}
	t.Logf("%d kills: %d with an action in flight, %d during a login; %d confirmed actions", *kills, r.inFlight, r.duringLogin, r.confirmed())
	t.Logf("%d with a plan request in flight; %d confirmed plan requests", r.planInFlight, r.confirmedPlans())
	for _, name := range slices.Sorted(maps.Keys(tally)) {
		t.Logf("%8d %s", tally[name], name)
	}
}
