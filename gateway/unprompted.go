package gateway

import "brickyard/net/wire"

// The retail client asks about features that this server lacks. Each gets the smallest true answer.
// What needs none (team status and chat, cheat reports, failed downloads) has no route.

const (
	mailListRequest  = 3
	mailListResponse = 4
)

func init() {
	on(validated, func(c *connection, m *wire.StringCheck) {
		c.send(&wire.StringCheckResponse{Accepted: true, RequestID: m.RequestID, ChatMode: m.ChatMode, Recipient: m.Recipient})
	})
	on(validated, func(c *connection, m *wire.Mail) {
		switch m.Action {
		case wire.MailUnreadCount:
			c.send(wire.NoUnreadMail())
		case mailListRequest:
			c.send(&wire.MailResponse{Action: mailListResponse, Body: make([]byte, 8)}) // success, and no letters
		}
	})
	on(validated, func(c *connection, _ *wire.FriendsListRequest) { c.send(&wire.FriendsListResponse{}) })
	on(validated, func(c *connection, _ *wire.IgnoreListRequest) { c.send(&wire.IgnoreListResponse{}) })
	on(validated, func(c *connection, m *wire.MinimumChatModeRequest) {
		c.send(&wire.MinimumChatModeResponse{Channel: m.Channel})
	})
	on(validated, func(c *connection, m *wire.MinimumChatModePrivateRequest) {
		c.send(&wire.MinimumChatModePrivateResponse{Channel: m.Channel, Recipient: m.Recipient})
	})
}
