package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"golang.org/x/term"

	"brickyard/bindings/lua51"
	"brickyard/bindings/spec"
	"brickyard/core/catalog"
)

type testCommand struct {
	Paths     []string `arg:"" optional:"" name:"path" help:"Folders of specs, or spec files (default ./scripts and ./spec; with neither, the built-in specs)."`
	Scripts   string   `placeholder:"DIR" help:"The scripts folder that the specs play (default: the one they are in)."`
	BuiltIn   bool     `help:"Run the built-in specs, against any built-in scripts that the scripts folder replaces."`
	Directory string   `short:"C" placeholder:"DIR" help:"Change to this folder first."`
	Watch     bool     `short:"w" help:"Run again whenever a script or a spec is saved."`
	clientFlag
	items *catalog.Catalog

	Pattern        string   `short:"p" group:"Choosing" placeholder:"PATTERN" help:"The files in a folder that are specs (default _spec)."`
	ExcludePattern []string `group:"Choosing" sep:"none" placeholder:"PATTERN" help:"Files to leave out."`
	Tags           []string `short:"t" group:"Choosing" placeholder:"TAG" help:"Only tests with one of these #tags."`
	ExcludeTags    []string `group:"Choosing" placeholder:"TAG" help:"No tests with these."`
	Filter         []string `group:"Choosing" sep:"none" placeholder:"PATTERN" help:"Only tests whose full name matches."`
	FilterOut      []string `group:"Choosing" sep:"none" placeholder:"PATTERN" help:"No tests whose full name matches."`
	Name           []string `group:"Choosing" sep:"none" help:"Only the test with this full name."`
	Recursive      *bool    `negatable:"" group:"Choosing" help:"Look in subfolders too (the default)."`
	List           bool     `short:"l" group:"Choosing" help:"List the tests, and do not run them."`

	Shuffle   *bool  `negatable:"" aliases:"shuffle-tests,shuffle-files" group:"Running" help:"In random order."`
	Seed      int64  `group:"Running" help:"The seed of that order."`
	Sort      *bool  `negatable:"" aliases:"sort-tests,sort-files" group:"Running" help:"In order of their names."`
	Repeat    int    `group:"Running" placeholder:"COUNT" help:"So many times."`
	Lazy      *bool  `negatable:"" group:"Running" help:"Run setup and teardown only around tests that run."`
	KeepGoing *bool  `short:"k" negatable:"" group:"Running" help:"Go on after a failure (the default)."`
	Helper    string `group:"Running" placeholder:"FILE" help:"Lua to run before each spec file."`
	LPath     string `short:"m" name:"lpath" group:"Running" placeholder:"PATH" help:"Where else require looks, as in ./?.lua;./lib/?.lua."`
	Profile   string `short:"r" name:"run" group:"Running" placeholder:"NAME" help:"Take flags from that profile in ./.busted."`

	Output          string `short:"o" group:"Reporting" placeholder:"FORMAT" help:"utfTerminal (the default), plainTerminal, TAP, junit, json or gtest."`
	Verbose         bool   `short:"v" group:"Reporting" help:"Show tracebacks."`
	SuppressPending *bool  `negatable:"" group:"Reporting" help:"On a terminal, only count the pending tests."`
	DeferPrint      bool   `negatable:"" hidden:""` // busted's; details always come at the end
	Coverage        bool   `short:"c" group:"Reporting" help:"Count the lines of the scripts that run, print a table, and write --lcov."`
	LCOV            string `name:"lcov" default:"lcov.info" group:"Reporting" placeholder:"FILE" help:"Where --coverage writes its lcov file (default ${default})."`
}

func (c *testCommand) Run(t *terminal) error {
	if c.BuiltIn && len(c.Paths) > 0 {
		return usageError{errors.New("--built-in takes no paths; name a scripts folder with --scripts")}
	}
	var err error
	if c.items, err = c.readCatalog(t); err != nil {
		return err
	}
	if c.Directory != "" {
		if err := os.Chdir(c.Directory); err != nil {
			return err
		}
	}
	settings, err := c.settings()
	if err != nil {
		return err
	}
	reporter, err := spec.NewReporter(settings.Output, t.out, spec.ReportOptions{
		Verbose: settings.Verbose, SuppressPending: settings.SuppressPending, Color: wantsColor(t.out),
	})
	if err != nil {
		return usageError{err}
	}
	if c.Watch {
		return c.watch(t, settings, reporter)
	}
	plan, err := c.plan(settings)
	if err != nil {
		return err
	}
	return c.runOnce(t, plan, settings, reporter)
}

