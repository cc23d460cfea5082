package darkflame

import (
	"brickyard/db"
	"brickyard/net/wire"
)

// bringBehavior stores a behavior once, however many characters' models have it.
func (r *run) bringBehavior(old row, creator wire.ObjectID) wire.ObjectID {
	mark := fingerprint(old.number("behavior_id"), old.number("character_id"), old.text("behavior_info"))
	if id := r.new.Recall(db.ImportedBehavior, mark); id != 0 {
		return wire.ObjectID(id)
	}
	id := r.new.NewID()
	r.new.AddBehavior(id, creator, old.bytes("behavior_info"))
	r.new.Remember(db.ImportedBehavior, mark, int64(id))
	r.report.Came.Behaviors++
	return id
}

// bringLooseBehaviors stores those that no model or item has led to.
func (r *run) bringLooseBehaviors() {
	r.old.each(func(old row) { r.bringBehavior(old, wire.ObjectID(old.number("new"))) },
		`SELECT b.*, new FROM behaviors b LEFT JOIN arrivals ON old = character_id`)
}

func (a *arrival) behaviors(oldIDs [5]int64) (ids [5]wire.ObjectID) {
	for slot, oldID := range oldIDs {
		if oldID == 0 {
			continue
		}
		if old := a.old.first(`SELECT * FROM behaviors WHERE behavior_id = ?`, oldID); old != nil {
			ids[slot] = a.bringBehavior(old, a.ID)
		} else {
			a.report.repair("behavior slots emptied, as the behavior is gone", "behavior %d of %q", oldID, a.Name)
		}
	}
	return ids
}

func (a *arrival) attachBehaviors(object wire.ObjectID, oldIDs [5]int64) {
	for slot, id := range a.behaviors(oldIDs) {
		if id != 0 {
			a.new.AttachBehavior(object, slot, id)
		}
	}
}
