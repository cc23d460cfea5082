package client

import (
	"maps"

	"brickyard/net/wire"
)

// spareBlueprints is how many blueprints may arrive before those that are no longer used are forgotten.
const spareBlueprints = 1000

// Blueprint is the bricks of a blueprint that the server has sent, as LXFML packed as sd0.
// In a long session, those that no model and no item uses are forgotten.
func (v *View) Blueprint(id wire.ObjectID) ([]byte, bool) {
	sd0, ok := v.blueprints.byID[id]
	return sd0, ok
}

type blueprintCache struct {
	byID     map[wire.ObjectID][]byte
	lastKept int
}

func (v *View) keepBlueprints(models []wire.BlueprintModel) {
	cache := &v.blueprints
	if len(cache.byID) >= cache.lastKept+spareBlueprints {
		used := v.blueprintsInUse()
		maps.DeleteFunc(cache.byID, func(id wire.ObjectID, _ []byte) bool { return !used[id] })
		cache.lastKept = len(cache.byID)
	}
	for _, model := range models {
		cache.byID[model.BlueprintID] = model.LXFML
	}
}

func (v *View) blueprintsInUse() map[wire.ObjectID]bool {
	used := map[wire.ObjectID]bool{}
	for _, o := range v.objects.byID {
		used[blueprintIn(o.construction.Config)] = true
	}
	for _, item := range v.bags.byID {
		used[blueprintIn(item.Config)] = true
	}
	return used
}

func blueprintIn(config wire.LDF) wire.ObjectID {
	id, _ := wire.ValueOf[wire.ObjectID](config, "blueprintid")
	return id
}
