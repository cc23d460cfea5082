package plans

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/plan/templates"
	"brickyard/web/route"
)

var drawScripts = sync.OnceValues(func() (*bindings.Set, error) { return bindings.Load(nil, bindings.Options{}) })

type members = map[string]any

// easel calls the drawing routes as the console does.
type easel struct {
	t       testing.TB
	catalog *masonry.Catalog
	routes  []route.Route
	account int64
}

func newEasel(t testing.TB) *easel {
	set, err := drawScripts()
	if err != nil {
		t.Fatal(err)
	}
	e := &easel{t: t, catalog: set.PlanCatalog(), account: 1}
	e.routes = drawRoutes(Options{Catalog: func() *masonry.Catalog { return e.catalog }})
	return e
}

func (e *easel) try(r route.Route, body any) ([]byte, *route.Error) {
	text, err := json.Marshal(body)
	if err != nil {
		e.t.Fatal(err)
	}
	request, answer := httptest.NewRequest(http.MethodPost, r.Path, bytes.NewReader(text)), httptest.NewRecorder()
	request.Header.Set("Content-Type", "application/json")
	if err := r.Serve(answer, request, route.Caller{Account: core.Account{ID: e.account}}); err != nil {
		return nil, route.Explain(err)
	}
	return answer.Body.Bytes(), nil
}

func (e *easel) draw(body members) (out Drawn) {
	e.t.Helper()
	text, failure := e.try(e.routes[0], body)
	if failure != nil {
		e.t.Fatal(failure)
	}
	if err := json.Unmarshal(text, &out); err != nil {
		e.t.Fatal(err)
	}
	return out
}

func (e *easel) template(kind string, w, h int) *plan.Plan {
	e.t.Helper()
	p, err := templates.Make(kind, "town", w, h, 1, e.catalog.Plan())
	if err != nil {
		e.t.Fatal(err)
	}
	return p
}
