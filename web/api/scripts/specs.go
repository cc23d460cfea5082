package scripts

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/bindings/spec"
	"brickyard/web/route"
)

const (
	maxRunTime = 5 * time.Minute
	// maxResults is for the failures, and again for the rest.
	maxResults      = 500
	maxMessageBytes = 4 << 10
)

// SpecRun is a run of the folder's specs.
type SpecRun struct {
	State   string       `json:"state" doc:"idle before the first run, then running, passed, failed, or empty if the folder has no specs."`
	Started *time.Time   `json:"started,omitempty"`
	Seconds float64      `json:"seconds" doc:"How long it took, once it has ended."`
	By      string       `json:"by_name"`
	Passed  int          `json:"passed"`
	Failed  int          `json:"failed"`
	Pending int          `json:"pending"`
	Results []SpecResult `json:"results" doc:"Up to 500 failures, and then up to 500 others."`
}

// SpecResult is how one spec ended.
type SpecResult struct {
	Status  string  `json:"status" doc:"success, failure, error or pending."`
	Name    string  `json:"name"`
	File    string  `json:"file"`
	Line    int     `json:"line" doc:"0 for a whole file."`
	Message string  `json:"message"`
	Seconds float64 `json:"seconds"`
	Source  *Source `json:"source,omitempty"`
}

// specRunner has one run at a time, and is its [spec.Reporter].
type specRunner struct {
	mu             sync.Mutex
	run            SpecRun
	files          bindings.Files
	broken, others []SpecResult
}

func (a *api) lastRun(context.Context, route.Caller, route.None) (SpecRun, error) {
	return a.specs.read(), nil
}

func (a *api) startRun(_ context.Context, caller route.Caller, _ route.None) (SpecRun, error) {
	files, err := a.Folder.Read()
	if err != nil {
		return SpecRun{}, route.Errorf(route.Refused, "The specs cannot run: %v.", err)
	}
	if a.specs.claim(files, authorOf(caller).Name) {
		go func() {
			ctx, cancel := context.WithTimeoutCause(a.Serving, maxRunTime, fmt.Errorf("the specs took more than %v", maxRunTime))
			defer cancel()
			a.specs.finish(sim.Report(ctx, files, a.Catalog, &a.specs))
		}()
	}
	return a.specs.read(), nil
}

func (r *specRunner) read() SpecRun {
	r.mu.Lock()
	defer r.mu.Unlock()
	run := r.run
	run.State, run.Results = cmp.Or(run.State, "idle"), list(slices.Concat(r.broken, r.others))
	return run
}

func (r *specRunner) claim(files bindings.Files, by string) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.run.State == "running" {
		return false
	}
	r.run = SpecRun{State: "running", Started: new(time.Now().UTC()), By: by}
	r.files, r.broken, r.others = files.Over(bindings.BuiltIn()), nil, nil
	return true
}

func (r *specRunner) finish(found bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.files, r.run.Seconds = nil, time.Since(*r.run.Started).Seconds()
	switch {
	case !found:
		r.run.State = "empty"
	case r.run.Failed > 0:
		r.run.State = "failed"
	default:
		r.run.State = "passed"
	}
}

func (r *specRunner) Begin(bool)             {}
func (r *specRunner) End(spec.Summary) error { return nil }

func (r *specRunner) Report(ended spec.Result) {
	r.mu.Lock()
	defer r.mu.Unlock()
	result := SpecResult{
		Status: ended.Status.String(), Name: clip(ended.Name), File: ended.File, Line: ended.Line,
		Message: clip(ended.Message), Seconds: ended.Duration.Seconds(),
	}
	into := &r.others
	switch ended.Status {
	case spec.Success:
		r.run.Passed++
	case spec.Pending:
		r.run.Pending++
	default:
		r.run.Failed++
		into, result.Source = &r.broken, (*Source)(r.files.Quote(result.Message))
	}
	if len(*into) < maxResults {
		*into = append(*into, result)
	}
}

func clip(text string) string {
	if len(text) <= maxMessageBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxMessageBytes], "") + "…"
}
