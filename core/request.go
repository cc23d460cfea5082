package core

import (
	"errors"
	"fmt"
	"log/slog"
	"sync/atomic"

	"brickyard/net/wire"
)

// Request is a client's message, ready for its zone.
type Request struct {
	Message wire.Message
	// Build is what a BBBSaveRequest or SetBBBAutosave carries; nil if it has no bricks.
	Build *Build
	// Done, if set, is called once, when the replies have been released or dropped.
	Done func()

	errand     *errand       // of a plan request
	order      *pendingOrder // in place of a message
	unreadable error
	finished   atomic.Bool

	// Why the character could not be summoned for it, if another node is the reason.
	zoneIsOn       *Node
	playsElsewhere bool
}

// NewRequest does the heavy work on a message that needs no zone. It belongs on the packet side.
func NewRequest(message wire.Message) *Request {
	r := &Request{Message: message}
	switch message := message.(type) {
	case *wire.BBBSaveRequest:
		r.Build, r.unreadable = ReadBuild(message.Model, FromSave)
		if r.Build == nil && r.unreadable == nil {
			r.unreadable = errors.New("it has no bricks")
		}
	case *wire.SetBBBAutosave:
		r.Build, r.unreadable = ReadBuild(message.Model, FromAutosave)
	}
	return r
}

// CarriesBuild says whether NewRequest may have much to do for a message.
func CarriesBuild(message wire.Message) bool {
	switch message.(type) {
	case *wire.BBBSaveRequest, *wire.SetBBBAutosave:
		return true
	}
	return false
}

// ReachesScripts says whether a client's message of this type is the rules' to handle.
// The packet side deals with the rest, apart from PositionUpdate, which goes to the zone too.
func ReachesScripts(kind *wire.Type) bool {
	if kind.From&wire.FromClient == 0 {
		return false
	}
	if kind.Kind == wire.KindPlan {
		return true
	}
	switch kind.New().(type) {
	case addressed, *wire.GeneralChat, *wire.UgcManifestRequest:
		return true
	}
	return false
}

func (r *Request) finish() {
	if r != nil && r.Done != nil && !r.finished.Swap(true) {
		r.Done()
	}
}

func (z *Zone) postRequest(s *Session, request *Request) {
	z.mail.post(func() {
		if s.player.phase == gone || z.abandoned {
			s.decline(request)
		} else if !z.guard(func() { z.handle(s.player, request) }) {
			request.finish()
		}
	})
}

func (z *Zone) handle(p *Player, request *Request) {
	if request.order != nil {
		z.obey(p, request)
		return
	}
	wasInBrickMode := p.InBrickMode()
	switch message := request.Message.(type) {
	case *wire.PositionUpdate:
		z.move(p, message.Frame)
		request.finish()
		return
	case *wire.PlayerLoaded:
		z.finishLoading(p)
	case *wire.ActivateBrickMode:
		p.noteBrickMode(message.EnterFlag)
	}
	if p.phase == gone {
		request.finish()
		return
	}

	kind := wire.TypeOf(request.Message)
	if request.errand != nil {
		request.errand.begun = true
	}
	_ = z.run(&Tx{action: kind.Name, actor: p, request: request}, func(tx *Tx) error {
		tx.presume(request.Message)
		if p.GMLevel < kind.GMLevel {
			return &Refusal{} // without a word: the game's own client sends such messages unasked
		}
		if request.unreadable != nil {
			return tx.refuseUnreadable(request.unreadable)
		}
		return tx.rules().Handle(p, request)
	})
	if wasInBrickMode && !p.InBrickMode() {
		z.sendPostponedBlueprints(p)
	}
}

func (p *Player) noteBrickMode(entered bool) {
	if !entered {
		p.autosaveIsOld = p.autosave != nil
		p.brickModeExits++
	}
	p.brickMode.Store(entered)
}

func (tx *Tx) refuseUnreadable(cause error) error {
	tx.zone.world.failures.log(tx.zone, slog.LevelWarn, "unreadable build of "+tx.actor.Name,
		"refused a build that cannot be read", "player", tx.actor.Name, "action", tx.action, "error", cause)
	return &Refusal{
		Text: fmt.Sprintf("That build cannot be kept: %v.", cause),
		Amend: func(answer wire.Message) {
			answer.(*wire.BlueprintSaveResponse).Reason = wire.SaveGenerationFailed
		},
	}
}
