package core

import (
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"brickyard/formats/lxfml"
	"brickyard/net/wire"
	"brickyard/plan"
	"brickyard/plan/masonry"
)

// standingHouse is the stored form of StandingPart.
type standingHouse struct {
	Origin [3]float32            `json:"origin"`
	Models map[string]houseModel `json:"models"` // by masonry's key
}

type houseModel struct {
	ID     wire.ObjectID `json:"id,string"`
	Bricks string        `json:"bricks,omitempty"` // a fingerprint, of a part of the shell
	// Furniture stays as it was built for as long as the plan has the same piece there, whatever the catalog becomes.
	LOT   wire.LOT `json:"lot,omitempty"`
	Piece string   `json:"piece,omitempty"`
}

func furnitureIdentity(piece plan.Piece) string { return piece.Set + " " + string(piece.Facing) }

func fingerprint(xml []byte) string {
	sum := sha256.Sum256(xml)
	return base64.RawURLEncoding.EncodeToString(sum[:12])
}

// IsHouse says whether a model belongs to the property's plan, and so cannot be picked up, opened or named.
func (m *Model) IsHouse() bool {
	blueprint := m.Blueprint()
	return blueprint != nil && blueprint.Origin == Raised
}

var errHouseModel = &Refusal{Text: "That is part of the house. Change the house's plan instead."}

// Raise makes the property's house that of a plan, or with nil takes it down, in the lot whose north-west corner
// is at origin. Models that are the same stay. Furniture that goes becomes spare, and new furniture waits for Furnish.
func (tx *Tx) Raise(p *Player, next *Plan, catalog *masonry.Catalog, origin wire.Vec3) error {
	if tx.zone.property.Owner == 0 {
		return refusef("A house needs a property that has an owner.")
	}
	was, err := tx.zone.standingHouse()
	if err != nil {
		return err
	}
	if next != nil && next.IsEmpty() {
		next = nil
	}
	now := standingHouse{Origin: [3]float32{origin.X, origin.Y, origin.Z}, Models: map[string]houseModel{}}
	var fresh []masonry.Model
	if next != nil {
		fresh = tx.keepUnchanged(was, now, next.Bricks(catalog))
	}
	for _, key := range slices.Sorted(maps.Keys(was.Models)) {
		if _, kept := now.Models[key]; !kept {
			if err := tx.tearDown(was.Models[key]); err != nil {
				return err
			}
		}
	}
	tx.setPlan(BuiltPart, next)
	return tx.erect(p, now, fresh, func(_ masonry.Model, xml []byte) houseModel { return houseModel{Bricks: fingerprint(xml)} })
}

// keepUnchanged carries over from was to now what the new house has too, and gives the rest of its shell.
func (tx *Tx) keepUnchanged(was, now standingHouse, bricks *masonry.House) (fresh []masonry.Model) {
	inPlace := func(old houseModel) bool { return was.Origin == now.Origin && tx.zone.Model(old.ID) != nil }
	for _, piece := range bricks.Pieces {
		if old := was.Models[piece.Key()]; piece.Layer == plan.FurnitureLayer && inPlace(old) && old.Piece == furnitureIdentity(piece.Piece) {
			now.Models[piece.Key()] = old
		}
	}
	for _, model := range bricks.Models() {
		switch old := was.Models[model.Key]; {
		case model.Furniture:
		case inPlace(old) && old.Bricks == fingerprint(model.LXFML()):
			now.Models[model.Key] = old
		default:
			fresh = append(fresh, model)
		}
	}
	return fresh
}

func (tx *Tx) tearDown(old houseModel) error {
	z := tx.zone
	if m := z.Model(old.ID); m != nil {
		tx.takeOff(m)
		tx.recordMove(goods{lot: m.LOT, count: 1, creation: m.Creation, from: Place{Holder: z.property.ID}}, Place{}, "torn down")
	} else if i := slices.IndexFunc(z.leftOut, func(m Model) bool { return m.ID == old.ID }); i >= 0 {
		m := z.leftOut[i]
		set(tx, &z.leftOut, slices.Delete(slices.Clone(z.leftOut), i, i+1))
		tx.write(RemovedModel{ID: m.ID})
		tx.recordMove(goods{lot: m.LOT, count: 1, creation: m.Creation, from: Place{Holder: z.property.ID}}, Place{}, "torn down")
	}
	if old.LOT == 0 {
		return nil
	}
	return tx.Shift(z.Stockpile(StandingFurniture), z.Stockpile(SpareFurniture), old.LOT, 1, "taken out of the house")
}

