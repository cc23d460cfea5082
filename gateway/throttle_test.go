package gateway

import (
	"context"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"brickyard/net/wire"
)

func TestAFastSenderIsSlowedAndLosesNothing(t *testing.T) {
	s := start(t, Options{MessagesPerSecond: 500, MessageBurst: 10})
	p := s.play("Ann")
	for i := range 150 {
		p.say(strconv.Itoa(i))
	}
	for i := range 150 {
		equal(t, next[*wire.ChatMessage](p).Text, strconv.Itoa(i))
	}
	equal(t, s.log.count(`limit="messages a second"`), 1)
}

func TestRequestsThatUseTheStoreHaveALowerRate(t *testing.T) {
	s := start(t, Options{})
	s.addAccount("ann")
	p := s.logIn("ann")
	for range costlyBurst + 10 {
		p.send(&wire.CharacterListRequest{})
	}
	s.log.await(t, "character requests and whispers a second")
}

func TestUnansweredMessagesAreBounded(t *testing.T) {
	for name, c := range map[string]struct {
		message wire.Message
		limit   string
		passes  int
	}{
		"small":  {&wire.GeneralChat{Text: "/earn"}, `limit="unanswered messages"`, 5},
		"builds": {&wire.SetBBBAutosave{}, `limit="unanswered builds`, 2},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, Options{MaxInFlight: 5})
			p := s.play("Ann")
			resume := s.pauseStore()
			for range 20 {
				p.send(c.message)
			}
			handled := func() int { return s.seen.count(wire.TypeOf(c.message).Name) }
			s.log.await(t, c.limit)
			eventually(t, "the first are handled", func() bool { return handled() >= c.passes })
			equal(t, handled(), c.passes)
			resume()
			for range 20 {
				next[*wire.SetCurrency](p)
			}
			equal(t, handled(), 20)
		})
	}
}

func TestLastMessagesArriveBeforeLeavingAndBeforeTheNextLogin(t *testing.T) {
	s := start(t, Options{})
	p := s.play("Ann")
	resume := s.pauseStore()
	for range 10 {
		p.send(&wire.SetBBBAutosave{})
	}
	_ = p.Close()
	<-p.Done()
	again := s.logIn("Ann")
	again.send(&wire.CharacterListRequest{})
	time.AfterFunc(50*time.Millisecond, resume)

	next[*wire.CharacterListResponse](again)
	if want := strings.Repeat("Ann SetBBBAutosave\n", 10) + "Ann PlayerLeft\n"; !strings.HasSuffix(s.seen.String(), want) {
		t.Errorf("the rules saw:\n%s", s.seen)
	}
}

func TestLastMessagesHaveADeadline(t *testing.T) {
	s := start(t, Options{DrainDeadline: 200 * time.Millisecond})
	p := s.play("Ann")
	s.pauseStore()
	for range 10 {
		p.send(&wire.SetBBBAutosave{})
	}
	_ = p.Close()
	s.seen.await(t, "Ann PlayerLeft")
	equal(t, s.log.count("did not reach its zone in time"), 1)
}

func TestASmallBuildWaitsOnlyForTheOneBeingRead(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		builds, began := turnstile{free: 1}, time.Now()
		var hogs sync.WaitGroup
		for range 5 {
			hogs.Go(func() {
				var own share
				for range 4 {
					_ = builds.run(t.Context(), &own, 8<<20, func() { time.Sleep(time.Second) })
				}
			})
		}
		time.Sleep(time.Second / 2)
		for range 5 {
			asked := time.Now()
			_ = builds.run(t.Context(), &share{}, 1000, func() {})
			if waited := time.Since(asked); waited > time.Second {
				t.Errorf("it waited %v", waited)
			}
		}
		hogs.Wait()
		equal(t, time.Since(began), 20*time.Second) // one at a time, and none left out
	})
}

func TestBuildsThatAreSmallButSlowDoNotStarveALargeOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		builds := turnstile{free: 1}
		var hogs sync.WaitGroup
		for range 2 {
			hogs.Go(func() {
				var own share
				for range 50 {
					_ = builds.run(t.Context(), &own, 100, func() { time.Sleep(time.Second) })
				}
			})
		}
		synctest.Wait()
		asked := time.Now()
		_ = builds.run(t.Context(), &share{}, 8<<20, func() {})
		if waited := time.Since(asked); waited > 2*time.Second {
			t.Errorf("it waited %v", waited)
		}
		hogs.Wait()
	})
}

func TestGivingUpOnATurnCostsNoWorker(t *testing.T) {
	builds := turnstile{free: 1}
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	for range 50 {
		_ = builds.run(gone, &share{}, 0, func() {
			equal(t, builds.run(gone, &share{}, 0, func() {}), context.Canceled)
		})
	}
	equal(t, builds.free, 1)
	equal(t, len(builds.waiting), 0)
}
