package bots

// theme is what a bot makes of its property in a show.
type theme struct {
	name, description string
	subjects          []subject // fewer than there are beds, so that each bed gets another every round
}

type subject struct {
	name   string
	ground int32
	shape  func(c clay, accent int32)
}

// Material ids.
const (
	white, tan, red, blue, yellow, black = 1, 5, 21, 23, 24, 26
	green, grass, water, orange, lime    = 28, 37, 102, 106, 119
	magenta, brown, grey, darkGrey, pink = 124, 192, 194, 199, 222
	glass, lamp                          = 42, 44
)

var brightColors = []int32{red, red, blue, yellow, orange, magenta}

var buildersTheme = theme{name: "Mason's Corner", description: "A house raised from a plan."}

var themes = []theme{
	{"Lighthouse Bay", "Boats, a light to steer by, and very large ducks.", []subject{
		{"Lighthouse", tan, lighthouse}, {"Sailing boat", water, boat}, {"Duck", water, duck}, {"Cottage", grass, cottage},
		{"Castle tower", grass, castle}, {"Sailing boat", water, boat}, {"Oak", grass, oak},
	}},
	{"Toadstool Park", "Everything here grows a brick at a time.", []subject{
		{"Cherry tree", grass, cherry}, {"Toadstool", lime, toadstool}, {"Flower bed", grass, flowers}, {"Cottage", lime, cottage},
		{"Fir", grass, fir}, {"Duck", water, duck}, {"Oak", lime, oak},
	}},
	{"Brick Spaceport", "Next launch: when the rocket is finished.", []subject{
		{"Rocket", darkGrey, rocket}, {"Rover", tan, rover}, {"Flying saucer", tan, saucer}, {"Robot", darkGrey, robot},
		{"Pyramid", tan, pyramid},
	}},
}

func lighthouse(c clay, accent int32) {
	c.discs(darkGrey, 0, 5.2, 4.3)
	for band := range 5 {
		radius := 3.3 - float64(band/3)
		c.discs([]int32{white, accent}[band%2], 2+2*band, radius, radius)
	}
	c.box(black, cell{-1, 2, 2}, cell{0, 3, 2})
	c.discs(black, 12, 3.3)
	c.discs(lamp, 13, 2, 2)
	c.discs(accent, 15, 3, 2, 1)
}

func boat(c clay, accent int32) {
	c.box(brown, cell{-4, 0, -1}, cell{3, 0, 0})
	c.box(accent, cell{-5, 1, -2}, cell{3, 1, 1})
	c.box(white, cell{-5, 2, -2}, cell{3, 2, 1})
	c.box(accent, cell{4, 1, -1}, cell{4, 1, 0})
	c.box(white, cell{4, 2, -1}, cell{5, 2, 0})
	c.box(tan, cell{-4, 2, -1}, cell{3, 2, 0})
	c.box(brown, cell{1, 3, 0}, cell{1, 11, 0})
	for row := range 6 {
		c.box([]int32{white, white, accent}[row%3], cell{row - 5, 4 + row, 0}, cell{0, 4 + row, 0})
		c.box(white, cell{2, 4 + row, 0}, cell{4 - row/2, 4 + row, 0})
	}
	c.box(accent, cell{-1, 11, 0}, cell{0, 11, 0})
}

func duck(c clay, _ int32) {
	c.discs(yellow, 0, 3.3, 4.3, 4.3, 3.3)
	c.box(yellow, cell{-1, 2, -5}, cell{0, 4, -4})
	c.box(yellow, cell{-2, 4, 0}, cell{1, 6, 3})
	c.box(yellow, cell{-1, 7, 1}, cell{0, 7, 2})
	c.box(orange, cell{-1, 5, 4}, cell{0, 5, 5})
	c.pair(black, cell{1, 6, 2}, cell{1, 6, 2})
}

func cottage(c clay, accent int32) {
	c.box(white, cell{-4, 0, -3}, cell{3, 3, 2})
	c.box(brown, cell{-1, 0, 2}, cell{0, 2, 2})
	c.pair(blue, cell{2, 1, 2}, cell{2, 2, 2})
	c.pair(blue, cell{3, 1, -1}, cell{3, 2, 0})
	for row := range 4 {
		c.box(accent, cell{-5, 4 + row, row - 4}, cell{4, 4 + row, 3 - row})
	}
	c.box(grey, cell{2, 6, -2}, cell{3, 8, -1})
	c.pair(green, cell{2, 0, 4}, cell{4, 0, 4})
}

func castle(c clay, accent int32) {
	c.box(grey, cell{-3, 0, -3}, cell{2, 7, 2})
	c.box(brown, cell{-1, 0, 2}, cell{0, 2, 2})
	c.four(black, cell{-1, 5, 2}, cell{0, 6, 2})
	c.box(darkGrey, cell{-4, 8, -4}, cell{3, 8, 3})
	c.four(grey, cell{2, 9, 2}, cell{3, 10, 3})
	c.four(grey, cell{-1, 9, 3}, cell{0, 9, 3})
	c.box(white, cell{0, 9, 0}, cell{0, 14, 0})
	c.box(accent, cell{1, 13, 0}, cell{4, 14, 0})
}

