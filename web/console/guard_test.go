package console_test

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"path"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"brickyard/internal/server"
	"brickyard/internal/testserver"
	"brickyard/web/console"
	"brickyard/web/pages"
	"brickyard/web/route"
	"brickyard/web/site"
)

func TestOnlyOwnPagesChangeAnything(t *testing.T) {
	s := start(t, behindProxy)
	ann := s.Console("Ann", 0)
	for header, want := range map[string]int{
		"Origin: " + ann.URL:             http.StatusOK,
		"Origin: https://bricks.example": http.StatusOK,
		"Sec-Fetch-Site: same-origin":    http.StatusOK,
		"Origin: http://127.0.0.1:1":     http.StatusForbidden,
		"Origin: http://bricks.example":  http.StatusForbidden,
		"Origin: null":                   http.StatusForbidden,
		"Sec-Fetch-Site: same-site":      http.StatusForbidden,
		"Sec-Fetch-Site: cross-site":     http.StatusForbidden,
	} {
		got := ask(t, ann, "PUT /api/session/character", `{"name": "Ann"}`, header)
		equal(t, header, []any{got.status, got.header.Get("Access-Control-Allow-Origin")}, []any{want, ""})
	}
	equal(t, "a link from elsewhere", ask(t, ann, "GET /", "", "Sec-Fetch-Site: cross-site").status, http.StatusOK)
}

func TestAStrangersNameForThisMachineIsRefused(t *testing.T) {
	c := start(t, func(c *server.Config) { c.Public, c.WebOrigins = "game.example", []string{"https://bricks.example"} }).Nobody()
	for _, request := range []string{"GET /", "GET /static/index.html", "GET /api/session"} {
		for _, host := range []string{"localhost:1", "game.example:8080", "bricks.example"} {
			equal(t, request+" at "+host, ask(t, c, request, "", "Host: "+host).status, http.StatusOK)
		}
		got := ask(t, c, request, "", "Host: rebound.example")
		equal(t, request, got.status, http.StatusForbidden)
		contains(t, got.body, "--web-origin")
	}
}

func serve(c *console.Console, r *http.Request) answer {
	recorder := httptest.NewRecorder()
	c.ServeHTTP(recorder, r)
	return answer{recorder.Code, recorder.Header(), recorder.Body.String()}
}

func TestWhoIsWithinReach(t *testing.T) {
	networks := func(text string) []netip.Prefix { return []netip.Prefix{netip.MustParsePrefix(text)} }
	c := console.New(console.Options{From: networks("198.51.100.0/24"), Site: site.Site{Proxies: networks("203.0.113.1/32")}})
	own := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 8080})
	for _, from := range []struct {
		peer, forwardedFor string
		allowed            bool
	}{
		{"127.0.0.1:5", "", true}, {"192.0.2.1:5", "", true}, {"198.51.100.9:5", "", true}, {"203.0.113.1:5", "192.0.2.2", true},
		{"192.0.2.2:5", "", false}, {"192.0.2.2:5", "127.0.0.1", false}, {"192.0.2.2:5", "198.51.100.9", false}, {"127.0.0.1:5", "192.0.2.2", false},
	} {
		r := httptest.NewRequestWithContext(own, http.MethodGet, "http://192.0.2.1:8080/", nil)
		r.RemoteAddr, r.Header["X-Forwarded-For"] = from.peer, []string{from.forwardedFor}
		got := serve(c, r)
		equal(t, from.forwardedFor+" by "+from.peer, got.status == http.StatusOK, from.allowed)
		if !from.allowed {
			contains(t, got.body, "--console-from", "--proxy-from", strings.TrimSuffix(from.peer, ":5"))
		}
	}
}

func TestEveryPageIsServedWithItsTypeAndATag(t *testing.T) {
	c := start(t).Nobody()
	types := map[string]string{".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png"}
	check(t, fs.WalkDir(pages.Files(), ".", func(name string, entry fs.DirEntry, err error) error {
		request := "GET " + path.Join("/static", name)
		got := ask(t, c, request, "")
		if entry.IsDir() {
			equal(t, "the folder "+name, []int{got.status, ask(t, c, request+"/", "").status}, []int{http.StatusNotFound, http.StatusNotFound})
			return err
		}
		kind, _, _ := strings.Cut(got.header.Get("Content-Type"), ";")
		equal(t, name, []string{kind, got.body}, []string{types[path.Ext(name)], string(must(fs.ReadFile(pages.Files(), name)))})
		equal(t, name+" again", ask(t, c, request, "", "If-None-Match: "+got.header.Get("ETag")).status, http.StatusNotModified)
		return err
	}))
	equal(t, "under an old tag", ask(t, c, "GET /", "", `If-None-Match: W/"0"`).body, string(must(fs.ReadFile(pages.Files(), "index.html"))))
}

func TestEveryAnswerHasTheContentPolicy(t *testing.T) {
	c := start(t).Nobody()
	for _, request := range []string{"GET /", "GET /static/missing.js", "GET /api/session", "GET /api/openapi.json", "POST /"} {
		header := ask(t, c, request, "").header
		policy := header.Get("Content-Security-Policy")
		contains(t, policy, "default-src 'none'", "script-src 'self';", "frame-ancestors 'none'", "require-trusted-types-for 'script'")
		lacks(t, policy, "unsafe", "*")
		equal(t, request, []string{header.Get("X-Content-Type-Options"), header.Get("Referrer-Policy"), header.Get("Cross-Origin-Resource-Policy")},
			[]string{"nosniff", "same-origin", "same-origin"})
	}
}

