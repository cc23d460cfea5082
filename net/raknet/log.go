package raknet

import (
	"log/slog"
	"net/netip"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"
)

const logBurst = 10

// limitedLog writes logBurst lines and then one a second, so that a flood of
// datagrams is no flood of lines. Each counts those left out before it.
type limitedLog struct {
	log     *slog.Logger
	clock   Clock
	limiter *rate.Limiter
	skipped atomic.Int64
}

func newLimitedLog(cfg *Config) *limitedLog {
	return &limitedLog{log: cfg.Log, clock: cfg.Clock, limiter: rate.NewLimiter(rate.Every(time.Second), logBurst)}
}

func (l *limitedLog) warn(text string, peer netip.AddrPort, cause error) {
	if !l.limiter.AllowN(l.clock.Now(), 1) {
		l.skipped.Add(1)
		return
	}
	attrs := []any{"peer", peer.String(), "cause", cause}
	if skipped := l.skipped.Swap(0); skipped > 0 {
		attrs = append(attrs, "not_logged", skipped)
	}
	l.log.Warn(text, attrs...)
}
