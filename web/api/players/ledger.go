package players

import (
	"cmp"
	"context"
	"math"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/net/wire"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

// LedgerQuery is a page of a character's ledger.
type LedgerQuery struct {
	Subject
	Before int64 `query:"before" doc:"List only entries before this serial."`
	common.Length
}

// LedgerPage is some of the ledger.
type LedgerPage struct {
	Entries []LedgerEntry `json:"entries"`
	More    bool          `json:"more" doc:"Whether there are older entries."`
}

// LedgerEntry says that something was made, moved or used up. Or else it is a note: of a kick, a ban, a prompt or a change of rule.
type LedgerEntry struct {
	Serial int64          `json:"serial"`
	At     time.Time      `json:"at"`
	Item   *Item          `json:"item,omitempty" doc:"Absent from a note, which moves nothing. Its reason says what happened."`
	Count  int64          `json:"count"`
	Change int64          `json:"change" doc:"What the character gained by it: negative for a loss, and 0 for a move between its bags."`
	From   string         `json:"from" doc:"The place, for people. Empty if it was made."`
	To     string         `json:"to" doc:"The place, for people. Empty if it was used up."`
	Reason string         `json:"reason"`
	Action string         `json:"action" doc:"The message, command, order, event or timer."`
	By     *common.Person `json:"by,omitempty" doc:"Absent if no character did it."`
}

func (a *api) ledger(ctx context.Context, caller route.Caller, in LedgerQuery) (LedgerPage, error) {
	who, err := a.find(ctx, caller, in.Subject)
	if err != nil {
		return LedgerPage{}, err
	}
	size, err := in.Size()
	if err != nil {
		return LedgerPage{}, err
	}
	lines, err := a.Store.LedgerPage(ctx, who.ID, cmp.Or(in.Before, math.MaxInt64), size+1)
	lines, more := common.CutPage(lines, size)
	kinds := a.kinds()
	return LedgerPage{More: more, Entries: common.Mapped(lines, func(l db.LedgerLine) LedgerEntry { return entryFor(who.ID, l, kinds) })}, err
}

func entryFor(reader wire.ObjectID, l db.LedgerLine, kinds kinds) LedgerEntry {
	entry := LedgerEntry{
		Serial: l.Serial, At: l.At, Count: l.Count, Reason: l.Reason, Action: l.Action, By: common.PersonIfAny(l.Actor, l.ActorName),
	}
	if l.IsNote() {
		return entry
	}
	entry.Item = new(kinds.item(l.LOT))
	entry.Item.Name = cmp.Or(l.CreationName, entry.Item.Name)
	entry.From, entry.To = placeTitle(l.From, l.FromName, l.LOT, reader), placeTitle(l.To, l.ToName, l.LOT, reader)
	if l.To.Holder == reader {
		entry.Change += l.Count
	}
	if l.From.Holder == reader {
		entry.Change -= l.Count
	}
	return entry
}

// placeTitle is a place as the reader of one character's ledger would call it. Only characters have a holderName.
func placeTitle(place core.Place, holderName string, lot wire.LOT, reader wire.ObjectID) string {
	switch {
	case place.Holder == 0:
		return ""
	case place.Holder == reader && lot == core.Coins:
		return "Purse"
	case place.Holder != reader && holderName != "":
		return holderName
	case place.Holder == reader || core.StockpileName(place.Bag) != "":
		return bagTitle(place.Bag)
	}
	return "Property"
}
