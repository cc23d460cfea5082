// Package assistant offers house plans to an AI assistant, as tools of the Model Context Protocol. It holds no rule:
// each tool asks a running server over its socket, and puts the answer in few words.
//
// This package is not offered to other programs.
package assistant

import (
	"context"
	"strings"
	"sync"

	"brickyard/client"
	"brickyard/net/wire"
)

// Link is the way to a server, which is opened again when it has been lost.
type Link struct {
	Address string
	Login   client.SocketLogin

	mu     sync.Mutex // held for the whole of a tool's call
	socket *client.Socket
	// seen is the revision of each draft as the assistant last knew it, so that it overwrites nothing unseen.
	seen map[wire.PlanRequest]int32
}

// Open logs in, unless that has been done.
func (l *Link) Open(ctx context.Context) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.open(ctx)
}

func (l *Link) open(ctx context.Context) error {
	if l.socket != nil && l.socket.Err() == nil {
		return nil
	}
	socket, err := client.OpenSocket(ctx, l.Address, l.Login)
	if err != nil {
		return err
	}
	l.socket = socket
	l.Login.Character, l.Login.Create = socket.Character(), false // the same one from now on
	if l.seen == nil {
		l.seen = map[wire.PlanRequest]int32{}
	}
	return nil
}

// Close hangs up.
func (l *Link) Close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.socket != nil {
		_ = l.socket.Close()
	}
}

// call is one use of a tool.
type call struct {
	*Link
	answer
	where wire.PlanRequest
}

func (l *Link) newCall(at Place) *call {
	owner := strings.ToLower(at.Owner)
	if strings.EqualFold(owner, l.Login.Character) {
		owner = ""
	}
	return &call{Link: l, where: wire.PlanRequest{Owner: owner, Map: at.Map}}
}

type planRequest interface {
	wire.Message
	Address() *wire.PlanRequest
}

// ask sends a request about the call's property, and passes on what the rules say.
func ask[T wire.Message](ctx context.Context, c *call, request planRequest) (T, error) {
	*request.Address() = c.where
	reply, err := c.socket.Request(ctx, request)
	c.quote(reply.Lines)
	answer, _ := reply.Answer.(T)
	return answer, err
}
