package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strconv"
	"time"

	"brickyard/net/raknet"
	"brickyard/net/wire"
)

// goodbyeLimit is how long hanging up waits for the server to hear of it.
const goodbyeLimit = time.Second

// Client is one player's connection. It is for one goroutine at a time.
//
// It answers what the retail client answers by itself, and follows transfers to other zones and nodes.
// A context that ends during a transfer ends the connection; at any other time the client can go on.
type Client struct {
	// OnMessage, if set, is called with each message from the server once it is in the view,
	// those of a transfer included. It must not call the client's methods, except View.
	OnMessage func(wire.Message)
	// Skip, if set, is asked about each packet before it is decoded. One that it wants skipped is not seen at all, and the
	// view is the poorer for it. It is for load generators, which have no use for other players' movements.
	Skip func(packet []byte) bool

	dialer     Dialer
	conn       *raknet.Conn
	view       *View
	user       string
	sessionKey string
	ended      error
	// sentOn is a transfer that was found on a closed connection, and is yet to be followed.
	sentOn *wire.TransferToWorld

	barriers  int32
	saves     wire.ObjectID
	followUps int // requests that the client has made by itself
	editing   bool
	brickMode bool
}

// View is what the client has been told so far. It stays the same View for the client's whole life.
func (c *Client) View() *View { return c.view }

// Close hangs up. What has been sent is still delivered.
func (c *Client) Close() error {
	_ = c.end(ErrClosed)
	return nil
}

// Send sends one message, and applies it to the view as [View.Sent] does. A game message without
// a subject is given the player's id.
func (c *Client) Send(m wire.Message) error {
	if c.ended != nil {
		return c.ended
	}
	if m, ok := m.(interface{ Envelope() *wire.GameMessage }); ok && m.Envelope().Subject == 0 {
		m.Envelope().Subject = c.view.id
	}
	packet, err := wire.EncodeFrom(wire.FromClient, m)
	if err != nil {
		return err
	}
	if err := c.conn.Send(packet); err != nil {
		if c.conn.Err() == nil {
			return err
		}
		return c.readToEnd()
	}
	c.view.Sent(m)
	return nil
}

func (c *Client) sendAll(messages ...wire.Message) error {
	for _, m := range messages {
		if err := c.Send(m); err != nil {
			return err
		}
	}
	return nil
}

// Next waits for the server's next message, and applies it to the view. Messages that package wire does not
// know are skipped. A [wire.TransferToWorld] is returned once the player has arrived in the new zone,
// or at the character select of another node.
func (c *Client) Next(ctx context.Context) (wire.Message, error) { return c.next(ctx, ctx) }

// next gives up when wait ends, unless a transfer has begun: only ctx interrupts that.
func (c *Client) next(ctx, wait context.Context) (wire.Message, error) {
	m, err := c.receive(wait)
	if transfer, ok := m.(*wire.TransferToWorld); ok && err == nil {
		return m, c.follow(ctx, transfer)
	}
	return m, err
}

// Await calls [Client.Next] until it gives a T, such as *wire.ChatMessage.
func Await[T wire.Message](ctx context.Context, c *Client) (T, error) {
	return awaitFrom[T](ctx, c.Next)
}

func awaitFrom[T wire.Message](ctx context.Context, next func(context.Context) (wire.Message, error)) (T, error) {
	for {
		m, err := next(ctx)
		if wanted, ok := m.(T); ok || err != nil {
			return wanted, err
		}
	}
}

