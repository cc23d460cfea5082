package client

import (
	"context"
	"errors"
	"strings"

	"brickyard/net/wire"
)

// Say says a line aloud.
func (c *Client) Say(ctx context.Context, text string) error {
	_, err := c.exchange(ctx, &wire.GeneralChat{Channel: wire.ChannelLocal, Text: text})
	return err
}

// Command types a chat command such as "/visit Ada", and returns the system lines that it caused, a refusal's
// included. If the command sends the player to another zone, it returns from there.
func (c *Client) Command(ctx context.Context, line string) ([]string, error) {
	answer, err := c.exchange(ctx, &wire.ParseChatMessage{Text: "/" + strings.TrimPrefix(line, "/")})
	if errors.Is(err, ErrTransferred) {
		err = nil
	}
	return answer.lines, err
}

// Move tells the server where the player now stands. It has no answer to wait for.
func (c *Client) Move(position wire.Vec3, rotation wire.Quat) error {
	if err := c.requireWorld(); err != nil {
		return err
	}
	return c.Send(&wire.PositionUpdate{Frame: wire.Frame{Position: position, Rotation: rotation, OnGround: true}})
}
