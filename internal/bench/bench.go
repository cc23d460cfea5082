// Package bench measures a server with bots over UDP on loopback. Each scenario starts its own server, as a
// process of its own on scratch data, so that its CPU and memory are counted apart from the bots'.
//
// This package is not offered to other programs.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"
)

// setUpLimit bounds a scenario's logins and other work outside the measured time.
const setUpLimit = 10 * time.Minute

// Config says how scenarios are run.
type Config struct {
	// Program is the brickyard binary.
	Program string
	// Dir is where scratch folders are made. Its disk is the one that SQLite is measured on.
	Dir string
	// URL names a PostgreSQL database to measure instead. It must hold no Brickyard data.
	URL string
	// Nodes, if above 1, is how many servers share that database. Only a scenario that [Scenario.Spreads] takes that.
	Nodes int
	// Duration is the length of each measured phase.
	Duration time.Duration
	// Players, unless it is 0, replaces each scenario's own number.
	Players int
	// Profiles, if set, is a folder that gets profiles of the server and the bots.
	Profiles string
	// Progress is told how far the present step has come, from any goroutine.
	Progress func(step string, done, total int)
}

// Scenario is one thing to measure.
type Scenario struct {
	Name    string
	What    string
	Spreads bool // over several nodes
	players int
	run     func(context.Context, *trial) error
}

// Scenarios lists them all, in the order that they are run.
var Scenarios = []Scenario{
	{"latency", "one player's placements on an idle server", false, 1, latency},
	{"placements", "players who each place a model as soon as the last is confirmed", true, 200, placements},
	{"logins", "players who log in for the first time, and then again and again, 16 at once", true, 200, logins},
	{"crowd", "two players to a property, each moving 5 times a second and changing something every 2 s", false, 2000, crowd},
	{"neighbours", "players who each change something 5 times a second, beside one who is a burden", false, 50, neighbours},
	{"reload", "from saving a script to a player's seeing its effect", false, 1000, reload},
	{"churn", "a busy hour's logins, zone loads and reloads, in four rounds", false, 900, churn},
}

// trial is one run of a scenario.
type trial struct {
	Config
	*Result
	site    *site
	servers fleet
	bots    []*bot
}

// Run measures the scenario, and leaves nothing behind.
func (s Scenario) Run(ctx context.Context, config Config) (_ *Result, err error) {
	config.Players = cmp.Or(config.Players, s.players)
	if config.Progress == nil {
		config.Progress = func(string, int, int) {}
	}
	const mostPhases = 6
	ctx, cancel := context.WithTimeout(ctx, setUpLimit+mostPhases*config.Duration)
	defer cancel()

	t := &trial{Config: config, Result: &Result{Name: s.Name, What: s.What}}
	if t.site, err = newSite(ctx, config); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, t.site.remove()) }()
	if t.servers, err = startFleet(ctx, config, t.site); err != nil {
		return nil, err
	}
	defer t.servers.stop()
	defer t.dismiss()
	ticksBefore, stolenBefore := hostTicks()
	if err := s.run(ctx, t); err != nil {
		return nil, fmt.Errorf("%s: %w%s", s.Name, err, t.servers.complaints())
	}
	if ticks, stolen := hostTicks(); stolen > stolenBefore {
		t.figure("CPU time taken by the host", 100*ratio(stolen-stolenBefore, ticks-ticksBefore), "%")
	}
	return t.Result, nil
}
