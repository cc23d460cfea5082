package core

import (
	"encoding/json"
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
	tx.intend("other", "Character %d is summoned", character)
	tx.atRelease(func() {
		w.mail.post(func() {
			if w.live[character] == nil {
				w.enter(&Session{world: w, character: character, where: where, client: noClient{}, summoned: true, gone: make(chan struct{})})
			}
		})
	})
	return nil
}

// keptLine names the post that holds a line for a summoned player. No script's post has a space in its name.
const keptLine = "kept line"

func (tx *Tx) tellLater(p *Player, text string) {
	data, err := json.Marshal(tx.chatLine(text))
	if err == nil {
		err = tx.Post(p.ID, keptLine, string(data))
	}
	if err != nil {
		tx.zone.log.Warn("a line for an absent player was dropped", "player", p.Name, "error", err)
	}
}

func (tx *Tx) tellKeptLine(p *Player, post Post) error {
	var text string
	err := json.Unmarshal([]byte(post.Data), &text)
	tx.Tell(p, text)
	return err
}

type noClient struct{}

func (noClient) Send(Packet)                      {}
func (noClient) Transfer(ZoneKey)                 {}
func (noClient) Disconnect(wire.DisconnectReason) {}
