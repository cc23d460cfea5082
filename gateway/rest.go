package gateway

import (
	"time"

	"brickyard/core"
)

// Every zone's replies wait while a large build is stored, since the store has one writer. So while others are
// building, one who has just saved a large build waits before the next is read: long enough that their
// saves take about half a percent of the writer's time. The largest save by the default rules rests 20 s.
const (
	restPerModel = 6 * time.Millisecond
	restPerByte  = 2 * time.Microsecond
	shortestRest = 500 * time.Millisecond // less is not worth a wait
	longestRest  = 20 * time.Second

	// busyCommits is how many commits a second show that others are building.
	busyCommits = 20
	restPoll    = 100 * time.Millisecond
)

// rest is the pause that a connection's last build has earned.
type rest struct {
	from    time.Time
	length  time.Duration
	commits int64 // the World's count at that time
}

func restAfter(build *core.Build, now time.Time, commits int64) rest {
	if build == nil {
		return rest{}
	}
	length := time.Duration(len(build.Data)) * restPerByte
	if build.Origin == core.FromSave {
		length += time.Duration(len(build.Models)) * restPerModel
	}
	if length < shortestRest {
		return rest{}
	}
	return rest{from: now, length: min(length, longestRest), commits: commits}
}

// isOver allows shortestRest for others to show themselves, since their commits may have waited behind the build.
func (r rest) isOver(now time.Time, commits int64) bool {
	passed := now.Sub(r.from)
	return passed >= r.length || (passed >= shortestRest && float64(commits-r.commits) < busyCommits*passed.Seconds())
}

// takeRest ends early when the connection or the server does, so that the build that has arrived is still stored.
func (c *connection) takeRest() {
	world := c.gateway.opts.World
	for c.listening.Err() == nil && !c.gateway.stopping.Load() && !c.gateway.draining.Load() && c.throttle.rest.length > 0 {
		if stats := world.Stats(); stats.Players < 2 || c.throttle.rest.isOver(time.Now(), stats.Commits) {
			return
		}
		c.reportSlowed("seconds between large builds while others build", int(c.throttle.rest.length.Seconds()))
		time.Sleep(restPoll)
	}
}
