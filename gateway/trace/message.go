package trace

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"regexp"
	"time"
	"unicode/utf8"

	"brickyard/net/wire"
)

// What a watcher sees of one message: characters of a text, elements of a list, and bytes in all.
const (
	maxText   = 300
	maxList   = 40
	maxFields = 16 << 10

	private = "(private)"
	tooLong = "too long to show"
)

// Message is a packet as a watcher sees it.
type Message struct {
	Cursor int64
	At     time.Time
	From   wire.Sender
	Name   string
	Bytes  int
	Fields json.RawMessage `json:",omitempty"` // an object; nil if Note says why not
	Note   string
}

func (p keptPacket) message(cursor int64) Message {
	shown := Message{Cursor: cursor, At: p.at.UTC(), From: p.from, Bytes: p.size}
	if p.name != "" {
		shown.Name, shown.Note = p.name, tooLong
		return shown
	}
	var message wire.Message
	message, shown.Name, shown.Note = decode(p.from, p.packet)
	switch {
	case message != nil:
		shown.Fields, shown.Note = fieldsOf(withoutWhispers(withoutSecrets(message)))
	case shown.Name == unknownName: // the bytes of a malformed one may be a key or a whisper
		shown.Fields = fmt.Appendf(nil, `{"hex":%q}`, hex.EncodeToString(p.packet))
	}
	if shown.Fields != nil {
		if shown.Fields = abridged(shown.Fields); len(shown.Fields) > maxFields {
			shown.Fields, shown.Note = nil, tooLong
		}
	}
	return shown
}

// typedWhisper is a whisper as a command, which a client may report beside the whisper itself.
var typedWhisper = regexp.MustCompile(`(?is)^(\s*/(?:w|whisper|t|tell|r|reply)\s).*`)

// withoutWhispers leaves who whispered to whom, and takes out what was said.
func withoutWhispers(message wire.Message) wire.Message {
	switch m := message.(type) {
	case *wire.PrivateChat:
		m.Text = private
	case *wire.PrivateChatMessage:
		m.Text = private
	case *wire.ParseChatMessage:
		m.Text = typedWhisper.ReplaceAllString(m.Text, "${1}"+private)
	}
	return message
}

// abridged cuts the long texts and lists of valid JSON short, and keeps the order of its members.
func abridged(document json.RawMessage) json.RawMessage {
	in := json.NewDecoder(bytes.NewReader(document))
	in.UseNumber()
	return appendAbridged(nil, in)
}

func appendAbridged(out []byte, in *json.Decoder) []byte {
	token, _ := in.Token()
	switch value := token.(type) {
	case json.Delim:
		return appendMembers(append(out, byte(value)), in, value == '{')
	case string:
		if length := utf8.RuneCountInString(value); length > maxText {
			token = fmt.Sprintf("%.*s… (%d characters)", maxText, value, length)
		}
	}
	text, _ := json.Marshal(token) // it was JSON a moment ago
	return append(out, text...)
}

func appendMembers(out []byte, in *json.Decoder, isObject bool) []byte {
	count := 0
	for ; in.More(); count++ {
		if !isObject && count >= maxList {
			appendAbridged(nil, in)
			continue
		}
		if count > 0 {
			out = append(out, ',')
		}
		if isObject {
			out = append(appendAbridged(out, in), ':')
		}
		out = appendAbridged(out, in)
	}
	_, _ = in.Token()
	if isObject {
		return append(out, '}')
	}
	if count > maxList {
		out = fmt.Appendf(out, `,"… (%d in all)"`, count)
	}
	return append(out, ']')
}
