// Package console serves the console's pages and guards its JSON API. docs/console-security.md says who may do what.
//
// This package is not offered to other programs.
package console

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"

	"brickyard/core"
	"brickyard/db"
	"brickyard/gateway"
	"brickyard/gateway/accounts"
	"brickyard/net/wire"
	"brickyard/web/openapi"
	"brickyard/web/pages"
	"brickyard/web/route"
	"brickyard/web/site"
)

// World is what the console needs of a [core.World].
type World interface {
	Attend(character wire.ObjectID, where core.ZoneKey, request wire.Message, done func(core.Reply))
}

// Options is what a Console is made of. The first four are required.
type Options struct {
	Store   *db.Store
	Gateway *gateway.Gateway
	World   World
	Log     *slog.Logger

	Version string
	Routes  []route.Route
	Site    site.Site
	// From are the networks that may use the console, beside this machine and the site's proxies.
	From []netip.Prefix
	// PasswordCost is that of the first operator's hash, if it is not the default.
	PasswordCost int
	Limits       Limits
}

// Console is the handler of /, /static/ and /api/.
type Console struct {
	opts   Options
	routes []route.Route
	mux    *http.ServeMux
	packed http.Handler // the mux, with its large answers compressed
	setup  setup
	pace   *pace
}

// New makes a Console. It panics if two routes collide, or one names no access.
func New(opts Options) *Console {
	opts.PasswordCost = cmp.Or(opts.PasswordCost, accounts.DefaultCost)
	c := &Console{opts: opts, mux: http.NewServeMux(), pace: newPace(opts.Limits.withDefaults())}
	c.packed = compressed(c.mux)
	c.setup.begin()
	c.routes = slices.Concat(c.sessionRoutes(), opts.Routes, []route.Route{c.descriptionRoute()})
	for _, r := range c.routes {
		if r.Access < route.Anyone || r.Access > route.Operator {
			panic("the route " + r.Method + " " + r.Path + " does not say who may call it")
		}
		c.mux.Handle(r.Method+" "+r.Path, c.guarded(r))
	}
	files := newFiles(pages.Files())
	c.mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) { files.serve(w, r, "index.html") })
	c.mux.HandleFunc("GET /static/{name...}", func(w http.ResponseWriter, r *http.Request) { files.serve(w, r, r.PathValue("name")) })
	c.mux.HandleFunc(anything, c.unknown)
	return c
}

// Routes are all of the JSON API, with the console's own.
func (c *Console) Routes() []route.Route { return slices.Clone(c.routes) }

func (c *Console) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	setPolicy(w.Header())
	if err := c.checkOrigins(r); err != nil {
		refuse(w, r, route.Explain(err))
		return
	}
	c.packed.ServeHTTP(w, r)
}

// compressed goes for speed, since the game shares the processor.
func compressed(next http.Handler) http.Handler {
	wrap, _ := gzhttp.NewWrapper(gzhttp.CompressionLevel(gzip.BestSpeed), gzhttp.EnableZstd(false), gzhttp.ContentTypeFilter(func(kind string) bool {
		return kind != "image/png" && gzhttp.DefaultContentTypeFilter(kind)
	})) // these options are valid
	return wrap(next)
}

func (c *Console) descriptionRoute() route.Route {
	description := sync.OnceValues(func() ([]byte, error) { return openapi.Describe(c.routes) })
	return route.JSON("GET /api/openapi.json", route.Player, "Get this description.",
		func(context.Context, route.Caller, route.None) (route.File, error) {
			data, err := description()
			return route.File{Type: "application/json", Data: data}, err
		})
}

// anything is the pattern of what no route takes.
const anything = "/"

func (c *Console) unknown(w http.ResponseWriter, r *http.Request) {
	var methods []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete} {
		other := *r
		other.Method = method
		if _, pattern := c.mux.Handler(&other); pattern != anything {
			methods = append(methods, method)
		}
	}
	if methods == nil {
		refuse(w, r, &route.Error{Code: route.NotFound, Text: "There is nothing at that address."})
		return
	}
	allowed := strings.Join(methods, ", ")
	w.Header().Set("Allow", allowed)
	refuse(w, r, &route.Error{Code: route.WrongMethod, Text: "That address takes " + allowed + "."})
}

// refuse answers a program in JSON, and somebody who has typed an address in plain words.
func refuse(w http.ResponseWriter, r *http.Request, why *route.Error) {
	if r.URL.Path == "/api" || strings.HasPrefix(r.URL.Path, "/api/") {
		why.Write(w, r)
	} else {
		http.Error(w, why.Text, route.Statuses[why.Code])
	}
}
