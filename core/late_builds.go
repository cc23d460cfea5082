package core

import (
	"encoding/json"
	"errors"
	"time"

	"brickyard/net/wire"
)

// This file keeps the builds that no zone will handle, because their character has left or their zone was given up.

const (
	// lateBuildLimit is how long the store is tried for one.
	lateBuildLimit = time.Minute
	lateBuildWhy   = "it arrived after its builder had left"
	lateBuildLine  = "A build arrived just as you were leaving, and was not saved. It is kept as lost work."
)

// decline ends a request that has not run, and never will. A build in it becomes a rescue copy before the request is done.
// That needs neither the zone nor the character's lease: it moves nothing, and recovering it costs what a save costs.
func (s *Session) decline(request *Request) {
	if save, ok := request.Message.(*wire.BBBSaveRequest); ok {
		s.client.Send(Packet{Data: mustEncode(failedSave(save))})
	}
	if request.Build == nil {
		request.finish()
		return
	}
	w, build := s.world, request.Build
	late := &lateBuild{world: w, request: request, rescue: Rescue{
		Character: s.character, At: w.clock.Now(), Origin: build.Origin, Why: lateBuildWhy, Bricks: build.Bricks, Data: build.Data,
	}}
	w.spawn(late.keep)
}

type lateBuild struct {
	world   *World
	request *Request
	rescue  Rescue
	notice  wire.ObjectID
	backoff time.Duration
}

func (l *lateBuild) keep() {
	w, who := l.world, l.rescue.Character
	switch err := l.store(); {
	case err == nil:
		w.log.Info("a build arrived after its builder had left, and is kept as a rescue copy", "character", who, "id", l.rescue.ID)
		w.PostsArrived(who)
	case errors.Is(err, ErrRejected) || w.clock.Now().Sub(l.rescue.At) >= lateBuildLimit:
		w.log.Error("a rescue copy could not be kept", "character", who, "error", err)
	default:
		l.backoff = min(longestRetry, max(firstRetry, 2*l.backoff))
		w.clock.After(l.backoff, func() { w.spawn(l.keep) })
		return
	}
	l.request.finish()
}

// store keeps its ids from one try to the next, so that a try whose answer was lost leaves no second copy.
func (l *lateBuild) store() (err error) {
	for _, id := range []*wire.ObjectID{&l.rescue.ID, &l.notice} {
		if *id == 0 {
			if *id, err = l.world.ids.stored(); err != nil {
				return err
			}
		}
	}
	line, _ := json.Marshal(lateBuildLine) // a string cannot fail
	ctx, cancel := storeContext()
	defer cancel()
	return l.world.store.AddRescue(ctx, l.rescue, Post{
		ID: l.notice, Target: l.rescue.Character, Name: keptLine, Data: string(line), Sent: l.rescue.At, Allowance: fullAllowance.pack(),
	})
}