// erect stands models as part of the house, which is then stored, and tells the rules.
func (tx *Tx) erect(p *Player, h standingHouse, models []masonry.Model, entry func(masonry.Model, []byte) houseModel) error {
	if len(models) == 0 {
		return tx.setStanding(h)
	}
	whole := &lxfml.Build{}
	entries := make([]houseModel, len(models))
	for i, model := range models {
		xml := model.LXFML()
		one, err := lxfml.Whole(xml)
		if err != nil {
			return fmt.Errorf("the house's model %s: %w", model.Key, err)
		}
		for axis, offset := range h.Origin {
			one.Models[0].Center[axis] += offset
		}
		whole.Bricks, whole.Models, entries[i] = whole.Bricks+one.Bricks, append(whole.Models, one.Models[0]), entry(model, xml)
	}
	build, err := pack(whole, Raised)
	if err != nil {
		return refusef("That house is too large: %v.", err)
	}

	owner := &Player{Identity: Identity{ID: tx.zone.property.Owner}} // whoever brought the last brick
	draft, err := tx.newDraft(owner, build)
	if err != nil {
		return err
	}
	blueprints := make([]wire.ObjectID, len(models))
	for i, creation := range draft.Creations {
		creation.Name = printable(models[i].Title)
		tx.write(*creation)
		entries[i].ID, blueprints[i] = creation.ID, creation.Blueprint.ID
		h.Models[models[i].Key] = entries[i]
	}
	for _, present := range tx.zone.players {
		if present.phase != arriving && !present.InBrickMode() { // the others ask for what they lack
			tx.streamBlueprints(present, blueprints)
		}
	}
	if err := errors.Join(tx.setStanding(h), tx.raise(Event{Name: BuildCreated, Player: p, Build: build})); err != nil {
		return err
	}
	_, err = tx.placeDraft(draft, p)
	return err
}

// Furnishing is a piece of the built plan's furniture.
type Furnishing struct {
	Key, Item string
	LOT       wire.LOT // 0 if it waits and the catalog has lost it
	Stands    bool
}

// Furnishings lists the built plan's furniture.
func (z *Zone) Furnishings(catalog *masonry.Catalog) (all []Furnishing, _ error) {
	built, err := z.Plan(BuiltPart)
	if built == nil {
		return nil, err
	}
	h, err := z.standingHouse()
	for _, piece := range built.Pieces() {
		if piece.Layer == plan.FurnitureLayer {
			f := Furnishing{Key: piece.Key(), Item: piece.Set, LOT: wire.LOT(catalog.FurnitureLOT(piece.Set))}
			if model, stands := h.Models[f.Key]; stands {
				f.LOT, f.Stands = model.LOT, true
			}
			all = append(all, f)
		}
	}
	return all, err
}

// Furnish stands as much of the waiting furniture as a stockpile has, and says how many pieces that was.
func (tx *Tx) Furnish(p *Player, from Stockpile, catalog *masonry.Catalog) (int, error) {
	z := tx.zone
	if len(from.Contents()) == 0 {
		return 0, nil
	}
	all, err := z.Furnishings(catalog)
	if err != nil {
		return 0, err
	}
	taken := map[string]wire.LOT{}
	for _, f := range all {
		if !f.Stands && from.Count(f.LOT) > 0 {
			if err := tx.Shift(from, z.Stockpile(StandingFurniture), f.LOT, 1, "furnished"); err != nil {
				return 0, err
			}
			taken[f.Key] = f.LOT
		}
	}
	if len(taken) == 0 {
		return 0, nil
	}

	built, _ := z.Plan(BuiltPart) // both were read for the list
	h, _ := z.standingHouse()
	bricks, pieces := built.Bricks(catalog), map[string]string{}
	for _, piece := range bricks.Pieces {
		if piece.Layer == plan.FurnitureLayer {
			pieces[piece.Key()] = furnitureIdentity(piece.Piece)
		}
	}
	models := slices.DeleteFunc(slices.Clone(bricks.Models()), func(m masonry.Model) bool { return !m.Furniture || taken[m.Key] == 0 })
	return len(taken), tx.erect(p, h, models, func(m masonry.Model, _ []byte) houseModel {
		return houseModel{LOT: taken[m.Key], Piece: pieces[m.Key]}
	})
}

// Unfurnish takes all furniture out of the house. It becomes spare, and the plan's pieces wait.
func (tx *Tx) Unfurnish() error {
	h, err := tx.zone.standingHouse()
	if err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(h.Models)) {
		if model := h.Models[key]; model.LOT != 0 {
			if err := tx.tearDown(model); err != nil {
				return err
			}
			delete(h.Models, key)
		}
	}
	return tx.setStanding(h)
}

// Refuge is where somebody goes whom a change from one plan to another would wall in, if it would.
func Refuge(before, after *Plan, catalog *masonry.Catalog, origin, at wire.Vec3) (wire.Vec3, bool) {
	var plans [2]*plan.Plan
	for i, p := range []*Plan{before, after} {
		if p != nil {
			plans[i] = p.Plan
		}
	}
	steps := func(offset, step float32) int { return int(math.Floor(float64(offset / step))) }
	const slack = 0.5 // somebody on a floor may be a hair below its level
	storey := max(0, steps(at.Y-origin.Y+slack, masonry.StoreyHeight))
	tile := plan.Tile{X: steps(at.X-origin.X, masonry.TileSize), Y: steps(at.Z-origin.Z, masonry.TileSize)}
	storey, tile, moved := plan.Refuge(plans[0], plans[1], catalog.Plan(), storey, tile)
	const aboveFloor = 1
	return wire.Vec3{
		X: origin.X + (float32(tile.X)+0.5)*masonry.TileSize,
		Y: origin.Y + float32(storey)*masonry.StoreyHeight + aboveFloor,
		Z: origin.Z + (float32(tile.Y)+0.5)*masonry.TileSize,
	}, moved
}
