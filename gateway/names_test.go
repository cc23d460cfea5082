package gateway

import (
	"strings"
	"testing"

	"brickyard/core/catalog"
)

func TestANameComesFromTheClientsLists(t *testing.T) {
	lists := catalog.Names{{"Able", strings.Repeat("Long", 8)}, nil, {"Ant", "Bee"}}
	for parts, want := range map[[3]uint32]string{{0, 1, 1}: "AbleAtticBee", {0, 0, 2}: "", {1, 0, 0}: ""} {
		if got := nameFromParts(parts, lists); got != want {
			t.Errorf("%v gives %q, not %q", parts, got, want)
		}
	}
}
