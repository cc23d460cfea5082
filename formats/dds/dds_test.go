package dds_test

import (
	"encoding/binary"
	"encoding/hex"
	"image"
	"image/color"
	"strings"
	"testing"

	"brickyard/formats/dds"
)

func TestAnIconHasTheClientsHeader(t *testing.T) {
	file := dds.Encode(image.NewNRGBA(image.Rect(0, 0, 128, 128)))
	if len(file) != 16512 {
		t.Fatalf("got %d bytes", len(file))
	}
	want := map[int]uint32{0: 0x20534444, 4: 124, 8: 0x81007, 12: 128, 16: 128, 20: 16384, 76: 32, 80: 4, 84: 0x35545844, 108: 0x1000}
	for offset := 0; offset < len(file); offset += 4 {
		if got := binary.LittleEndian.Uint32(file[offset:]); got != want[offset] {
			t.Fatalf("at %d: got %#x, want %#x", offset, got, want[offset])
		}
	}
}

// The expected bytes were worked out by hand from the format.
func TestBlocks(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 5, 4))
	for y := range 4 {
		for x, c := range []color.NRGBA{{255, 0, 0, 255}, {170, 0, 85, 219}, {85, 0, 170, 36}, {0, 0, 255, 255}} {
			picture.SetNRGBA(x, y, c)
		}
	}
	picture.SetNRGBA(3, 3, color.NRGBA{0, 255, 0, 0}) // unseen, so it must not sway the colours
	picture.SetNRGBA(4, 0, color.NRGBA{0, 255, 0, 255})

	want := strings.ReplaceAll("ff00 d0011d d0013d 00f8 1f00 787878f8"+"ff00 489224 499224 e007 e007 00000000", " ", "")
	got := hex.EncodeToString(dds.Encode(picture)[128:])
	const unseen = 30 // the choice of colour in the last row, where one pixel may take any
	if len(got) != len(want) || got[:unseen] != want[:unseen] || got[unseen+1:] != want[unseen+1:] {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