func tree(c clay, leaves, top int32) {
	c.discs(brown, 0, 2, 1, 1, 1, 1)
	c.discs(leaves, 5, 3.3, 5.2, 5.2, 5.2)
	c.discs(top, 9, 4.3, 3.3, 2)
}

func oak(c clay, _ int32) {
	tree(c, green, grass)
	c.four(red, cell{1, 7, 4}, cell{1, 7, 4})
	c.four(red, cell{-3, 9, 2}, cell{-3, 9, 2})
}

func cherry(c clay, _ int32) {
	tree(c, pink, pink)
	c.four(white, cell{1, 7, 4}, cell{1, 7, 4})
	c.four(magenta, cell{-3, 9, 2}, cell{-3, 9, 2})
}

func fir(c clay, _ int32) {
	c.discs(brown, 0, 1, 1)
	c.discs(green, 2, 5.2, 4.3, 3.3, 4.3, 3.3, 2.3, 3.3, 2.3, 1, 2, 1, 1)
}

func toadstool(c clay, _ int32) {
	c.discs(white, 0, 2.6, 2, 2, 2)
	c.discs(red, 4, 5.2, 5.2, 4.3, 2.6)
	c.four(white, cell{0, 5, 4}, cell{1, 5, 4})
	c.four(white, cell{-3, 6, 1}, cell{-2, 6, 2})
	c.box(white, cell{-1, 7, -1}, cell{0, 7, 0})
}

func flowers(c clay, accent int32) {
	for i, petals := range []int32{accent, white, pink, red} {
		x, z, top := i%2*6-3, i/2*6-3, 6-i
		c.box(green, cell{x, 0, z}, cell{x, top - 1, z})
		c.box(lime, cell{x - 1, 1, z}, cell{x + 1, 1, z})
		c.box(petals, cell{x - 2, top, z - 1}, cell{x + 2, top, z + 1})
		c.box(petals, cell{x - 1, top, z - 2}, cell{x + 1, top, z + 2})
		c.box(yellow, cell{x, top + 1, z}, cell{x, top + 1, z})
	}
}

func rocket(c clay, accent int32) {
	for step := range 3 {
		c.four(accent, cell{-1, step, 2}, cell{0, step + 2, 4 - step})
	}
	c.discs(orange, 0, 1, 2)
	c.discs(white, 2, 2.6, 2.6, 2.6, 2.6, 2.6, 2.6, 2.6, 2.6, 2.6, 2.6, 2.6)
	c.discs(black, 6, 2.6)
	c.four(glass, cell{-1, 9, 2}, cell{0, 10, 2})
	c.discs(accent, 13, 2.6, 2, 2, 1, 1)
}

func rover(c clay, accent int32) {
	for axle := range 3 {
		c.pair(black, cell{2, 0, 4*axle - 5}, cell{3, 1, 4*axle - 4})
	}
	c.box(darkGrey, cell{-2, 1, -5}, cell{1, 1, 4})
	c.box(accent, cell{-3, 2, -5}, cell{2, 3, 4})
	c.pair(lamp, cell{1, 3, 4}, cell{2, 3, 4})
	c.box(glass, cell{-2, 4, -1}, cell{1, 5, 2})
	c.box(white, cell{-2, 6, -1}, cell{1, 6, 2})
	c.box(grey, cell{-3, 4, -5}, cell{-3, 8, -5})
	c.box(red, cell{-3, 9, -5}, cell{-3, 9, -5})
}

func saucer(c clay, accent int32) {
	c.four(darkGrey, cell{2, 0, 2}, cell{2, 2, 2})
	c.discs(grey, 3, 4.3)
	c.discs(accent, 4, 6)
	c.four(yellow, cell{-1, 4, 5}, cell{0, 4, 5})
	c.discs(white, 5, 4.3)
	c.discs(glass, 6, 2.6, 2)
}

func robot(c clay, accent int32) {
	c.pair(black, cell{1, 0, -1}, cell{2, 0, 2})
	c.pair(grey, cell{1, 1, -1}, cell{2, 3, 0})
	c.box(accent, cell{-3, 4, -2}, cell{2, 8, 1})
	c.box(white, cell{-2, 6, 1}, cell{1, 7, 1})
	c.pair(grey, cell{3, 8, -1}, cell{5, 8, 0})
	c.pair(grey, cell{4, 5, -1}, cell{5, 7, 0})
	c.pair(yellow, cell{4, 4, -1}, cell{5, 4, 1})
	c.discs(black, 9, 1)
	c.box(white, cell{-2, 10, -2}, cell{1, 12, 1})
	c.pair(black, cell{1, 12, 1}, cell{1, 12, 1})
	c.box(red, cell{-1, 10, 1}, cell{0, 10, 1})
	c.box(accent, cell{-2, 13, -2}, cell{1, 13, 1})
}

func pyramid(c clay, accent int32) {
	for row := range 5 {
		c.box([]int32{white, accent}[row%2], cell{row - 5, row, row - 5}, cell{4 - row, row, 4 - row})
	}
	c.discs(lamp, 5, 1)
}
