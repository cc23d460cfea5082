package core_test

import (
	"slices"
	"testing"

	"brickyard/core"
	"brickyard/net/wire"
)

func TestAModelListStaysAsItWasGiven(t *testing.T) {
	ann := newGame(t, "").join("Ann")
	must(t, ann.Do(func(tx *core.Tx, p *core.Player) error {
		z := tx.Zone()
		pickUp := func(i int) error { return errorOf(tx.PickUp(z.Models()[i], p, wire.BagModels, core.Change{})) }
		place := func() error { return placeBench(tx, p) }
		var mark core.Mark
		for step, change := range []func() error{
			place, place, place, place,
			func() error { mark = tx.Mark(); return pickUp(1) },
			func() error { return pickUp(2) },
			place,
			func() error { return pickUp(0) },
			func() error { tx.Rewind(mark); return nil },
			func() error { mark = tx.Mark(); return pickUp(1) },
			func() error { tx.Rewind(mark); return nil },
		} {
			given := z.ModelList()
			then := slices.Clone(given)
			must(t, change())
			if !slices.Equal(given, then) {
				t.Errorf("step %d changed a list that had been given", step)
			}
			var standing []wire.ModelOnProperty
			for _, m := range z.Models() {
				standing = append(standing, wire.ModelOnProperty{ObjectID: m.Object, UGID: m.ID})
			}
			equal(t, "the list", z.ModelList(), standing)
		}
		return nil
	}))
}

func TestHandlesStayTheSameHoweverManyThereAre(t *testing.T) {
	ann := newGame(t, `command("count", function(player)
		local seen, count = {}, 0
		for _ = 1, 2 do
			for _, model in ipairs(player.zone.property.models) do
				count, seen[model] = count + (seen[model] and 0 or 1), true
			end
		end
		player:tell(count .. " models")
	end)`).join("Ann")
	for range 40 {
		must(t, ann.Do(placeBench))
	}
	must(t, ann.Send(&wire.ParseChatMessage{Text: "/count"}))
	equal(t, "told", wasTold(ann, "40 models"), true)
}
