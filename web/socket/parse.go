package socket

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"brickyard/internal/frames"
	"brickyard/internal/suggest"
	"brickyard/net/wire"
)

func fault(code, field, format string, args ...any) frames.Frame {
	return frames.Own(frames.NameError, frames.Fault{Code: code, Field: field, Text: fmt.Sprintf(format, args...)})
}

func badFrame(field, format string, args ...any) *frames.Frame {
	return new(fault(frames.BadFrame, field, format, args...))
}

func tooLarge(size, most int64) frames.Frame {
	return fault(frames.TooLarge, "fields", "The frame has %d bytes, and the most is %d.", size, most)
}

func isID(value json.RawMessage) bool {
	return len(value) > 0 && len(value) <= maxID && strings.ContainsRune(`"-0123456789`, rune(value[0]))
}

// findID gives the id of a frame that may be broken or cut short after it, or nil.
func findID(data []byte) json.RawMessage {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if opening, _ := decoder.Token(); opening != json.Delim('{') {
		return nil
	}
	for {
		var value json.RawMessage
		key, err := decoder.Token()
		if err != nil || decoder.Decode(&value) != nil {
			return nil
		}
		if key == "id" && isID(value) {
			return bytes.ToValidUTF8(value, []byte("\uFFFD"))
		}
	}
}

// readObject fills the targets from the members that have their names. path is where the object is in its frame.
func readObject(data []byte, path string, targets map[string]any) *frames.Frame {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(data, &members); err != nil {
		if !json.Valid(data) {
			return badFrame(path, "The frame is not JSON: %v.", err)
		}
		return badFrame(path, "Want an object, not %.40s.", data)
	}
	for _, name := range slices.Sorted(maps.Keys(members)) {
		field := strings.TrimPrefix(fmt.Sprintf("%s.%.80s", path, name), ".")
		if targets[name] == nil {
			return badFrame(field, "There is no field %.80q%s", name, suggest.Hint(name, slices.Collect(maps.Keys(targets))))
		}
		if json.Unmarshal(members[name], targets[name]) != nil { // the value is not repeated: it may be a password
			return badFrame(field, "%s: want a %T.", field, reflect.ValueOf(targets[name]).Elem().Interface())
		}
	}
	return nil
}

func readFrame(data []byte) (frame frames.Frame, problem *frames.Frame) {
	problem = readObject(data, "", map[string]any{"id": &frame.ID, "name": &frame.Name, "fields": &frame.Fields})
	if problem == nil && !isID(frame.ID) {
		problem = badFrame("id", "A request needs an id: a number or a string, of up to %d bytes.", maxID)
	}
	return frame, problem
}

func readLogin(frame frames.Frame) (login frames.Login, problem *frames.Frame) {
	if frame.Fields != nil {
		problem = readObject(frame.Fields, "fields", map[string]any{
			"account": &login.Account, "password": &login.Password, "character": &login.Character, "create": &login.Create,
		})
	}
	return login, problem
}

type planRequest interface {
	wire.Message
	Address() *wire.PlanRequest
}

// faultyField finds the path in what package wire says of a message's fields.
var faultyField = regexp.MustCompile(`^\w+([\w.\[\]]*)(?: has no field "(\w+)")?`)

func readRequest(frame frames.Frame, size int) (planRequest, *frames.Frame) {
	kind := wire.Lookup(frame.Name)
	if kind == nil || kind.Answer() == nil {
		names := []string{frames.NameLogin}
		for _, other := range wire.Types() {
			if other.Answer() != nil {
				names = append(names, other.Name)
			}
		}
		return nil, badFrame("name", "No request is named %.80q%s", frame.Name, suggest.Hint(frame.Name, names))
	}
	if size > smallFrame && !carriesPlan(kind) {
		return nil, new(tooLarge(int64(size), smallFrame))
	}
	m, err := frame.Message()
	if err != nil {
		field := "fields"
		if found := faultyField.FindStringSubmatch(err.Error()); found != nil {
			field = strings.TrimSuffix(field+found[1]+"."+found[2], ".")
		}
		return nil, badFrame(field, "%v", err)
	}
	return m.(planRequest), nil
}

func carriesPlan(kind *wire.Type) bool {
	return slices.ContainsFunc(reflect.VisibleFields(reflect.TypeOf(kind.New()).Elem()), func(field reflect.StructField) bool {
		return field.Type == reflect.TypeFor[wire.Document]()
	})
}
