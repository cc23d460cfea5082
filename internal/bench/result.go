package bench

import (
	"fmt"
	"math"
	"slices"
	"time"
)

// Result is what a scenario found.
type Result struct {
	Name    string   `json:"name"`
	What    string   `json:"what"`
	Figures []Figure `json:"figures"`
	Targets []Target `json:"targets"`
}

// Figure is one measurement. One of a spread of times has percentiles, and its value is the median.
type Figure struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
	Unit  string  `json:"unit"`
	*Spread
}

// Spread is the percentiles of some times, in milliseconds.
type Spread struct {
	Samples int     `json:"samples"`
	P50     float64 `json:"p50"`
	P90     float64 `json:"p90"`
	P99     float64 `json:"p99"`
	Max     float64 `json:"max"`
}

// Target is a goal that the figures are held against. Missing one is not an error.
type Target struct {
	Text string `json:"text"`
	Met  bool   `json:"met"`
}

// String is the figure without its name.
func (f Figure) String() string {
	switch {
	case f.Spread != nil:
		return fmt.Sprintf("p50 %.2f  p90 %.2f  p99 %.2f  max %.2f ms  (%d samples)", f.P50, f.P90, f.P99, f.Max, f.Samples)
	case f.Value >= 100 || f.Value == math.Trunc(f.Value):
		return fmt.Sprintf("%.0f %s", f.Value, f.Unit)
	}
	return fmt.Sprintf("%.2f %s", f.Value, f.Unit)
}

// spreadOf takes percentiles by nearest rank, so each is a time that really occurred.
func spreadOf(times []time.Duration) Spread {
	if len(times) == 0 {
		return Spread{}
	}
	sorted := slices.Sorted(slices.Values(times))
	at := func(percent int) float64 {
		return float64(sorted[(len(sorted)*percent+99)/100-1]) / float64(time.Millisecond)
	}
	return Spread{Samples: len(sorted), P50: at(50), P90: at(90), P99: at(99), Max: at(100)}
}

func (r *Result) figure(name string, value float64, unit string) {
	r.Figures = append(r.Figures, Figure{Name: name, Value: value, Unit: unit})
}

func (r *Result) times(name string, times []time.Duration) Spread {
	spread := spreadOf(times)
	r.Figures = append(r.Figures, Figure{Name: name, Value: spread.P50, Unit: "ms", Spread: &spread})
	return spread
}

func (r *Result) target(met bool, format string, args ...any) {
	r.Targets = append(r.Targets, Target{fmt.Sprintf(format, args...), met})
}

// targetOn is a target that rests on a measurement, and is missed if that is 0 because none was taken.
func (r *Result) targetOn(measured float64, met bool, format string, args ...any) {
	if measured == 0 {
		met, format = false, format+" (not measured)"
	}
	r.target(met, format, args...)
}

// ratio is 0 where there is nothing to divide by, since JSON has no infinity.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}
