package core

import (
	"errors"

	"brickyard/net/wire"
)

// Summon loads a character who is not playing into this zone, once this transaction is stored, for
// just long enough to handle their posts. Nobody sees them. One who is playing by then is left alone.
func (tx *Tx) Summon(character wire.ObjectID) error {
	if tx.zone.IsWorld() {
		return errors.New("nobody can be in the world's own zone")
	}
	w, where := tx.zone.world, tx.zone.key
	tx.atRelease(func() {
		w.mail.post(func() {
			if w.live[character] == nil {
				w.enter(&Session{world: w, character: character, where: where, client: noClient{}, summoned: true, gone: make(chan struct{})})
			}
		})
	})
	return nil
}

type noClient struct{}

func (noClient) Send(Packet)                      {}
func (noClient) Transfer(ZoneKey)                 {}
func (noClient) Disconnect(wire.DisconnectReason) {}
