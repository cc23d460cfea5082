package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"testing"

	"brickyard/formats/lxfml"
	"brickyard/internal/gamefiles/fakeclient"
	"brickyard/internal/testenv"
)

func readPicture(t *testing.T, path string) *image.NRGBA {
	t.Helper()
	file, err := os.ReadFile(path)
	check(t, err)
	picture, err := png.Decode(bytes.NewReader(file))
	check(t, err)
	return picture.(*image.NRGBA)
}

func writeRedBeforeBlue(t *testing.T, path string) {
	t.Helper()
	pair := []lxfml.Brick{lxfml.NewBrick(3003, 21, lxfml.At(0, 0, 1.6)), lxfml.NewBrick(3003, 23, lxfml.At(0, 0, 0))}
	write(t, path, string(lxfml.Write(pair, lxfml.Ties{})))
}

func TestModelRenderDrawsFromEitherSide(t *testing.T) {
	inEmptyFolder(t)
	writeRedBeforeBlue(t, "pair.lxfml")
	for turn, wantRed := range map[string]bool{"0": true, "180": false, "-180": false} {
		brickyard(t, "model render pair.lxfml --out p.png --size 64 --turn="+turn).prints(0, "Drew 2 bricks in p.png")
		picture := readPicture(t, "p.png")
		near := picture.NRGBAAt(20, 42)
		equal(t, "size, and opacity of the corner", []int{picture.Rect.Dx(), int(picture.NRGBAAt(0, 0).A)}, []int{64, 0})
		equal(t, "the near brick is red, turned by "+turn, near.R > near.B, wantRed)
	}
}

func TestModelRenderTakesShapesFromTheClient(t *testing.T) {
	inEmptyFolder(t)
	t.Setenv("BRICKYARD_CLIENT", fakeclient.Sample().Packed(t))
	drawn := func(design int32) []byte {
		write(t, "one.lxfml", string(lxfml.Write([]lxfml.Brick{lxfml.NewBrick(design, 21, lxfml.At(0, 0, 0))}, lxfml.Ties{})))
		brickyard(t, "model render one.lxfml --out p.png --size 64").prints(0)
		return readPicture(t, "p.png").Pix
	}
	alias := drawn(fakeclient.Alias) // which only the client knows
	equal(t, "drawn as its design", bytes.Equal(alias, drawn(fakeclient.Shaped)), true)
	equal(t, "drawn as an unknown one", bytes.Equal(alias, drawn(999999)), false)
}

func TestModelRenderRefusesWithoutWriting(t *testing.T) {
	inEmptyFolder(t)
	writeRedBeforeBlue(t, "pair.lxfml")
	write(t, "empty.lxfml", string(lxfml.Write(nil, lxfml.Ties{})))
	write(t, "cut.lxfml", "<LXFML><Bricks>")
	brickyard(t, "model render empty.lxfml --out p.png").complains(1, "empty.lxfml has no bricks")
	brickyard(t, "model render cut.lxfml --out p.png").complains(1, "cut.lxfml", "damaged")
	brickyard(t, "model render pair.lxfml --out p.png --client nowhere").complains(1, "nowhere")
	contains(t, brickyard(t, "model render pair.lxfml --out p.png --size 9999").err, "from 16 to 2048")
	if _, err := os.Stat("p.png"); err == nil {
		t.Error("a picture was written")
	}
}

func TestTheBirdhouseHasAGable(t *testing.T) {
	file, err := os.ReadFile(testenv.Shared(t, "models", "birdhouse.lxf"))
	check(t, err)
	inEmptyFolder(t)
	piped(t, string(file), "model render - --out house.png --size 100 --turn 55").prints(0, "3345 bricks")
	picture := readPicture(t, "house.png")
	width := func(y int) (pixels int) {
		for x := range 100 {
			pixels += int(picture.NRGBAAt(x, y).A / 255)
		}
		return pixels
	}
	if peak, roof, eaves, walls := width(8), width(22), width(42), width(85); peak == 0 || peak+10 > roof || roof+10 > eaves || walls < roof || walls >= eaves {
		t.Errorf("widths from the top down: %d, %d, %d, %d", peak, roof, eaves, walls)
	}
}
