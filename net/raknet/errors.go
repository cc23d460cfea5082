package raknet

import "errors"

// Why Dial failed.
var (
	ErrNoAnswer         = errors.New("no answer from the server")
	ErrFull             = errors.New("the server is full")
	ErrWrongPassword    = errors.New("wrong connection password")
	ErrAlreadyConnected = errors.New("the server still has a connection from this address")
	ErrRefused          = errors.New("the server refused the connection")
)

// Why a connection ended, or a message was not sent. Match with errors.Is:
// most are wrapped with the details.
var (
	ErrClosed         = errors.New("closed on this side")
	ErrPeerClosed     = errors.New("the peer disconnected")
	ErrTimeout        = errors.New("connection timed out")
	ErrTooLarge       = errors.New("message too large")
	ErrBacklog        = errors.New("the peer is too slow")
	ErrProtocol       = errors.New("the peer broke the protocol")
	ErrInvalidMessage = errors.New("invalid message")
)
