package core

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"brickyard/net/wire"
)

const (
	// MaxEffects is the most that a task's report lists.
	MaxEffects = 200
	// maxEffectText cuts a line that quotes a large state or post.
	maxEffectText = 300
)

// Effect is one thing that a transaction does, in words.
type Effect struct {
	Kind string // "ledger", "model", "property", "player", "state", "post", "message" or "other"
	Text string
}

// snapshot is what effects are told against, where rows do not say what differs.
type snapshot struct {
	property Property
	editing  bool
	players  []playerSnapshot
}

type playerSnapshot struct {
	player   *Player
	progress Progress
	scratch  string
	gmLevel  uint8
}

func (z *Zone) snapshot() snapshot {
	s := snapshot{property: z.property, editing: z.editing}
	for _, p := range z.players {
		s.players = append(s.players, playerSnapshot{p, p.progress, p.scratch, p.GMLevel})
	}
	return s
}

// intend notes, for a task's report, something that happens only once the transaction is stored.
func (tx *Tx) intend(kind, format string, args ...any) {
	if c := tx.commission; c != nil {
		set(tx, &c.intents, append(c.intents, effectf(kind, format, args...)))
	}
}

func effectf(kind, format string, args ...any) Effect {
	text := []rune(printable(fmt.Sprintf(format, args...)))
	if len(text) > maxEffectText {
		text = append(text[:maxEffectText], '…')
	}
	return Effect{kind, string(text)}
}

// effectList words the first MaxEffects, and counts the rest.
type effectList struct {
	zone   *Zone
	listed []Effect
	more   int
}

func (l *effectList) add(kind, format string, args ...any) {
	if len(l.listed) == MaxEffects {
		l.more++
	} else {
		l.listed = append(l.listed, effectf(kind, format, args...))
	}
}

// effects lists what the transaction has done so far. What is rare comes first, so that it is not what gets cut.
func (tx *Tx) effects(before snapshot) (listed []Effect, more int) {
	l := &effectList{zone: tx.zone}
	for _, intent := range tx.commission.intents {
		l.add(intent.Kind, "%s", intent.Text)
	}
	l.property(before)
	for _, p := range before.players {
		l.player(p)
	}
	moved := map[wire.ObjectID]bool{}
	for _, row := range tx.rows {
		if entry, ok := row.(LedgerEntry); ok {
			moved[entry.Creation], moved[entry.From.Holder], moved[entry.To.Holder] = true, true, true
		}
	}
	for _, row := range tx.rows {
		l.row(row, moved)
	}
	for _, d := range tx.outbox {
		l.message(d)
	}
	return l.listed, l.more
}

func (l *effectList) property(before snapshot) {
	was, is := before.property, l.zone.property
	if was.Owner != is.Owner {
		l.add("property", "%s claims the property", is.OwnerName)
	}
	if was.Name != is.Name {
		l.add("property", "The name changes from %q to %q", was.Name, is.Name)
	}
	if was.Description != is.Description {
		l.add("property", "The description becomes %q", is.Description)
	}
	if was.Privacy != is.Privacy {
		l.add("property", "The property becomes %s", [...]string{"private", "open to friends", "public"}[is.Privacy])
	}
	if before.editing != l.zone.editing {
		l.add("property", "Editing becomes %t", l.zone.editing)
	}
	if l.zone.IsWorld() {
		l.state("world.state", was.State, is.State)
	} else {
		l.state("zone.state", was.State, is.State)
	}
}

func (l *effectList) state(name, was, is string) {
	if was != is {
		l.add("state", "%s becomes %s", name, cmp.Or(is, "empty"))
	}
}

