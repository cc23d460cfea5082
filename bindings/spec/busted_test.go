package spec_test

import (
	"errors"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"brickyard/bindings/spec"
	"brickyard/bindings/spec/spectest"
	"brickyard/internal/testenv"
)

func TestSpecs(t *testing.T) {
	spectest.Run(t, find(t, "testdata/passing", "testdata/own"), spec.Options{Prepare: gameValues})
}

func TestEachTestEndsAsItsNameSays(t *testing.T) {
	r := runFiles(t, spec.Options{}, find(t, "testdata/outcomes/tests_spec.lua")...)
	equal(t, 26, len(r.results))
	for _, result := range r.results {
		if !strings.HasPrefix(result.Name, result.Status.String()+":") {
			t.Errorf("%s ended as %s: %s", result.Name, result.Status, result.Message)
		}
	}
}

// behaviour is what both runners must agree on.
type behaviour struct {
	Outcomes []string // sorted, since busted lists the troubles of hooks only at the end
	Trace    []string
	ExitCode int
}

var (
	traceLine  = regexp.MustCompile(`trace .*`)
	gtestLine  = regexp.MustCompile(`(?m)^\[ +(OK|SKIPPED|FAILED|ERROR) +\] (\S+) @ (\d+): (.*?)( \([\d.]+ ms\))?$`)
	gtestWords = map[string]spec.Status{
		"OK": spec.Success, "SKIPPED": spec.Pending, "FAILED": spec.Failure, "ERROR": spec.Error,
	}
)

func underBusted(t *testing.T, args ...string) (b behaviour) {
	command := exec.CommandContext(t.Context(), testenv.Program(t, "busted"), append(args, "--output=gtest")...)
	out, err := command.Output()
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	text := strings.ReplaceAll(string(out), "\r\n", "\n")
	for _, m := range gtestLine.FindAllStringSubmatch(text, -1) {
		// A test that did not pass is named twice: with its time, and in the closing lists.
		if m[1] == "OK" || m[5] == "" {
			b.Outcomes = append(b.Outcomes, fmt.Sprintf("%s:%s %s: %s", m[2], m[3], m[4], gtestWords[m[1]]))
		}
	}
	slices.Sort(b.Outcomes)
	b.Trace, b.ExitCode = traceLine.FindAllString(text, -1), command.ProcessState.ExitCode()
	return b
}

func here(t *testing.T, path string, opts spec.Options) (b behaviour) {
	r := runFiles(t, opts, find(t, path)...)
	for _, v := range r.results {
		b.Outcomes = append(b.Outcomes, fmt.Sprintf("%s:%d %s: %s", v.File, v.Line, v.Name, v.Status))
	}
	slices.Sort(b.Outcomes)
	b.Trace, b.ExitCode = traceLine.FindAllString(r.printed.String(), -1), r.summary.ExitCode()
	return b
}

func TestBustedAgrees(t *testing.T) {
	const hooks = "testdata/outcomes/hooks_spec.lua"
	for _, c := range []struct {
		args string
		opts spec.Options
	}{
		{"testdata/passing", spec.Options{}},
		{"testdata/outcomes", spec.Options{}},
		{hooks + " --lazy", spec.Options{Lazy: true}},
		{hooks + " --sort", spec.Options{Sort: true}},
		{hooks + " --no-keep-going", spec.Options{NoKeepGoing: true}},
		{hooks + " --tags=slow,absent", spec.Options{Tags: []string{"slow,absent"}}},
		{hooks + " --tags=fast --exclude-tags=deep", spec.Options{Tags: []string{"fast"}, ExcludeTags: []string{"deep"}}},
		{hooks + " --filter=^order.*%sa%s --filter=two", spec.Options{Filter: []string{"^order.*%sa%s", "two"}}},
		{hooks + " --filter-out=raises", spec.Options{FilterOut: []string{"raises"}}},
	} {
		t.Run(c.args, func(t *testing.T) {
			args := strings.Fields(c.args)
			want := underBusted(t, args...)
			if len(want.Outcomes) == 0 {
				t.Fatal("busted reported nothing")
			}
			equal(t, want, here(t, args[0], c.opts))
		})
	}
}
