package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"reflect"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"brickyard/internal/suggest"
)

// ToJSON shows a message as {"name": ..., "fields": {...}}. Numbers of 64 bits are decimal strings,
// and bytes are hex.
func ToJSON(m Message) ([]byte, error) {
	t, err := declaredType(m)
	if err != nil {
		return nil, err
	}
	return indented(object{{"name", t.Name}, {"fields", show(reflect.ValueOf(m))}})
}

// FromJSON is the reverse of [ToJSON]. An absent field takes its default, and an unknown one is an error.
func FromJSON(data []byte) (Message, error) {
	document, err := parseDocument(data)
	if err != nil {
		return nil, err
	}
	return document.message()
}

// unknownName stands in JSON for a packet whose ids name no message.
const unknownName = "Unknown"

// PacketToJSON is [Decode] and [ToJSON], and also keeps what they drop: the sender, a packet with unknown
// ids, surplus bits, and optional fields that were sent although they had their default.
func PacketToJSON(from Sender, packet []byte) ([]byte, error) {
	c := coder{buf: packet, reading: true, explicit: map[string]bool{}}
	m, err := c.decode(from)
	if unknown := (*UnknownError)(nil); errors.As(err, &unknown) {
		return indented(object{
			{"name", unknownName}, {"from", from.String()}, {"note", unknown.Error()},
			{"header", showBytes(packet[:c.pos/8])}, {"body", showBytes(packet[c.pos/8:])},
		})
	}
	if err != nil {
		return nil, err
	}
	shown := object{{"name", TypeOf(m).Name}, {"from", from.String()}, {"fields", show(reflect.ValueOf(m))}}
	if len(c.explicit) > 0 {
		shown = append(shown, member{"explicit", slices.Sorted(maps.Keys(c.explicit))})
	}
	if !c.atEnd() {
		var surplus Bits
		c.rest(&surplus)
		shown = append(shown, member{"surplus", show(reflect.ValueOf(&surplus))})
	}
	return indented(shown)
}

// PacketFromJSON is the reverse of [PacketToJSON], and also takes what [ToJSON] writes. The bytes differ
// from the original's only where that had stale memory or a compressed LDF block.
func PacketFromJSON(data []byte) ([]byte, error) {
	d, err := parseDocument(data)
	if err != nil {
		return nil, err
	}
	if d.name == unknownName {
		return append(d.header, d.body...), nil
	}
	m, err := d.message()
	if err != nil {
		return nil, err
	}
	from, named := map[string]Sender{"": usualSender(TypeOf(m)), "client": FromClient, "server": FromServer}[d.from]
	if !named {
		return nil, fmt.Errorf(`from: want "client" or "server", not %.40q`, d.from)
	}
	c := coder{explicit: map[string]bool{}}
	for _, name := range d.explicit {
		c.explicit[name] = true
	}
	if err := c.encode(from, m); err != nil {
		return nil, err
	}
	if c.rest(&d.surplus); c.err != nil {
		return nil, c.failure("surplus")
	}
	return c.buf, nil
}

// document is the top level of the JSON form.
type document struct {
	name, from, note string
	fields           any
	explicit         []string
	surplus          Bits
	header, body     []byte
}

func parseDocument(data []byte) (*document, error) {
	decoder := json.NewDecoder(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)))
	decoder.UseNumber()
	var tree any
	if err := decoder.Decode(&tree); err != nil {
		return nil, fmt.Errorf("not JSON: %w", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("more text follows the JSON of the message")
	}
	var d document
	targets := map[string]any{
		"name": &d.name, "from": &d.from, "fields": &d.fields, "explicit": &d.explicit, "surplus": &d.surplus,
	}
	if members, _ := tree.(map[string]any); members["name"] == unknownName {
		targets = map[string]any{"name": &d.name, "from": &d.from, "note": &d.note, "header": &d.header, "body": &d.body}
	}
	return &d, fillMembers(targets, tree, "JSON")
}

func (d *document) message() (Message, error) {
	t := Lookup(d.name)
	if t == nil {
		return nil, fmt.Errorf("no message is named %.80q%s", d.name, suggest.Hint(d.name, slices.Collect(maps.Keys(typesByName))))
	}
	m := t.New()
	if d.fields == nil {
		return m, nil
	}
	if err := fill(reflect.ValueOf(m).Elem(), d.fields, t.Name); err != nil {
		return nil, err
	}
	return m, nil
}
