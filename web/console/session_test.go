package console_test

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"brickyard/core"
	"brickyard/gateway/accounts"
	"brickyard/internal/server"
	"brickyard/internal/testserver"
	"brickyard/web/console"
	"brickyard/web/route"
)

func TestLoggingInAndOut(t *testing.T) {
	s := start(t, func(c *server.Config) { c.Version = "v1.2.3" })
	password, c := s.AddAccount("ann", 3), s.Nobody()
	const nobody = `{"account":null,"character":null,"characters":[],"needs_operator":true,"version":"v1.2.3"}` + "\n"
	equal(t, "before", ask(t, c, "GET /api/session", "").body, nobody)
	equal(t, "wrong password", c.Refused("POST /api/session", object{"account": "ann", "password": "x"}),
		c.Refused("POST /api/session", object{"account": "unknown", "password": "x"}))

	var session console.Session
	c.Send("POST /api/session", object{"account": "ANN", "password": password}, &session)
	equal(t, "logged in", session, console.Session{
		Account: &console.SessionAccount{Name: "ann", GMLevel: 3}, Characters: []console.SessionCharacter{}, NeedsOperator: true, Version: "v1.2.3",
	})
	equal(t, "asked again", sessionOf(c), session)

	kept := "Cookie: " + cookieOf(c).String()
	equal(t, "logged out", ask(t, c, "DELETE /api/session", "").body, nobody)
	equal(t, "cookie left", cookieOf(c), nil)
	equal(t, "with a copy of the cookie", ask(t, c, "GET /api/session", "", kept).body, nobody)
}

func cookieOf(c *testserver.Console) *http.Cookie {
	if all := c.Client.Jar.Cookies(must(url.Parse(c.URL))); len(all) > 0 {
		return all[0]
	}
	return nil
}

func TestALoginReplacesTheCookiesSession(t *testing.T) {
	s := start(t)
	ann := s.Console("Ann", 0)
	old := "Cookie: " + cookieOf(ann).String()
	contains(t, ask(t, s.Nobody(), "GET /api/session", "", old).body, `"Ann"`)
	ann.Send("POST /api/session", object{"account": "Ann", "password": ann.Password}, nil)
	equal(t, "logged in", isLoggedIn(ann), true)
	lacks(t, ask(t, s.Nobody(), "GET /api/session", "", old).body, `"Ann"`)
}

func TestChoosingACharacter(t *testing.T) {
	s := start(t)
	ann, _ := s.Console("Ann", 0), s.Console("Bob", 0)
	for name, want := range map[string]route.Code{"Bob": route.Refused, "<b>": route.Refused, "": route.BadRequest} {
		equal(t, "making "+name, ann.Refused("PUT /api/session/character", object{"name": name, "create": true}).Code, want)
	}
	equal(t, "another's", ann.Refused("PUT /api/session/character", object{"name": "Bob"}).Code, route.NotFound)

	var made console.Session
	ann.Send("PUT /api/session/character", object{"name": "Second", "create": true}, &made)
	equal(t, "made", made.Characters, []console.SessionCharacter{{ID: ann.Character, Name: "Ann"}, *made.Character})
	account := must(s.Store.FindAccount(t.Context(), "Ann")).ID
	contains(t, ask(t, ann, "GET /api/properties?filter=mine", "").body, `"Second"`)
	equal(t, "chosen in each browser", []string{sessionOf(ann).Character.Name, sessionOf(again(s, ann)).Character.Name}, []string{"Second", "Ann"})

	ann.Send("PUT /api/session/character", object{"name": "ann"}, nil)
	equal(t, "chosen again", sessionOf(ann).Character.Name, "Ann")
	check(t, s.Store.DeleteCharacter(t.Context(), account, ann.Character.Object()))
	equal(t, "once deleted", sessionOf(ann).Character.Name, "Second")
}

func TestAChangeToTheAccountCountsAtOnce(t *testing.T) {
	s := start(t)
	ann, bob := s.Console("Ann", core.OperatorLevel), s.Console("Bob", 0)
	change(t, s, "Ann", core.AccountChange{GMLevel: new(uint8(core.OperatorLevel - 1))})
	equal(t, "demoted", ann.Refused("GET /api/players", nil).Code, route.Forbidden)

	change(t, s, "Ann", core.AccountChange{Banned: new(true)})
	equal(t, "a banned login", ann.Refused("POST /api/session", object{"account": "Ann", "password": ann.Password}).Code, route.Forbidden)
	change(t, s, "Ann", core.AccountChange{Banned: new(false)})
	equal(t, "logged in after a ban", isLoggedIn(ann), false)

	ann = again(s, ann)
	change(t, s, "Ann", core.AccountChange{PasswordHash: new(must(accounts.HashPasswordAt("new", accounts.MinCost)))})
	equal(t, "logged in after a new password", isLoggedIn(ann), false)
	equal(t, "somebody else is logged in", isLoggedIn(bob), true)
}

