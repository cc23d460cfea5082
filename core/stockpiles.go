package core

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

const (
	// MaxPileKinds is how many LOTs one character's or one property's stockpiles hold together.
	MaxPileKinds = 4096
	// MaxPile is the most of one LOT in a stockpile.
	MaxPile = math.MaxInt32
)

type pileKey struct {
	bag wire.Bag
	lot wire.LOT
}

// piles is one holder's stockpiles. It has no zero counts.
type piles struct{ counts map[pileKey]int64 }

func pilesOf(stored []Pile) (p piles) {
	for _, pile := range stored {
		p.put(pileKey{pile.Bag, pile.LOT}, pile.Count)
	}
	return p
}

func (p *piles) put(key pileKey, count int64) {
	switch {
	case count == 0:
		delete(p.counts, key)
	case p.counts == nil:
		p.counts = map[pileKey]int64{key: count}
	default:
		p.counts[key] = count
	}
}

// Stockpile is plain items that are counted, and that no client shows in a bag.
type Stockpile struct {
	Place
	piles *piles
}

// Stock is the character's furniture.
func (p *Player) Stock() Stockpile { return Stockpile{Place{p.ID, FurnitureStock}, &p.piles} }

// Stockpile is one of the property's.
func (z *Zone) Stockpile(which wire.Bag) Stockpile {
	return Stockpile{Place{z.property.ID, which}, &z.piles}
}

// Count is how many of a LOT it holds.
func (s Stockpile) Count(lot wire.LOT) int64 { return s.piles.counts[pileKey{s.Bag, lot}] }

// Contents lists what it holds, by LOT.
func (s Stockpile) Contents() (contents []Pile) {
	for key, count := range s.piles.counts {
		if key.bag == s.Bag {
			contents = append(contents, Pile{s.Place, key.lot, count})
		}
	}
	slices.SortFunc(contents, func(a, b Pile) int { return cmp.Compare(a.LOT, b.LOT) })
	return contents
}

// adjust changes a count. The caller puts the change on the ledger.
func (tx *Tx) adjust(s Stockpile, lot wire.LOT, by int64) error {
	key, held := pileKey{s.Bag, lot}, s.Count(lot)
	switch {
	case lot <= Coins:
		return fmt.Errorf("there is no LOT %d", lot)
	case held+by < 0:
		return refusef("That takes %d of %s, and there are %d.", -by, tx.nameOf(lot), held)
	case held+by > MaxPile:
		return refusef("No more than %d of %s can be kept in one place.", MaxPile, tx.nameOf(lot))
	case held == 0 && len(s.piles.counts) >= MaxPileKinds:
		return refusef("No more than %d kinds of thing can be kept there.", MaxPileKinds)
	}
	tx.onUndo(func() { s.piles.put(key, held) })
	s.piles.put(key, held+by)
	tx.write(Pile{s.Place, lot, held + by})
	if s.Holder == tx.zone.property.ID {
		tx.NoteHouseChange()
	}
	return nil
}

// Shift moves items from one stockpile to another. From the zero Stockpile they are made, and into it they are used up.
func (tx *Tx) Shift(from, to Stockpile, lot wire.LOT, count uint32, reason string) error {
	if count == 0 || from == to {
		return nil
	}
	if from.piles == nil {
		if kind := tx.Catalog().Item(lot); kind != nil && (kind.Kind == catalog.Built || kind.Kind == catalog.Assembly) {
			return fmt.Errorf("LOT %d (%s) is made by building and cannot be given", lot, kind.Name)
		}
	} else if err := tx.adjust(from, lot, -int64(count)); err != nil {
		return err
	}
	if to.piles != nil {
		if err := tx.adjust(to, lot, int64(count)); err != nil {
			return err
		}
	}
	tx.recordMove(goods{lot: lot, count: count, from: from.Place}, to.Place, reason)
	return nil
}

// Deposit moves items from a bag into a stockpile.
func (tx *Tx) Deposit(p *Player, bag wire.Bag, to Stockpile, lot wire.LOT, count uint32, reason string) error {
	return tx.acrossStacks(p, bag, lot, count, func(item *Item, count uint32) error {
		if item.Creation != nil {
			return refusef("Something that was built has to stay in a bag, or stand on a property.")
		}
		taken, notice, err := tx.deduct(p, item, count)
		if err != nil {
			return err
		}
		tx.sync(p, notice)
		tx.recordMove(taken, to.Place, reason)
		return tx.adjust(to, lot, int64(count))
	})
}

// Withdraw moves items from a stockpile into a bag.
func (tx *Tx) Withdraw(from Stockpile, p *Player, bag wire.Bag, lot wire.LOT, count uint32, change Change) error {
	if count == 0 {
		return nil
	}
	if tx.Catalog().Item(lot) == nil {
		return refusef("No bag can hold LOT %d: the game has no such item.", lot)
	}
	if err := tx.adjust(from, lot, -int64(count)); err != nil {
		return err
	}
	_, err := tx.stow(p, bag, goods{lot: lot, count: count, from: from.Place}, change)
	return err
}

// gain is a kind of plain item that has come into a player's bags from outside them.
type gain struct {
	player *Player
	lot    wire.LOT
}

// raiseGains comes last in an action, when no script is holding a stack that a listener might move.
func (tx *Tx) raiseGains() error {
	for gains := tx.gains; len(gains) > 0; {
		event, others := Event{Name: ItemsGained, Player: gains[0].player}, []gain(nil)
		for _, g := range gains {
			if g.player == event.Player {
				event.LOTs = append(event.LOTs, g.lot)
			} else {
				others = append(others, g)
			}
		}
		slices.Sort(event.LOTs)
		event.LOTs, gains = slices.Compact(event.LOTs), others
		if err := tx.raise(event); err != nil {
			return err
		}
	}
	return nil
}
