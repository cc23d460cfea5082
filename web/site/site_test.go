package site

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
)

func TestOrigins(t *testing.T) {
	s := Site{Hosts: []string{"0.0.0.0", "Game.example", ""}, Origins: []string{"https://Bricks.example:443/"}}
	for _, c := range []struct {
		host, origin string
		allowed      bool
	}{
		{"localhost:8080", "http://localhost:8080", true},
		{"192.0.2.1:8080", "http://192.0.2.1:8080", true},
		{"[::1]:8080", "http://[::1]:8080", true},
		{"game.example:8080", "http://game.example:8080", true},
		{"game.example", "https://game.example", true},
		{"127.0.0.1:8080", "https://bricks.example", true}, // a proxy that names its own target
		{"bricks.example", "http://bricks.example", false},
		{"rebound.example:8080", "http://rebound.example:8080", false},
		{"localhost:8080", "http://localhost:3000", false},
		{"192.0.2.1:8080", "http://192.0.2.2:8080", false},
		{"localhost:8080", "https://bricks.example.foreign.example", false},
		{"game.example", "http://game.example", true},
		{"localhost:8080", "null", false},
		{"localhost:8080", "", false},
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.Host, request.Header["Origin"] = c.host, []string{c.origin}
		equal(t, c.origin+" at "+c.host, s.AllowsOrigin(request), c.allowed)
	}
	for _, text := range []string{"*", "bricks.example", "https://*.example", "https://bricks.example/console", "ftp://bricks.example"} {
		equal(t, text+" is refused", CheckOrigin(text) != nil, true)
	}
}

func TestOnlyANamedProxyIsBelieved(t *testing.T) {
	s := Site{Proxies: []netip.Prefix{netip.MustParsePrefix("127.0.0.1/32")}}
	for _, c := range []struct{ remote, forwarded, want string }{
		{"192.0.2.1:5", "192.0.2.2", "192.0.2.1"},
		{"127.0.0.1:5", "", "127.0.0.1"},
		{"127.0.0.1:5", "192.0.2.9, 192.0.2.2", "192.0.2.2"},
		{"127.0.0.1:5", "192.0.2.2, 127.0.0.1", "192.0.2.2"},
		{"127.0.0.1:5", "192.0.2.2, nonsense", "127.0.0.1"},
		{"127.0.0.1:5", "192.0.2.2:4711", "192.0.2.2"},
		{"127.0.0.1:5", "[2001:db8::1:2]:4711", "2001:db8::"},
		{"127.0.0.1:5", "2001:db8::1:2", "2001:db8::"},
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.RemoteAddr, request.Header["X-Forwarded-For"] = c.remote, []string{c.forwarded}
		equal(t, c.forwarded+" by "+c.remote, s.AddressOf(request).String(), c.want)
	}
}

func TestWhatAProxyHasPassedOnIsNotLocal(t *testing.T) {
	for header, want := range map[string]bool{
		"Accept": true, "Forwarded": false, "X-Forwarded-For": false, "X-Forwarded-Host": false, "X-Forwarded-Proto": false, "X-Real-IP": false, "Via": false,
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.RemoteAddr = "127.0.0.1:5"
		request.Header.Set(header, "x")
		equal(t, header, IsLocal(request), want)
	}
}

func TestHosts(t *testing.T) {
	s := Site{Hosts: []string{"Game.example", ""}, Origins: []string{"https://bricks.example:8443"}}
	for host, want := range map[string]bool{
		"localhost": true, "LOCALHOST:1": true, "192.0.2.1:8080": true, "[::1]:8080": true, "game.example:8080": true, "bricks.example": true,
		"": false, ":8080": false, "rebound.example": false, "localhost.rebound.example": false, "localhost@rebound.example": false,
	} {
		request := httptest.NewRequest(http.MethodGet, "/", nil)
		request.Host = host
		equal(t, host, s.AllowsHost(request), want)
	}
}

func TestThePlainTwinOfAnEncryptedSiteIsAnotherOrigin(t *testing.T) {
	s := Site{Hosts: []string{"bricks.example"}, Origins: []string{"https://bricks.example"}}
	request := httptest.NewRequest(http.MethodPost, "http://bricks.example/", nil)
	request.Header.Set("Origin", "http://bricks.example")
	equal(t, "allowed", s.AllowsOrigin(request), false)
}

func equal[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
