package client

import (
	"slices"

	"brickyard/net/wire"
)

// chatLinesKept is how far the chat box scrolls back.
const chatLinesKept = 200

// ChatLine is one line in the chat box.
type ChatLine struct {
	Channel wire.ChatChannel
	Sender  string // empty for a system line
	Text    string
}

// Chat is the last 200 lines in the chat box, oldest first.
func (v *View) Chat() []ChatLine { return slices.Clone(v.chat.lines) }

func chatLineOf(message wire.Message) (ChatLine, bool) {
	switch m := message.(type) {
	case *wire.ChatMessage:
		return ChatLine{Channel: m.Channel, Sender: m.SenderName, Text: m.Text}, true
	case *wire.PrivateChatMessage:
		return ChatLine{Channel: m.Channel, Sender: m.SenderName, Text: m.Text}, true
	case *wire.SlashCommandTextFeedback:
		return ChatLine{Channel: wire.ChannelLocal, Text: m.Text}, true
	case *wire.BroadcastTextToChatbox:
		return ChatLine{Channel: wire.ChannelLocal, Text: m.Text}, true
	}
	return ChatLine{}, false
}

type chatLog struct {
	lines []ChatLine
	total int
}

func (l *chatLog) add(line ChatLine) {
	if len(l.lines) == chatLinesKept {
		l.lines = l.lines[1:]
	}
	l.lines = append(l.lines, line)
	l.total++
}

// systemLinesSince is what the server itself has said since the log's total was mark.
func (l *chatLog) systemLinesSince(mark int) []string {
	var texts []string
	for _, line := range l.lines[max(0, len(l.lines)-(l.total-mark)):] {
		if line.Sender == "" {
			texts = append(texts, line.Text)
		}
	}
	return texts
}
