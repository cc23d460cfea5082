package browsertest

import (
	"bytes"
	"image/png"
	"testing"

	"brickyard/internal/browser"
	"brickyard/internal/testserver"
)

func TestTheLotIsMarkedOnTheSidesThatADoorShouldFace(t *testing.T) {
	lot := lotTab{visit(t, testserver.Start(t).Console("Ada", 0), "/plan"), t}
	lot.settle()
	picture, err := png.Decode(bytes.NewReader(lot.Picture()))
	if err != nil {
		t.Fatal(err)
	}
	const out = 0.17
	ground := browser.Eval[float64](lot.Tab, `fetch("/api/plans/catalog").then(r => r.json()).then(c => -c.floor_height / c.storey_height)`)
	for at, want := range map[spot]bool{
		{10.5, 12 + out, 0}: true, {16 + out, 9.5, 0}: true,
		{11, 12 + out, 0}: false, {10.5, -out, 0}: false, {-out, 9.5, 0}: false,
	} {
		at.up = ground
		pixel := lot.pixel(at)
		red, _, blue, _ := picture.At(int(pixel.X), int(pixel.Y)).RGBA()
		if isGold := red > blue+0x4000; isGold != want {
			t.Errorf("at %v there is red %#x and blue %#x; want gold: %v", at, red, blue, want)
		}
	}
}
