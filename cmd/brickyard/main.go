// Brickyard is a building server for LEGO Universe whose rules are Lua that can be edited while it runs.
// Run it with --help for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"
)

// Exit statuses.
const (
	exitDone = iota
	exitFailed
	exitUsage
)

type commands struct {
	Serve   serveCommand   `cmd:"" help:"Run the server."`
	Account accountCommand `cmd:"" help:"Manage logins. This works while the server runs."`
	Backup  backupCommand  `cmd:"" help:"Copy all the data to a file. This works while the server runs."`
	Restore restoreCommand `cmd:"" help:"Load a backup into an empty data folder or database."`
	Audit   auditCommand   `cmd:"" help:"Check the stored world against its ledger. This works while the server runs."`
	Import  importCommand  `cmd:"" help:"Bring in the accounts, characters and builds of another server."`
	Doctor  doctorCommand  `cmd:"" help:"Check an installation, and print the boot.cfg lines for players."`
	Init    initCommand    `cmd:"" help:"Write a scripts folder: commented rules, an example mod, and types for your editor."`
	Check   checkCommand   `cmd:"" help:"Load a scripts folder as a reload would, and report."`
	Test    testCommand    `cmd:"" help:"Run Lua specs against a simulated server."`
	Bot     botCommand     `cmd:"" help:"Log bots in to a running server and have them build."`
	MCP     mcpCommand     `cmd:"" name:"mcp" help:"Let an AI assistant plan and raise houses on a running server."`
	Bench   benchCommand   `cmd:"" help:"Measure this machine, with bots on a scratch server."`
	Model   modelCommand   `cmd:"" help:"Work with model files."`
	Plan    planCommand    `cmd:"" help:"Work with house plans."`
	Wire    wireCommand    `cmd:"" help:"Turn packets into JSON and back."`
	Version versionCommand `cmd:"" help:"Print the version."`
}

// terminal is a command's surroundings.
type terminal struct {
	ctx      context.Context // ends at the first SIGINT or SIGTERM
	in       io.Reader
	out, err io.Writer
}

// usageError is a mistake in the command line that only the command itself can see.
type usageError struct{ error }

// errReported ends a command whose output has said what is wrong.
var errReported = errors.New("failed")

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // so that a second signal ends the process at once
	os.Exit(run(&terminal{ctx, os.Stdin, os.Stdout, os.Stderr}, os.Args[1:]))
}

func run(t *terminal, args []string) int {
	helped := false
	parser := kong.Must(&commands{},
		kong.Name("brickyard"),
		kong.Description("A building server for LEGO Universe whose rules are Lua that you edit while it runs.\n\n"+
			"To see it work: brickyard serve --demo"),
		kong.DefaultEnvars("BRICKYARD"),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true}),
		kong.Writers(t.out, t.err),
		kong.Exit(func(int) { helped = true }),
	)
	if len(args) == 0 {
		parser.Stdout = t.err
		_, _ = parser.Parse([]string{"--help"})
		return exitUsage
	}
	switch args[0] { // what people try first
	case "--version":
		args = []string{"version"}
	case "help":
		args = slices.Concat(args[1:], []string{"--help"})
	}
	command, err := parser.Parse(args)
	if helped {
		return exitDone
	}
	if err != nil {
		err = usageError{err}
	} else {
		err = command.Run(t)
	}

	_, misused := errors.AsType[usageError](err)
	switch {
	case err == nil:
		return exitDone
	case misused:
		fmt.Fprintf(t.err, "brickyard: %s (see --help)\n", withoutURLs(err.Error(), args))
		return exitUsage
	case !errors.Is(err, errReported):
		fmt.Fprintf(t.err, "brickyard: %s\n", strings.ReplaceAll(err.Error(), "\n", "; "))
	}
	return exitFailed
}

type logFlags struct {
	LogLevel  slog.Level `default:"info" placeholder:"LEVEL" help:"The least that is logged: debug, info, warn or error."`
	LogFormat string     `default:"text" enum:"text,json" help:"How the log is written: text, or json for one object a line."`
}

func (f logFlags) logger(t *terminal) *slog.Logger {
	options := &slog.HandlerOptions{Level: f.LogLevel}
	if f.LogFormat == "json" {
		return slog.New(slog.NewJSONHandler(t.err, options))
	}
	return slog.New(slog.NewTextHandler(t.err, options))
}

// read gives the contents of a file, or for "-" of standard input.
func (t *terminal) read(path string, limit int64) ([]byte, error) {
	source := t.in
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	data, err := io.ReadAll(io.LimitReader(source, limit+1))
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s is larger than %d MiB", path, limit>>20)
	}
	return data, err
}
