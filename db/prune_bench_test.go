package db

import (
	"testing"
	"time"
)

// benchmarkOnChurn gives work a world in which 5,000 models have been built, placed and used up.
// Storing them is the baseline.
func benchmarkOnChurn(b *testing.B, work func(*annsGame)) {
	for name, config := range map[string]func(*testing.B) Config{
		"SQLite":     func(b *testing.B) Config { return Config{Dir: b.TempDir()} },
		"PostgreSQL": func(b *testing.B) Config { return Config{URL: postgres.NewDatabase(b)} },
	} {
		b.Run(name, func(b *testing.B) {
			var storing time.Duration
			for b.Loop() {
				b.StopTimer()
				g, began := newAnnsGame(b, config(b)), time.Now()
				for range 50 {
					g.churn(100)
				}
				storing += time.Since(began)
				b.StartTimer()
				work(g)
			}
			b.ReportMetric(float64(storing)/float64(b.N), "storing-ns/op")
		})
	}
}

func BenchmarkAudit(b *testing.B) { benchmarkOnChurn(b, (*annsGame).auditIsClean) }

func BenchmarkPrune(b *testing.B) {
	benchmarkOnChurn(b, func(g *annsGame) {
		for n := range 2 {
			_, err := g.store.prune(g.Context(), day(1), day(n))
			check(g, err)
		}
	})
}
