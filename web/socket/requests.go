package socket

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"brickyard/core"
	"brickyard/internal/frames"
	"brickyard/net/wire"
)

// handle gives a frame's id, and its answer.
func (c *connection) handle(data []byte) (json.RawMessage, frames.Frame) {
	id := findID(data)
	frame, problem := readFrame(data)
	switch {
	case problem != nil:
		return id, *problem
	case frame.Name == frames.NameLogin:
		return id, c.logIn(frame)
	case c.guest == nil:
		return id, fault(frames.NotLoggedIn, "", "The first request is Login.")
	}
	request, problem := c.server.parse(frame, len(data))
	if problem != nil {
		return id, *problem
	}
	return id, c.ask(request)
}

// parse has large frames take turns, since parsing one takes many times its size.
func (s *Server) parse(frame frames.Frame, size int) (planRequest, *frames.Frame) {
	if size > smallFrame {
		s.large <- struct{}{}
		defer func() { <-s.large }()
	}
	return readRequest(frame, size)
}

func (c *connection) ask(request planRequest) frames.Frame {
	if !c.rest() {
		return c.frameOf(&wire.PlanRefused{}) // which goes nowhere
	}
	defer c.server.rests.noteWork(c.guest.Account, time.Now())
	address := request.Address()
	owner, err := c.findOwner(address.Owner)
	if errors.Is(err, core.ErrNotFound) {
		return c.frameOf(&wire.PlanRefused{Text: fmt.Sprintf("Nobody is named %.40q.", address.Owner), Field: "owner"})
	}
	if err != nil {
		return c.failed("a character could not be looked up", err)
	}
	where := core.ZoneKey{Map: cmp.Or(address.Map, c.guest.HomeMap), Clone: owner.Clone}

	// The watch starts first, or a change just after the answer could be missed.
	watch := c.watches.start(where, owner.Name)
	reply := c.attend(where, request)
	_, refused := reply.Answer.(*wire.PlanRefused)
	_, looking := request.(*wire.GetHouse)
	switch {
	case !refused:
		c.watches.keep(watch)
	case looking || !watch.kept:
		c.watches.drop(watch)
	}

	answer := c.frameOf(reply.Answer)
	answer.Lines = reply.Lines
	return answer
}

func (c *connection) findOwner(name string) (core.Identity, error) {
	switch {
	case name == "":
		return c.guest.Identity, nil
	case strings.ContainsRune(name, 0): // which not every database can be asked about
		return core.Identity{}, core.ErrNotFound
	}
	ctx, cancel := context.WithTimeout(c.alive, storeTimeout)
	defer cancel()
	return c.server.opts.Directory.FindCharacter(ctx, name)
}

// attend waits even if the peer has gone, so that hanging up is no way to have more requests under way.
func (c *connection) attend(where core.ZoneKey, request wire.Message) core.Reply {
	replied := make(chan core.Reply, 1)
	c.server.opts.World.Attend(c.guest.ID, where, request, func(reply core.Reply) { replied <- reply })
	select {
	case reply := <-replied:
		return reply
	case <-c.server.alive.Done(): // the connection is cut off, so this goes nowhere
		c.hangUp()
		return core.Reply{Answer: &wire.PlanRefused{}}
	}
}

func (c *connection) frameOf(m wire.Message) frames.Frame {
	frame, err := frames.Of(m)
	if err != nil {
		return c.failed("an answer has no JSON form", err)
	}
	return frame
}

func (c *connection) failed(what string, err error) frames.Frame {
	if c.alive.Err() == nil {
		c.server.opts.Log.Error(what, "from", c.from, "error", err)
	}
	return fault(frames.Failed, "", "The server failed, and its log says why.")
}
