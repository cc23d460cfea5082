package server

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
)

func TestMetricsAreForThisMachineAndNamedNetworks(t *testing.T) {
	handler := routes(mounts(nil, newMetrics(), Config{MetricsFrom: []netip.Prefix{netip.MustParsePrefix("198.51.100.0/24")}}, http.NotFoundHandler(), http.NotFoundHandler()), nil)
	own := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.IPv4(192, 0, 2, 1), Port: 8080})
	for _, c := range []struct {
		from, forwardedFor string
		want               int
	}{
		{"127.0.0.1:5", "", http.StatusOK},
		{"192.0.2.1:5", "", http.StatusOK},
		{"198.51.100.9:5", "", http.StatusOK},
		{"192.0.2.2:5", "", http.StatusForbidden},
		{"192.0.2.2:5", "127.0.0.1", http.StatusForbidden},
		{"127.0.0.1:5", "192.0.2.2", http.StatusForbidden},
	} {
		request, answer := httptest.NewRequestWithContext(own, http.MethodGet, "http://localhost/metrics", nil), httptest.NewRecorder()
		request.RemoteAddr = c.from
		request.Header.Set("X-Forwarded-For", c.forwardedFor)
		if handler.ServeHTTP(answer, request); answer.Code != c.want {
			t.Errorf("%+v: got %d", c, answer.Code)
		}
	}
}

func TestMetricsAreNotForAStrangersNameOfThisMachine(t *testing.T) {
	config := Config{WebOrigins: []string{"https://bricks.example"}, MetricsFrom: []netip.Prefix{netip.MustParsePrefix("198.51.100.0/24")}}
	handler := routes(mounts(nil, newMetrics(), config, http.NotFoundHandler(), http.NotFoundHandler()), nil)
	for _, c := range []struct {
		from, host string
		want       int
	}{
		{"127.0.0.1:5", "rebound.example:8080", http.StatusForbidden},
		{"127.0.0.1:5", "bricks.example", http.StatusForbidden},
		{"198.51.100.9:5", "container:8080", http.StatusOK},
	} {
		request, answer := httptest.NewRequest(http.MethodGet, "http://"+c.host+"/metrics", nil), httptest.NewRecorder()
		request.RemoteAddr = c.from
		if handler.ServeHTTP(answer, request); answer.Code != c.want {
			t.Errorf("%+v: got %d", c, answer.Code)
		}
	}
}
