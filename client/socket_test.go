package client_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/coder/websocket"

	"brickyard/client"
	"brickyard/internal/server"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

// scriptedSocket is logged in to a server that answers each further request with the next of these batches of frames,
// and then hangs up at the one after.
func scriptedSocket(t *testing.T, batches ...[]string) *client.Socket {
	t.Helper()
	batches = append([][]string{{`{"id":1,"name":"LoggedIn","fields":{"character":"Ann","later":1}}`}}, batches...)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		ws, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		defer func() { _ = ws.CloseNow() }()
		for _, batch := range append(batches, nil) {
			_, _, _ = ws.Read(t.Context())
			for _, frame := range batch {
				_ = ws.Write(t.Context(), websocket.MessageText, []byte(frame))
			}
		}
	}))
	t.Cleanup(server.Close)
	s, err := client.OpenSocket(t.Context(), server.Listener.Addr().String(), client.SocketLogin{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func TestASocketUnderstandsALaterServer(t *testing.T) {
	s := scriptedSocket(t, []string{
		`{"name":"Weather","fields":{}}`,
		`{"name":"HouseChanged","fields":{"owner":"Ann","map":1,"by":"Bob"}}`,
		`{"name":"HouseChanged","fields":{"owner":"Ann","map":1}}`,
		`{"id":2,"name":"House","took":3,"fields":{"garden":1,"built":{"pond":1},"crate":[{"lot":31,"count":2,"colour":5}]}}`,
	})
	house, err := client.Ask[*wire.House](t.Context(), s, &wire.GetHouse{})
	if err != nil || house.Built != `{"pond":1}` || house.Crate[0] != (wire.ItemCount{LOT: 31, Count: 2}) {
		t.Fatalf("got %+v and %v", house, err)
	}
	if change, err := s.NextChange(t.Context()); err != nil || change.Owner != "Ann" {
		t.Errorf("got %+v and %v", change, err)
	}
	_ = s.Close()
	if change, err := s.NextChange(t.Context()); !errors.Is(err, client.ErrClosed) {
		t.Errorf("the two changes were not one: got %+v and %v", change, err)
	}
}

func TestASocketSendsNothingThatItsCallerGotWrong(t *testing.T) {
	s := scriptedSocket(t, []string{`{"id":2,"name":"Store"}`})
	ended, end := context.WithCancel(t.Context())
	end()
	_, wrongAnswer := client.Ask[*wire.Store](t.Context(), s, &wire.Demolish{})
	_, noRequest := s.Request(t.Context(), &wire.House{})
	_, tooLate := s.Request(ended, &wire.Demolish{})
	if wrongAnswer == nil || noRequest == nil || !errors.Is(tooLate, context.Canceled) {
		t.Errorf("got %v, %v and %v", wrongAnswer, noRequest, tooLate)
	}
	if _, err := s.Request(t.Context(), &wire.GetHouse{}); !errors.Is(err, client.ErrContradiction) {
		t.Errorf("a wrong answer gave %v", err)
	}
	if _, err := s.Request(t.Context(), &wire.GetHouse{}); !errors.Is(err, client.ErrConnectionLost) {
		t.Errorf("a hang-up gave %v", err)
	}
}

func TestASocketFollowsNoRedirect(t *testing.T) {
	server := httptest.NewServer(http.RedirectHandler("/elsewhere", http.StatusFound))
	defer server.Close()
	for address, want := range map[string]string{server.URL + "/game/": "/game/api/socket: it answers 302", "ftp://localhost": "HOST:PORT"} {
		if _, err := client.OpenSocket(t.Context(), address, client.SocketLogin{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %v", address, err)
		}
	}
}

// BenchmarkSocket is what an editor waits for at each drag, beside a request that carries no plan.
func BenchmarkSocket(b *testing.B) {
	server := testserver.Start(b, func(config *server.Config) { config.SocketLimits.PerSecond = 1 << 20 })
	s, err := client.OpenSocket(b.Context(), server.HTTP, client.SocketLogin{Account: "ann", Password: server.AddAccount("ann", 0), Character: "Ann", Create: true})
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	inn, err := client.Ask[*wire.PlanTemplate](b.Context(), s, &wire.GetTemplate{Kind: "inn"})
	if err != nil {
		b.Fatal(err)
	}
	for _, request := range []wire.Message{&wire.GetHouse{}, &wire.CheckPlan{Plan: inn.Plan}} {
		b.Run(wire.TypeOf(request).Name, func(b *testing.B) {
			for b.Loop() {
				if _, err := s.Request(b.Context(), request); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
