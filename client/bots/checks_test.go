package bots

import (
	"errors"
	"testing"

	"brickyard/client"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
	"brickyard/net/wire/replica"
)

func viewOf(t *testing.T, messages ...wire.Message) *client.View {
	t.Helper()
	view := client.NewView()
	for _, m := range messages {
		packet, err := wire.Encode(m)
		if err == nil {
			_, err = view.Receive(packet)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return view
}

func TestChecksFindContradictions(t *testing.T) {
	model := replica.Model{NetworkID: 1, ID: 50, ModelID: 60, LOT: wire.BrickModelLOT, BlueprintID: 70}.Construction()
	list := func(ugid wire.ObjectID) wire.Message {
		return &wire.GetModelsOnProperty{Models: []wire.ModelOnProperty{{ObjectID: 50, UGID: ugid}}}
	}
	stranded := &wire.AddItemToInventoryClientSync{Bag: wire.BagBricksInBBB, ItemID: 1, Count: 1}
	saved := viewOf(t, model, list(60), &wire.BlueprintSaveResponse{Models: []wire.BlueprintModel{
		{BlueprintID: 70, LXFML: client.PackSD0(lxfml.Towers(lxfml.TowerSpec{Bricks: 3}))},
	}})
	if err := errors.Join(checkAfterEditing(saved), checkSaved(saved, saved.Models(), 3)); err != nil {
		t.Fatal(err)
	}

	for name, err := range map[string]error{
		"an unlisted model":   checkAfterEditing(viewOf(t, model)),
		"a wrong list":        checkAfterEditing(viewOf(t, model, list(61))),
		"stranded bricks":     checkAfterEditing(viewOf(t, stranded)),
		"a lost brick":        checkSaved(saved, saved.Models(), 4),
		"a missing blueprint": checkSaved(viewOf(t, model), saved.Models(), 3),
	} {
		if !errors.Is(err, client.ErrContradiction) {
			t.Errorf("%s: got %v, want a contradiction", name, err)
		}
	}
}
