package testserver

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"testing"

	"brickyard/web/route"
)

// Console calls the JSON API as one browser would.
type Console struct {
	Name, Password string   // of the account; the character has the same name
	Character      route.ID // 0 for nobody
	URL            string   // of the server, without a final slash
	Client         *http.Client

	t testing.TB
}

// Nobody is a caller who has not logged in.
func (s *Server) Nobody() *Console {
	jar, _ := cookiejar.New(nil) // never fails
	c := &Console{t: s.t, URL: "http://" + s.HTTP, Client: &http.Client{Jar: jar, Transport: &http.Transport{}}}
	s.t.Cleanup(c.Client.CloseIdleConnections)
	return c
}

// Console makes an account with a character of the same name, and logs in.
func (s *Server) Console(name string, gmLevel uint8) *Console {
	s.t.Helper()
	c := s.Nobody()
	c.Name, c.Password = name, s.AddAccount(name, gmLevel)
	c.Send("POST /api/session", map[string]any{"account": name, "password": c.Password}, nil)
	var session struct{ Character struct{ ID route.ID } }
	c.Send("PUT /api/session/character", map[string]any{"name": name, "create": true}, &session)
	c.Character = session.Character.ID
	return c
}

// Get reads the JSON at a path into answer, and ends the test if it cannot.
func (c *Console) Get(path string, answer any) {
	c.t.Helper()
	c.Send("GET "+path, nil, answer)
}

// Send is Try for a request that has to succeed. The answer may be nil.
func (c *Console) Send(request string, body, answer any) {
	c.t.Helper()
	response, data := c.Try(request, body)
	if response.StatusCode != http.StatusOK {
		c.t.Fatalf("%s: %s: %s", request, response.Status, data)
	}
	if answer != nil {
		if err := json.Unmarshal(data, answer); err != nil {
			c.t.Fatalf("%s: %v", request, err)
		}
	}
}

// Refused is Try for a request that has to fail, and gives its error.
func (c *Console) Refused(request string, body any) (failure route.Error) {
	c.t.Helper()
	response, data := c.Try(request, body)
	if response.StatusCode == http.StatusOK || json.Unmarshal(data, &failure) != nil {
		c.t.Fatalf("%s should fail with an error in JSON, but: %s: %.500s", request, response.Status, data)
	}
	return failure
}

// Try makes a request such as "POST /api/things". A body of bytes is sent as it is, and any other as JSON.
func (c *Console) Try(request string, body any) (Response, []byte) {
	c.t.Helper()
	data, isRaw := body.([]byte)
	kind := "application/octet-stream"
	if body != nil && !isRaw {
		kind = "application/json"
		data, _ = json.Marshal(body) // the server says if it is empty
	}
	method, path, _ := bytes.Cut([]byte(request), []byte(" "))
	r, err := http.NewRequestWithContext(c.t.Context(), string(method), c.URL+string(path), bytes.NewReader(data))
	if err != nil {
		c.t.Fatal(err)
	}
	r.Header.Set("Content-Type", kind)
	response, err := c.Client.Do(r)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	if data, err = io.ReadAll(response.Body); err != nil {
		c.t.Fatal(err)
	}
	return Response{StatusCode: response.StatusCode, Status: response.Status, Header: response.Header}, data
}

// Response is what comes before an answer's body.
type Response struct {
	StatusCode int
	Status     string
	Header     http.Header
}
