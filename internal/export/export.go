// Package export gathers stored models into one file for LEGO Digital Designer.
//
// This package is not offered to other programs.
package export

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"slices"

	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
	"brickyard/render"
)

// Store is where the models are.
type Store interface {
	BlueprintData(ctx context.Context, id wire.ObjectID) ([]byte, error)
	StandingModels(ctx context.Context, property wire.ObjectID) ([]core.Model, error)
}

// Premades gives the LXFML of a premade model, which only the game client's files have.
type Premades func(lot wire.LOT) ([]byte, error)

// File is what has been gathered.
type File struct {
	Models  int
	LeftOut []string // what is not in it, and why

	name   string
	joined lxfml.Joined
}

// Bricks is how many it has.
func (f *File) Bricks() int { return f.joined.Bricks() }

// LXFML is the document.
func (f *File) LXFML() ([]byte, error) { return f.joined.XML(f.name) }

// LXF is the document and a picture of it, in a zip.
func (f *File) LXF(shapes render.Source) ([]byte, error) {
	const thumbnailSize = 128
	xml, err := f.LXFML()
	if err != nil {
		return nil, err
	}
	bricks := f.joined.List()
	picture, err := render.Draw(bricks[:min(len(bricks), lxfml.MaxBricks)], render.Options{
		Size: thumbnailSize, Yaw: render.DefaultYaw, Pitch: render.DefaultPitch, Source: shapes,
	})
	if err != nil {
		return nil, err
	}
	var thumbnail bytes.Buffer
	if err := png.Encode(&thumbnail, picture); err != nil {
		return nil, err
	}
	return lxfml.PackLXF(xml, thumbnail.Bytes())
}

// Blueprint is a file of one blueprint.
func Blueprint(ctx context.Context, store Store, id wire.ObjectID) (*File, error) {
	xml, err := readBlueprint(ctx, store, id)
	if errors.Is(err, core.ErrNotFound) {
		return nil, fmt.Errorf("no blueprint has the id %d", id)
	} else if err != nil {
		return nil, err
	}
	file := &File{Models: 1, name: fmt.Sprint(id)}
	return file, file.joined.Add(xml, lxfml.At(0, 0, 0))
}

// Property is a file of all that stands on a property, each model where it stands among the others.
// A model that cannot be read is left out, and so are the premade ones if premades is nil.
func Property(ctx context.Context, store Store, property core.Property, premades Premades) (*File, error) {
	models, err := store.StandingModels(ctx, property.ID)
	if err != nil {
		return nil, err
	}
	if premades == nil {
		premades = func(wire.LOT) ([]byte, error) {
			return nil, errors.New("their bricks are in the game client; give --client")
		}
	}
	file := &File{name: cmp.Or(property.Name, property.OwnerName)}
	missing := map[string]int{}
	for _, model := range models {
		var xml []byte
		what := fmt.Sprintf("premade models of LOT %d", model.LOT)
		if blueprint := model.Blueprint(); blueprint != nil {
			what = fmt.Sprintf("models of blueprint %d", blueprint.ID)
			xml, err = readBlueprint(ctx, store, blueprint.ID)
		} else {
			xml, err = premades(model.LOT)
		}
		if err == nil {
			at, turn := model.Position, model.Rotation
			err = file.joined.Add(xml, lxfml.Turned([3]float32{at.X, at.Y, at.Z}, turn.W, turn.X, turn.Y, turn.Z))
		}
		switch {
		case ctx.Err() != nil:
			return nil, ctx.Err()
		case err != nil:
			missing[fmt.Sprintf("%s: %v", what, err)]++
		default:
			file.Models++
		}
	}
	for _, why := range slices.Sorted(maps.Keys(missing)) {
		file.LeftOut = append(file.LeftOut, fmt.Sprintf("%d of the %s", missing[why], why))
	}
	return file, nil
}

func readBlueprint(ctx context.Context, store Store, id wire.ObjectID) ([]byte, error) {
	data, err := store.BlueprintData(ctx, id)
	if err != nil {
		return nil, err
	}
	xml, _, err := lxfml.Open(data)
	return xml, err
}
