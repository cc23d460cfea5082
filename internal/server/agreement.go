package server

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"time"

	"brickyard/internal/cluster"
)

const (
	// differenceLasts is far longer than a saved file takes to reach every node of a shared folder.
	differenceLasts = 10 * time.Second
	remindEvery     = 10 * time.Minute
)

// agreement watches whether all nodes play by the same scripts.
type agreement struct {
	nodes func() []cluster.Status
	log   *slog.Logger

	mu       sync.Mutex
	versions int
	since    time.Time // when they began to differ; zero while they agree
	warned   time.Time
}

func (a *agreement) watch(ctx context.Context) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		a.look(time.Now())
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
	}
}

func (a *agreement) look(now time.Time) {
	versions, each := map[string]bool{}, []string(nil)
	for _, node := range a.nodes() {
		if node.Scripts != "" { // or it has only just joined
			versions[node.Scripts] = true
			each = append(each, node.Name+" has "+node.Scripts)
		}
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	a.versions = max(1, len(versions))
	switch {
	case a.versions == 1:
		if !a.warned.IsZero() {
			a.log.Info("all nodes have the same scripts again")
		}
		a.since, a.warned = time.Time{}, time.Time{}
	case a.since.IsZero():
		a.since = now
	case now.Sub(a.since) >= differenceLasts && now.Sub(a.warned) >= remindEvery:
		a.warned = now
		a.log.Warn("the nodes' scripts differ, so players get other rules on other properties; give them all one scripts folder",
			"for", now.Sub(a.since).Round(time.Second), "nodes", strings.Join(each, ", "))
	}
}

// state is how many versions are live, and for how long that has been more than one.
func (a *agreement) state() (versions int, differing time.Duration) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.since.IsZero() {
		differing = time.Since(a.since)
	}
	return max(1, a.versions), differing
}

func (a *agreement) hasLastingDifference() bool {
	_, differing := a.state()
	return differing >= differenceLasts
}
