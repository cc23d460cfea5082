package client

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"sync"

	"github.com/coder/websocket"

	"brickyard/internal/frames"
	"brickyard/net/wire"
)

// Socket sends plan requests, such as [wire.SaveDraft], over a server's WebSocket. It acts as a character
// without putting their game client off. Unlike a [Client], it reads in the background, and any number of
// goroutines may use it.
type Socket struct {
	ws        *websocket.Conn
	character string
	ended     chan struct{}
	changed   chan struct{} // says that changes may not be empty

	mu      sync.Mutex
	lastID  int64
	waiting map[string]chan frames.Frame // by id
	changes []wire.HouseChanged
	why     error // it has ended
}

// SocketLogin says whom a [Socket] acts as.
type SocketLogin struct {
	Account, Password string
	Character         string // empty for the one that was played last
	Create            bool   // make the character if the account lacks it
}

// SocketError is a login or a request that the server turned away before any rule saw it, or its reason for hanging up.
type SocketError struct {
	Code  string // such as "wrong_login", "busy" or "shutdown"; docs/socket.md lists them
	Text  string
	Field string // the part of the frame that is at fault, if one is
}

func (e *SocketError) Error() string { return e.Text }

// Reply is what came of a plan request.
type Reply struct {
	Answer wire.Message // nil if there is an error
	Lines  []string     // what the rules told the sender
}

// OpenSocket connects to a server's HTTP port and logs in. The address is one such as "localhost:8080", over which
// the password travels in clear text, or a URL such as "https://bricks.example.org". ctx bounds only this call.
func OpenSocket(ctx context.Context, address string, login SocketLogin) (*Socket, error) {
	ws, err := dialSocket(ctx, address)
	if err != nil {
		return nil, err
	}
	s := &Socket{ws: ws, ended: make(chan struct{}), changed: make(chan struct{}, 1), waiting: map[string]chan frames.Frame{}}
	go s.read()

	var welcome frames.LoggedIn
	answer, err := s.exchange(ctx, frames.Own(frames.NameLogin, frames.Login{
		Account: login.Account, Password: login.Password, Character: login.Character, Create: login.Create,
	}))
	if err == nil && (answer.Name != frames.NameLoggedIn || json.Unmarshal(answer.Fields, &welcome) != nil) {
		err = contradictionf("a login was answered with %.40q", answer.Name)
	}
	if err != nil {
		_ = s.Close()
		return nil, err
	}
	s.character = welcome.Character
	return s, nil
}

// Character is the name of the character that the socket acts as.
func (s *Socket) Character() string { return s.character }

// Request sends a plan request, and waits for its answer. When the rules say no, the error is a [*RefusedError].
// After [ErrConnectionLost] or the end of ctx, the request may have been carried out or not.
// A ctx that ends while the request is still being written also ends the socket.
func (s *Socket) Request(ctx context.Context, request wire.Message) (Reply, error) {
	kind := wire.TypeOf(request)
	if kind == nil || kind.Answer() == nil {
		return Reply{}, fmt.Errorf("%T is not a plan request", request)
	}
	frame, err := frames.Of(request)
	if err == nil {
		frame, err = s.exchange(ctx, frame)
	}
	if err != nil {
		return Reply{}, err
	}
	reply := Reply{Lines: frame.Lines}
	answer, err := messageIn(frame)
	if err != nil {
		return reply, fmt.Errorf("the answer to %s cannot be read: %w", kind.Name, err)
	}
	if refusal, ok := answer.(*wire.PlanRefused); ok {
		return reply, &RefusedError{Request: kind.Name, Text: refusal.Text, Field: refusal.Field}
	}
	if wire.TypeOf(answer) != kind.Answer() {
		return reply, contradictionf("%s was answered with %s", kind.Name, frame.Name)
	}
	reply.Answer = answer
	return reply, nil
}

// Ask is [Socket.Request] for an answer of type T, such as *wire.House. If that is not what answers the request,
// nothing is sent.
func Ask[T wire.Message](ctx context.Context, s *Socket, request wire.Message) (answer T, _ error) {
	if kind := wire.TypeOf(request); kind != nil && kind.Answer() != nil {
		if _, ok := kind.Answer().New().(T); !ok {
			return answer, fmt.Errorf("%s is answered with %s, not %T", kind.Name, kind.Answer().Name, answer)
		}
	}
	reply, err := s.Request(ctx, request)
	answer, _ = reply.Answer.(T)
	return answer, err
}

// NextChange waits until a property that this socket has had an answer about has changed, by its own doing or
// another's. Changes to one property since the last call come as one.
func (s *Socket) NextChange(ctx context.Context) (*wire.HouseChanged, error) {
	for {
		if change, err := s.takeChange(); change != nil || err != nil {
			return change, err
		}
		select {
		case <-s.changed:
		case <-s.ended:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// Err is nil while the socket is open, and then says why it ended.
func (s *Socket) Err() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.why
}

// Close hangs up. Requests that are still unanswered may be carried out or not.
func (s *Socket) Close() error {
	s.end(ErrClosed)
	ctx, cancel := context.WithTimeout(context.Background(), goodbyeLimit)
	defer cancel()
	go func() {
		_ = s.ws.Close(websocket.StatusNormalClosure, "")
		cancel()
	}()
	<-ctx.Done()
	return nil
}

func (s *Socket) exchange(ctx context.Context, request frames.Frame) (answer frames.Frame, _ error) {
	if err := ctx.Err(); err != nil {
		return answer, err
	}
	answered := make(chan frames.Frame, 1)
	s.mu.Lock()
	s.lastID++
	id, why := strconv.FormatInt(s.lastID, 10), s.why
	s.waiting[id] = answered
	s.mu.Unlock()
	defer s.stopWaiting(id)
	if why != nil {
		return answer, why
	}

	request.ID = json.RawMessage(id)
	// A write that ctx ends takes the connection with it. The reader reports that, and every other failure.
	_ = s.ws.Write(ctx, websocket.MessageText, request.Bytes())
	select {
	case answer = <-answered:
	case <-ctx.Done():
		return answer, ctx.Err()
	case <-s.ended:
		if len(answered) == 0 {
			return answer, s.Err()
		}
		answer = <-answered
	}
	if answer.Name == frames.NameError {
		return answer, faultIn(answer)
	}
	return answer, nil
}

// stopWaiting gives where a request's answer was awaited, or nil.
func (s *Socket) stopWaiting(id string) chan frames.Frame {
	s.mu.Lock()
	defer s.mu.Unlock()
	answered := s.waiting[id]
	delete(s.waiting, id)
	return answered
}

// end keeps the first reason that it is given.
func (s *Socket) end(why error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.why == nil {
		s.why = why
		close(s.ended)
	}
}
