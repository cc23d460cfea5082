package route

import (
	"bytes"
	"encoding"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

const (
	// MaxJSON limits a request's JSON body.
	MaxJSON = 256 << 10
	// jsonWait and fileWait are how long a body may take to arrive, once it is its request's turn.
	jsonWait = 10 * time.Second
	fileWait = 2 * time.Minute
)

// Large is an input whose JSON body may be longer than MaxJSON.
type Large interface {
	MaxJSON() int64
}

// Receive gives the request with its JSON body in memory, so that Serve does not wait for the sender.
// A file is left unread: its route decides whether there is room for it.
func (to Route) Receive(w http.ResponseWriter, r *http.Request) (*http.Request, error) {
	if r.ContentLength == 0 || takesFile(reflect.VisibleFields(to.In)) {
		return r, nil
	}
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(jsonWait)) // waiting may have used up the server's own
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxJSONOf(reflect.Zero(to.In))))
	if err != nil {
		return nil, explainBody(err)
	}
	received := *r
	received.Body = io.NopCloser(bytes.NewReader(data))
	return &received, nil
}

func decode(w http.ResponseWriter, r *http.Request, in reflect.Value) error {
	fields := reflect.VisibleFields(in.Type())
	query, err := readQuery(r.URL.RawQuery, fields)
	if err != nil {
		return err
	}
	if err := decodeJSON(w, r, in, fields); err != nil {
		return err
	}
	for _, field := range fields {
		value := in.FieldByIndex(field.Index)
		var err error
		if name, ok := field.Tag.Lookup("path"); ok {
			err = parseParameter(name, r.PathValue(name), value)
		} else if name, ok := field.Tag.Lookup("query"); ok && query.Get(name) != "" {
			err = parseParameter(name, query.Get(name), value)
		} else if limit, ok := field.Tag.Lookup("body"); ok {
			err = readFile(w, r, limit, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// IsMember says whether a field of a route's input is in its JSON body.
func IsMember(field reflect.StructField) bool {
	name := field.Tag.Get("json")
	return name != "" && name != "-"
}

// decodeJSON reads into a struct of the members alone, so that a body cannot set what the path names.
func decodeJSON(w http.ResponseWriter, r *http.Request, in reflect.Value, fields []reflect.StructField) error {
	var members []reflect.StructField
	for _, field := range fields {
		if IsMember(field) {
			members = append(members, reflect.StructField{Name: field.Name, Type: field.Type, Tag: field.Tag})
		}
	}
	if members == nil && (takesFile(fields) || r.ContentLength == 0) {
		return nil
	}
	if kind, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); kind != "application/json" {
		return Errorf(BadRequest, "The body has to be JSON, with the Content-Type application/json.")
	}
	body := reflect.New(reflect.StructOf(members))
	decoder := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxJSONOf(in)))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(body.Interface()); err != nil {
		return explainBody(err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return Errorf(BadRequest, "The body goes on after its JSON object.")
	}
	for i, member := range members {
		in.FieldByName(member.Name).Set(body.Elem().Field(i))
	}
	return nil
}

func maxJSONOf(in reflect.Value) int64 {
	if large, ok := reflect.TypeAssert[Large](in); ok {
		return large.MaxJSON()
	}
	return MaxJSON
}

func takesFile(fields []reflect.StructField) bool {
	return slices.ContainsFunc(fields, func(field reflect.StructField) bool { return field.Tag.Get("body") != "" })
}

func readFile(w http.ResponseWriter, r *http.Request, limit string, into reflect.Value) error {
	most, err := strconv.ParseInt(limit, 10, 64)
	if err != nil {
		return err
	}
	if r.ContentLength > most {
		return explainBody(&http.MaxBytesError{Limit: most})
	}
	deadlines := http.NewResponseController(w) // if it cannot set them, the server's own hold
	_ = deadlines.SetReadDeadline(time.Now().Add(fileWait))
	_ = deadlines.SetWriteDeadline(time.Now().Add(2 * fileWait))
	data, err := io.ReadAll(http.MaxBytesReader(w, r.Body, most))
	if err != nil {
		return explainBody(err)
	}
	into.SetBytes(data)
	return nil
}

func explainBody(err error) error {
	if large, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return Errorf(TooLarge, "That is too large: the limit is %d KiB.", large.Limit>>10)
	}
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return Errorf(BadRequest, "The body took too long to arrive.")
	}
	wrong, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	if isWrongType && wrong.Field != "" {
		return Errorf(BadRequest, "The body's %s cannot be this %s.", wrong.Field, wrong.Value)
	}
	if isWrongType || errors.Is(err, io.EOF) {
		return Errorf(BadRequest, "The body has to be a JSON object.")
	}
	return Errorf(BadRequest, "The body cannot be read: %s.", strings.TrimPrefix(err.Error(), "json: "))
}

func parseParameter(name, text string, into reflect.Value) error {
	if err := parse(text, into); err != nil {
		return Errorf(BadRequest, "The parameter %s is wrong: %v.", name, err)
	}
	return nil
}

func parse(text string, into reflect.Value) error {
	if own, ok := reflect.TypeAssert[encoding.TextUnmarshaler](into.Addr()); ok {
		return own.UnmarshalText([]byte(text))
	}
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return parse(text, into.Elem())
	case reflect.Slice:
		return parseList(strings.Split(text, ","), into)
	case reflect.String:
		if !utf8.ValidString(text) || strings.Contains(text, "\x00") { // which PostgreSQL would not take
			return errors.New("it is not text")
		}
		into.SetString(text)
	case reflect.Bool:
		if text != "true" && text != "false" {
			return errors.New("it is true or false")
		}
		into.SetBool(text == "true")
	default:
		if text == "null" || json.Unmarshal([]byte(text), into.Addr().Interface()) != nil {
			return errors.New("it is not a number in range")
		}
	}
	return nil
}

func parseList(items []string, into reflect.Value) error {
	into.Set(reflect.MakeSlice(into.Type(), len(items), len(items)))
	for i, item := range items {
		if err := parse(item, into.Index(i)); err != nil {
			return err
		}
	}
	return nil
}
