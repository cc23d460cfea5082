package wire

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// LDF is an ordered list of named, typed values: the config of an object or an item.
type LDF []LDFEntry

// LDFEntry is one named value. The value's Go type, one of [LDFValue], decides its type on the wire.
type LDFEntry struct {
	Key   string
	Value any
}

// LDFValue is the Go types of LDF's types 0, 1, 3, 4, 5, 7, 8, 9 and 13.
type LDFValue interface {
	string | int32 | float32 | float64 | uint32 | bool | int64 | ObjectID | []byte
}

// Entry makes an entry whose value is sure to have an LDF type.
func Entry[T LDFValue](key string, value T) LDFEntry { return LDFEntry{key, value} }

// ValueOf is the value with this key, if there is one and it has the type T.
func ValueOf[T LDFValue](l LDF, key string) (T, bool) {
	value, ok := l.Get(key).(T)
	return value, ok
}

// Get is the first value with this key, or nil. Case matters.
func (l LDF) Get(key string) any {
	if i := l.index(key); i >= 0 {
		return l[i].Value
	}
	return nil
}

// With is a copy of the list in which entry replaces the one with its key, or comes last.
func (l LDF) With(entry LDFEntry) LDF {
	if i := l.index(entry.Key); i >= 0 {
		return slices.Replace(slices.Clone(l), i, i+1, entry)
	}
	return append(slices.Clip(l), entry)
}

func (l LDF) index(key string) int {
	return slices.IndexFunc(l, func(entry LDFEntry) bool { return entry.Key == key })
}

// Type is the number of the value's type, or -1 if LDF has none for it.
func (e LDFEntry) Type() int {
	switch e.Value.(type) {
	case string:
		return 0
	case int32:
		return 1
	case float32:
		return 3
	case float64:
		return 4
	case uint32:
		return 5
	case bool:
		return 7
	case int64:
		return 8
	case ObjectID:
		return 9
	case []byte:
		return 13
	}
	return -1
}

// ldfZeros holds a value of each type, by the type's number.
var ldfZeros = map[int]any{
	0: "", 1: int32(0), 3: float32(0), 4: float64(0), 5: uint32(0), 7: false, 8: int64(0), 9: ObjectID(0), 13: []byte(nil),
}

// TypedText is the value in the form "type:value".
func (e LDFEntry) TypedText() string {
	var text string
	switch value := e.Value.(type) {
	case bool:
		text = "0"
		if value {
			text = "1"
		}
	case float32:
		text = strconv.FormatFloat(float64(value), 'f', -1, 32)
	case float64:
		text = strconv.FormatFloat(value, 'f', -1, 64)
	case []byte:
		text = string(value)
	default:
		text = fmt.Sprint(value)
	}
	return strconv.Itoa(e.Type()) + ":" + text
}

// String is the name-value text of game messages: lines of "key=type:value". That form has no escapes,
// so a line feed inside an entry becomes a space and cannot start an entry of its own.
func (l LDF) String() string {
	lines := make([]string, len(l))
	for i, entry := range l {
		lines[i] = strings.ReplaceAll(entry.Key+"="+entry.TypedText(), "\n", " ")
	}
	return strings.Join(lines, "\n")
}

// ParseLDF reads name-value text. It skips empty lines.
func ParseLDF(text string) (LDF, error) {
	var list LDF
	for line := range strings.SplitSeq(text, "\n") {
		if line == "" {
			continue
		}
		key, typed, found := strings.Cut(line, "=")
		if !found {
			return nil, fmt.Errorf("%.40q is not key=type:value", line)
		}
		entry, err := ParseLDFEntry(key, typed)
		if err != nil {
			return nil, err
		}
		list = append(list, entry)
	}
	return list, nil
}

// ParseLDFEntry is the reverse of [LDFEntry.TypedText].
func ParseLDFEntry(key, typedText string) (LDFEntry, error) {
	typeText, text, found := strings.Cut(typedText, ":")
	number, err := strconv.Atoi(typeText)
	if !found || err != nil || ldfZeros[number] == nil {
		return LDFEntry{}, fmt.Errorf("%.40q: %.40q does not begin with an LDF type and a colon", key, typedText)
	}
	value, err := parseLDFValue(ldfZeros[number], text)
	if err != nil {
		return LDFEntry{}, fmt.Errorf("%.40q: %.40q is not a value of type %d", key, text, number)
	}
	return LDFEntry{key, value}, nil
}

func parseLDFValue(zero any, text string) (any, error) {
	switch zero.(type) {
	case int32:
		value, err := strconv.ParseInt(text, 10, 32)
		return int32(value), err
	case float32:
		value, err := strconv.ParseFloat(text, 32)
		return float32(value), err
	case float64:
		return strconv.ParseFloat(text, 64)
	case uint32:
		value, err := strconv.ParseUint(text, 10, 32)
		return uint32(value), err
	case bool:
		return strconv.ParseBool(text)
	case int64:
		return parse64(text)
	case ObjectID:
		value, err := parse64(text)
		return ObjectID(value), err
	case []byte:
		return []byte(text), nil
	}
	return text, nil
}

// parse64 accepts signed and unsigned, since servers disagree on which of types 8 and 9 is which.
func parse64(text string) (int64, error) {
	if value, err := strconv.ParseUint(text, 10, 64); err == nil {
		return int64(value), nil
	}
	return strconv.ParseInt(text, 10, 64)
}
