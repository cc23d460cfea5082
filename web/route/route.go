// Package route declares a route of the JSON API once: who may call it, what it takes and what it answers.
// Its decoding, its guard in package console and its OpenAPI description all come from that declaration.
//
// This package is not offered to other programs.
package route

import (
	"context"
	"net/http"
	"net/netip"
	"reflect"
	"slices"
	"strings"

	"brickyard/core"
	"brickyard/net/wire"
)

// Access is who may call a route. Each level includes those above it in number.
type Access int

const (
	// Anyone needs no login.
	Anyone Access = iota + 1
	// Viewer is a player, or the holder of the first start's link, who has no account yet.
	Viewer
	// Player is any account that is logged in.
	Player
	// Operator is an account of the highest GM level.
	Operator
)

// Caller is who makes a request. Without a login, all but From is zero.
type Caller struct {
	Account    core.Account
	Characters []core.CharacterSummary
	// Character is the one that the session acts as. Its ID is 0 if the account has none.
	Character core.CharacterSummary
	From      netip.Addr
}

// IsOperator says whether the caller may see and do everything.
func (c Caller) IsOperator() bool { return c.Account.GMLevel >= core.OperatorLevel }

// Owns says whether a character is of the caller's account.
func (c Caller) Owns(character wire.ObjectID) bool {
	return slices.ContainsFunc(c.Characters, func(own core.CharacterSummary) bool { return own.ID == character })
}

// RequireCharacter fails for a caller whom no ledger row could name.
func (c Caller) RequireCharacter() error {
	if c.Character.ID == 0 {
		return Errorf(Refused, "Make a character first: changes are recorded under its name.")
	}
	return nil
}

// Route is one method on one path.
type Route struct {
	Method, Path string
	Access       Access
	Summary      string
	In, Out      reflect.Type
	// Serve answers a caller who has the access. If it fails, it has written nothing.
	Serve func(w http.ResponseWriter, r *http.Request, caller Caller) error
}

// None is the input of a route that takes nothing, or the answer of one that has nothing to say.
type None struct{}

// JSON declares a route, such as "GET /api/things/{id}". In is a struct whose fields are tagged:
//
//	path:"id"         a part of the path
//	query:"since"     a parameter; a slice is comma-separated, and a pointer is nil if it is absent
//	json:"count"      a member of the JSON body, which may have no others
//	body:"1048576"    a []byte that takes the whole body, of that many bytes at most
//	doc:"..."         its description, here and in Out
//
// A request with any other parameter is refused.
// A member of the type json.RawMessage is left for the handler to read. In may have the method of [Large].
//
// Out is a struct that is sent as JSON, or a [File].
func JSON[In, Out any](pattern string, access Access, summary string, handle func(context.Context, Caller, In) (Out, error)) Route {
	method, path, _ := strings.Cut(pattern, " ")
	return Route{
		Method: method, Path: path, Access: access, Summary: summary, In: reflect.TypeFor[In](), Out: reflect.TypeFor[Out](),
		Serve: func(w http.ResponseWriter, r *http.Request, caller Caller) error {
			var in In
			if err := decode(w, r, reflect.ValueOf(&in).Elem()); err != nil {
				return err
			}
			out, err := handle(context.WithValue(r.Context(), exchangeKey{}, exchange{w.Header(), r}), caller, in)
			if err != nil {
				return err
			}
			return answer(w, r, out)
		},
	}
}

type exchangeKey struct{}

type exchange struct {
	header  http.Header
	request *http.Request
}

// Exchange gives a handler its request and its answer's header, for cookies and caching.
func Exchange(ctx context.Context) (*http.Request, http.Header) {
	e, _ := ctx.Value(exchangeKey{}).(exchange)
	return e.request, e.header
}
