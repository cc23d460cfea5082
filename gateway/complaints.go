package gateway

import (
	"log/slog"
	"sync/atomic"

	"golang.org/x/time/rate"
)

const (
	complaintsPerSecond = 2
	complaintBurst      = 30
)

// complaints keeps clients from flooding the log. Each line says how many were left out before it.
type complaints struct {
	limiter *rate.Limiter
	skipped atomic.Int64
}

func newComplaints() *complaints {
	return &complaints{limiter: rate.NewLimiter(complaintsPerSecond, complaintBurst)}
}

func (c *complaints) warn(log *slog.Logger, message string, args ...any) {
	if !c.limiter.Allow() {
		c.skipped.Add(1)
		return
	}
	if skipped := c.skipped.Swap(0); skipped > 0 {
		args = append(args, "lines_left_out", skipped)
	}
	log.Warn(message, args...)
}
