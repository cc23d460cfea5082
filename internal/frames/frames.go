// Package frames is what travels on the WebSocket around the plan messages, for both of its ends.
// docs/socket.md describes it.
//
// This package is not offered to other programs.
package frames

import (
	"bytes"
	"encoding/json"

	"brickyard/net/wire"
)

// Path is the socket's route on the HTTP port.
const Path = "/api/socket"

// Frame is one WebSocket message, in either direction.
type Frame struct {
	ID     json.RawMessage `json:"id,omitempty"` // of a request, and repeated by its answer
	Name   string          `json:"name"`
	Fields json.RawMessage `json:"fields,omitempty"`
	Lines  []string        `json:"lines,omitempty"` // what the rules told the sender
}

// The names of the socket's own frames. Every other name is that of a plan message.
const (
	NameLogin    = "Login"
	NameLoggedIn = "LoggedIn"
	NameError    = "Error"
	NameGoodbye  = "Goodbye"
)

// Login is a socket's first request.
type Login struct {
	Account   string `json:"account"`
	Password  string `json:"password"`
	Character string `json:"character"` // empty for the one that was played last
	Create    bool   `json:"create"`    // make the character if the account lacks it
}

// LoggedIn answers a Login.
type LoggedIn struct {
	Character string `json:"character"`
	Map       uint16 `json:"map"` // the character's home map
	Created   bool   `json:"created"`
}

// Fault is the fields of an Error, which answers a request that reached no rule, or of a Goodbye, which ends the socket.
type Fault struct {
	Code  string `json:"code"`
	Text  string `json:"text"`
	Field string `json:"field,omitempty"`
}

// The codes of faults.
const (
	BadFrame       = "bad_frame"
	TooLarge       = "too_large"
	Busy           = "busy"
	NotLoggedIn    = "not_logged_in"
	WrongLogin     = "wrong_login"
	TooManyTries   = "too_many_tries"
	Banned         = "banned"
	NoCharacter    = "no_character"
	CannotCreate   = "cannot_create"
	TooManySockets = "too_many_sockets"
	Shutdown       = "shutdown"
	Failed         = "failed"
)

// Own makes one of the socket's own frames.
func Own[T Login | LoggedIn | Fault](name string, fields T) Frame {
	text, _ := json.Marshal(fields) // these types always have a JSON form
	return Frame{Name: name, Fields: text}
}

// Of makes the frame of a plan message.
func Of(m wire.Message) (frame Frame, err error) {
	text, err := wire.ToJSON(m)
	if err == nil {
		err = json.Unmarshal(text, &frame)
	}
	return frame, err
}

// Message is the reverse of Of. An unknown field is an error.
func (f Frame) Message() (wire.Message, error) {
	return wire.FromJSON(Frame{Name: f.Name, Fields: f.Fields}.Bytes())
}

// Bytes is the frame on one line. Its ID and Fields must be JSON.
func (f Frame) Bytes() []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(f)
	return bytes.TrimSpace(out.Bytes())
}
