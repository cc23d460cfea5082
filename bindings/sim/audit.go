package sim

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"brickyard/core"
	"brickyard/db/memory"
	"brickyard/net/wire"
)

// holding is a kind of thing in a place.
type holding struct {
	core.Place
	lot      wire.LOT
	creation wire.ObjectID
}

// Audit checks what must hold whatever the scripts do: each creation is in one place at most, everything
// that is stored is on the ledger and the other way round, and each client's view equals what is stored.
func (w *World) Audit() error {
	dump := w.Store.Dump()
	problems := w.auditLedger(dump)
	for _, p := range w.players {
		if p.Connected() && p.View.Ready() && !p.Modified {
			problems = append(problems, auditView(p, dump)...)
		}
	}
	return errors.Join(problems...)
}

func creationID(creation *core.Creation) wire.ObjectID {
	if creation == nil {
		return 0
	}
	return creation.ID
}

func (w *World) auditLedger(dump memory.Dump) (problems []error) {
	surplus, places := map[holding]int64{}, map[wire.ObjectID]int64{}
	hold := func(h holding, count int64) {
		surplus[h] += count
		if places[h.creation] += count; h.creation != 0 && places[h.creation] > 1 {
			problems = append(problems, fmt.Errorf("creation %d is in more than one place", h.creation))
		}
	}
	for _, item := range dump.Items {
		hold(holding{core.Place{Holder: item.Owner, Bag: item.Bag}, item.LOT, creationID(item.Creation)}, int64(item.Count))
	}
	for _, model := range dump.Models {
		hold(holding{core.Place{Holder: model.Property}, model.LOT, creationID(model.Creation)}, 1)
	}
	for _, pile := range dump.Piles {
		hold(holding{Place: pile.Place, lot: pile.LOT}, pile.Count)
	}
	for character, coins := range dump.Coins {
		hold(holding{Place: core.Place{Holder: character}, lot: core.Coins}, coins)
	}
	err := w.Store.Ledger(context.Background(), func(entry core.LedgerEntry) error {
		surplus[holding{entry.From, entry.LOT, entry.Creation}] += entry.Count
		surplus[holding{entry.To, entry.LOT, entry.Creation}] -= entry.Count
		return nil
	})
	maps.DeleteFunc(surplus, func(h holding, count int64) bool { return count == 0 || h.Holder == 0 })
	for h, count := range surplus {
		place := cmp.Or(core.StockpileName(h.Bag), fmt.Sprint(h.Bag))
		problems = append(problems, fmt.Errorf("%d (%s) holds %+d of LOT %d against the ledger", h.Holder, place, count, h.lot))
	}
	slices.SortFunc(problems, func(a, b error) int { return cmp.Compare(a.Error(), b.Error()) })
	return append(problems, err)
}

func auditView(p *Player, dump memory.Dump) (problems []error) {
	complain := func(format string, args ...any) {
		problems = append(problems, fmt.Errorf("%s's client %s", p.Name, fmt.Sprintf(format, args...)))
	}
	unseen := 0
	for _, item := range dump.Items {
		if item.Owner != p.ID {
			continue
		}
		unseen++
		seen, _ := p.View.Item(item.ID)
		if seen.LOT != item.LOT || seen.Bag != item.Bag || seen.Slot != item.Slot || seen.Count != item.Count ||
			seen.Subkey != creationID(item.Creation) || seen.Equipped != item.Equipped {
			complain("sees %+v where %+v is stored", seen, item)
		}
	}
	for bag := wire.Bag(0); core.IsBag(bag); bag++ {
		unseen -= len(p.View.Items(bag))
	}
	if unseen < 0 {
		complain("sees %d stacks that are not stored", -unseen)
	}
	if p.View.Coins() != dump.Coins[p.ID] {
		complain("sees %d coins of %d", p.View.Coins(), dump.Coins[p.ID])
	}
	for _, seen := range p.View.Models() {
		i, stands := slices.BinarySearchFunc(dump.Models, seen.UGID, func(m core.Model, id wire.ObjectID) int { return cmp.Compare(m.ID, id) })
		if !stands || dump.Models[i].Position != seen.Position {
			complain("sees model %d at %v, where it is not stored", seen.UGID, seen.Position)
		}
	}
	return problems
}
