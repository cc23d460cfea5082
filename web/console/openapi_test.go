package console_test

import (
	"bytes"
	"flag"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"brickyard/internal/testserver"
	"brickyard/web/openapi"
)

var update = flag.Bool("update", false, "rewrite docs/openapi.json")

func TestTheDescriptionInTheDocsIsTheOneThatIsServed(t *testing.T) {
	const path = "../../docs/openapi.json"
	_, served := start(t).Console("Ann", 0).Try("GET /api/openapi.json", nil)
	document, err := openapi3.NewLoader().LoadFromData(served)
	check(t, err)
	check(t, document.Validate(t.Context()))
	if *update {
		check(t, os.WriteFile(path, served, 0o644)) //nolint:gosec // it is a document
	}
	if !bytes.Equal(bytes.ReplaceAll(must(os.ReadFile(path)), []byte("\r\n"), []byte("\n")), served) {
		t.Error("docs/openapi.json is out of date: go test ./web/console -run Description -update")
	}
}

// contract holds requests and their answers against the description.
type contract struct {
	document *openapi3.T
	mux      *http.ServeMux
}

func contractOf(t *testing.T, s *testserver.Server) contract {
	c := contract{must(openapi3.NewLoader().LoadFromData(must(openapi.Describe(s.Running().Routes())))), http.NewServeMux()}
	for _, r := range s.Running().Routes() {
		if c.document.Paths.Value(r.Path).GetOperation(r.Method) == nil {
			t.Fatalf("%s %s is not described", r.Method, r.Path)
		}
		c.mux.HandleFunc(r.Method+" "+r.Path, func(http.ResponseWriter, *http.Request) {})
	}
	return c
}

func newRequest(request, body string) *http.Request {
	method, path, _ := strings.Cut(request, " ")
	return httptest.NewRequest(method, path, strings.NewReader(body))
}

func (c contract) check(t *testing.T, request, body string, got answer) {
	t.Helper()
	r := newRequest(request, body)
	c.mux.ServeHTTP(httptest.NewRecorder(), r) // which finds the pattern and its values
	_, path, described := strings.Cut(r.Pattern, " ")
	if !described {
		return
	}
	r.Header.Set("Content-Type", "application/octet-stream")
	if strings.HasPrefix(body, "{") {
		r.Header.Set("Content-Type", "application/json")
	}
	item := c.document.Paths.Value(path)
	in := &openapi3filter.RequestValidationInput{
		Request: r, PathParams: map[string]string{},
		Route:   &routers.Route{Spec: c.document, Path: path, PathItem: item, Method: r.Method, Operation: item.GetOperation(r.Method)},
		Options: &openapi3filter.Options{AuthenticationFunc: openapi3filter.NoopAuthenticationFunc},
	}
	for _, parameter := range in.Route.Operation.Parameters {
		in.PathParams[parameter.Value.Name] = r.PathValue(parameter.Value.Name)
	}
	if err := openapi3filter.ValidateRequest(t.Context(), in); err != nil {
		t.Errorf("%s is not as described: %.600s", request, err)
	}
	out := &openapi3filter.ResponseValidationInput{RequestValidationInput: in, Status: got.status, Header: got.header}
	if err := openapi3filter.ValidateResponse(t.Context(), out.SetBodyBytes([]byte(got.body))); err != nil {
		t.Errorf("the answer to %s is not as described: %.600s", request, err)
	}
}
