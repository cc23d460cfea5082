package players

import (
	"cmp"
	"context"
	"math"
	"time"

	"brickyard/core"
	"brickyard/db"
	"brickyard/net/wire"
	"brickyard/web/route"
)

// LedgerQuery is a page of a character's ledger.
type LedgerQuery struct {
	Subject
	Before int64  `query:"before" doc:"List only entries before this serial."`
	Limit  uint32 `query:"limit" doc:"How many to list: 50 unless given, and 200 at most."`
}

// LedgerPage is some of the ledger.
type LedgerPage struct {
	Entries []LedgerEntry `json:"entries"`
	More    bool          `json:"more" doc:"Whether there are older entries."`
}

// LedgerEntry says that something was made, moved or used up.
type LedgerEntry struct {
	Serial int64     `json:"serial"`
	At     time.Time `json:"at"`
	Item   Item      `json:"item"`
	Count  int64     `json:"count"`
	Change int64     `json:"change" doc:"What the character gained by it: negative for a loss, and 0 for a move between its bags."`
	From   string    `json:"from" doc:"The place, for people. Empty if it was made."`
	To     string    `json:"to" doc:"The place, for people. Empty if it was used up."`
	Reason string    `json:"reason"`
	Action string    `json:"action" doc:"The message, command, order, event or timer."`
	By     route.ID  `json:"by" doc:"The character whose action it was; 0 for the server's own."`
	ByName string    `json:"by_name"`
}

func (a *api) ledger(ctx context.Context, caller route.Caller, in LedgerQuery) (LedgerPage, error) {
	who, err := a.find(ctx, caller, in.Subject)
	if err != nil {
		return LedgerPage{}, err
	}
	size, kinds := pageSize(in.Limit), a.kinds()
	lines, err := a.Store.LedgerPage(ctx, who.ID, cmp.Or(in.Before, math.MaxInt64), size+1)
	lines, more := cutPage(lines, size)
	return LedgerPage{More: more, Entries: mapped(lines, func(l db.LedgerLine) LedgerEntry {
		entry := LedgerEntry{
			Serial: l.Serial, At: l.At, Item: kinds.item(l.LOT), Count: l.Count,
			From: placeTitle(l.From, l.FromName, l.LOT, who.ID), To: placeTitle(l.To, l.ToName, l.LOT, who.ID),
			Reason: l.Reason, Action: l.Action, By: route.ID(l.Actor), ByName: l.ActorName,
		}
		entry.Item.Name = cmp.Or(l.CreationName, entry.Item.Name)
		if l.To.Holder == who.ID {
			entry.Change += l.Count
		}
		if l.From.Holder == who.ID {
			entry.Change -= l.Count
		}
		return entry
	})}, err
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
