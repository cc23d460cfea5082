package assistant

import (
	"fmt"
	"slices"
	"strings"

	"brickyard/net/wire"
)

// An assistant reads every word of an answer, so lists are cut to these lengths.
const (
	mostIssues    = 12
	mostItems     = 8
	mostFurniture = 40
	mostLines     = 10
)

// answer is the text that a tool gives back.
type answer struct {
	lines  []string
	quoted []string // what the rules said
}

func (a *answer) say(format string, args ...any) {
	a.lines = append(a.lines, fmt.Sprintf(format, args...))
}

func (a *answer) quote(lines []string) {
	for _, line := range lines {
		if line = fmt.Sprintf("%.300q", line); !slices.Contains(a.quoted, line) {
			a.quoted = append(a.quoted, line)
		}
	}
}

func (a *answer) text() string {
	a.list("The game says", a.quoted, mostLines)
	return strings.Join(a.lines, "\n")
}

func (a *answer) list(title string, items []string, most int) {
	if len(items) > most {
		items = append(items[:most:most], fmt.Sprintf("and %d more", len(items)-most))
	}
	if len(items) > 0 {
		a.say("%s: %s.", title, strings.Join(items, ", "))
	}
}

func due(m wire.Material) int64     { return int64(m.Due) }
func salvage(m wire.Material) int64 { return int64(m.Salvage) }
func missing(m wire.Material) int64 { return int64(max(0, m.Due-m.Carried)) }

func total(materials []wire.Material, of func(wire.Material) int64) (sum int64) {
	for _, material := range materials {
		sum += of(material)
	}
	return sum
}

func (a *answer) describeReport(report *wire.PlanReport) {
	// These have a line of their own, below.
	warnings := slices.DeleteFunc(slices.Clone(report.Warnings), func(w wire.PlanIssue) bool { return w.Code == "furniture_missing" })
	a.say("Pieces: %d. Problems: %d.", report.Pieces, len(report.Problems))
	a.describeIssues("Problem", report.Problems)
	a.describeIssues("Warning", warnings)
	a.describeMaterials(report.Materials)
	var lacking []string
	for _, need := range report.Furniture {
		if need.Used > need.Available {
			lacking = append(lacking, fmt.Sprintf("%s (%d)", need.Item, need.Used-need.Available))
		}
	}
	a.list("Furniture that would wait until the owner has it", lacking, mostItems)
}

// describeIssues gives each kind of issue one line, so that a hundred of one kind hide no other.
func (a *answer) describeIssues(title string, issues []wire.PlanIssue) {
	const mostPlaces = 4
	var kinds []wire.PlanIssue
	places := map[string][]string{}
	for _, issue := range issues {
		if places[issue.Code+issue.Text] == nil {
			kinds = append(kinds, issue)
		}
		places[issue.Code+issue.Text] = append(places[issue.Code+issue.Text], fmt.Sprintf("(%d,%d) on storey %d", issue.X, issue.Y, issue.Storey))
	}
	for _, kind := range kinds[:min(len(kinds), mostIssues)] {
		a.list(fmt.Sprintf("- %s %s: %s. At", title, kind.Code, strings.TrimSuffix(kind.Text, ".")), places[kind.Code+kind.Text], mostPlaces)
	}
	if len(kinds) > mostIssues {
		a.say("- and %d more kinds", len(kinds)-mostIssues)
	}
}

func (a *answer) describeMaterials(materials []wire.Material) {
	a.say("Bricks due: %d, after %d of salvage. You carry %d of them.",
		total(materials, due), total(materials, salvage), total(materials, due)-total(materials, missing))
	var lines []string
	for _, m := range slices.SortedStableFunc(slices.Values(materials), func(a, b wire.Material) int { return int(b.Due - a.Due) }) {
		if m.Due > 0 {
			lines = append(lines, fmt.Sprintf("%s (%d)", m.Name, m.Due))
		}
	}
	a.list("Due", lines, mostItems)
}

func (a *answer) describeHouse(house *wire.House) {
	switch {
	case house.Raised && house.Built == "":
		a.say("The plan was empty. No house stands there now.")
	case house.Raised:
		a.say("The house is raised.")
	case house.Built != "":
		a.say("A house stands there.")
	default:
		a.say("No house stands there yet.")
	}
	if house.Project != "" || total(house.Materials, due) > 0 {
		a.say("A project waits for its bricks.")
		a.describeMaterials(house.Materials)
	}
	a.list("Furniture that waits until the owner has it", counted(house.Waiting), mostItems)
	a.list("In the site's crate", counted(house.Crate), mostItems)
}

func counted(items []wire.ItemCount) (lines []string) {
	for _, item := range items {
		lines = append(lines, fmt.Sprintf("%s (%d)", item.Name, item.Count))
	}
	return lines
}

func (a *answer) describeStore(store *wire.Store) {
	a.say("You have %d coins.", store.Coins)
	switch {
	case !store.PermitNeeded:
		a.say("No permit is needed.")
	case store.Permits > 0:
		a.say("A permit is needed, and you hold %d.", store.Permits)
	default:
		a.say("A permit is needed to commit, and you hold none. Give buy to get one for %d coins.", store.PermitPrice)
	}
	var furniture []string
	for _, ware := range store.Furniture {
		if ware.Held > 0 {
			ware.Item += fmt.Sprintf(" (you have %d)", ware.Held)
		}
		furniture = append(furniture, ware.Item)
	}
	a.list("Furniture for plans", furniture, mostFurniture)
}
