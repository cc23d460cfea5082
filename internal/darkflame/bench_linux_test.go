package darkflame

import (
	"fmt"
	"os"
	"regexp"
	"runtime/debug"
	"strconv"
	"testing"

	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/internal/darkflame/darkflametest"
)

// BenchmarkImport brings 100 models for each player, each with a blueprint of 20 bricks of its own.
func BenchmarkImport(b *testing.B) {
	for _, models := range []int64{10_000, 100_000} {
		b.Run(fmt.Sprint(models), func(b *testing.B) {
			s := darkflametest.SQLite(b).Upgraded()
			build := sd0.Pack(lxfml.Towers(lxfml.TowerSpec{Bricks: 20}))
			s.Exec(`BEGIN`)
			for player := range models / 100 {
				s.Player(player+1, fmt.Sprint("Player", player), "secret", bags(nil))
			}
			s.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?1)
				INSERT INTO ugc (id, character_id, lxfml) SELECT i, i % ?2 + 1, ?3 FROM n`, models, models/100, build)
			s.Exec(`INSERT INTO properties_contents (id, property_id, lot, ugc_id, x, y, z, rw, rx, ry, rz)
				SELECT id, character_id, 14, id, 0, 433, 0, 1, 0, 0, 0 FROM ugc; COMMIT`)
			s.Close()

			debug.FreeOSMemory()
			check(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0)) // resets the peak
			for b.Loop() {
				report, err := Import(b.Context(), Options{Source: s.Address, Dir: b.TempDir()})
				check(b, err)
				same(b, "models", int64(report.Came.Models), models)
			}
			status, err := os.ReadFile("/proc/self/status")
			check(b, err)
			peak, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(status)[1]), 64)
			check(b, err)
			b.ReportMetric(peak/1024, "peak-RSS-MiB")
		})
	}
}
