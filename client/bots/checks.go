package bots

import (
	"fmt"

	"brickyard/client"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

// These checks hold whatever the operator's rules say that a build costs.

func contradictionf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", client.ErrContradiction, fmt.Sprintf(format, args...))
}

// checkAfterEditing compares the server's list of models with those it has shown, and looks for stranded items.
func checkAfterEditing(view *client.View) error {
	listed := view.ModelList()
	if shown := len(view.Models()); shown != len(listed) {
		return contradictionf("%d models are listed, and %d stand", len(listed), shown)
	}
	for _, entry := range listed {
		if model, ok := view.Model(entry.ObjectID); !ok || model.UGID != entry.UGID {
			return contradictionf("model %d is listed as object %d, which does not show it", entry.UGID, entry.ObjectID)
		}
	}
	for _, bag := range []wire.Bag{wire.BagBricksInBBB, wire.BagModelsInBBB} {
		if items := view.Items(bag); len(items) > 0 {
			return contradictionf("LOT %d is still in %s after the build", items[0].LOT, bag)
		}
	}
	return nil
}

// checkSaved counts the bricks that came back for a save. The rules may have put the models elsewhere.
func checkSaved(view *client.View, models []client.Model, sent int) error {
	received := 0
	for _, model := range models {
		packed, _ := view.Blueprint(model.BlueprintID)
		xml, err := client.UnpackSD0(packed)
		if err != nil {
			return contradictionf("blueprint %d: %v", model.BlueprintID, err)
		}
		list, err := lxfml.Bricks(xml)
		if err != nil {
			return contradictionf("blueprint %d: %v", model.BlueprintID, err)
		}
		received += len(list)
	}
	if len(models) > 0 && received != sent {
		return contradictionf("%d bricks were saved, and %d came back", sent, received)
	}
	return nil
}
