package players

import (
	"bytes"
	"context"
	"image/png"
	"sync"
	"time"

	"brickyard/formats/lxfml"
	"brickyard/net/wire"
	"brickyard/plan/masonry"
	"brickyard/render"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

const (
	iconSize = 128
	// iconBytes is how much of the pictures is kept, in each of two generations.
	iconBytes = 8 << 20
)

// iconKey is a kind of item, or one of a character's builds.
type iconKey struct {
	lot          wire.LOT
	recipes      *masonry.Catalog
	owner, build wire.ObjectID
}

// icons keeps the pictures that were last asked for.
type icons struct {
	items common.Turns // apart from the players' builds, so that a brick does not wait for a castle

	mu           sync.Mutex
	young, older map[iconKey][]byte
	youngBytes   int
}

func newIcons() *icons { return &icons{items: common.NewTurns(1), young: map[iconKey][]byte{}} }

func (c *icons) get(key iconKey) []byte {
	c.mu.Lock()
	young, older := c.young[key], c.older[key]
	c.mu.Unlock()
	if young == nil && older != nil {
		c.put(key, older)
		return older
	}
	return young
}

func (c *icons) put(key iconKey, picture []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.youngBytes > iconBytes {
		c.young, c.older, c.youngBytes = map[iconKey][]byte{}, c.young, 0
	}
	c.young[key] = picture
	c.youngBytes += len(picture)
}

// icon draws what load gives, in its turn, unless that has been done.
func (a *api) icon(ctx context.Context, key iconKey, turns common.Turns, keep time.Duration, load func() ([]lxfml.Brick, error)) (route.File, error) {
	file := route.File{Type: "image/png", Keep: keep, Data: a.icons.get(key)}
	if file.Data != nil {
		return file, nil
	}
	if err := turns.Take(ctx); err != nil {
		return file, err
	}
	defer turns.Done()
	if file.Data = a.icons.get(key); file.Data != nil { // by whoever had the turn before
		return file, nil
	}
	model, err := load()
	if err != nil {
		return file, err
	}
	if file.Data, err = a.draw(model); err == nil {
		a.icons.put(key, file.Data)
	}
	return file, err
}

func (a *api) draw(model []lxfml.Brick) ([]byte, error) {
	view := render.ThreeQuarter(iconSize)
	view.Source = a.Shapes
	picture, err := render.Draw(model, view)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	err = png.Encode(&packed, picture)
	return bytes.Clone(packed.Bytes()), err
}
