package console_test

import (
	"bytes"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/core"
	"brickyard/internal/server"
	"brickyard/internal/testserver"
	"brickyard/web/console"
)

type object = map[string]any

func start(t *testing.T, changes ...func(*server.Config)) *testserver.Server {
	t.Parallel()
	return testserver.Start(t, changes...)
}

func sessionOf(c *testserver.Console) (session console.Session) {
	c.Get("/api/session", &session)
	return session
}

func isLoggedIn(c *testserver.Console) bool { return sessionOf(c).Account != nil }

// again logs in to the same account from another browser.
func again(s *testserver.Server, c *testserver.Console) *testserver.Console {
	other := s.Nobody()
	other.Send("POST /api/session", object{"account": c.Name, "password": c.Password}, nil)
	return other
}

func change(t *testing.T, s *testserver.Server, account string, how core.AccountChange) {
	t.Helper()
	check(t, s.Store.UpdateAccount(t.Context(), must(s.Store.FindAccount(t.Context(), account)).ID, how))
}

func setupToken(t *testing.T, s *testserver.Server) string {
	t.Helper()
	link, oneTime, err := s.Running().Console(t.Context())
	token, ok := strings.CutPrefix(link, "http://"+s.HTTP+"/#/welcome/")
	if err != nil || !oneTime || !ok {
		t.Fatalf("%q is no one-time link: %v", link, err)
	}
	return token
}

// answer is a response with its body read.
type answer struct {
	status int
	header http.Header
	body   string
}

// ask makes a request such as "GET /", with headers such as "Host: x".
func ask(t *testing.T, c *testserver.Console, request, body string, headers ...string) answer {
	t.Helper()
	method, path, _ := strings.Cut(request, " ")
	r := must(http.NewRequestWithContext(t.Context(), method, c.URL+path, strings.NewReader(body)))
	r.Header.Set("Content-Type", "application/json")
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		if r.Header.Set(name, value); name == "Host" {
			r.Host = value
		}
	}
	response, err := c.Client.Do(r)
	check(t, err)
	defer response.Body.Close()
	if response.StatusCode == http.StatusSwitchingProtocols {
		return answer{status: response.StatusCode}
	}
	return answer{response.StatusCode, response.Header, string(must(io.ReadAll(response.Body)))}
}

// logBook is a log that a test can read while the server writes.
type logBook struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (b *logBook) logger() *slog.Logger { return slog.New(slog.NewTextHandler(b, nil)) }

func (b *logBook) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.Write(line)
}

func (b *logBook) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.text.String()
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func contains(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if !strings.Contains(text, word) {
			t.Errorf("%q is not in %.600q", word, text)
		}
	}
}

func lacks(t *testing.T, text string, words ...string) {
	t.Helper()
	for _, word := range words {
		if strings.Contains(text, word) {
			t.Errorf("%q is in %.600q", word, text)
		}
	}
}
