package route_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/web/route"
)

type everything struct {
	ID     route.ID `path:"id"`
	Since  *int64   `query:"since"`
	LOTs   []uint8  `query:"lots"`
	Search string   `query:"search"`
	All    bool     `query:"all"`
	Count  int      `json:"count"`
}

type upload struct {
	Data []byte `body:"2048"`
}

func call[In any](method, target, kind, body string) (answer string, failure *route.Error) {
	echo := route.JSON(method+" /{id}", route.Player, "", func(_ context.Context, _ route.Caller, in In) (In, error) { return in, nil })
	mux, recorder := http.NewServeMux(), httptest.NewRecorder()
	mux.HandleFunc(echo.Method+" "+echo.Path, func(w http.ResponseWriter, r *http.Request) {
		r, err := echo.Receive(w, r)
		if err == nil {
			err = echo.Serve(w, r, route.Caller{})
		}
		if err != nil {
			failure = route.Explain(err)
		}
	})
	request := httptest.NewRequest(method, target, strings.NewReader(body))
	request.Header.Set("Content-Type", kind)
	request.ContentLength = -1
	mux.ServeHTTP(recorder, request)
	return strings.TrimSpace(recorder.Body.String()), failure
}

func TestARequestIsReadFromItsPathQueryAndBody(t *testing.T) {
	answer, failure := call[everything]("POST", "/1152922012499460183?since=0&lots=1,2&search=a%20b&all=true", "application/json; charset=utf-8", `{"count": 3}`)
	const want = `{"ID":"1152922012499460183","Since":0,"LOTs":"AQI=","Search":"a b","All":true,"count":3}`
	if answer != want || failure != nil {
		t.Errorf("read %s, %v", answer, failure)
	}
}

func TestABadRequestNamesItsFault(t *testing.T) {
	for _, c := range []struct{ target, body, want string }{
		{"/seven", `{}`, "parameter id"},
		{"/7?lots=1,256", `{}`, "parameter lots"},
		{"/7?since=null", `{}`, "parameter since"},
		{"/7?search=%00", `{}`, "parameter search"},
		{"/7?all=yes", `{}`, "true or false"},
		{"/7?serch=a", `{}`, `no parameter "serch"; did you mean "search"? This route takes since, lots, search, all.`},
		{"/7?Search=", `{}`, `did you mean "search"?`},
		{"/7?count=3", `{}`, `no parameter "count". This route takes since`},
		{"/7?" + strings.Repeat("x", 500), `{}`, `"` + strings.Repeat("x", 80) + `".`},
		{"/7?lots=1&lots=2", `{}`, "lots is given more than once"},
		{"/7?search=100%", `{}`, "parameters cannot be read"},
		{"/7?all=true;since=1", `{}`, "parameters cannot be read"},
		{"/7", `{"count": "3"}`, "count cannot be this string"},
		{"/7", `{"ID": "8"}`, `unknown field "ID"`},
		{"/7", `[]`, "has to be a JSON object"},
		{"/7", ``, "has to be a JSON object"},
		{"/7", `{} {}`, "goes on after"},
		{"/7", strings.Repeat(" ", route.MaxJSON) + "{}", "256 KiB"},
	} {
		if _, failure := call[everything]("POST", c.target, "application/json", c.body); failure == nil || !strings.Contains(failure.Text, c.want) {
			t.Errorf("%s with %.20q gave %v, not %q", c.target, c.body, failure, c.want)
		}
	}
	if _, failure := call[everything]("POST", "/7", "text/plain", `{}`); failure == nil || failure.Code != route.BadRequest {
		t.Errorf("a body that a form could send gave %v", failure)
	}
}

type long struct {
	Text json.RawMessage `json:"text"`
}

func (long) MaxJSON() int64 { return 2 * route.MaxJSON }

func TestALargeInputHasItsOwnLimit(t *testing.T) {
	const body = `{"text":{"a":[1]}}`
	if answer, failure := call[long]("POST", "/7", "application/json", strings.Repeat(" ", route.MaxJSON)+body); answer != body {
		t.Errorf("read %s, %v", answer, failure)
	}
	_, failure := call[long]("POST", "/7", "application/json", strings.Repeat(" ", 2*route.MaxJSON)+body)
	if failure == nil || failure.Code != route.TooLarge || !strings.Contains(failure.Text, "512 KiB") {
		t.Errorf("a body over it gave %v", failure)
	}
}

func TestARouteWithoutMembersRefusesAny(t *testing.T) {
	for body, refused := range map[string]bool{`{}`: false, `{"days": 3}`: true} {
		if _, failure := call[route.None]("POST", "/7", "application/json", body); (failure != nil) != refused {
			t.Errorf("%q gave %v", body, failure)
		}
	}
}

func TestARouteWithoutParametersRefusesAny(t *testing.T) {
	if _, failure := call[upload]("POST", "/7?limit=1", "", "x"); failure == nil || failure.Code != route.BadRequest || !strings.Contains(failure.Text, "takes none") {
		t.Errorf("got %v", failure)
	}
}

func TestASlowUploadIsStillAnswered(t *testing.T) {
	take := route.JSON("POST /", route.Player, "", func(context.Context, route.Caller, upload) (route.None, error) { return route.None{}, nil })
	web := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _ = take.Serve(w, r, route.Caller{}) }))
	web.Config.WriteTimeout = 50 * time.Millisecond
	web.Start()
	defer web.Close()
	body, sender := io.Pipe()
	time.AfterFunc(4*web.Config.WriteTimeout, func() { _ = sender.Close() })
	answer, err := web.Client().Post(web.URL, "", body)
	if err != nil {
		t.Fatal(err)
	}
	_ = answer.Body.Close()
}

func TestAFileIsTakenUpToItsLimit(t *testing.T) {
	answer, _ := call[upload]("POST", "/7", "", strings.Repeat("x", 2048))
	var read upload
	if err := json.Unmarshal([]byte(answer), &read); err != nil || len(read.Data) != 2048 {
		t.Errorf("read %d bytes: %v", len(read.Data), err)
	}
	if _, failure := call[upload]("POST", "/7", "", strings.Repeat("x", 2049)); failure == nil || failure.Code != route.TooLarge {
		t.Errorf("one byte more gave %v", failure)
	}
}

func TestOnlyErrorsThatAreMeantForTheCallerReachThem(t *testing.T) {
	refused := route.Explain(fmt.Errorf("ordering: %w", &core.Refusal{Text: "No."}))
	failed := route.Explain(errors.New("the database's password is wrong"))
	if *refused != (route.Error{Code: route.Refused, Text: "No."}) || failed.Code != route.Failed || strings.Contains(failed.Text, "password") {
		t.Errorf("told %+v and %+v", refused, failed)
	}
}
