package bricks

var (
	lookalikeByID  = index(lookalikes, func(d Design) int32 { return d.ID })
	otherColorByID = index(otherColors, func(c Color) int32 { return c.ID })
)

// Paint is the colour that a material is drawn in. An unknown one is grey.
func Paint(material int32) Color {
	if color, ok := colorByID[material]; ok {
		return color
	}
	if color, ok := otherColorByID[material]; ok {
		return color
	}
	return Color{ID: material, Name: "unknown", RGB: 0xA0A0A0}
}

// lookalikes are common in files from LEGO Digital Designer. They are only drawn, each as the plain
// shape nearest to it, and are not items.
var lookalikes = []Design{
	{ID: 2456, Kind: Brick, X: 6, Z: 2, H: 3},
	{ID: 6112, Kind: Brick, X: 12, Z: 1, H: 3},
	{ID: 2465, Kind: Brick, X: 16, Z: 1, H: 3},
	{ID: 14716, Kind: Brick, X: 1, Z: 1, H: 9},
	{ID: 2453, Kind: Brick, X: 1, Z: 1, H: 15},
	{ID: 2454, Kind: Brick, X: 2, Z: 1, H: 15},
	{ID: 3245, Kind: Brick, X: 2, Z: 1, H: 6},
	{ID: 87087, Kind: Brick, X: 1, Z: 1, H: 3},
	{ID: 4070, Kind: Brick, X: 1, Z: 1, H: 3},
	{ID: 11211, Kind: Brick, X: 2, Z: 1, H: 3},
	{ID: 30414, Kind: Brick, X: 4, Z: 1, H: 3},
	{ID: 2877, Kind: Brick, X: 2, Z: 1, H: 3},
	{ID: 98283, Kind: Brick, X: 2, Z: 1, H: 3},
	{ID: 3700, Kind: Brick, X: 2, Z: 1, H: 3},
	{ID: 3701, Kind: Brick, X: 4, Z: 1, H: 3},
	{ID: 3894, Kind: Brick, X: 6, Z: 1, H: 3},
	{ID: 3702, Kind: Brick, X: 8, Z: 1, H: 3},
	{ID: 3703, Kind: Brick, X: 16, Z: 1, H: 3},
	{ID: 4477, Kind: Plate, X: 10, Z: 1, H: 1},
	{ID: 60479, Kind: Plate, X: 12, Z: 1, H: 1},
	{ID: 2445, Kind: Plate, X: 12, Z: 2, H: 1},
	{ID: 91988, Kind: Plate, X: 14, Z: 2, H: 1},
	{ID: 4282, Kind: Plate, X: 16, Z: 2, H: 1},
	{ID: 3030, Kind: Plate, X: 10, Z: 4, H: 1},
	{ID: 3029, Kind: Plate, X: 12, Z: 4, H: 1},
	{ID: 3033, Kind: Plate, X: 10, Z: 6, H: 1},
	{ID: 3028, Kind: Plate, X: 12, Z: 6, H: 1},
	{ID: 3456, Kind: Plate, X: 14, Z: 6, H: 1},
	{ID: 3027, Kind: Plate, X: 16, Z: 6, H: 1},
	{ID: 92438, Kind: Plate, X: 16, Z: 8, H: 1},
	{ID: 91405, Kind: Plate, X: 16, Z: 16, H: 1},
	{ID: 32028, Kind: Plate, X: 2, Z: 1, H: 1},
	{ID: 63864, Kind: Tile, X: 3, Z: 1, H: 1},
	{ID: 4162, Kind: Tile, X: 8, Z: 1, H: 1},
	{ID: 26603, Kind: Tile, X: 3, Z: 2, H: 1},
	{ID: 87079, Kind: Tile, X: 4, Z: 2, H: 1},
	{ID: 10202, Kind: Tile, X: 6, Z: 6, H: 1},
	{ID: 90498, Kind: Tile, X: 16, Z: 8, H: 1},
	{ID: 2412, Kind: Tile, X: 2, Z: 1, H: 1},
	{ID: 3794, Kind: Tile, X: 2, Z: 1, H: 1},
	{ID: 6179, Kind: Tile, X: 4, Z: 4, H: 1},
	{ID: 3941, Kind: RoundBrick, X: 2, Z: 2, H: 3},
	{ID: 85861, Kind: RoundPlate, X: 1, Z: 1, H: 1},
	{ID: 4032, Kind: RoundPlate, X: 2, Z: 2, H: 1},
	{ID: 4286, Kind: Slope33, X: 1, Z: 3, H: 3},
	{ID: 4161, Kind: Slope33, X: 3, Z: 3, H: 3},
	{ID: 3297, Kind: Slope33, X: 4, Z: 3, H: 3},
	{ID: 60481, Kind: Slope45, X: 1, Z: 2, H: 6},
	{ID: 2449, Kind: InvertedSlope, X: 1, Z: 2, H: 9},
	{ID: 4287, Kind: InvertedSlope, X: 1, Z: 3, H: 3},
	{ID: 3747, Kind: InvertedSlope, X: 2, Z: 3, H: 3},
	{ID: 3042, Kind: Ridge, X: 3, Z: 2, H: 3},
}

// otherColors are only drawn, too. Their values are approximate.
var otherColors = []Color{
	{ID: 191, Name: "flame orange", RGB: 0xFCAC00},
	{ID: 212, Name: "light blue", RGB: 0x9DC3F7},
	{ID: 221, Name: "dark pink", RGB: 0xD3359D},
	{ID: 226, Name: "light yellow", RGB: 0xFFEC6C},
	{ID: 268, Name: "dark purple", RGB: 0x441A91},
	{ID: 283, Name: "light nougat", RGB: 0xF5C189},
	{ID: 297, Name: "warm gold", RGB: 0xAA7F2E},
	{ID: 308, Name: "dark brown", RGB: 0x352100},
	{ID: 312, Name: "medium nougat", RGB: 0xAA7D55},
	{ID: 315, Name: "silver", RGB: 0x8C8C8C},
	{ID: 316, Name: "titanium", RGB: 0x3E3C39},
	{ID: 321, Name: "dark azure", RGB: 0x469BC3},
	{ID: 322, Name: "medium azure", RGB: 0x68C3E2},
	{ID: 323, Name: "aqua", RGB: 0xD3F2EA},
	{ID: 324, Name: "medium lavender", RGB: 0xA06EB9},
	{ID: 325, Name: "lavender", RGB: 0xCDA4DE},
	{ID: 326, Name: "spring green", RGB: 0xE2F99A},
	{ID: 329, Name: "glowing white", RGB: 0xF5F3D7},
	{ID: 330, Name: "olive", RGB: 0x77774E},
	{ID: 48, Name: "clear green", RGB: 0x73B464, Clear: true},
	{ID: 111, Name: "clear brown", RGB: 0xBBB29E, Clear: true},
	{ID: 113, Name: "clear pink", RGB: 0xFD8ECF, Clear: true},
	{ID: 126, Name: "clear violet", RGB: 0x9C95C7, Clear: true},
	{ID: 182, Name: "clear orange", RGB: 0xE18D0A, Clear: true},
	{ID: 311, Name: "clear bright green", RGB: 0xAFD246, Clear: true},
}
