package plans

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"time"

	"brickyard/formats/lxfml"
	"brickyard/internal/recent"
	"brickyard/plan"
	"brickyard/plan/templates"
	"brickyard/render"
	"brickyard/web/route"
)

const (
	cardSize       = 128
	houseSize      = 256
	largestPicture = 512
	// galleryBytes is how much of the pictures is kept, of cards and again of houses.
	galleryBytes = 8 << 20
	keepPictures = 24 * time.Hour
)

// viewpoint is in degrees. Every one is to the south-east, where the editor's camera starts.
type viewpoint struct {
	yaw, pitch float64
	cropped    float64 // how much is cut off each side, as a share of what is left
}

var (
	fromTheStreet = viewpoint{yaw: 30, pitch: 24}
	fromTheCorner = viewpoint{yaw: 40, pitch: 30}
	fromTheFront  = viewpoint{yaw: 16, pitch: 10, cropped: 0.26}
	fromAbove     = viewpoint{yaw: 40, pitch: 52}
)

// subject is what a picture shows.
type subject interface {
	// identity is small and comparable. Equal ones give equal pictures.
	identity() any
	compose(*plan.Catalog) (*plan.Plan, error)
	viewpoint() viewpoint
}

// Framing is what every request for a picture may say.
type Framing struct {
	Size    int    `query:"size" doc:"Pixels a side, from 16 to 512. By default 128 for pieces, and 256 for houses."`
	Version string `query:"version" doc:"The picture is always of the live catalog. A browser may keep it if this is that one's version."`
}

type galleryKey struct {
	version string
	size    int
	subject any
}

// gallery draws pictures one at a time, and keeps those that were last asked for.
type gallery struct {
	catalogs  *editions
	usualSize int
	turns     *fairTurns
	kept      *recent.Cache[galleryKey, []byte]
}

func newGallery(catalogs *editions, usualSize int) *gallery {
	return &gallery{catalogs, usualSize, newFairTurns(1), recent.New[galleryKey, []byte](galleryBytes)}
}

func (g *gallery) show(ctx context.Context, caller route.Caller, framing Framing, of subject) (route.File, error) {
	file, size := route.File{Type: "image/png"}, cmp.Or(framing.Size, g.usualSize)
	if size < render.MinSize || size > largestPicture {
		return file, route.Errorf(route.BadRequest, "A picture is %d to %d pixels a side, not %d.", render.MinSize, largestPicture, size)
	}
	live, err := g.catalogs.live()
	if err != nil {
		return file, err
	}
	if framing.Version == live.version {
		file.Keep = keepPictures
	}
	key, drawn := galleryKey{live.version, size, of.identity()}, false
	if file.Data, drawn = g.kept.Get(key); drawn {
		return file, nil
	}
	done, err := g.turns.take(ctx, caller.Account.ID)
	if err != nil {
		return file, err
	}
	defer done()
	if file.Data, drawn = g.kept.Get(key); drawn { // by whoever had the turn before
		return file, nil
	}
	p, err := of.compose(live.Plan())
	if err != nil {
		return file, err
	}
	if file.Data, err = g.draw(live, p, size, of.viewpoint()); err == nil {
		const overhead = 512 // of a key, so that the limit also bounds how many tiny pictures there are
		g.kept.Put(key, file.Data, overhead+len(file.Data))
	}
	return file, err
}

func (g *gallery) draw(live *edition, p *plan.Plan, size int, from viewpoint) ([]byte, error) {
	var model []lxfml.Brick
	for _, piece := range live.Build(p).Pieces {
		model = append(model, piece.Bricks...)
	}
	margin := int(from.cropped * float64(size))
	whole, err := render.Draw(model, render.Options{Size: size + 2*margin, Yaw: from.yaw, Pitch: from.pitch, Source: g.catalogs.options.Shapes})
	if err != nil {
		return nil, err
	}
	drawn := image.NewNRGBA(image.Rect(0, 0, size, size))
	draw.Draw(drawn, drawn.Rect, whole, image.Pt(margin, margin), draw.Src)
	outline(drawn)
	var packed bytes.Buffer
	err = png.Encode(&packed, drawn)
	return bytes.Clone(packed.Bytes()), err
}

// outline puts a faint light line around what is drawn, so that black shows on a dark panel.
func outline(picture *image.NRGBA) {
	const lightness, opacity = 235, 0.36
	was := &image.NRGBA{Pix: bytes.Clone(picture.Pix), Stride: picture.Stride, Rect: picture.Rect}
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			own := was.NRGBAAt(x, y).A
			near := max(own, was.NRGBAAt(x-1, y).A, was.NRGBAAt(x+1, y).A, was.NRGBAAt(x, y-1).A, was.NRGBAAt(x, y+1).A)
			if own < 0xff && near > 0 {
				picture.SetNRGBA(x, y, color.NRGBA{lightness, lightness, lightness, uint8(opacity * float32(near))})
			}
		}
	}
	draw.Draw(picture, picture.Rect, was, image.Point{}, draw.Over)
}

type cardQuery struct {
	Card
	Framing
}

// Template names a ready-made plan, as the socket's GetTemplate does.
type Template struct {
	Kind  string `path:"kind"`
	Style string `query:"style" doc:"Required."`
	Seed  uint32 `query:"seed"`
	W     int    `query:"w" doc:"The lot, in tiles. Required, as h is."`
	H     int    `query:"h"`
}

type templateQuery struct {
	Template
	Framing
}

func (t Template) compose(names *plan.Catalog) (*plan.Plan, error) {
	p, err := templates.Make(t.Kind, t.Style, t.W, t.H, uint64(t.Seed), names)
	return p, cannotPicture(err)
}

func (t Template) identity() any { return t }

func (Template) viewpoint() viewpoint { return fromTheStreet }

func cannotPicture(err error) error {
	if wrong, ok := errors.AsType[*plan.FieldError](err); ok {
		return route.Errorf(route.BadRequest, "That cannot be drawn: %s", wrong.Reason)
	} else if err != nil {
		return route.Errorf(route.BadRequest, "That cannot be drawn: %v", err)
	}
	return nil
}

// galleryRoutes draws cards apart from houses, so that a stool does not wait for a manor.
func galleryRoutes(cards, houses *gallery) []route.Route {
	return []route.Route{
		route.JSON("GET /api/plans/pictures/{what}", route.Player, "A PNG of pieces of a house, seen from the south-east.",
			func(ctx context.Context, caller route.Caller, in cardQuery) (route.File, error) {
				return cards.show(ctx, caller, in.Framing, in.Card)
			}),
		route.JSON("GET /api/plans/templates/{kind}/picture", route.Player, "A PNG of a ready-made house, seen from the street.",
			func(ctx context.Context, caller route.Caller, in templateQuery) (route.File, error) {
				return houses.show(ctx, caller, in.Framing, in.Template)
			}),
	}
}
