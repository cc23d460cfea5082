package core

import (
	"fmt"
	"time"

	"brickyard/net/wire"
)

// Rules is the game: the scripts, as zones see them. Its methods may be called from any goroutine.
type Rules interface {
	// Begin gives a transaction the version of the scripts that it runs under from start to end.
	Begin(tx *Tx) Script
	// Listeners is like Begin for each listener to an event in turn, all of one version. In the Script
	// that each gives, raising that event runs that listener alone.
	Listeners(event EventName) []func(tx *Tx) Script
	// Timers lists the timers of the live version.
	Timers() []Timer
	// HomeMap is the map on which new characters start.
	HomeMap() uint16
}

// Script is the rules at work in one transaction. An error from any method fails the transaction.
type Script interface {
	// Handle runs the hooks and the handler of a client's message, if there are any.
	Handle(p *Player, request *Request) error
	// Raise runs an event's listeners. It may be called from inside the other methods.
	Raise(event Event) error
	// Deliver runs a post's listeners. The player is nil when the target is the zone.
	Deliver(post Post, p *Player) error
	// Fire runs a timer.
	Fire(timer string) error
	// Finish writes what the scripts left in their state tables to the transaction.
	Finish() error
	// Release is always called last.
	Release()
}

// Timer runs in each loaded property, or else in the world's own zone.
type Timer struct {
	Name    string
	Every   time.Duration
	OfWorld bool
}

// EventName is something that Go tells the scripts about, whichever script caused it.
type EventName string

const (
	CharacterCreated EventName = "CharacterCreated"
	PlayerArriving   EventName = "PlayerArriving"
	PlayerJoined     EventName = "PlayerJoined"
	PlayerLeft       EventName = "PlayerLeft"
	RulesChanged     EventName = "RulesChanged"
	BuildCreated     EventName = "BuildCreated"
	BuildRecovered   EventName = "BuildRecovered"
	BuildUploaded    EventName = "BuildUploaded"
	ModelPlaced      EventName = "ModelPlaced"
	ModelRemoved     EventName = "ModelRemoved"
	ModularFinished  EventName = "ModularFinished"
	PropertyClaimed  EventName = "PropertyClaimed"
	ItemsGained      EventName = "ItemsGained"
	SlotsNeeded      EventName = "SlotsNeeded"

	// These are orders. Each is also the action that its changes are stored under.
	ConsoleRollback EventName = "ConsoleRollback"
	ConsoleFetch    EventName = "ConsoleFetch"
	ConsoleRecover  EventName = "ConsoleRecover"
	ConsoleGive     EventName = "ConsoleGive"
	ConsoleKick     EventName = "ConsoleKick"
	ConsoleBan      EventName = "ConsoleBan"
	ConsoleLiftBan  EventName = "ConsoleLiftBan"
	ConsoleUpload   EventName = "ConsoleUpload"
)

// Event is one occurrence. Which of the fields after Player are set depends on the name.
type Event struct {
	Name   EventName
	Player *Player
	Build  *Build
	Model  *PlacedModel
	Item   *Item
	Bag    wire.Bag
	Slots  int
	Label  string
	LOTs   []wire.LOT

	Version int64
	Where   ZoneKey
	Work    wire.ObjectID
	LOT     wire.LOT
	Count   int64
}

// Refusal fails a transaction because the game says no, not because something is wrong.
type Refusal struct {
	Text string // shown to the player, unless empty
	// Field is the part of a plan request that is at fault, if one is.
	Field string
	// Amend changes the failure answer before it is sent.
	Amend func(answer wire.Message)
	// Notice is sent before the failure answer.
	Notice wire.Message
}

func (r *Refusal) Error() string { return "refused: " + r.Text }

func refusef(format string, args ...any) *Refusal {
	return &Refusal{Text: fmt.Sprintf(format, args...)}
}
