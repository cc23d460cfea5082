package doctor

import (
	"fmt"
	"io"
	"strings"
)

// Level says how bad a finding is.
type Level string

const (
	OK      Level = "ok"
	Warning Level = "warning" // the server starts, but somebody may not be able to play
	Failure Level = "FAILED"  // the server does not start, or nobody could play
)

// Finding is one result of a check.
type Finding struct {
	Level Level
	Topic string
	Text  string
	Cure  string // empty only if the level is OK
}

// Report is all that was found.
type Report struct {
	Findings  []Finding
	BootLines []string // none if the address or a port is not known
}

// Count is the number of findings of a level.
func (r *Report) Count(level Level) (n int) {
	for _, finding := range r.Findings {
		if finding.Level == level {
			n++
		}
	}
	return n
}

// Print writes the report for the operator.
func (r *Report) Print(w io.Writer) {
	const columns = "%-8s %-10s %s\n"
	for _, f := range r.Findings {
		fmt.Fprintf(w, columns, f.Level, f.Topic, oneLine(f.Text))
		if f.Cure != "" {
			fmt.Fprintf(w, columns, "", "", "To mend: "+oneLine(f.Cure))
		}
	}
	if len(r.BootLines) == 0 {
		fmt.Fprint(w, "\nThe lines for players' boot.cfg are printed once the address and the HTTP port are settled.\n")
	} else {
		fmt.Fprint(w, "\nPlayers put these lines in the boot.cfg beside the game, in place of those of the same names.\n")
		fmt.Fprintf(w, "The commas are part of them.\n\n%s\n", strings.Join(r.BootLines, "\n"))
	}
	fmt.Fprintf(w, "\nFailures: %d. Warnings: %d.\n", r.Count(Failure), r.Count(Warning))
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", "; ") }

// topic adds findings about one thing to a report.
type topic struct {
	report *Report
	name   string
}

func (t topic) ok(text string)         { t.add(OK, text, "") }
func (t topic) warn(text, cure string) { t.add(Warning, text, cure) }
func (t topic) fail(text, cure string) { t.add(Failure, text, cure) }

// failWith takes an error of the form "what is wrong; what to do", as those for operators are.
func (t topic) failWith(err error, otherwise string) {
	text := err.Error()
	if last := strings.LastIndex(text, "; "); last >= 0 {
		t.fail(text[:last], text[last+2:])
	} else {
		t.fail(text, otherwise)
	}
}

func (t topic) add(level Level, text, cure string) {
	t.report.Findings = append(t.report.Findings, Finding{level, t.name, text, cure})
}
