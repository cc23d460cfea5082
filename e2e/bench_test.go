package e2e

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/jackc/pgx/v5"
)

// These check that the benchmarks run and report. They say nothing of speed.

type benchOutput struct {
	Database string
	Results  []struct {
		Name    string
		Figures []struct {
			Name    string
			Samples int
		}
		Targets []struct{ Text string }
	}
}

func (f folder) bench(args ...string) (output benchOutput) {
	f.t.Helper()
	check(f.t, json.Unmarshal([]byte(f.run(append([]string{"bench", "--json", "--players=4"}, args...)...)), &output))
	left, err := os.ReadDir(f.path)
	check(f.t, err)
	equal(f.t, "files left behind", len(left), 0)
	return output
}

func TestBenchReportsEachScenarioBesideABaseline(t *testing.T) {
	t.Parallel()
	for scenario, duration := range map[string]string{"latency": "200ms", "placements": "200ms", "crowd": "2s", "neighbours": "300ms", "reload": "200ms"} {
		t.Run(scenario, func(t *testing.T) {
			t.Parallel()
			result := newFolder(t).bench(scenario, "--duration", duration).Results[0]
			names, samples := "", 0
			for _, figure := range result.Figures {
				names, samples = names+figure.Name, samples+figure.Samples
			}
			contains(t, names, "baseline: ")
			equal(t, "name, samples and targets", []any{result.Name, samples > 0, len(result.Targets) > 0}, []any{scenario, true, true})
		})
	}
}

func TestBenchLeavesAPostgresDatabaseEmptyAndALiveOneAlone(t *testing.T) {
	t.Parallel()
	f, url := newFolder(t), postgres.NewDatabase(t)
	equal(t, "database", f.bench("placements", "--duration=200ms", "--db", url).Database, "PostgreSQL")
	conn, err := pgx.Connect(patience(t), url)
	check(t, err)
	defer conn.Close(patience(t))
	var tables int
	check(t, conn.QueryRow(patience(t), `SELECT count(*) FROM pg_tables WHERE tablename = 'models'`).Scan(&tables))
	equal(t, "tables left behind", tables, 0)

	f.addAccount("ann", "--db", url)
	refused := f.start("bench", "--db", url)
	equal(t, "exit status", refused.wait(), 1)
	contains(t, refused.log.String(), "holds a Brickyard world")
}