// Idle keeps the view up to date for a while. A client that reads nothing for long makes the server wait.
func (c *Client) Idle(ctx context.Context, d time.Duration) error {
	wait, cancel := context.WithTimeout(ctx, d)
	defer cancel()
	for {
		_, err := c.next(ctx, wait)
		if errors.Is(err, context.DeadlineExceeded) && c.ended == nil {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
	}
}

// receive is Next without following transfers.
func (c *Client) receive(ctx context.Context) (wire.Message, error) {
	for c.ended == nil {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if transfer := c.sentOn; transfer != nil {
			c.sentOn = nil
			return transfer, nil
		}
		packet, err := c.conn.Receive(ctx)
		if err != nil {
			if ctx.Err() != nil {
				return nil, ctx.Err()
			}
			return nil, c.end(connectionError(err))
		}
		if c.Skip != nil && c.Skip(packet) {
			continue
		}
		m, err := c.view.Receive(packet)
		if _, unknown := errors.AsType[*wire.UnknownError](err); unknown {
			continue
		}
		if m != nil && c.OnMessage != nil {
			c.OnMessage(m)
		}
		if err != nil {
			return m, err
		}
		return m, c.react(m)
	}
	return nil, c.ended
}

// react does what the retail client does unasked.
func (c *Client) react(message wire.Message) error {
	switch m := message.(type) {
	case *wire.DisconnectNotify:
		return c.end(&DisconnectError{Reason: m.Reason})
	case *wire.LoadStaticZone:
		c.editing, c.brickMode = false, false
		return c.Send(&wire.LevelLoadComplete{Zone: m.Zone})
	case *wire.ServerDoneLoadingAllObjects:
		return c.Send(&wire.PlayerLoaded{PlayerID: c.view.id})
	case *wire.SetBuildModeConfirmed:
		c.editing = c.editing && m.Start
	case *wire.RequeryPropertyModels:
		c.followUps++
		return c.Send(&wire.PropertyContentsFromClient{})
	case *wire.Construction:
		model, _ := c.view.Model(m.ObjectID)
		if _, known := c.view.Blueprint(model.BlueprintID); c.view.ready && model.BlueprintID != 0 && !known {
			c.followUps++
			return c.Send(&wire.UgcManifestRequest{BlueprintID: model.BlueprintID, Kind: wire.UgcLXFML})
		}
	}
	return nil
}

// readToEnd finds out why a connection has ended: the server's reason may be among what is still unread.
// So may a transfer, which is no error.
func (c *Client) readToEnd() error {
	for c.sentOn == nil {
		packet, err := c.conn.Receive(context.Background())
		if err != nil {
			return c.end(connectionError(err))
		}
		m, _ := c.view.Receive(packet)
		if m != nil && c.OnMessage != nil {
			c.OnMessage(m)
		}
		if notice, ok := m.(*wire.DisconnectNotify); ok {
			return c.end(&DisconnectError{Reason: notice.Reason})
		}
		c.sentOn, _ = m.(*wire.TransferToWorld)
	}
	return nil
}

func connectionError(err error) error {
	if errors.Is(err, raknet.ErrPeerClosed) {
		return &DisconnectError{}
	}
	return fmt.Errorf("%w: %w", ErrConnectionLost, err)
}

// end hangs up for good, and returns the first reason that it was given.
func (c *Client) end(why error) error {
	if c.ended == nil {
		c.ended = why
		c.hangUp()
	}
	return c.ended
}

func (c *Client) hangUp() {
	if c.conn == nil {
		return
	}
	_ = c.conn.Close()
	select {
	case <-c.conn.Done():
	case <-time.After(goodbyeLimit):
	}
}

// connect leaves the present server, if any, and shakes hands with another.
func (c *Client) connect(ctx context.Context, address string, service wire.Service) error {
	c.hangUp()
	conn, err := raknet.Dial(ctx, address, raknet.Config{Password: raknet.GamePassword, MaxMessage: raknet.MaxSend})
	if err != nil {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return fmt.Errorf("%w at %s: %w", ErrConnectionLost, address, err)
	}
	c.conn = conn
	if err := c.Send(&wire.ClientHandshake{Version: wire.NetworkVersion, Service: wire.ServiceClient}); err != nil {
		return err
	}
	hello, err := awaitFrom[*wire.ServerHandshake](ctx, c.receive)
	if err == nil && hello.Service != service {
		return fmt.Errorf("%s is the wrong port: it offers service %d, not %d", address, hello.Service, service)
	}
	return err
}

func (c *Client) connectToWorld(ctx context.Context, host string, port uint16) error {
	host = cmp.Or(c.dialer.WorldHost, host)
	if err := c.connect(ctx, net.JoinHostPort(host, strconv.Itoa(int(port))), wire.ServiceWorld); err != nil {
		return err
	}
	return c.Send(&wire.Validation{Username: c.user, SessionKey: c.sessionKey})
}
