// Package client plays LEGO Universe without the game: it speaks the protocol of client 1.10.64 and sends
// the retail client's sequences.
//
// A [View] is what a client has been told, as a state machine without I/O. A [Client] is a connection that keeps
// a view. It runs nothing in the background: each method reads and applies what arrives while it waits, so use a
// Client from one goroutine, and pass the time with [Client.Idle].
//
// A flow such as [Client.Place] returns once the server's whole answer is in the view. When the server says no,
// the error is a [*RefusedError] and the client can go on.
//
// House plans are not part of the game's protocol. A [Socket] sends their messages, beside a Client or without one.
package client
