package core

import (
	"cmp"
	"maps"
	"slices"
)

// Playing lists everyone on any node, by name. It may be called from any goroutine.
func (w *World) Playing() []Presence {
	others := w.elsewhere().Playing
	w.roster.mu.Lock()
	playing := slices.Collect(maps.Values(w.roster.present))
	for id, other := range others {
		if _, isHere := w.roster.present[id]; !isHere {
			playing = append(playing, other.Presence)
		}
	}
	w.roster.mu.Unlock()
	slices.SortFunc(playing, func(a, b Presence) int { return cmp.Compare(a.Name, b.Name) })
	return playing
}
