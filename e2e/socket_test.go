package e2e

import (
	"errors"
	"net/http"
	"os"
	"testing"

	"github.com/coder/websocket"

	"brickyard/client"
	"brickyard/net/wire"
)

// drawAs opens a socket whose account and character have the same name.
func (s *server) drawAs(name string) *client.Socket {
	s.t.Helper()
	socket, err := client.OpenSocket(patience(s.t), s.http, client.SocketLogin{Account: name, Password: password, Character: name, Create: true})
	check(s.t, err)
	s.t.Cleanup(func() { _ = socket.Close() })
	return socket
}

func answerTo[T wire.Message](t *testing.T, socket *client.Socket, request wire.Message) T {
	t.Helper()
	answer, err := client.Ask[T](patience(t), socket, request)
	check(t, err)
	return answer
}

func TestAHouseDrawnOnTheSocketRisesInTheGame(t *testing.T) {
	t.Parallel()
	f, s := serveFor(t, "Ann")
	drawing := s.drawAs("Ann") // who has never played
	cottage := answerTo[*wire.PlanTemplate](t, drawing, &wire.GetTemplate{Kind: "cottage"})
	_, err := drawing.Request(patience(t), &wire.SaveDraft{Plan: `{"version": 1, "w": 16, "h": 12, "storeys": [{"floors": [{"x": "one"}]}]}`})
	equal(t, "field at fault", errorOf[*client.RefusedError](t, err).Field, "storeys[0].floors[0].x")
	draft := answerTo[*wire.PlanDraft](t, drawing, &wire.SaveDraft{Plan: cottage.Plan})
	answerTo[*wire.House](t, drawing, &wire.CommitPlan{Revision: draft.Revision})

	ann, watching := s.join("Ann"), s.drawAs("Ann")
	equal(t, "models before the delivery", len(ann.View().Models()), 0)
	answerTo[*wire.House](t, watching, &wire.GetHouse{})
	answerTo[*wire.House](t, drawing, &wire.BuyMissing{})
	equal(t, "raised", answerTo[*wire.House](t, drawing, &wire.Deliver{}).Raised, true)
	check(t, ann.Sync(patience(t)))
	equal(t, "the game client has the house", len(ann.View().Models()) > 0, true)
	change, err := watching.NextChange(patience(t))
	check(t, err)
	equal(t, "change", change, &wire.HouseChanged{Owner: "Ann", Map: 1150})

	answerTo[*wire.House](t, drawing, &wire.ReleaseHouse{})
	shopping := s.drawAs("Ann")
	answerTo[*wire.House](t, shopping, &wire.GetHouse{})
	answerTo[*wire.House](t, drawing, &wire.BuyHouse{}) // which changes only the price
	_, err = shopping.NextChange(patience(t))
	check(t, err)

	s.signal(os.Interrupt)
	equal(t, "exit status", s.wait(), 0)
	_, err = drawing.Request(patience(t), &wire.GetHouse{})
	equal(t, "the connection is lost", errors.Is(err, client.ErrConnectionLost), true)
	equal(t, "goodbye", errorOf[*client.SocketError](t, err).Code, "shutdown")
	contains(t, f.run("audit"), "clean")
}

func TestTheOperatorNamesTheSitesThatMayOpenASocket(t *testing.T) {
	t.Parallel()
	s := newFolder(t).serve("--web-origin=https://bricks.example")
	for origin, want := range map[string]int{
		"http://" + s.http: http.StatusSwitchingProtocols, "https://bricks.example": http.StatusSwitchingProtocols, "https://other.example": http.StatusForbidden,
	} {
		ws, response, err := websocket.Dial(patience(t), "ws://"+s.http+"/api/socket", &websocket.DialOptions{HTTPHeader: http.Header{"Origin": {origin}}})
		if response == nil {
			t.Fatal(err)
		}
		if err == nil {
			_ = ws.CloseNow()
		}
		equal(t, origin, response.StatusCode, want)
	}
}
