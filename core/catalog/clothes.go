package catalog

import (
	"slices"

	"brickyard/net/wire"
)

const (
	plainShirt wire.LOT = 4069
	plainPants wire.LOT = 2508

	// Shirt styles come in two runs of LOTs, each ordered by colour and then style.
	earlyStyles = 34
	lateStyles  = 6
)

var shirtColors = []uint32{0, 1, 2, 3, 5, 6, 7, 8, 9, 10, 11, 13, 14, 15, 16, 84, 96}

var pantsByColor = map[uint32]wire.LOT{
	0: 2508, 1: 2519, 3: 2515, 5: 2509, 6: 2524, 7: 2521, 8: 2522, 9: 2526,
	10: 2523, 11: 2513, 13: 2527, 14: 2517, 15: 2516, 16: 2511, 84: 2520, 96: 2514,
}

// Shirt is the item for a shirt chosen at character creation.
func Shirt(color, style uint32) wire.LOT {
	i := wire.LOT(slices.Index(shirtColors, color))
	switch {
	case i < 0 || style < 1 || style > earlyStyles+lateStyles:
		return plainShirt
	case style <= earlyStyles:
		return 4048 + earlyStyles*i + wire.LOT(style)
	default:
		return 5729 + lateStyles*i + wire.LOT(style-earlyStyles)
	}
}

// Pants is the item for pants chosen at character creation.
func Pants(color uint32) wire.LOT {
	if lot, ok := pantsByColor[color]; ok {
		return lot
	}
	return plainPants
}

func clothes() []*Item {
	var items []*Item
	for _, color := range shirtColors {
		for style := range uint32(earlyStyles + lateStyles) {
			items = append(items, clothing(Shirt(color, style+1), "Shirt", "chest"))
		}
	}
	for _, lot := range pantsByColor {
		items = append(items, clothing(lot, "Pants", "legs"))
	}
	return append(items, clothing(ThinkingHat, "Thinking hat", "hair"))
}

func clothing(lot wire.LOT, name, worn string) *Item {
	return &Item{LOT: lot, Name: name, Kind: Clothing, Bag: wire.BagItems, Stack: 1, Worn: worn}
}
