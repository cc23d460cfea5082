package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"sync"
	"syscall"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"brickyard/gateway"
	"brickyard/internal/bench"
	"brickyard/internal/suggest"
)

type benchCommand struct {
	Scenarios []string      `arg:"" optional:"" name:"scenario" help:"What to measure (default latency and placements), or all."`
	Duration  time.Duration `default:"10s" help:"The length of each measured phase."`
	Players   int           `placeholder:"N" help:"How many bots (default: each scenario's own number)."`
	Scratch   string        `default:"." placeholder:"DIR" help:"Where scratch data is made and removed again. SQLite is measured on its disk (default ${default})."`
	DB        string        `name:"db" placeholder:"URL" help:"An empty PostgreSQL database to measure instead of SQLite."`
	Nodes     int           `default:"1" placeholder:"N" help:"How many servers share the database of --db, for placements and logins (default ${default})."`
	Profiles  string        `placeholder:"DIR" help:"Write profiles there: the CPU of each phase, and the heap after each round of churn."`
	JSON      bool          `name:"json" help:"Print the results as JSON."`
}

func (benchCommand) Help() string {
	help := "Each scenario starts a server of its own on loopback, and touches none of your data.\n"
	for _, scenario := range bench.Scenarios {
		help += fmt.Sprintf("\n    %-11s %s", scenario.Name, scenario.What)
	}
	return help
}

func (c *benchCommand) Validate() error {
	const mostBots = gateway.MostPlayers - 10 // some scenarios add a few
	const mostNodes = 8
	if c.Duration < 100*time.Millisecond || c.Duration > time.Hour {
		return errors.New("--duration is from 100ms to 1h")
	}
	if c.Players < 0 || c.Players > mostBots {
		return fmt.Errorf("--players is from 1 to %d", mostBots)
	}
	if c.Nodes < 1 || c.Nodes > mostNodes {
		return fmt.Errorf("--nodes is from 1 to %d", mostNodes)
	}
	if c.Nodes > 1 && c.DB == "" {
		return errors.New("several nodes need PostgreSQL; name an empty database with --db")
	}
	scenarios, err := c.chosen()
	for _, scenario := range scenarios {
		if c.Nodes > 1 && !scenario.Spreads {
			return fmt.Errorf("%s runs on one node; with --nodes, choose placements or logins", scenario.Name)
		}
	}
	return err
}

func (c *benchCommand) chosen() (chosen []bench.Scenario, _ error) {
	if slices.Contains(c.Scenarios, "all") {
		return bench.Scenarios, nil
	}
	if len(c.Scenarios) == 0 && c.Nodes > 1 {
		return slices.DeleteFunc(slices.Clone(bench.Scenarios), func(s bench.Scenario) bool { return !s.Spreads }), nil
	}
	if len(c.Scenarios) == 0 {
		return bench.Scenarios[:2], nil
	}
	var names []string
	for _, scenario := range bench.Scenarios {
		names = append(names, scenario.Name)
	}
	for _, name := range c.Scenarios {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, fmt.Errorf("there is no scenario %q%s", name, suggest.Hint(name, names))
		}
		chosen = append(chosen, bench.Scenarios[i])
	}
	return chosen, nil
}

type benchReport struct {
	System   string          `json:"system"`
	Cores    int             `json:"cores"`
	Database string          `json:"database"`
	Nodes    int             `json:"nodes"`
	Results  []*bench.Result `json:"results"`
}

func (c *benchCommand) Run(t *terminal) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	// Either would end this process at once, and leave the scratch server running.
	abandoned := []os.Signal{syscall.SIGPIPE}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		abandoned = append(abandoned, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(t.ctx, abandoned...)
	defer stop()

	report := benchReport{System: runtime.GOOS + "/" + runtime.GOARCH, Cores: runtime.NumCPU(), Database: "SQLite", Nodes: c.Nodes}
	if c.DB != "" {
		report.Database = "PostgreSQL"
	}
	if !c.JSON {
		servers := "the server"
		if c.Nodes > 1 {
			servers = counted(c.Nodes, "node")
		}
		fmt.Fprintf(t.out, "%s on %s, with %s for %s and the bots together\n", report.Database, report.System, counted(report.Cores, "core"), servers)
	}
	scenarios, _ := c.chosen()
	for _, scenario := range scenarios {
		progress := &benchProgress{terminal: t, scenario: scenario.Name}
		result, err := scenario.Run(ctx, bench.Config{
			Program: program, Dir: c.Scratch, URL: c.DB, Nodes: c.Nodes,
			Duration: c.Duration, Players: c.Players, Profiles: c.Profiles, Progress: progress.show,
		})
		progress.clear()
		if ctx.Err() != nil {
			return errors.New("interrupted")
		} else if err != nil {
			return err
		}
		if report.Results = append(report.Results, result); !c.JSON {
			printResult(t, result)
		}
	}
	if c.JSON {
		return json.NewEncoder(t.out).Encode(report)
	}
	return nil
}

func printResult(t *terminal, result *bench.Result) {
	fmt.Fprintf(t.out, "\n%s: %s\n", result.Name, result.What)
	table := tabwriter.NewWriter(t.out, 0, 0, 2, ' ', 0)
	for _, figure := range result.Figures {
		fmt.Fprintf(table, "  %s\t%v\n", figure.Name, figure)
	}
	_ = table.Flush()
	for _, target := range result.Targets {
		verdict := "met   "
		if !target.Met {
			verdict = "MISSED"
		}
		fmt.Fprintf(t.out, "  %s  %s\n", verdict, target.Text)
	}
}

// benchProgress is a bar for each step on a terminal, and elsewhere a line.
type benchProgress struct {
	terminal *terminal
	scenario string

	mu   sync.Mutex
	step string
	bar  *progressbar.ProgressBar
}

func (p *benchProgress) show(step string, done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if step != p.step {
		p.clear()
		p.step = step
		if file, ok := p.terminal.err.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
			p.bar = progressbar.NewOptions(total, progressbar.OptionSetWriter(file), progressbar.OptionSetDescription(p.scenario+": "+step),
				progressbar.OptionThrottle(200*time.Millisecond), progressbar.OptionClearOnFinish())
		} else {
			fmt.Fprintf(p.terminal.err, "%s: %s\n", p.scenario, step)
		}
	}
	if p.bar != nil {
		_ = p.bar.Set(done)
	}
}

func (p *benchProgress) clear() {
	if p.bar != nil {
		_ = p.bar.Finish()
	}
}
