package e2e

import (
	"testing"

	"brickyard/net/raknet"
	"brickyard/net/wire"
)

// bareConnection sends what package client would not, and connects only where the test says.
type bareConnection struct {
	t    *testing.T
	conn *raknet.Conn
}

func dial(t *testing.T, address string) bareConnection {
	t.Helper()
	conn, err := raknet.Dial(patience(t), address, raknet.Config{Password: raknet.GamePassword})
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	c := bareConnection{t, conn}
	c.send(&wire.ClientHandshake{Version: wire.NetworkVersion, Service: wire.ServiceClient})
	receive[*wire.ServerHandshake](c)
	return c
}

func (c bareConnection) logIn(name string) *wire.LoginResponse {
	c.t.Helper()
	c.send(&wire.LoginRequest{Username: name, Password: password})
	response := receive[*wire.LoginResponse](c)
	equal(c.t, "login", response.Result, wire.LoginOK)
	return response
}

func (s *server) enterBare(name, key string, character wire.ObjectID) bareConnection {
	s.t.Helper()
	c := dial(s.t, s.world)
	c.send(&wire.Validation{Username: name, SessionKey: key})
	c.send(&wire.CharacterSelect{CharacterID: character})
	receive[*wire.TransferToWorld](c)
	c = dial(s.t, s.world)
	c.send(&wire.Validation{Username: name, SessionKey: key})
	c.send(&wire.LevelLoadComplete{Zone: receive[*wire.LoadStaticZone](c).Zone})
	receive[*wire.ServerDoneLoadingAllObjects](c)
	c.send(&wire.PlayerLoaded{GameMessage: wire.GameMessage{Subject: character}, PlayerID: character})
	return c
}

func (c bareConnection) encode(m wire.Message) []byte {
	c.t.Helper()
	packet, err := wire.EncodeFrom(wire.FromClient, m)
	check(c.t, err)
	return packet
}

func (c bareConnection) send(m wire.Message) {
	c.t.Helper()
	check(c.t, c.conn.Send(c.encode(m)))
}

func (c bareConnection) sendCutShort(m wire.Message) {
	c.t.Helper()
	check(c.t, c.conn.Send(c.encode(m)[:40]))
}

func receive[T wire.Message](c bareConnection) T {
	c.t.Helper()
	for ctx := patience(c.t); ; {
		packet, err := c.conn.Receive(ctx)
		check(c.t, err)
		m, _ := wire.Decode(wire.FromServer, packet) // replicas need a view, and are passed over
		if wanted, ok := m.(T); ok {
			return wanted
		}
	}
}
