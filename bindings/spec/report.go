package spec

import (
	"bufio"
	"fmt"
	"io"
	"strings"
	"unicode"

	"brickyard/internal/suggest"
)

// Reporter is told of one run, from one goroutine at a time.
type Reporter interface {
	// Begin comes first. With list set, tests are reported as Listed.
	Begin(list bool)
	Report(Result)
	// End comes last. Its error becomes Summary.Err.
	End(Summary) error
}

// ReportOptions tunes a reporter.
type ReportOptions struct {
	SuppressPending bool // a terminal only counts the pending tests
	Verbose         bool // add tracebacks
	Color           bool // for utfTerminal and gtest
}

// Formats are the names that NewReporter takes, in any case.
var Formats = []string{"utfTerminal", "plainTerminal", "TAP", "junit", "json", "gtest"}

// A format writes what it can as results come, and the rest at the end.
type format interface {
	each(w io.Writer, number int, result Result)
	end(w io.Writer, results []Result, summary Summary) error
}

// NewReporter returns a reporter that writes one of Formats to w. It can serve one run after another.
func NewReporter(name string, w io.Writer, opts ReportOptions) (Reporter, error) {
	var chosen format
	switch strings.ToLower(name) {
	case "utfterminal":
		chosen = terminal{opts, [...]string{Success: "●", Failure: "◼", Error: "✱", Pending: "◌"}}
	case "plainterminal":
		opts.Color = false
		chosen = terminal{opts, [...]string{Success: "+", Failure: "-", Error: "*", Pending: "."}}
	case "tap":
		chosen = tap{opts}
	case "junit":
		chosen = junit{}
	case "json":
		chosen = jsonFormat{}
	case "gtest":
		chosen = gtest{opts}
	default:
		return nil, fmt.Errorf("unknown output format %q (there are %s)%s",
			name, strings.Join(Formats, ", "), suggest.Hint(name, Formats))
	}
	return &writer{out: bufio.NewWriter(w), chosen: chosen}, nil
}

type writer struct {
	out            *bufio.Writer
	chosen, format format
	results        []Result
}

func (w *writer) Begin(list bool) {
	w.format, w.results = w.chosen, nil
	if list {
		w.format = listing{}
	}
}

func (w *writer) Report(result Result) {
	w.results = append(w.results, result)
	w.format.each(w.out, len(w.results), result)
	_ = w.out.Flush() // the writer keeps its error for End
}

func (w *writer) End(summary Summary) error {
	if err := w.format.end(w.out, w.results, summary); err != nil {
		return err
	}
	return w.out.Flush()
}

// detail is a result's message, with its traceback if that is wanted.
func detail(r Result, verbose bool) string {
	if verbose && r.Traceback != "" {
		return r.Message + "\n" + r.Traceback
	}
	return r.Message
}

// printable spells out control characters, so that a spec's text cannot steer a terminal.
func printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			fmt.Fprintf(&out, `\%03d`, r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func oneLine(text string) string {
	return strings.ReplaceAll(printable(text), "\n", `\n`)
}

// prefixed is text with prefix before each line, and a line break after each.
func prefixed(prefix, text string) string {
	if text == "" {
		return ""
	}
	return prefix + strings.ReplaceAll(printable(text), "\n", "\n"+prefix) + "\n"
}

func counted(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

func (o ReportOptions) paint(status Status, text string) string {
	if !o.Color {
		return text
	}
	return "\x1b[" + [...]string{Success: "32", Failure: "31", Error: "35", Pending: "33"}[status] + "m" + text + "\x1b[0m"
}
