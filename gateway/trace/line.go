package trace

import (
	"bytes"
	"cmp"
	"encoding/hex"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"brickyard/net/wire"
)

const (
	// maxShown is the longest packet whose contents are written.
	maxShown = 256 << 10
	// maxUnknown is how many different unknown ids are counted.
	maxUnknown = 1000

	removed     = "(removed)"
	unknownName = "Unknown"
)

// line is one line of the file.
type line struct {
	At         time.Time       `json:"at"`
	Connection int64           `json:"connection"`
	Port       string          `json:"port"`
	Event      string          `json:"event,omitempty"`
	From       string          `json:"from,omitempty"`
	Name       string          `json:"name,omitempty"`
	Bytes      int             `json:"bytes,omitempty"`
	Fields     json.RawMessage `json:"fields,omitempty"`
	Note       string          `json:"note,omitempty"`
	Hex        string          `json:"hex,omitempty"`
	Unknown    unknownIDs      `json:"unknown,omitempty"`
	Dropped    int64           `json:"dropped,omitempty"`
}

// unknownIDs counts the packets whose ids name no message.
type unknownIDs map[string]int

func (t *Tracer) describe(r record) line {
	shown := line{At: r.at.UTC(), Connection: r.connection, Port: r.port, Event: r.event, Note: r.note}
	if r.event != "" {
		if r.event == "closed" {
			shown.Unknown = t.unknown
		}
		return shown
	}

	shown.From, shown.Bytes = r.from.String(), len(r.packet)
	var message wire.Message
	if message, shown.Name, shown.Note = decode(r.from, r.packet); shown.Name == unknownName {
		t.countUnknown(shown.Note)
	}
	switch {
	case len(r.packet) > maxShown:
		shown.Note = cmp.Or(shown.Note, tooLong)
	case r.nameless && beginsLikeASecret(r.packet):
	case message != nil:
		shown.Fields, shown.Note = fieldsOf(withoutSecrets(message))
	case !r.private && !beginsLikeASecret(r.packet):
		shown.Hex = hex.EncodeToString(r.packet)
	}
	return shown
}

// decode names any packet. If there is no message, problem says why.
func decode(from wire.Sender, packet []byte) (message wire.Message, name, problem string) {
	message, err := wire.Decode(from, packet)
	if err == nil {
		return message, wire.TypeOf(message).Name, ""
	}
	if _, unknown := errors.AsType[*wire.UnknownError](err); unknown {
		return nil, unknownName, err.Error()
	}
	return nil, "Malformed", err.Error()
}

func (t *Tracer) countUnknown(id string) {
	if t.unknown[id] == 0 {
		if len(t.unknown) == maxUnknown {
			return
		}
		t.log.Info("traced an id that Brickyard does not know", "id", id)
	}
	t.unknown[id]++
}

// fieldsOf goes by the decoded message, so that stale memory behind a fixed-size text is never written.
func fieldsOf(message wire.Message) (fields json.RawMessage, problem string) {
	var document struct{ Fields json.RawMessage }
	text, err := wire.ToJSON(message)
	if err == nil {
		err = json.Unmarshal(text, &document)
	}
	if err != nil {
		return nil, err.Error()
	}
	return document.Fields, ""
}

func withoutSecrets(message wire.Message) wire.Message {
	switch m := message.(type) {
	case *wire.LoginRequest:
		m.Password = removed
	case *wire.LoginResponse:
		m.SessionKey, m.CDNKey, m.CDNTicket = removed, removed, removed
	case *wire.Validation:
		m.SessionKey = removed
	}
	return message
}

// beginsLikeASecret recognises a login or a validation, however damaged.
func beginsLikeASecret(packet []byte) bool {
	return slices.ContainsFunc(secretHeaders, func(header []byte) bool { return bytes.HasPrefix(packet, header) })
}

// secretHeaders are the marker, service and id of LoginRequest and of Validation.
var secretHeaders = [][]byte{{0x53, 1, 0, 0, 0, 0, 0}, {0x53, 4, 0, 1, 0, 0, 0}}
