package bench

import (
	"context"
	"slices"
	"time"
)

// fleet is the servers of one trial, which share a site.
type fleet []*server

func startFleet(ctx context.Context, config Config, site *site) (f fleet, err error) {
	if err := site.writeScript("rules.lua", rules); err != nil {
		return nil, err
	}
	for number := range max(1, config.Nodes) {
		s, err := startServer(ctx, config.Program, site, number+1)
		if err != nil {
			f.stop()
			return nil, err
		}
		f = append(f, s)
	}
	if len(f) > 1 {
		err = f.awaitAcquaintance(ctx)
	}
	if err != nil {
		f.stop()
	}
	return f, err
}

func (f fleet) awaitAcquaintance(ctx context.Context) error {
	for {
		sums, err := f.metrics(ctx)
		if err != nil || int(sums["brickyard_nodes"]) == len(f)*len(f) {
			return err
		}
		if err := sleepUntil(ctx, time.Now().Add(50*time.Millisecond)); err != nil {
			return err
		}
	}
}

func (f fleet) stop() {
	for _, s := range f {
		s.stop()
	}
}

func (f fleet) complaints() (all string) {
	for _, s := range f {
		all += s.complaints()
	}
	return all
}

// metrics adds up those of all servers.
func (f fleet) metrics(ctx context.Context) (metrics, error) {
	sums := metrics{}
	for _, s := range f {
		own, err := s.metrics(ctx)
		if err != nil {
			return nil, err
		}
		for name, value := range own {
			sums[name] += value
		}
	}
	return sums, nil
}

// reportSpread shows whether several nodes did share the work.
func (t *trial) reportSpread(ctx context.Context) error {
	if len(t.servers) == 1 {
		return nil
	}
	var zones []float64
	for _, s := range t.servers {
		own, err := s.metrics(ctx)
		if err != nil {
			return err
		}
		zones = append(zones, own["brickyard_zones"])
	}
	t.figure("zones on the emptiest node", slices.Min(zones), "")
	t.figure("zones on the fullest node", slices.Max(zones), "")
	return nil
}