func TestASessionOutlastsTheServer(t *testing.T) {
	first := start(t)
	cookie := cookieOf(first.Console("Ann", 0))
	first.Close()
	second := testserver.Start(t, func(c *server.Config) { c.Store = first.Store })
	contains(t, ask(t, second.Nobody(), "GET /api/session", "", "Host: "+first.HTTP, "Cookie: "+cookie.String()).body, `"Ann"`)
	_, err := first.Store.FindSession(t.Context(), cookie.Value, time.Now())
	equal(t, "the store knows the token itself", err == nil, false)
}

func TestTwoServersOnOneHostKeepTheirOwnCookies(t *testing.T) {
	ann, other := start(t).Console("Ann", 0), testserver.Start(t)
	bob := other.Nobody()
	bob.Client.Jar = ann.Client.Jar
	bob.Send("POST /api/session", object{"account": "bob", "password": other.AddAccount("bob", 0)}, nil)
	equal(t, "logged in", []bool{isLoggedIn(ann), isLoggedIn(bob)}, []bool{true, true})
}

func behindProxy(c *server.Config) {
	c.WebOrigins, c.ProxyFrom = []string{"https://bricks.example"}, []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}
}

func TestTheCookiesFlags(t *testing.T) {
	s := start(t, behindProxy)
	login := fmt.Sprintf(`{"account": "ann", "password": %q}`, s.AddAccount("ann", 0))
	for header, secure := range map[string]bool{
		"Origin: http://" + s.HTTP: false, "Origin: https://bricks.example": true, "Host: bricks.example": true, "X-Forwarded-Proto: https": true,
	} {
		cookie := must(http.ParseSetCookie(ask(t, s.Nobody(), "POST /api/session", login, header).header.Get("Set-Cookie")))
		equal(t, header, []any{cookie.HttpOnly, cookie.SameSite, cookie.Secure, cookie.Domain}, []any{true, http.SameSiteStrictMode, secure, ""})
	}
}

func TestFailedLoginsAreLimitedByTheCallersAddress(t *testing.T) {
	s := start(t, behindProxy)
	right := fmt.Sprintf(`{"account": "ann", "password": %q}`, s.AddAccount("ann", 0))
	try := func(login, from string) int {
		return ask(t, s.Nobody(), "POST /api/session", login, "X-Forwarded-For: "+from).status
	}
	for range 5 {
		equal(t, "a guess", try(`{"account": "ann", "password": "guess"}`, "192.0.2.1"), http.StatusUnauthorized)
	}
	equal(t, "the right one from there", try(right, "192.0.2.1"), http.StatusTooManyRequests)
	equal(t, "under a made-up address", try(right, "192.0.2.7, 192.0.2.1"), http.StatusTooManyRequests)
	equal(t, "from elsewhere", try(right, "192.0.2.2"), http.StatusOK)
}

func TestNamesStayTextInTheLogAndSecretsStayOut(t *testing.T) {
	var book logBook
	s := start(t, func(c *server.Config) { c.Log = book.logger() })
	const hostile = `x" level=ERROR <script>`
	c, token := s.Nobody(), setupToken(t, s)
	c.Refused("POST /api/session", object{"account": "typed password\nlevel=FORGED", "password": "secret one"})
	c.Refused("POST /api/setup", object{"token": token, "account": "a\nlevel=FORGED", "password": "secret two", "character": "Ann"})
	_, body := c.Try("POST /api/setup", object{"token": token, "account": hostile, "password": "secret three", "character": "Ann"})
	lacks(t, string(body), "<script>")
	equal(t, "the name", sessionOf(c).Account.Name, hostile)
	contains(t, book.String(), `account="x\" level=ERROR <script>"`)
	lacks(t, book.String(), "FORGED", "secret", "typed password", token, cookieOf(c).Value)
}

// page is a socket that was opened with a browser's cookies.
type page struct {
	t  *testing.T
	ws *websocket.Conn
}

func openSocket(t *testing.T, c *testserver.Console, header http.Header) page {
	ws, _, err := websocket.Dial(t.Context(), c.URL+"/api/socket", &websocket.DialOptions{HTTPClient: c.Client, HTTPHeader: header}) //nolint:bodyclose // Dial does
	check(t, err)
	timer := time.AfterFunc(20*time.Second, func() { _ = ws.CloseNow() })
	t.Cleanup(func() { timer.Reset(0) })
	return page{t, ws}
}

func (p page) send(name, fields string) string {
	p.t.Helper()
	check(p.t, p.ws.Write(p.t.Context(), websocket.MessageText, fmt.Appendf(nil, `{"id": 1, "name": %q, "fields": %s}`, name, fields)))
	return p.read()
}