// settings lays the flags over the profile in .busted, if there is one.
func (c *testCommand) settings() (spec.Profile, error) {
	var p spec.Profile
	source, err := os.ReadFile(".busted")
	if err == nil {
		p, err = spec.ReadProfile(spec.File{Name: ".busted", Source: source}, c.Profile)
	}
	if err != nil && (c.Profile != "" || !errors.Is(err, os.ErrNotExist)) {
		return p, err
	}

	o := &p.Options
	for target, given := range map[*[]string][]string{
		&p.Paths: c.Paths, &p.ExcludePatterns: c.ExcludePattern, &o.Tags: c.Tags, &o.ExcludeTags: c.ExcludeTags,
		&o.Filter: c.Filter, &o.FilterOut: c.FilterOut, &o.Names: c.Name,
	} {
		if len(given) > 0 {
			*target = given
		}
	}
	p.Pattern, p.Helper, p.LPath = cmp.Or(c.Pattern, p.Pattern), cmp.Or(c.Helper, p.Helper), cmp.Or(c.LPath, p.LPath, "./?.lua;./?/init.lua;./src/?.lua")
	p.Output, p.Verbose, p.Coverage = cmp.Or(c.Output, p.Output, "utfTerminal"), c.Verbose || p.Verbose, c.Coverage || p.Coverage
	for target, given := range map[*bool]*bool{&o.Shuffle: c.Shuffle, &o.Sort: c.Sort, &o.Lazy: c.Lazy, &p.SuppressPending: c.SuppressPending} {
		if given != nil {
			*target = *given
		}
	}
	for target, opposite := range map[*bool]*bool{&o.NoKeepGoing: c.KeepGoing, &p.NoRecursive: c.Recursive} {
		if opposite != nil {
			*target = !*opposite
		}
	}
	o.List, o.Seed, o.Repeat = c.List || o.List, cmp.Or(c.Seed, o.Seed), cmp.Or(c.Repeat, o.Repeat)
	return p, nil
}

func wantsColor(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == ""
}

func (c *testCommand) runOnce(t *terminal, plan *specPlan, settings spec.Profile, reporter spec.Reporter) error {
	options := settings.Options
	options.Output, options.Require, options.Helper = t.err, spec.SearchPath(settings.LPath), plan.helper
	if plan.note != "" {
		fmt.Fprintln(t.err, plan.note)
	}
	if settings.Coverage {
		options.Coverage = &lua51.Coverage{}
	}
	summary := spec.Run(t.ctx, plan.specs, plan.suite(options.Coverage).Options(options), reporter)
	if settings.Coverage {
		if err := c.writeCoverage(t, options.Coverage, settings.Output); err != nil {
			return err
		}
	}
	if summary.ExitCode() != 0 || t.ctx.Err() != nil {
		return cmp.Or(summary.Err, errReported)
	}
	return nil
}

func (c *testCommand) writeCoverage(t *terminal, coverage *lua51.Coverage, format string) error {
	table := t.err // where a program reads the report, the table stays out of it
	if slices.Contains([]string{"utfTerminal", "plainTerminal"}, format) {
		table = t.out
	}
	file, err := os.Create(c.LCOV)
	if err != nil {
		return err
	}
	return errors.Join(spec.WriteCoverage(table, coverage), spec.WriteLCOV(file, coverage), file.Close())
}

// watch reads the files again every so often, which also finds those that are new.
func (c *testCommand) watch(t *terminal, settings spec.Profile, reporter spec.Reporter) error {
	const interval = 150 * time.Millisecond
	var ran, previous string
	for t.ctx.Err() == nil {
		plan, err := c.plan(settings)
		current := fmt.Sprint(err)
		if err == nil {
			current = plan.digest()
		}
		if current != ran && current == previous {
			if ran = current; err == nil {
				err = c.runOnce(t, plan, settings, reporter)
			}
			if err != nil && !errors.Is(err, errReported) {
				fmt.Fprintf(t.err, "brickyard: %v\n", err)
			}
			fmt.Fprintln(t.err, "Waiting for a file to be saved. Ctrl-C ends.")
		}
		previous = current
		time.Sleep(interval)
	}
	return nil
}
