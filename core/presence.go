package core

import (
	"cmp"
	"maps"
	"slices"
)

// Playing lists everyone on the server, by name. It may be called from any goroutine.
func (w *World) Playing() []Presence {
	w.roster.mu.Lock()
	playing := slices.Collect(maps.Values(w.roster.present))
	w.roster.mu.Unlock()
	slices.SortFunc(playing, func(a, b Presence) int { return cmp.Compare(a.Name, b.Name) })
	return playing
}
