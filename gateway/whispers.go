package gateway

import (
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

func (c *connection) whisper(m *wire.PrivateChat) {
	sender := c.visit.character
	line := &wire.PrivateChatMessage{
		Channel: wire.ChannelPrivate, SenderName: sender.Name, SenderID: sender.ID, SenderGMLevel: sender.GMLevel,
		Recipient: m.Recipient, Result: wire.WhisperOffline, Text: chatLine(m.Text),
	}
	if to := c.gateway.online.find(m.Recipient); to != nil && to.connection.out.isOpen() {
		line.Recipient, line.RecipientGMLevel, line.Result = to.character.Name, to.character.GMLevel, wire.WhisperReceived
		to.connection.send(line)
		line.Result = wire.WhisperSent
	}
	c.send(line)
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