func TestWhatNoRouteTakesIsAnErrorInJSON(t *testing.T) {
	c := start(t).Nobody()
	equal(t, "unknown", c.Refused("GET /api/nothing", nil).Code, route.NotFound)
	equal(t, "wrong method", c.Refused("PATCH /api/session", nil).Code, route.WrongMethod)
	equal(t, "allowed", ask(t, c, "PATCH /api/session", "").header.Get("Allow"), "GET, POST, DELETE")
}

func TestLargeAnswersAreCompressed(t *testing.T) {
	ann := start(t).Console("Ann", 0)
	plain, packed := ask(t, ann, "GET /api/openapi.json", ""), ask(t, ann, "GET /api/openapi.json", "", "Accept-Encoding: gzip")
	equal(t, "compressed", []any{packed.header.Get("Content-Encoding"), 3*len(packed.body) < len(plain.body)}, []any{"gzip", true})
}

func TestAFailuresCauseIsOnlyForTheLog(t *testing.T) {
	var book logBook
	failing := func(path string, fail func(context.Context) error) route.Route {
		return route.JSON("GET "+path, route.Anyone, "", func(ctx context.Context, _ route.Caller, _ route.None) (route.None, error) {
			return route.None{}, fail(ctx)
		})
	}
	leaving, leave := context.WithCancel(t.Context())
	defer leave()
	c := console.New(console.Options{Log: book.logger(), Routes: []route.Route{
		failing("/api/error", func(context.Context) error { return errors.New("cause one") }),
		failing("/api/panic", func(context.Context) error { panic("cause two") }),
		failing("/api/left", func(ctx context.Context) error { leave(); return ctx.Err() }),
	}})
	for _, path := range []string{"/api/error", "/api/panic", "/api/left"} {
		r := httptest.NewRequestWithContext(leaving, http.MethodGet, "http://localhost"+path, nil)
		r.RemoteAddr = "127.0.0.1:5"
		got := serve(c, r)
		contains(t, got.body, `"code":"failed"`)
		lacks(t, got.body, "cause")
	}
	contains(t, book.String(), "cause one", "cause two")
	lacks(t, book.String(), "/api/left")
}

func TestABodyIsStillReadAfterALongWait(t *testing.T) {
	t.Parallel()
	type note struct {
		Text string `json:"text"`
	}
	web := httptest.NewUnstartedServer(console.New(console.Options{Limits: console.Limits{PerSecond: 1, Burst: 1}, Routes: []route.Route{
		route.JSON("POST /api/echo", route.Anyone, "", func(_ context.Context, _ route.Caller, in note) (note, error) { return in, nil }),
	}}))
	web.Config.ReadTimeout, web.Config.ReadHeaderTimeout, web.Config.IdleTimeout = 500*time.Millisecond, time.Minute, time.Minute
	web.Start()
	defer web.Close()
	for range 2 {
		got := ask(t, &testserver.Console{URL: web.URL, Client: web.Client()}, "POST /api/echo", `{"text": "`+strings.Repeat("a", 20_000)+`"}`)
		equal(t, "status", got.status, http.StatusOK)
	}
}

func TestASlowBodyHoldsUpNobodyElse(t *testing.T) {
	type note struct {
		Text string `json:"text"`
	}
	synctest.Test(t, func(t *testing.T) {
		c := console.New(console.Options{Limits: console.Limits{InAll: 1}, Routes: []route.Route{
			route.JSON("POST /api/echo", route.Anyone, "", func(_ context.Context, _ route.Caller, in note) (note, error) { return in, nil }),
		}})
		post := func(from string, body io.Reader) string {
			r := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "http://localhost/api/echo", body)
			r.RemoteAddr = from + ":5"
			r.Header.Set("Content-Type", "application/json")
			return serve(c, r).body
		}
		body, sender := io.Pipe()
		slow := make(chan string, 1)
		go func() { slow <- post("127.0.0.2", body) }()
		must(io.WriteString(sender, `{"text": `))
		contains(t, post("127.0.0.3", strings.NewReader(`{"text": "quick"}`)), "quick")
		must(io.WriteString(sender, `"slow"}`))
		check(t, sender.Close())
		contains(t, <-slow, "slow")
		contains(t, post("127.0.0.2", strings.NewReader(strings.Repeat(" ", route.MaxJSON+1))), "too_large")
	})
}

func TestAnAccountsRequestsAreLimitedWhateverItsSession(t *testing.T) {
	const burst = 20
	s := start(t, func(c *server.Config) {
		c.ConsoleLimits = console.Limits{PerSecond: 1, Burst: burst, Wait: 300 * time.Millisecond}
	})
	ann, bob := s.Console("Ann", 0), s.Console("Bob", 0)
	elsewhere := again(s, ann)
	isLimitedWithin := func(c *testserver.Console, requests int) bool {
		for range requests {
			if strings.Contains(ask(t, c, "GET /api/session", "").body, "too_many_tries") {
				return true
			}
		}
		return false
	}
	equal(t, "limited", isLimitedWithin(ann, 3*burst), true)
	equal(t, "in another browser, before a burst of its own", isLimitedWithin(elsewhere, burst), true)
	equal(t, "another account", isLoggedIn(bob), true)
}
