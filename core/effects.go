package core

// Effect is one thing that a transaction does, in words.
type Effect struct {
	Kind string // "ledger", "model", "property", "player", "state", "post", "message" or "other"
	Text string
}
