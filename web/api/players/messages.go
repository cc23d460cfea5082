package players

import (
	"context"
	"errors"
	"time"

	"brickyard/gateway/trace"
	"brickyard/web/api/internal/common"
	"brickyard/web/route"
)

// MessageQuery begins a watch, or keeps it from lapsing.
type MessageQuery struct {
	Subject
	Since int64 `query:"since" doc:"The cursor of the last answer. A watch begins with its first poll, and lapses 10 seconds after its last."`
}

// MessagePage is what has passed since a cursor.
type MessagePage struct {
	Messages []GameMessage `json:"messages" doc:"Oldest first, and 500 at most."`
	Cursor   int64         `json:"cursor"`
	Missed   int64         `json:"missed" doc:"How many before these are no longer kept."`
}

// GameMessage is a packet, decoded.
type GameMessage struct {
	At     time.Time `json:"at"`
	From   string    `json:"from" doc:"client or server."`
	Name   string    `json:"name"`
	Bytes  int       `json:"bytes"`
	Fields any       `json:"fields,omitempty" doc:"An object, without passwords, keys and the text of whispers. Long values are cut short."`
	Note   string    `json:"note,omitempty" doc:"Why there are no fields."`
}

func (a *api) messages(ctx context.Context, caller route.Caller, in MessageQuery) (MessagePage, error) {
	who, err := a.find(ctx, caller, in.Subject)
	if err != nil {
		return MessagePage{}, err
	}
	seen, err := a.Watches.Poll(trace.Poll{Account: who.Account, Player: who.Name, Watcher: caller.Account.Name, After: in.Since})
	if errors.Is(err, trace.ErrTooManyWatched) {
		return MessagePage{}, route.Errorf(route.Busy, "%d players are being watched already, which is the limit.", trace.MaxWatched)
	}
	return MessagePage{Cursor: seen.Cursor, Missed: seen.Missed, Messages: common.Mapped(seen.Messages, func(m trace.Message) GameMessage {
		shown := GameMessage{At: m.At, From: m.From.String(), Name: m.Name, Bytes: m.Bytes, Note: m.Note}
		if m.Fields != nil {
			shown.Fields = m.Fields
		}
		return shown
	})}, err
}
