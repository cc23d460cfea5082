package gateway

import (
	"slices"
	"time"

	"golang.org/x/time/rate"

	"brickyard/core"
	"brickyard/net/wire"
)

const (
	costlyPerSecond = 10
	costlyBurst     = 50
	// bulkSize is where a message counts as bulk even if it carries no build.
	bulkSize = 64 << 10
)

// throttle is a connection's allowance of input.
type throttle struct {
	messages, costly *rate.Limiter
	inFlight, bulk   chan struct{} // hold a token for each request that the zone has not finished
	share            share
	rest             rest
	reported         []string // the limits that the log has heard of
}

func newThrottle(opts *Options) throttle {
	return throttle{
		messages: rate.NewLimiter(rate.Limit(opts.MessagesPerSecond), opts.MessageBurst),
		costly:   rate.NewLimiter(costlyPerSecond, costlyBurst),
		inFlight: make(chan struct{}, opts.MaxInFlight),
		bulk:     make(chan struct{}, opts.MaxBulkInFlight),
	}
}

func (c *connection) pace(limiter *rate.Limiter, limit string) error {
	if err := c.patience.Err(); err != nil || limiter.Allow() {
		return err
	}
	c.reportSlowed(limit, int(limiter.Limit()))
	return limiter.Wait(c.patience)
}

func (c *connection) occupy(tokens chan<- struct{}, limit string) error {
	select {
	case tokens <- struct{}{}:
		return nil
	default:
	}
	c.reportSlowed(limit, cap(tokens))
	select {
	case tokens <- struct{}{}:
		return nil
	case <-c.patience.Done():
		return c.patience.Err()
	}
}

func (c *connection) reportSlowed(limit string, value int) {
	if !slices.Contains(c.throttle.reported, limit) {
		c.throttle.reported = append(c.throttle.reported, limit)
		c.complain("slowing a client down; nothing it sends is dropped", "player", c.visit.character.Name, "limit", limit, "value", value)
	}
}

// deliver passes a message to the zone once there is room for it.
func (c *connection) deliver(message wire.Message, size int) error {
	t, isBuild := &c.throttle, core.CarriesBuild(message)
	if isBuild {
		c.takeRest()
	}
	if err := c.occupy(t.inFlight, "unanswered messages"); err != nil {
		return err
	}
	isBulk := isBuild || size > bulkSize
	if isBulk {
		if err := c.occupy(t.bulk, "unanswered builds and large messages"); err != nil {
			return err
		}
	}

	var request *core.Request
	prepare := func() { request = core.NewRequest(message) }
	if !isBuild {
		prepare()
	} else if err := c.gateway.builds.run(c.patience, &t.share, size, prepare); err != nil {
		return err
	}
	if isBuild {
		t.rest = restAfter(request.Build, time.Now(), c.gateway.opts.World.Stats().Commits)
		c.gateway.unsettled.Add(1)
	}
	request.Done = func() {
		if isBuild {
			c.gateway.unsettled.Add(-1)
		}
		if isBulk {
			<-t.bulk
		}
		<-t.inFlight
	}
	c.latest.Deliver(request)
	return nil
}
