package properties

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/png"
	"slices"
	"time"

	"brickyard/db"
	"brickyard/formats/bricks"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
	"brickyard/render"
	"brickyard/web/route"
)

const (
	pictureSize  = 384
	keptPictures = 256
	// The largest models are drawn brick by brick until one of these is reached, and the others as boxes.
	pictureBricks = 60_000
	pictureModels = 2000
)

type pictureQuery struct {
	ID      route.ID `path:"id"`
	Version *int64   `query:"version" doc:"The picture is always of the latest version. A browser may keep it if this names that one."`
}

func (a *api) picture(ctx context.Context, caller route.Caller, in pictureQuery) (route.File, error) {
	property, err := a.see(ctx, caller, in.ID)
	if err != nil {
		return route.File{}, err
	}
	file := route.File{Type: "image/png"}
	if in.Version != nil && *in.Version == property.Version {
		file.Keep = time.Hour
	}
	var drawn bool
	if file.Data, drawn = a.pictures.get(property.ID, property.Version); drawn {
		return file, nil
	}
	if err := a.drawing.Take(ctx); err != nil {
		return file, err
	}
	defer a.drawing.Done()
	if file.Data, drawn = a.pictures.get(property.ID, property.Version); drawn { // by whoever had the turn before
		return file, nil
	}
	file.Data, err = a.draw(ctx, property.ID)
	return file, err
}

func (a *api) draw(ctx context.Context, property wire.ObjectID) ([]byte, error) {
	standing, err := a.Store.Changes(ctx, property, db.NoVersion, db.NoVersion)
	if err != nil {
		return nil, err
	}
	scene, err := a.scene(ctx, property, standing.Added, pictureBricks)
	if err != nil {
		return nil, err
	}
	options := render.ThreeQuarter(pictureSize)
	options.Source = a.Client
	picture, err := render.Draw(scene, options)
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	if err := png.Encode(&file, trimmed(picture)); err != nil {
		return nil, err
	}
	a.pictures.put(property, standing.Version, file.Bytes())
	return file.Bytes(), nil
}

// trimmed lacks the empty rows above and below, so that a flat property fills a wide card.
func trimmed(picture *image.NRGBA) image.Image {
	isEmpty := func(y int) bool {
		row := picture.Pix[y*picture.Stride:][:picture.Stride]
		return bytes.Count(row, []byte{0}) == len(row)
	}
	kept := picture.Rect
	for kept.Dy() > 1 && isEmpty(kept.Min.Y) {
		kept.Min.Y++
	}
	for kept.Dy() > 1 && isEmpty(kept.Max.Y-1) {
		kept.Max.Y--
	}
	return picture.SubImage(kept)
}

// scene has up to so many of the models' own bricks, and a box for each model that is left.
func (a *api) scene(ctx context.Context, property wire.ObjectID, models []db.SeenModel, room int) (scene []lxfml.Brick, _ error) {
	slices.SortFunc(models, func(a, b db.SeenModel) int { return cmp.Or(b.Bricks-a.Bricks, cmp.Compare(a.ID, b.ID)) })
	var chosen []wire.ObjectID
	for _, m := range models {
		if m.Blueprint != 0 && m.Bricks <= room && len(chosen) < pictureModels {
			chosen, room = append(chosen, m.Blueprint), room-m.Bricks
		}
	}
	stored, err := a.Store.BlueprintsOn(ctx, property, chosen, true, 4*enoughStored)
	if err != nil {
		return nil, err
	}
	premades := map[wire.LOT][]lxfml.Brick{}
	for _, m := range models {
		var list []lxfml.Brick
		switch {
		case len(stored) > 0 && m.Blueprint == chosen[0]:
			list, stored, chosen = storedBricks(stored[0]), stored[1:], chosen[1:]
		case m.Blueprint != 0:
			list = box(m.Min, m.Max)
		case room > 0:
			if _, read := premades[m.LOT]; !read {
				premades[m.LOT] = a.premadeBricks(m.LOT)
			}
			list = premades[m.LOT]
			room -= len(list)
		}
		if len(list) == 0 {
			list = standIn
		}
		at, turn := m.Position, m.Rotation
		scene = appendPlaced(scene, list, lxfml.Turned([3]float32{at.X, at.Y, at.Z}, turn.W, turn.X, turn.Y, turn.Z))
	}
	return scene, ctx.Err()
}

// box is one tile, stretched between two corners.
func box(low, high wire.Vec3) []lxfml.Brick {
	const tile1x1 = 3070
	place := lxfml.At((low.X+high.X)/2, low.Y, (low.Z+high.Z)/2)
	place[0], place[4], place[8] = (high.X-low.X)/bricks.Stud, (high.Y-low.Y)/bricks.PlateHeight, (high.Z-low.Z)/bricks.Stud
	return []lxfml.Brick{lxfml.NewBrick(tile1x1, standInGrey, place)}
}

func appendPlaced(scene, model []lxfml.Brick, place lxfml.Transformation) []lxfml.Brick {
	turn := place
	clear(turn[9:])
	for _, brick := range model {
		brick.Parts = slices.Clone(brick.Parts)
		for i, part := range brick.Parts {
			bones := make([]lxfml.Transformation, len(part.Bones))
			for j, bone := range part.Bones {
				x, y, z := turn.Apply([3]float32(bone[0:])), turn.Apply([3]float32(bone[3:])), turn.Apply([3]float32(bone[6:]))
				at := place.Apply(bone.Position())
				bones[j] = lxfml.Transformation{x[0], x[1], x[2], y[0], y[1], y[2], z[0], z[1], z[2], at[0], at[1], at[2]}
			}
			brick.Parts[i].Bones = bones
		}
		scene = append(scene, brick)
	}
	return scene
}
