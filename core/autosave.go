package core

import (
	"errors"

	"brickyard/net/wire"
)

// Autosave is the player's latest unfinished build, or nil.
func (p *Player) Autosave() *Build { return p.autosave }

// SetAutosave keeps the build that the client has just sent as an autosave.
func (tx *Tx) SetAutosave(p *Player, build *Build) error {
	if tx.request == nil || build == nil || p != tx.actor || build != tx.request.Build || build.Origin != FromAutosave || tx.hasCreated(build) {
		return errors.New("only the build of the SetBBBAutosave being handled can become the autosave, and only its sender's")
	}
	return tx.replaceAutosave(p, build, p.autosaveIsOld)
}

// ClearAutosave forgets the autosave. Unless the client itself asked for that, a rescue copy is kept.
func (tx *Tx) ClearAutosave(p *Player) error {
	asked := false
	if tx.request != nil && tx.actor == p && tx.request.Build == nil {
		_, asked = tx.request.Message.(*wire.SetBBBAutosave)
	}
	return tx.replaceAutosave(p, nil, p.autosaveIsOld || !asked)
}

// ShelveAutosave turns an autosave that cannot be rebuilt into one blueprint, which is listed as lost work.
func (tx *Tx) ShelveAutosave(p *Player) (wire.ObjectID, error) {
	build := p.autosave
	if build == nil {
		return 0, errors.New("the player has no autosave")
	}
	whole := BuildModel{Bricks: build.Bricks, Designs: build.Designs, Data: build.Data}
	whole.Min, whole.Max = build.Bounds()
	blueprint, err := tx.addBlueprint(p, Shelved, whole)
	if err != nil {
		return 0, err
	}
	return blueprint.ID, tx.replaceAutosave(p, nil, false)
}

func (tx *Tx) replaceAutosave(p *Player, build *Build, rescueOld bool) error {
	if p.autosave == build {
		return nil
	}
	if rescueOld && p.autosave != nil {
		if err := tx.rescue(p, p.autosave, "it was dropped without being rebuilt"); err != nil {
			return err
		}
	}
	set(tx, &p.autosave, build)
	set(tx, &p.autosaveIsOld, false)
	row := Autosave{Character: p.ID, Saved: tx.now}
	if build != nil {
		row.Data = build.Data
	}
	tx.write(row)
	return nil
}

func (tx *Tx) rescue(p *Player, build *Build, why string) error {
	id, err := tx.newID()
	if err != nil {
		return err
	}
	tx.write(Rescue{ID: id, Character: p.ID, At: tx.now, Origin: build.Origin, Why: printable(why), Bricks: build.Bricks, Data: build.Data})
	return nil
}

// rescueUnusedBuild keeps a copy of a readable build that the transaction neither built nor kept.
// It runs after any undo, so no script can get around it.
func (tx *Tx) rescueUnusedBuild(failure error) {
	if tx.request == nil || tx.request.Build == nil {
		return
	}
	build := tx.request.Build
	if tx.hasCreated(build) || tx.actor.autosave == build {
		return
	}
	why := "the scripts did nothing with it"
	if failure != nil {
		why = failure.Error()
	}
	if err := tx.rescue(tx.actor, build, why); err != nil {
		tx.zone.log.Error("a rescue copy could not be kept", "player", tx.actor.Name, "error", err)
	}
}