func (l *effectList) player(was playerSnapshot) {
	p := was.player
	l.state(p.Name+"'s state", was.progress.State, p.progress.State)
	l.state(p.Name+"'s session", was.scratch, p.scratch)
	if !slices.Equal(was.progress.Flags, p.progress.Flags) {
		l.add("player", "%s's flags become %v", p.Name, p.progress.Flags)
	}
	for _, bag := range slices.Sorted(maps.Keys(p.progress.BagSizes)) {
		if size := p.progress.BagSizes[bag]; size != was.progress.BagSizes[bag] {
			l.add("player", "%s's %v has %d slots", p.Name, bag, size)
		}
	}
	if was.gmLevel != p.GMLevel {
		l.add("player", "%s's GM level becomes %d", p.Name, p.GMLevel)
	}
	switch {
	case p.exit == nil:
	case p.exit.transfer != nil:
		l.add("player", "%s is sent to property %v", p.Name, *p.exit.transfer)
	default:
		l.add("player", "%s is disconnected", p.Name)
	}
}

// row passes over what a ledger entry or the snapshot tells better. moved is the creations and holders on the ledger.
func (l *effectList) row(row Row, moved map[wire.ObjectID]bool) {
	switch row := row.(type) {
	case LedgerEntry:
		l.ledger(row)
	case Model:
		l.add("model", "%s is placed at %g, %g, %g", l.thing(row.LOT), row.Position.X, row.Position.Y, row.Position.Z)
	case RemovedModel:
		l.add("model", "Model %d is taken off", row.ID)
	case Creation:
		if !moved[row.ID] {
			l.add("model", "Creation %d is named %q and described as %q", row.ID, row.Name, row.Description)
		}
	case Item:
		if !moved[row.Owner] {
			l.add("player", "%s's %s is in slot %d of %v, equipped: %t", l.holder(row.Owner), l.thing(row.LOT), row.Slot, row.Bag, row.Equipped)
		}
	case Friend:
		l.add("property", "%s becomes a friend", row.Name)
	case RemovedFriend:
		l.add("property", "%s is no longer a friend", l.holder(row.Character))
	case HousePart:
		l.add("property", "The house's %s is replaced", row.Name)
	case Autosave:
		l.add("player", "%s's autosave is dropped", l.holder(row.Character))
	case Post:
		l.add("post", "%s is posted to %s: %s", row.Name, l.holder(row.Target), cmp.Or(row.Data, "no data"))
	}
}

func (l *effectList) ledger(e LedgerEntry) {
	switch nowhere := (Place{}); {
	case e.IsNote():
		l.add("ledger", "%s: %s", l.holder(e.To.Holder), e.Reason)
	case e.From == nowhere:
		l.add("ledger", "%d × %s to %s (%s)", e.Count, l.thing(e.LOT), l.place(e.To, e.LOT), e.Reason)
	case e.To == nowhere:
		l.add("ledger", "%d × %s used up from %s (%s)", e.Count, l.thing(e.LOT), l.place(e.From, e.LOT), e.Reason)
	default:
		l.add("ledger", "%d × %s from %s to %s (%s)", e.Count, l.thing(e.LOT), l.place(e.From, e.LOT), l.place(e.To, e.LOT), e.Reason)
	}
}

func (l *effectList) message(d delivery) {
	if line, ok := d.message.(*wire.ChatMessage); ok {
		l.add("message", "%s reads %q", d.to.Name, line.Text)
	} else if d.message != nil {
		l.add("message", "%s is sent %s", d.to.Name, wire.TypeOf(d.message).Name)
	}
}

func (l *effectList) thing(lot wire.LOT) string {
	if lot == Coins {
		return "coin"
	}
	if kind := l.zone.world.catalog.Item(lot); kind != nil {
		return kind.Name
	}
	return fmt.Sprintf("LOT %d", lot)
}

func (l *effectList) holder(id wire.ObjectID) string {
	switch p := l.zone.Player(id); {
	case p != nil:
		return p.Name
	case id == WorldID:
		return "the world"
	case id == l.zone.property.ID:
		return "the property"
	}
	return fmt.Sprint(id)
}

func (l *effectList) place(place Place, lot wire.LOT) string {
	if name := StockpileName(place.Bag); name != "" {
		return l.holder(place.Holder) + "'s " + name
	}
	if lot == Coins || place.Holder == l.zone.property.ID {
		return l.holder(place.Holder)
	}
	return fmt.Sprintf("%s's %v", l.holder(place.Holder), place.Bag)
}
