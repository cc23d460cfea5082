package darkflame

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

const (
	// maxExamples keeps a report short, and its memory level.
	maxExamples = 10
	maxLine     = 200
)

// Report says what an import did.
type Report struct {
	Source         string // without its password
	DryRun         bool
	Came           Counts
	Known          struct{ Accounts, Characters int } // skipped, since they had come before
	Repaired, Left []Finding
	Warnings       []Finding // of what came as it was, and cannot be used as it is
}

// Counts are of what came in one import.
type Counts struct {
	Accounts, GameMasters, Characters, Stacks, Properties, Models, Blueprints, Assemblies, Behaviors, Friends int
}

// Finding is all the cases of one kind.
type Finding struct {
	What     string
	Count    int
	Examples []string
}

func (r *Report) repair(what, format string, args ...any) {
	note(&r.Repaired, maxExamples, what, format, args...)
}

// repairEach lists every case, for what the operator has to tell each player.
func (r *Report) repairEach(what, format string, args ...any) {
	note(&r.Repaired, math.MaxInt, what, format, args...)
}

func (r *Report) warn(what, format string, args ...any) {
	note(&r.Warnings, maxExamples, what, format, args...)
}

func (r *Report) leave(what, format string, args ...any) {
	note(&r.Left, maxExamples, what, format, args...)
}

func note(findings *[]Finding, examples int, what, format string, args ...any) {
	i := slices.IndexFunc(*findings, func(f Finding) bool { return f.What == what })
	if i < 0 {
		i, *findings = len(*findings), append(*findings, Finding{What: what})
	}
	f := &(*findings)[i]
	if f.Count++; len(f.Examples) < examples {
		f.Examples = append(f.Examples, label(fmt.Sprintf(format, args...), maxLine))
	}
}

func (r *Report) String() string {
	var text strings.Builder
	if r.DryRun {
		fmt.Fprintf(&text, "Dry run: nothing was written. This would come from %s:\n", r.Source)
	} else {
		fmt.Fprintf(&text, "Imported from %s:\n", r.Source)
	}
	line := func(count int, what string) { fmt.Fprintf(&text, "%8d %s\n", count, what) }
	line(r.Came.Accounts, fmt.Sprintf("accounts (%d with a GM level)", r.Came.GameMasters))
	line(r.Came.Characters, "characters")
	line(r.Came.Stacks, "stacks in bags")
	line(r.Came.Properties, "properties")
	line(r.Came.Models, "placed models")
	line(r.Came.Blueprints, "blueprints")
	line(r.Came.Assemblies, "rockets and cars")
	line(r.Came.Behaviors, "behaviors (kept, but not run)")
	line(r.Came.Friends, "friends")
	if r.Known.Accounts > 0 {
		text.WriteString("Already imported, and not changed:\n")
		line(r.Known.Accounts, "accounts")
		line(r.Known.Characters, "characters, with all that they own")
	}
	section := func(title string, findings []Finding) {
		if len(findings) == 0 {
			title += " nothing"
		}
		fmt.Fprintln(&text, title)
		for _, f := range findings {
			line(f.Count, f.What)
			for _, example := range f.Examples {
				fmt.Fprintf(&text, "%11s%s\n", "", example)
			}
			if more := f.Count - len(f.Examples); more > 0 {
				fmt.Fprintf(&text, "%11sand %d more\n", "", more)
			}
		}
	}
	section("Repaired:", r.Repaired)
	if len(r.Warnings) > 0 {
		section("Came, but needs attention:", r.Warnings)
	}
	section("Left behind:", r.Left)
	return text.String()
}
