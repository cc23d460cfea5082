package gateway

import (
	"context"
	"strings"
	"sync"

	"brickyard/core"
	"brickyard/net/wire"
)

func init() { onCostly(playing, (*connection).whisper) }

// directory finds the characters that are in a zone by name, without regard to case.
type directory struct {
	mu     sync.Mutex
	byName map[string]*stay
}

func (d *directory) add(s *stay) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.byName[strings.ToLower(s.character.Name)] = s
}

func (d *directory) remove(s *stay) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if name := strings.ToLower(s.character.Name); d.byName[name] == s {
		delete(d.byName, name)
	}
}

func (d *directory) find(name string) *stay {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.byName[strings.ToLower(name)]
}

// speaker is either end of a whisper. One with no ID is not there.
type speaker struct {
	ID      wire.ObjectID
	Name    string
	GMLevel uint8
}

type whisperLetter struct {
	From     speaker
	To, Text string
}

func (w whisperLetter) line(to speaker) *wire.PrivateChatMessage {
	return &wire.PrivateChatMessage{
		Channel: wire.ChannelPrivate, SenderName: w.From.Name, SenderID: w.From.ID, SenderGMLevel: w.From.GMLevel,
		Recipient: to.Name, RecipientGMLevel: to.GMLevel, Text: w.Text,
	}
}

func speakerOf(character core.Identity) speaker {
	return speaker{character.ID, character.Name, character.GMLevel}
}

func (c *connection) whisper(m *wire.PrivateChat) {
	letter := whisperLetter{From: speakerOf(c.visit.character), To: m.Recipient, Text: chatLine(m.Text)}
	to := c.gateway.whisperHere(c.listening, letter)
	if to.ID == 0 {
		to = c.gateway.whisperElsewhere(c.listening, letter)
	}
	line := letter.line(to)
	line.Result = wire.WhisperSent
	if to.ID == 0 {
		line.Recipient, line.Result = m.Recipient, wire.WhisperOffline
	}
	c.send(line)
}

// whisperHere gives who heard it.
func (g *Gateway) whisperHere(_ context.Context, letter whisperLetter) speaker {
	to := g.online.find(letter.To)
	if to == nil || !to.connection.out.isOpen() {
		return speaker{}
	}
	hearer := speakerOf(to.character)
	line := letter.line(hearer)
	line.Result = wire.WhisperReceived
	to.connection.send(line)
	return hearer
}

func (g *Gateway) whisperElsewhere(ctx context.Context, letter whisperLetter) speaker {
	if g.opts.Cluster == nil {
		return speaker{}
	}
	for _, other := range g.opts.Cluster.Elsewhere().Playing {
		if strings.EqualFold(other.Name, letter.To) {
			hearer, _ := ask[speaker](ctx, g, other.Node, subjectWhisper, letter) // unanswered counts as offline
			return hearer
		}
	}
	return speaker{}
}

// chatLine ends a text at its first NUL, as a client would, or at the limit for chat.
func chatLine(text string) string {
	text, _, _ = strings.Cut(text, "\x00")
	count := 0
	for i := range text {
		if count++; count > core.MaxChatLine {
			return text[:i]
		}
	}
	return text
}
