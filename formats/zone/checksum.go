package zone

import (
	"cmp"
	"maps"
	"slices"
)

// Checksum is the number that the client expects when it is told to load the zone. revisions has the
// revision of each of z.Scenes, in their order.
func (z *Zone) Checksum(revisions []uint32) uint32 {
	type place struct{ id, layer uint32 }
	byPlace := map[place]uint32{}
	for i, scene := range z.Scenes {
		byPlace[place{scene.ID, scene.Layer}] = revisions[i]
	}
	numbers := []uint32{0xFFFFFFFF, 0, z.Revision}
	for _, p := range slices.SortedFunc(maps.Keys(byPlace), func(a, b place) int {
		return cmp.Or(cmp.Compare(a.id, b.id), cmp.Compare(a.layer, b.layer))
	}) {
		numbers = append(numbers, p.id, p.layer, byPlace[p])
	}

	// Fletcher's checksum, except that the sums are folded only once.
	low, high := uint32(0xFFFF), uint32(0xFFFF)
	for _, number := range numbers {
		for _, half := range [2]uint32{number >> 16, number & 0xFFFF} {
			low += half
			high += low
		}
	}
	fold := func(sum uint32) uint32 { return sum&0xFFFF + sum>>16 }
	return fold(high)<<16 | fold(low)
}
