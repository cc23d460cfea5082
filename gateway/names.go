package gateway

import (
	"strings"
	"unicode"

	"brickyard/core/catalog"
)

// maxNameUnits is what the packets that carry a name hold, in UTF-16 units.
const maxNameUnits = 32

// isCharacterName allows letters and digits, with a little punctuation and single spaces after the first.
func isCharacterName(name string) bool {
	for i, r := range name {
		joins := unicode.IsMark(r) || strings.ContainsRune(" -_.'", r)
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && (i == 0 || !joins) {
			return false
		}
	}
	return name != "" && fitsPacket(name, maxNameUnits) && !strings.HasSuffix(name, " ") && !strings.Contains(name, "  ")
}

// nameWords stand in for the client's three lists, where the catalogue lacks them.
var nameWords = catalog.Names{
	strings.Fields(`Amber Bold Brisk Calm Cheery Clever Copper Cosy Dapper Eager Fancy Gentle Golden Handy Hardy Jolly
		Keen Lively Lofty Lucky Merry Mighty Nimble Plucky Quiet Rosy Silver Snappy Sturdy Sunny Swift Tidy Witty`),
	strings.Fields(`Arch Attic Axle Beam Bolt Brick Bridge Cabin Castle Chimney Cog Dome Fence Gable Garden Gate Hinge
		Ladder Lantern Mortar Pebble Pillar Plank Porch Rafter Rocket Slope Stud Tile Timber Tower Turret Wheel Window Wing`),
	strings.Fields(`Badger Beaver Builder Carver Crafter Cricket Dreamer Falcon Finch Fitter Fox Gecko Heron Joiner Keeper
		Lark Maker Marten Mason Mender Mole Newt Otter Owl Painter Pilot Planner Puffin Ranger Robin Rover Smith Stacker
		Tinker Weaver Wren Yak`),
}

// nameFromParts makes the same name from the same three choices. With the client's lists it is the one
// that the player saw, and it is empty if the lists do not have it.
func nameFromParts(parts [3]uint32, lists catalog.Names) string {
	var name strings.Builder
	for i, words := range nameWords {
		switch known := lists[i]; {
		case len(known) == 0:
			name.WriteString(words[parts[i]%uint32(len(words))])
		case parts[i] < uint32(len(known)):
			name.WriteString(known[parts[i]])
		default:
			return ""
		}
	}
	if !fitsPacket(name.String(), maxNameUnits) {
		return ""
	}
	return name.String()
}
