package server

import (
	"maps"
	"net/http"
	"net/http/pprof"
	"slices"

	"github.com/prometheus/client_golang/prometheus/promhttp"

	"brickyard/core"
	"brickyard/internal/frames"
	"brickyard/web/site"
	"brickyard/web/ugc"
)

// mounts are what the HTTP port serves beside the downloads, by pattern. Players reach the port for those, so each guards itself.
func mounts(world *core.World, m *metrics, config Config, sockets, console http.Handler) map[string]http.Handler {
	all := map[string]http.Handler{
		"/":                  console,
		"GET " + frames.Path: sockets,
		"GET /healthz":       health(world),
		"GET /metrics":       onlyMonitors(config, promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4})),
	}
	if config.Pprof {
		all["GET /debug/pprof/"] = onlyMonitors(config, http.HandlerFunc(pprof.Index))
		all["GET /debug/pprof/profile"] = onlyMonitors(config, http.HandlerFunc(pprof.Profile))
	}
	return all
}

// Patterns are those of the HTTP port's own mux. The console has "/".
func (s *Server) Patterns() []string { return slices.Sorted(maps.Keys(s.mounts)) }

func health(world *core.World) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		if world.Stats().Failing {
			http.Error(w, "commits are failing", http.StatusServiceUnavailable)
			return
		}
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		_, _ = w.Write([]byte("ok\n"))
	})
}

func routes(mounted map[string]http.Handler, downloads http.Handler) http.Handler {
	mux := http.NewServeMux()
	for pattern, handler := range mounted {
		mux.Handle(pattern, handler)
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if ugc.Serves(r.URL.Path) { // a mux would mind the case, and redirect at a doubled slash
			downloads.ServeHTTP(w, r)
		} else {
			mux.ServeHTTP(w, r)
		}
	})
}

// onlyMonitors lets in the networks of MetricsFrom, and this machine if it asks by one of its own names.
// Another name is a proxy's site, or a stranger's that has been pointed here.
func onlyMonitors(config Config, next http.Handler) http.Handler {
	own := site.Site{Hosts: config.site().Hosts}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if isHere := site.IsLocal(r) && own.AllowsHost(r); !isHere && !site.IsFrom(r, config.MetricsFrom) {
			http.Error(w, "only this machine, asking for localhost or an IP address, and the networks of --metrics-from may read this", http.StatusForbidden)
			return
		}
		next.ServeHTTP(w, r)
	})
}
