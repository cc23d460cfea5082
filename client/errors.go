package client

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"brickyard/net/wire"
)

var (
	// ErrClosed is returned once [Client.Close] or [Socket.Close] has been called.
	ErrClosed = errors.New("the client is closed")
	// ErrConnectionLost is wrapped by the errors for a server that cannot be reached, or has gone silent.
	ErrConnectionLost = errors.New("no connection to the server")
	// ErrNotInWorld is returned for what needs a character, at character select.
	ErrNotInWorld = errors.New("no character has entered the world")
	// ErrTransferred is returned when the player was moved to another zone, or with their zone to another node, before
	// the answer came. The client has followed, and can go on there.
	ErrTransferred = errors.New("the player was sent to another zone")

	errBadAddress = errors.New("a socket's address is HOST:PORT, or an http or https URL without a password")
)

// LoginError is a login that the server turned down.
type LoginError struct {
	Result wire.LoginResult
	Text   string // the server's own words, if it gave any
}

func (e *LoginError) Error() string {
	why := e.Text
	if why == "" {
		why = describe(loginResults, e.Result)
	}
	return "login refused: " + why
}

var loginResults = map[wire.LoginResult]string{
	wire.LoginBanned:           "the account is banned",
	wire.LoginWrongCredentials: "wrong name or password",
	wire.LoginLocked:           "the account is locked",
	wire.LoginWrongPassword:    "wrong password",
}

// DisconnectError says that the server hung up. Every later call returns it too.
type DisconnectError struct {
	Reason wire.DisconnectReason // unknown, if the server gave none
}

func (e *DisconnectError) Error() string {
	return "disconnected: " + describe(disconnectReasons, e.Reason)
}

var disconnectReasons = map[wire.DisconnectReason]string{
	wire.DisconnectUnknown:          "the server gave no reason",
	wire.DisconnectWrongGameVersion: "wrong game version",
	wire.DisconnectDuplicateLogin:   "the account logged in elsewhere",
	wire.DisconnectShutdown:         "the server is shutting down",
	wire.DisconnectMapLoadFailed:    "the zone could not be loaded",
	wire.DisconnectBadSessionKey:    "the session key is not valid",
	wire.DisconnectNoSuchCharacter:  "there is no such character",
	wire.DisconnectKicked:           "kicked",
	wire.DisconnectSaveFailed:       "the server could not store a change",
}

func describe[Code ~uint8 | ~uint32](texts map[Code]string, code Code) string {
	if text, ok := texts[code]; ok {
		return text
	}
	return "code " + strconv.FormatUint(uint64(code), 10)
}

// RefusedError is a request that the server turned down. The client can go on.
type RefusedError struct {
	Request string // the message's name, such as "BBBSaveRequest"
	// Code is the answer's own number, where it has one: a [wire.SaveReason], a [wire.CreateResult],
	// a [wire.RenameResult], or the response of a [wire.PlaceModelResponse].
	Code int
	Text string // the system chat lines that came with it, or why a plan request was refused
	// Field is the part of a plan that is at fault, such as "storeys[0].edges[3].set", if the server names one.
	Field string
}

func (e *RefusedError) Error() string {
	text := e.Request + " refused"
	if e.Code != 0 {
		text += fmt.Sprintf(" with code %d", e.Code)
	}
	if e.Text != "" {
		text += ": " + e.Text
	}
	if !strings.Contains(e.Text, e.Field) {
		text += " (" + e.Field + ")"
	}
	return text
}

func refused(request wire.Message, code int, text string) *RefusedError {
	return &RefusedError{Request: wire.TypeOf(request).Name, Code: code, Text: text}
}

func isRefusal(err error) bool {
	_, ok := errors.AsType[*RefusedError](err)
	return ok
}
