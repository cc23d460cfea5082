package client

import (
	"context"
	"strings"

	"brickyard/net/wire"
)

// Sync returns once the server has dealt with everything sent so far, and its answers are in the view.
// It asks for the metadata of no model, which a server answers in turn.
func (c *Client) Sync(ctx context.Context) error {
	_, err := c.exchange(ctx)
	return err
}

// answer is all that the server sent in return for some requests.
type answer struct {
	messages []wire.Message
	lines    []string // of system chat
}

func (a answer) refusal(request wire.Message, code int) error {
	return refused(request, code, strings.Join(a.lines, " "))
}

// last is the answer's last T, or nil.
func last[T wire.Message](a answer) (found T) {
	for _, m := range a.messages {
		if m, ok := m.(T); ok {
			found = m
		}
	}
	return found
}

// exchange sends requests and collects their answer. Many refusals are silent, so it waits for a barrier
// behind them, never for a particular message.
func (c *Client) exchange(ctx context.Context, requests ...wire.Message) (answer, error) {
	if err := c.requireWorld(); err != nil {
		return answer{}, err
	}
	if err := ctx.Err(); err != nil {
		return answer{}, err
	}
	mark := c.view.chat.total
	if err := c.sendAll(requests...); err != nil {
		return answer{}, err
	}
	messages, transfer, err := c.readToBarrier(ctx)
	if transfer != nil {
		if err = c.follow(ctx, transfer); err == nil {
			err = ErrTransferred
		}
	}
	return answer{messages, c.view.chat.systemLinesSince(mark)}, err
}

func (c *Client) requireWorld() error {
	if c.ended == nil && !c.view.ready {
		return ErrNotInWorld
	}
	return c.ended
}

// readToBarrier reads until the server has answered all that was sent, or has sent the player elsewhere.
func (c *Client) readToBarrier(ctx context.Context) (messages []wire.Message, _ *wire.TransferToWorld, _ error) {
	followUps := c.followUps
	err := c.sendBarrier()
	for err == nil {
		var message wire.Message
		if message, err = c.receive(ctx); err != nil {
			break
		}
		switch m := message.(type) {
		case *wire.TransferToWorld:
			return messages, m, nil
		case *wire.FetchModelMetadataResponse:
			switch {
			case m.UGID != 0:
			case m.Context != c.barriers:
				messages = nil // they answered a call whose context ended
			case followUps == c.followUps:
				return messages, nil, nil
			default: // what the client has asked by itself meanwhile is answered behind this barrier
				followUps, err = c.followUps, c.sendBarrier()
			}
		default:
			messages = append(messages, message)
		}
	}
	return messages, nil, err
}

func (c *Client) sendBarrier() error {
	c.barriers++
	return c.Send(&wire.FetchModelMetadataRequest{Context: c.barriers})
}
