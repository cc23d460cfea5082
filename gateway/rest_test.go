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

func TestABuildThatWaitsOutARestStillArrivesIfItsSenderHangsUp(t *testing.T) {
	s := start(t, Options{})
	ann, _ := s.play("Ann"), s.play("Bob")
	save := &wire.BBBSaveRequest{Model: sd0.Pack(lxfml.Towers(lxfml.TowerSpec{Bricks: 500, Models: 500}))}
	ann.send(save, save)
	s.log.await(t, "between large builds")
	_ = ann.Close()
	eventually(t, "both saves are handled", func() bool { return s.seen.count("BBBSaveRequest") == 2 })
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
