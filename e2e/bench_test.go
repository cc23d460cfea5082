package e2e

import (
	"encoding/json"
	"net/url"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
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
			Value   float64
			Samples int
		}
		Targets []struct{ Text string }
	}
}

func (f folder) bench(args ...string) (output benchOutput) {
	f.t.Helper()
	check(f.t, json.Unmarshal([]byte(f.run(append([]string{"bench", "--json", "--players=4"}, args...)...)), &output))
	f.wantEmpty()
	return output
}

func (f folder) wantEmpty() {
	f.t.Helper()
	left, err := os.ReadDir(f.path)
	check(f.t, err)
	equal(f.t, "files left behind", len(left), 0)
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
	f, database := newFolder(t), postgres.NewDatabase(t)
	equal(t, "database", f.bench("placements", "--duration=200ms", "--db", database).Database, "PostgreSQL")
	conn, err := pgx.Connect(patience(t), database)
	check(t, err)
	defer conn.Close(patience(t))
	var tables int
	check(t, conn.QueryRow(patience(t), `SELECT count(*) FROM pg_tables WHERE tablename = 'models'`).Scan(&tables))
	equal(t, "tables left behind", tables, 0)

	_, err = conn.Exec(patience(t), `CREATE SCHEMA elsewhere`)
	check(t, err)
	address, err := url.Parse(database)
	check(t, err)
	address.RawQuery += "&search_path=elsewhere"
	f.addAccount("ann", "--db", address.String())
	refused := f.start("bench", "latency", "--duration=100ms", "--db", database)
	equal(t, "exit status", refused.wait(), 1)
	contains(t, refused.log.String(), "holds a Brickyard world")

	address.Path = "/end-of-a-password@host/name"
	refused = f.start("bench", "--db", address.String())
	equal(t, "exit status", refused.wait(), 1)
	equal(t, "shows the password", strings.Contains(refused.log.String(), "end-of-a-password"), false)
}

func TestBenchSpreadsItsBotsOverSeveralNodes(t *testing.T) {
	t.Parallel()
	f, database := newFolder(t), postgres.NewDatabase(t)
	figures := map[string]float64{}
	for _, result := range f.bench("--nodes=2", "--duration=200ms", "--db", database).Results {
		for _, figure := range result.Figures {
			figures[result.Name+": "+figure.Name] = figure.Value
		}
	}
	for _, name := range []string{"placements: confirmed placements", "placements: zones on the emptiest node", "logins: logins"} {
		equal(t, name+" is above 0", figures[name] > 0, true)
	}
	for complaint, args := range map[string][]string{"need PostgreSQL": nil, "crowd runs on one node": {"crowd", "--db", database}} {
		refused := f.start(append([]string{"bench", "--nodes=2"}, args...)...)
		equal(t, "is refused", refused.wait() != 0, true)
		contains(t, refused.log.String(), complaint)
	}
}

func TestBenchClearsUpWhenItIsInterrupted(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGHUP} {
		f := newFolder(t)
		p := f.start("bench", "latency", "--duration=3s")
		p.awaitLog("placing")
		p.signal(signal)
		p.wait() // which under nohup is the whole run
		f.wantEmpty()
	}
}

func TestBenchClearsUpWhenItsOutputIsClosed(t *testing.T) {
	t.Parallel()
	if runtime.GOOS == "windows" {
		t.Skip("a closed pipe does not end a Windows program")
	}
	f := newFolder(t)
	bench := exec.CommandContext(patience(t), installed, "bench", "latency", "--json", "--db=", "--scratch", f.path)
	progress, err := bench.StderrPipe()
	check(t, err)
	check(t, bench.Start())
	check(t, progress.Close())
	_ = bench.Wait()
	f.wantEmpty()
	equal(t, "ran to the end", bench.ProcessState.Success(), false)
}
