package spec

import (
	"fmt"
	"io"
	"strings"
)

// terminal writes a mark for each result, then whatever needs reading, then the counts.
type terminal struct {
	ReportOptions
	marks [4]string
}

func (t terminal) each(w io.Writer, _ int, r Result) {
	if t.shows(r) {
		fmt.Fprint(w, t.paint(r.Status, t.marks[r.Status]))
	}
}

func (t terminal) shows(r Result) bool { return r.Status != Pending || !t.SuppressPending }

func (t terminal) end(w io.Writer, results []Result, s Summary) error {
	fmt.Fprintf(w, "\n%s / %s / %s / %s : %.3f seconds\n",
		t.paint(Success, counted(s.Successes, "success", "successes")),
		t.paint(Failure, counted(s.Failures, "failure", "failures")),
		t.paint(Error, counted(s.Errors, "error", "errors")),
		t.paint(Pending, counted(s.Pending, "pending", "pending")), s.Duration.Seconds())
	titles := [...]string{Failure: "Failure", Error: "Error", Pending: "Pending"}
	for _, status := range []Status{Pending, Failure, Error} {
		for _, r := range results {
			if r.Status == status && t.shows(r) {
				fmt.Fprintf(w, "\n%s -> %s\n", t.paint(status, titles[status]), oneLine(r.place()))
				fmt.Fprint(w, prefixed("", r.Name), prefixed("", detail(r, t.Verbose)))
			}
		}
	}
	if s.Seed != 0 {
		fmt.Fprintf(w, "\nShuffled with --seed=%d\n", s.Seed)
	}
	return nil
}

type tap struct{ ReportOptions }

// In a TAP line, # would start a directive: a failing test tagged #todo would count as passed.
var tapEscapes = strings.NewReplacer(`\`, `\\`, "#", `\#`)

func (t tap) each(w io.Writer, number int, r Result) {
	name := tapEscapes.Replace(oneLine(r.Name))
	switch r.Status {
	case Success:
		fmt.Fprintf(w, "ok %d - %s\n", number, name)
	case Pending:
		fmt.Fprintf(w, "ok %d - %s # SKIP %s\n", number, name, oneLine(r.Message))
	default:
		fmt.Fprintf(w, "not ok %d - %s\n", number, name)
		fmt.Fprint(w, prefixed("# ", r.place()), prefixed("# ", detail(r, t.Verbose)))
	}
}

func (tap) end(w io.Writer, results []Result, s Summary) error {
	if s.Seed != 0 {
		fmt.Fprintf(w, "# Shuffled with --seed=%d\n", s.Seed)
	}
	fmt.Fprintf(w, "1..%d\n", len(results))
	return nil
}

// gtest writes in the manner of GoogleTest.
type gtest struct{ ReportOptions }

var gtestLabels = [...]string{
	Success: "[       OK ]", Failure: "[  FAILED  ]", Error: "[  ERROR   ]", Pending: "[ SKIPPED  ]",
}

func (g gtest) each(w io.Writer, _ int, r Result) {
	title := oneLine(r.place() + ": " + r.Name)
	fmt.Fprintln(w, g.paint(Success, "[ RUN      ]"), title)
	fmt.Fprint(w, prefixed("  ", detail(r, g.Verbose)))
	fmt.Fprintf(w, "%s %s (%d ms)\n", g.paint(r.Status, gtestLabels[r.Status]), title, r.Duration.Milliseconds())
}

func (g gtest) end(w io.Writer, results []Result, s Summary) error {
	fmt.Fprintf(w, "%s %s ran. (%d ms total)\n",
		g.paint(Success, "[==========]"), counted(len(results), "test", "tests"), s.Duration.Milliseconds())
	fmt.Fprintf(w, "%s %s.\n", g.paint(Success, "[  PASSED  ]"), counted(s.Successes, "test", "tests"))
	counts := [...]int{Pending: s.Pending, Failure: s.Failures, Error: s.Errors}
	for _, status := range []Status{Pending, Failure, Error} {
		label := g.paint(status, gtestLabels[status])
		if counts[status] > 0 {
			fmt.Fprintf(w, "%s %s, listed below:\n", label, counted(counts[status], "test", "tests"))
		}
		for _, r := range results {
			if r.Status == status {
				fmt.Fprintln(w, label, oneLine(r.place()+": "+r.Name))
			}
		}
	}
	if s.Seed != 0 {
		fmt.Fprintf(w, "Shuffled with --seed=%d\n", s.Seed)
	}
	return nil
}

// listing stands in for every format under Options.List.
type listing struct{}

func (listing) each(w io.Writer, _ int, r Result) {
	if r.broken() {
		fmt.Fprint(w, prefixed("", "Error -> "+r.Message))
		return
	}
	fmt.Fprintln(w, oneLine(r.place()+": "+r.Name))
}

func (listing) end(io.Writer, []Result, Summary) error { return nil }
