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
	removed    = "(removed)"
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
	message, err := wire.Decode(r.from, r.packet)
	if err == nil {
		shown.Name = wire.TypeOf(message).Name
	} else if _, unknown := errors.AsType[*wire.UnknownError](err); unknown {
		shown.Name, shown.Note = "Unknown", err.Error()
		t.countUnknown(err.Error())
	} else {
		shown.Name, shown.Note = "Malformed", err.Error()
	}
	switch {
	case len(r.packet) > maxShown:
		shown.Note = cmp.Or(shown.Note, "too long to show")
	case r.nameless && beginsLikeASecret(r.packet):
	case err == nil:
		shown.Fields, shown.Note = fieldsOf(withoutSecrets(message))
	case !r.private && !beginsLikeASecret(r.packet):
		shown.Hex = hex.EncodeToString(r.packet)
	}
	return shown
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
