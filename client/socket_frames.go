package client

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"reflect"
	"slices"
	"strings"

	"github.com/coder/websocket"

	"brickyard/internal/frames"
	"brickyard/net/wire"
)

const (
	largestFrame = 16 << 20
	// mostChanges is far more properties than a server watches for one socket.
	mostChanges = 1024
)

// stayingPut follows no redirect, which would take the password somewhere that nobody chose.
var stayingPut = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

func dialSocket(ctx context.Context, address string) (*websocket.Conn, error) {
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.User != nil || !slices.Contains([]string{"http", "https", "ws", "wss"}, u.Scheme) {
		return nil, errBadAddress
	}
	u.Path = strings.TrimSuffix(strings.TrimSuffix(u.Path, "/"), frames.Path) + frames.Path
	ws, response, err := websocket.Dial(ctx, u.String(), &websocket.DialOptions{HTTPClient: stayingPut})
	switch {
	case err == nil:
		ws.SetReadLimit(largestFrame)
		return ws, nil
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case response != nil && response.Body != nil:
		text, _ := io.ReadAll(response.Body) // the library has kept its start, and closed it
		return nil, fmt.Errorf("%w at %s: it answers %s, %.200q", ErrConnectionLost, u, response.Status, strings.TrimSpace(string(text)))
	}
	return nil, fmt.Errorf("%w at %s: %w", ErrConnectionLost, u, err)
}

// read passes over unasked frames that it does not know: a later server may have more of them.
func (s *Socket) read() {
	defer func() { _ = s.ws.CloseNow() }()
	for {
		var frame frames.Frame
		_, data, err := s.ws.Read(context.Background())
		if err == nil {
			err = json.Unmarshal(data, &frame)
		}
		switch {
		case err != nil:
			s.end(fmt.Errorf("%w: %w", ErrConnectionLost, err))
			return
		case frame.ID != nil:
			if answered := s.stopWaiting(string(frame.ID)); answered != nil {
				answered <- frame
			}
		case frame.Name == frames.NameGoodbye:
			s.end(fmt.Errorf("%w: %w", ErrConnectionLost, faultIn(frame)))
		default:
			m, _ := messageIn(frame)
			if change, ok := m.(*wire.HouseChanged); ok {
				s.noteChange(*change)
			}
		}
	}
}

func (s *Socket) noteChange(change wire.HouseChanged) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !slices.Contains(s.changes, change) {
		s.changes = append(s.changes[max(0, len(s.changes)-mostChanges+1):], change)
	}
	s.announceChanges()
}

func (s *Socket) takeChange() (*wire.HouseChanged, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.changes) == 0 {
		return nil, s.why
	}
	change := s.changes[0]
	s.changes = s.changes[1:]
	s.announceChanges() // to another goroutine that waits
	return &change, nil
}

func (s *Socket) announceChanges() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

func faultIn(frame frames.Frame) *SocketError {
	fault := frames.Fault{Code: frames.Failed, Text: "the server gave no reason"}
	_ = json.Unmarshal(frame.Fields, &fault)
	return &SocketError{Code: fault.Code, Text: fault.Text, Field: fault.Field}
}

// messageIn leaves out the fields that a later server has added.
func messageIn(frame frames.Frame) (wire.Message, error) {
	m, err := frame.Message()
	if kind := wire.Lookup(frame.Name); err != nil && kind != nil {
		frame.Fields = knownPart(frame.Fields, reflect.TypeOf(kind.New()).Elem())
		return frame.Message()
	}
	return m, err
}

func knownPart(value json.RawMessage, of reflect.Type) json.RawMessage {
	var members map[string]json.RawMessage
	var items []json.RawMessage
	switch {
	case of.Kind() == reflect.Struct && json.Unmarshal(value, &members) == nil:
		known := map[string]json.RawMessage{}
		for _, field := range wire.Fields(of) {
			if member, ok := members[field.Name]; ok {
				known[field.Name] = knownPart(member, of.FieldByIndex(field.Index).Type)
			}
		}
		value, _ = json.Marshal(known) // it came from JSON
	case of.Kind() == reflect.Slice && json.Unmarshal(value, &items) == nil:
		for i, item := range items {
			items[i] = knownPart(item, of.Elem())
		}
		value, _ = json.Marshal(items)
	}
	return value
}
