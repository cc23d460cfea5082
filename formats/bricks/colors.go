package bricks

import "slices"

// ClearAlpha is the opacity of every clear colour.
const ClearAlpha = 0.59

// Color is one material of the client's palette.
type Color struct {
	ID    int32 // as in a part's materials
	Name  string
	RGB   uint32 // sRGB, 0xRRGGBB
	Clear bool
}

// Colors lists the known colours, the opaque ones first.
func Colors() []Color { return slices.Clone(colors) }

// ColorByID finds a colour by its material id.
func ColorByID(id int32) (Color, bool) {
	color, ok := colorByID[id]
	return color, ok
}

var colorByID = index(colors, func(c Color) int32 { return c.ID })

var colors = []Color{
	{ID: 1, Name: "white", RGB: 0xF4F4F4},
	{ID: 5, Name: "tan", RGB: 0xD9BA7A},
	{ID: 18, Name: "nougat", RGB: 0xD67240},
	{ID: 21, Name: "red", RGB: 0xDE000D},
	{ID: 23, Name: "blue", RGB: 0x0057A8},
	{ID: 24, Name: "yellow", RGB: 0xFEC400},
	{ID: 26, Name: "black", RGB: 0x131313},
	{ID: 28, Name: "green", RGB: 0x007B28},
	{ID: 37, Name: "bright green", RGB: 0x009624},
	{ID: 38, Name: "dark orange", RGB: 0xA83D15},
	{ID: 102, Name: "medium blue", RGB: 0x478CC6},
	{ID: 106, Name: "orange", RGB: 0xE76318},
	{ID: 119, Name: "lime", RGB: 0x94B80A},
	{ID: 124, Name: "magenta", RGB: 0x9C006B},
	{ID: 135, Name: "sand blue", RGB: 0x5E748C},
	{ID: 138, Name: "dark tan", RGB: 0x8C7552},
	{ID: 140, Name: "dark blue", RGB: 0x002541},
	{ID: 141, Name: "dark green", RGB: 0x003416},
	{ID: 151, Name: "sand green", RGB: 0x5F8265},
	{ID: 154, Name: "dark red", RGB: 0x80081B},
	{ID: 192, Name: "reddish brown", RGB: 0x5B1C0C},
	{ID: 194, Name: "medium grey", RGB: 0x9C9191},
	{ID: 199, Name: "dark grey", RGB: 0x4C5156},
	{ID: 208, Name: "light grey", RGB: 0xE3E3D9},
	{ID: 222, Name: "pink", RGB: 0xED9EC2},
	{ID: 40, Name: "clear", RGB: 0xEEEEEE, Clear: true},
	{ID: 41, Name: "clear red", RGB: 0xE02A29, Clear: true},
	{ID: 42, Name: "clear light blue", RGB: 0x3EB8C5, Clear: true},
	{ID: 43, Name: "clear blue", RGB: 0x0849A4, Clear: true},
	{ID: 44, Name: "clear yellow", RGB: 0xF9EF69, Clear: true},
}
