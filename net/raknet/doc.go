// Package raknet speaks RakNet 3.25, the transport of LEGO Universe, as a
// server and as a client. It carries whole messages over IPv4 UDP, without
// encryption.
//
// The protocol has no goroutines, sockets or clock. A gate answers strangers,
// and a session is one connection's state machine: datagrams and the time go
// in, datagrams and a deadline come out. An endpoint drives the sessions of
// one [Link] with a reading and a writing goroutine, however many there are.
//
// A message's first byte is its identifier. Those below 0x24 belong to the
// transport: [Conn.Send] refuses them and [Conn.Receive] never returns them.
//
// This package is not offered to other programs.
package raknet
