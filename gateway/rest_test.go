package gateway

import (
	"context"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
)

func TestOnlyALargeBuildOnABusyServerEarnsARest(t *testing.T) {
	saved := time.Now()
	build := func(origin core.Origin, models int) rest {
		return restAfter(&core.Build{Origin: origin, Data: make([]byte, 20_000), Models: make([]core.BuildModel, models)}, saved, 1000)
	}
	for name, c := range map[string]struct {
		rest    rest
		after   time.Duration
		commits int64
		over    bool
	}{
		"an ordinary save":         {build(core.FromSave, 20), 0, 500, true},
		"an autosave of many":      {build(core.FromAutosave, 2500), 0, 500, true},
		"many, while others build": {build(core.FromSave, 2500), 10 * time.Second, 500, false},
		"many, and time is up":     {build(core.FromSave, 20_000), longestRest, 5000, true},
		"many, and all is quiet":   {build(core.FromSave, 2500), time.Second, 5, true},
		"many, too soon to tell":   {build(core.FromSave, 2500), time.Millisecond, 0, false},
	} {
		if over := c.rest.isOver(saved.Add(c.after), 1000+c.commits); over != c.over {
			t.Errorf("%s: over is %v", name, over)
		}
	}
}

// resting gives a player whose next build waits for ever, beside another player.
func resting(s *server) *peer {
	ann, _ := s.play("Ann"), s.play("Bob")
	c := s.online.find("Ann").connection
	c.handling.Lock()
	c.throttle.rest = rest{from: time.Now().Add(time.Hour), length: longestRest}
	c.handling.Unlock()
	ann.sync()
	return ann
}

func TestALargeSaveEarnsItsConnectionARest(t *testing.T) {
	s := start(t, Options{})
	ann := s.play("Ann")
	c := s.online.find("Ann").connection
	ann.send(&wire.BBBSaveRequest{Model: sd0.Pack(lxfml.Towers(lxfml.TowerSpec{Bricks: 500, Models: 500}))})
	_ = ann.Close()
	<-c.finished
	equal(t, c.throttle.rest.length >= 500*restPerModel, true)
}

func TestBuildsThatWaitOutARestStillArrive(t *testing.T) {
	for name, end := range map[string]func(*peer){
		"if their sender hangs up": func(p *peer) { _ = p.Close() },
		"if the server stops":      func(p *peer) { p.s.shutDown() },
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t, Options{})
			ann := resting(s)
			ann.send(smallSave())
			for range 100 {
				ann.send(&wire.RequestUse{})
			}
			ann.send(smallSave(), &wire.SetBBBAutosave{Model: smallSave().Model})
			s.log.await(t, "between large builds")
			eventually(t, "all has arrived", func() bool { return ann.Backlog() == 0 })
			equal(t, s.seen.count("BBB"), 0)
			end(ann)
			eventually(t, "all three are handled", func() bool { return s.seen.count("BBB") == 3 })
		})
	}
}

func TestARestEndsWhenTheConnectionOrTheServerDoes(t *testing.T) {
	s := start(t, Options{})
	s.play("Ann")
	s.play("Bob")
	for _, serverStops := range []bool{false, true} {
		listening, hangUp := context.WithCancel(t.Context())
		c := &connection{gateway: s.Gateway, log: s.opts.Log, listening: listening}
		c.throttle.rest = rest{from: time.Now().Add(time.Hour), length: longestRest}
		over := make(chan struct{})
		go func() {
			c.takeRest()
			close(over)
		}()
		select {
		case <-over:
			t.Fatal("there was no rest")
		case <-time.After(restPoll):
		}
		if serverStops {
			s.StopAccepting()
		} else {
			hangUp()
		}
		select {
		case <-over:
		case <-time.After(20 * time.Second):
			t.Errorf("still resting; the server stops: %v", serverStops)
		}
		hangUp()
	}
}
