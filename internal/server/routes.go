package server

import (
	"net/http"
	"net/http/pprof"
	"net/netip"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"brickyard/core"
	"brickyard/internal/frames"
	"brickyard/web/site"
	"brickyard/web/ugc"
)

// routes is all that the HTTP port serves. Players reach it for their downloads, so each route guards itself.
func routes(world *core.World, m *metrics, config Config, downloads, sockets, console http.Handler) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", onlyFrom(config.MetricsFrom, promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})))
	if config.Pprof {
		mux.Handle("GET /debug/pprof/", onlyFrom(config.MetricsFrom, http.HandlerFunc(pprof.Index)))
		mux.Handle("GET /debug/pprof/profile", onlyFrom(config.MetricsFrom, http.HandlerFunc(pprof.Profile)))
	}
	mux.Handle("GET "+frames.Path, sockets)
	mux.Handle("/", console)
	mux.HandleFunc("GET /healthz", func(w http.ResponseWriter, _ *http.Request) {
		if world.Stats().Failing {
			http.Error(w, "commits are failing", http.StatusServiceUnavailable)
			return
		}
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = w.Write([]byte("ok\n"))
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if ugc.Serves(r.URL.Path) { // a mux would mind the case, and redirect at a doubled slash
			downloads.ServeHTTP(w, r)
		} else {
			mux.ServeHTTP(w, r)
		}
	})
}

// onlyFrom lets in this machine and the given networks.
func onlyFrom(networks []netip.Prefix, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !site.IsLocal(r) && !site.IsFrom(r, networks) {
			http.Error(w, "only this machine and the networks of --metrics-from may read this", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
