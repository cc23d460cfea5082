package core

import (
	"errors"
	"fmt"
	"slices"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

// Draft is a build that has been given its blueprints and is in no place yet. Before the
// transaction ends it must be put on the property or into a bag, once.
type Draft struct {
	Build     *Build
	Creations []*Creation // one for each of Build.Models
	builder   *Player
	placed    bool
	undone    bool
}

// Create makes a new blueprint and a new creation for each model of a build, and raises BuildCreated.
// Unless it is an upload, the player's autosave goes, since it is this build or an earlier state of it.
func (tx *Tx) Create(p *Player, build *Build) (*Draft, error) {
	if tx.hasCreated(build) || (build != p.autosave && build != tx.upload && (tx.request == nil || build != tx.request.Build)) {
		return nil, errors.New("that build has been made into models already")
	}
	draft, err := tx.newDraft(p, build)
	if err != nil {
		return nil, err
	}
	if build != tx.upload {
		if err := tx.replaceAutosave(p, nil, p.autosaveIsOld && build != p.autosave); err != nil {
			return nil, err
		}
	}
	return draft, tx.raise(Event{Name: BuildCreated, Player: p, Build: build})
}

func (tx *Tx) newDraft(p *Player, build *Build) (*Draft, error) {
	draft := &Draft{Build: build, builder: p, Creations: make([]*Creation, len(build.Models))}
	for i, model := range build.Models {
		blueprint, err := tx.addBlueprint(p, build.Origin, model)
		if err != nil {
			return nil, err
		}
		id, err := tx.newID()
		if err != nil {
			return nil, err
		}
		draft.Creations[i] = &Creation{ID: id, LOT: catalog.BrickModel, Creator: p.ID, Blueprint: blueprint}
		tx.write(*draft.Creations[i])
	}
	return tx.keepDraft(draft), nil
}

// keepDraft has the transaction see to it that the draft is put somewhere.
func (tx *Tx) keepDraft(draft *Draft) *Draft {
	set(tx, &tx.drafts, append(tx.drafts, draft))
	tx.onUndo(func() { draft.undone = true })
	return draft
}

func (tx *Tx) hasCreated(build *Build) bool {
	return slices.ContainsFunc(tx.drafts, func(d *Draft) bool { return d.Build == build })
}

func (tx *Tx) addBlueprint(p *Player, origin Origin, model BuildModel) (*Blueprint, error) {
	id, err := tx.newID()
	if err != nil {
		return nil, err
	}
	blueprint := &Blueprint{
		ID: id, Creator: p.ID, Created: tx.now, Origin: origin,
		Bricks: model.Bricks, Designs: model.Designs, Min: model.Min, Max: model.Max,
	}
	tx.write(NewBlueprint{Blueprint: *blueprint, Data: model.Data})
	return blueprint, nil
}

// Blueprints is the draft's models as a BlueprintSaveResponse lists them.
func (d *Draft) Blueprints() []wire.BlueprintModel {
	models := make([]wire.BlueprintModel, len(d.Creations))
	for i, creation := range d.Creations {
		models[i] = wire.BlueprintModel{BlueprintID: creation.Blueprint.ID, LXFML: d.Build.Models[i].Data}
	}
	return models
}

func (tx *Tx) claimDraft(draft *Draft) error {
	if draft.placed || draft.undone {
		return errors.New("those models have been put somewhere already, or their making was undone")
	}
	set(tx, &draft.placed, true)
	return nil
}

// PlaceDraft stands each of a draft's models where it was built.
func (tx *Tx) PlaceDraft(draft *Draft) ([]*PlacedModel, error) {
	return tx.placeDraft(draft, draft.builder)
}

func (tx *Tx) placeDraft(draft *Draft, by *Player) ([]*PlacedModel, error) {
	if err := tx.claimDraft(draft); err != nil {
		return nil, err
	}
	models := make([]*PlacedModel, len(draft.Creations))
	for i, creation := range draft.Creations {
		made := goods{lot: creation.LOT, count: 1, creation: creation}
		var err error
		models[i], err = tx.stand(draft.builder, made, draft.Build.Models[i].Center, wire.Identity, string(draft.Build.Origin))
		if err != nil {
			return nil, err
		}
	}
	for _, model := range models {
		if err := tx.raise(Event{Name: ModelPlaced, Player: by, Model: model}); err != nil {
			return nil, err
		}
	}
	return models, tx.raiseIfRecovered(draft)
}

// StowDraft puts each of a draft's models into a bag as an item.
func (tx *Tx) StowDraft(draft *Draft, p *Player, bag wire.Bag, change Change) ([]*Item, error) {
	if err := tx.claimDraft(draft); err != nil {
		return nil, err
	}
	if err := tx.needSlots(p, bag, len(draft.Creations)); err != nil {
		return nil, err
	}
	items := make([]*Item, len(draft.Creations))
	for i, creation := range draft.Creations {
		id, err := tx.newID()
		if err != nil {
			return nil, err
		}
		made := goods{lot: creation.LOT, count: 1, creation: creation}
		tx.recordMove(made, Place{p.ID, bag}, change.Reason)
		items[i] = tx.startStack(p, bag, id, made, change)
	}
	return items, tx.raiseIfRecovered(draft)
}

func (tx *Tx) raiseIfRecovered(draft *Draft) error {
	if draft.Build.Origin != FromAutosave {
		return nil
	}
	return tx.raise(Event{Name: BuildRecovered, Player: draft.builder, Build: draft.Build})
}

func (tx *Tx) checkDraftsArePlaced() error {
	for _, draft := range tx.drafts {
		if !draft.placed {
			return fmt.Errorf("a build of %d bricks was made into models that were put nowhere", draft.Build.Bricks)
		}
	}
	return nil
}