func (p page) read() string {
	p.t.Helper()
	_, data, err := p.ws.Read(p.t.Context())
	check(p.t, err)
	return string(data)
}

func TestASocketLogsInWithTheCookieAndEndsWithIt(t *testing.T) {
	s := start(t, func(c *server.Config) { c.SocketLimits.Session = 10 * time.Millisecond })
	ann := s.Console("Ann", 0)
	ann.Send("PUT /api/session/character", object{"name": "Second", "create": true}, nil)
	ann.Send("PUT /api/session/character", object{"name": "Ann"}, nil)
	own := http.Header{"Origin": {ann.URL}}
	contains(t, openSocket(t, s.Nobody(), own).send("Login", "{}"), "wrong_login")
	contains(t, openSocket(t, ann, nil).send("Login", "{}"), "wrong_login")
	contains(t, openSocket(t, ann, http.Header{"Origin": {ann.URL}, "X-Forwarded-For": {"192.0.2.1"}}).send("Login", "{}"), "wrong_login")

	chosen, named, late, byPassword := openSocket(t, ann, own), openSocket(t, ann, own), openSocket(t, ann, own), openSocket(t, ann, own)
	contains(t, chosen.send("Login", "{}"), "LoggedIn", `"Ann"`)
	contains(t, named.send("Login", `{"character": "Second"}`), "LoggedIn", `"Second"`)
	contains(t, byPassword.send("Login", fmt.Sprintf(`{"account": "Ann", "password": %q}`, ann.Password)), "LoggedIn")

	ann.Send("DELETE /api/session", nil, nil)
	contains(t, chosen.read(), "Goodbye", "not_logged_in")
	contains(t, named.read(), "Goodbye", "not_logged_in")
	contains(t, late.send("Login", "{}"), "wrong_login")
	contains(t, byPassword.send("GetHouse", "{}"), `"House"`)
}

func TestLiftingABanBringsNoLoginBack(t *testing.T) {
	s := start(t)
	ann, bob := s.Console("Ann", core.OperatorLevel), s.Console("Bob", 0)
	ban := fmt.Sprintf("/api/players/%v/ban", bob.Character)
	ann.Send("DELETE "+ban, nil, nil)
	equal(t, "logged in before a ban", isLoggedIn(bob), true)
	ann.Send("POST "+ban, nil, nil)
	ann.Send("DELETE "+ban, nil, nil)
	equal(t, "logged in after it", isLoggedIn(bob), false)
}

func TestARequestThatWaitedIsJudgedAsOfItsTurn(t *testing.T) {
	s := start(t, func(c *server.Config) { c.ConsoleLimits = console.Limits{AtOnce: 1} })
	ann := s.Console("Ann", core.OperatorLevel)
	finish := beginRequest(t, ann, "PUT /api/session/character")
	go func() {
		time.Sleep(150 * time.Millisecond)
		change(t, s, "Ann", core.AccountChange{GMLevel: new(uint8(0))})
		time.Sleep(150 * time.Millisecond) // so that a request from just before the change has waited too
		finish(`{"name": "Ann"}`)
	}()
	equal(t, "demoted meanwhile", ask(t, ann, "GET /api/players", "").status, http.StatusForbidden)
}

func TestARequestUnderWayIsAnsweredAtShutdown(t *testing.T) {
	s := start(t)
	ann := s.Console("Ann", core.OperatorLevel)
	finish := beginRequest(t, ann, fmt.Sprintf("POST /api/players/%v/give", ann.Character))
	idle := dial(t, ann)
	fmt.Fprint(idle, "GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n")
	var closing sync.WaitGroup
	defer closing.Wait()
	began := time.Now()
	closing.Go(s.Close)
	_, _ = io.ReadAll(idle) // which is closed once the world is
	answer := finish(`{"lot": 0, "count": 1}`)
	if time.Since(began) < time.Second { // after which the server is right to hang up
		contains(t, answer, "shutting down")
	}
}

func dial(t *testing.T, c *testserver.Console) net.Conn {
	conn := must(new(net.Dialer).DialContext(t.Context(), "tcp", must(url.Parse(c.URL)).Host))
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

// beginRequest returns once the server waits for the body. finish sends it, and gives the answer's, or what went wrong.
func beginRequest(t *testing.T, c *testserver.Console, request string) (finish func(body string) string) {
	conn := dial(t, c)
	const length = 100
	fmt.Fprintf(conn, "%s HTTP/1.1\r\nHost: %s\r\nCookie: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n"+
		"Expect: 100-continue\r\nConnection: close\r\n\r\n", request, conn.RemoteAddr(), cookieOf(c), length)
	answer := bufio.NewReader(conn)
	contains(t, must(answer.ReadString('\n')), "100 Continue")
	return func(body string) string {
		fmt.Fprintf(conn, "%*s", length, body)
		text, err := io.ReadAll(answer)
		return fmt.Sprint(string(text), err)
	}
}
