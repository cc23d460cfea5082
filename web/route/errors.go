package route

import (
	"errors"
	"fmt"
	"net/http"

	"brickyard/core"
)

// Code is a kind of failure, for programs to tell apart.
type Code string

// The codes of the API.
const (
	BadRequest   Code = "bad_request"
	NotLoggedIn  Code = "not_logged_in"
	WrongLogin   Code = "wrong_login"
	Forbidden    Code = "forbidden"
	NotFound     Code = "not_found"
	WrongMethod  Code = "wrong_method"
	Refused      Code = "refused"
	TooLarge     Code = "too_large"
	TooManyTries Code = "too_many_tries"
	Busy         Code = "busy"
	Unconfirmed  Code = "unconfirmed"
	Failed       Code = "failed"
)

// Statuses has the HTTP status of each code.
var Statuses = map[Code]int{
	BadRequest:   http.StatusBadRequest,
	NotLoggedIn:  http.StatusUnauthorized,
	WrongLogin:   http.StatusUnauthorized,
	Forbidden:    http.StatusForbidden,
	NotFound:     http.StatusNotFound,
	WrongMethod:  http.StatusMethodNotAllowed,
	Refused:      http.StatusConflict,
	TooLarge:     http.StatusRequestEntityTooLarge,
	TooManyTries: http.StatusTooManyRequests,
	Busy:         http.StatusServiceUnavailable,
	Unconfirmed:  http.StatusServiceUnavailable,
	Failed:       http.StatusInternalServerError,
}

// Error is a failure that the caller is told of.
type Error struct {
	Code Code   `json:"code" doc:"The kind of failure. Later versions may add kinds."`
	Text string `json:"text" doc:"What went wrong, for people."`
}

func (e *Error) Error() string { return e.Text }

// Errorf makes an [Error]. Its text is a sentence that a page can show.
func Errorf(code Code, format string, args ...any) error {
	return &Error{Code: code, Text: fmt.Sprintf(format, args...)}
}

// Explain is what a caller may hear of a handler's error. The cause of a [Failed] is only for the log.
func Explain(err error) *Error {
	if told, ok := errors.AsType[*Error](err); ok {
		return told
	}
	if refusal, ok := errors.AsType[*core.Refusal](err); ok {
		return &Error{Code: Refused, Text: refusal.Text}
	}
	if errors.Is(err, core.ErrUnconfirmed) {
		return &Error{Code: Unconfirmed, Text: "The change is not stored yet, and may or may not be. Look before you try again."}
	}
	if errors.Is(err, core.ErrNotFound) {
		return &Error{Code: NotFound, Text: "There is no such thing."}
	}
	return &Error{Code: Failed, Text: "That went wrong on the server. Its log says why."}
}

// Write sends the error as an answer.
func (e *Error) Write(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	_ = sendJSON(w, r, Statuses[e.Code], e) // two strings always encode
}
