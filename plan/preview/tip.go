package preview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brickyard/plan"
)

// mostNamed is how many kinds of piece a tip names. The rest are counted together.
const mostNamed = 3

// verbs are the forms of a tip's phrases, in their order.
const (
	added   = "+%d %s"
	removed = "−%d %s"
	changed = "%d %s changed"
	moved   = "%d %s moved"
)

type tally struct {
	verb, noun string
	count      int
}

// Tip says what a stroke did to the pieces, and to the number of bricks that the house takes: "+6 walls · 120 bricks".
func (s *Scene) Tip(before []plan.Piece, costBefore int, rules plan.Rules) string {
	var phrases []string
	tallies, rest := s.tallies(plan.DiffPieces(before, s.pieces)), 0
	for i, t := range tallies {
		if i < mostNamed || len(tallies) == mostNamed+1 {
			phrases = append(phrases, fmt.Sprintf(t.verb, t.count, plural(t.noun, t.count)))
		} else {
			rest += t.count
		}
	}
	if rest > 0 {
		phrases = append(phrases, fmt.Sprintf("%d more", rest))
	}
	tip := strings.Join(phrases, ", ")
	if most := min(cmp.Or(rules.Pieces, plan.MaxPieces), plan.MaxPieces); len(s.pieces)-len(s.plan.Furniture) > most && len(s.pieces) > len(before) {
		return fmt.Sprintf("%s · over the limit of %d pieces", tip, most)
	}
	switch cost := s.Cost() - costBefore; {
	case tip == "":
	case cost > 0:
		return fmt.Sprintf("%s · %d %s", tip, cost, plural("brick", cost))
	case cost < 0:
		return fmt.Sprintf("%s · saves %d %s", tip, -cost, plural("brick", -cost))
	}
	return tip
}

// Problem names a piece that a stroke leaves with nothing to stand on, if it leaves more of them than there were.
func (s *Scene) Problem(before *plan.Plan, rules plan.Rules) string {
	now := s.layout.Unfounded(rules)
	if len(now) == 0 {
		return ""
	}
	old := before.Layout(rules.Catalog).Unfounded(rules)
	i := slices.IndexFunc(now, func(issue plan.Issue) bool { return !slices.Contains(old, issue) })
	if len(now) <= len(old) || i < 0 {
		return ""
	}
	return now[i].Text
}

// tallies leaves out posts, which nobody draws, and the wall that an opening takes the place of.
func (s *Scene) tallies(d plan.Difference) (tallies []tally) {
	count := func(verb string, p plan.Piece) {
		noun := s.noun(p)
		i := slices.IndexFunc(tallies, func(t tally) bool { return t.verb == verb && t.noun == noun })
		if i < 0 {
			i, tallies = len(tallies), append(tallies, tally{verb, noun, 0})
		}
		tallies[i].count++
	}
	isPost := func(p plan.Piece) bool { return p.Layer == plan.PostLayer }
	d.Added, d.Removed = slices.DeleteFunc(d.Added, isPost), slices.DeleteFunc(d.Removed, isPost)
	if len(d.Added) == 1 && len(d.Removed) == 1 && isThing(d.Added[0]) && d.Added[0].Layer == d.Removed[0].Layer && d.Added[0].Set == d.Removed[0].Set {
		count(moved, d.Added[0])
		return tallies
	}
	gone := map[plan.PieceID]plan.Piece{}
	for _, p := range d.Removed {
		gone[p.PieceID] = p
	}
	for _, p := range slices.SortedStableFunc(slices.Values(d.Added), byInterest) {
		switch old, replaces := gone[p.PieceID]; {
		case replaces && s.noun(old) == s.noun(p):
			count(changed, p)
		case replaces && p.Kind == plan.Wall && old.Kind.Tall():
			continue // an opening is walled up
		default:
			count(added, p)
		}
		delete(gone, p.PieceID)
	}
	for _, p := range slices.SortedStableFunc(slices.Values(d.Removed), byInterest) {
		if _, ok := gone[p.PieceID]; ok {
			count(removed, p)
		}
	}
	return tallies
}

func isThing(p plan.Piece) bool { return p.Layer == plan.FurnitureLayer || p.Layer == plan.ChestLayer }

// byInterest puts the ground last, and furniture just before it.
func byInterest(a, b plan.Piece) int {
	last := []plan.Layer{plan.FurnitureLayer, plan.FloorLayer, plan.FootingLayer}
	return slices.Index(last, a.Layer) - slices.Index(last, b.Layer)
}

func (s *Scene) noun(p plan.Piece) string {
	switch {
	case p.Layer == plan.FootingLayer:
		return "foundation tile"
	case p.Layer == plan.FloorLayer:
		return "floor tile"
	case p.Layer == plan.FurnitureLayer:
		return strings.ToLower(cmp.Or(s.catalog.Plan().Furniture[p.Set].Title, p.Set))
	case p.Kind == plan.Low:
		return "low wall"
	case p.Kind == plan.Crenel:
		return "crenellation"
	}
	return cmp.Or(string(p.Kind), string(p.Layer))
}

func plural(noun string, n int) string {
	switch {
	case n == 1 || strings.HasSuffix(noun, "s"):
		return noun
	case strings.HasSuffix(noun, "ch") || strings.HasSuffix(noun, "sh") || strings.HasSuffix(noun, "x"):
		return noun + "es"
	case strings.HasSuffix(noun, "lf"):
		return strings.TrimSuffix(noun, "f") + "ves"
	}
	return noun + "s"
}

// Refusal is the reason for which a stroke is refused, as a sentence for a player.
func Refusal(err *plan.FieldError) string {
	text := err.Reason
	if strings.HasPrefix(text, "is ") || strings.HasPrefix(text, "must ") || strings.HasPrefix(text, "has ") {
		if text = "the " + err.Field + " " + err.Reason; err.Field == "from" || err.Field == "to" {
			text = "that " + err.Reason
		}
	}
	if !strings.HasSuffix(text, "?") {
		text += "."
	}
	return capital(text)
}
