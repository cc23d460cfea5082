// Package core runs zones: the world's state, its transactions and its timers.
//
// A zone is one property. Everything that happens to it arrives in its mailbox and is done by one
// goroutine at a time, so game state has no locks. That goroutine exists only while there is mail:
// an idle zone costs no stack and no CPU, and a test can run the same code one step at a time.
//
// State changes only through the [Tx] that a handler is given. A handler that fails leaves no trace,
// and a client that is waiting gets a failure answer. One that succeeds has its replies held until
// its changes, and all earlier ones of that zone, are stored.
//
// Whatever the scripts say, a creation is in one place at a time, counts never go negative, every
// item and coin is on the ledger, and each client is told what happens to its bags.
//
// Scripts ([Rules]), storage ([Store]), players' connections ([Client]) and time ([Clock]) come in as
// interfaces.
//
// This package is not offered to other programs.
package core
