package client

import (
	"context"
	"fmt"
	"net"
	"slices"
	"strings"

	"brickyard/net/wire"
)

const (
	defaultAuthPort = "1001"
	// mostHops ends a journey between zones that each send the player on.
	mostHops = 8
)

// Login logs in at a server's login address, such as "localhost:1001", and returns at character select.
// The port may be left out if it is 1001. The game's protocol sends the password in clear text.
func Login(ctx context.Context, address, user, password string) (*Client, error) {
	return Dialer{}.Login(ctx, address, user, password)
}

// Dialer changes how a client connects. The zero value connects as the game does.
type Dialer struct {
	// WorldHost, if set, is dialled in place of whichever host the server names. It is for a program that
	// runs beside a server whose public address cannot be reached from there.
	WorldHost string
}

// Login is [Login] with the dialer's settings.
func (d Dialer) Login(ctx context.Context, address, user, password string) (*Client, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		address = net.JoinHostPort(address, defaultAuthPort)
	}
	c := &Client{view: NewView(), user: user, dialer: d}
	if err := c.login(ctx, address, password); err != nil {
		return nil, c.end(err)
	}
	return c, nil
}

func (c *Client) login(ctx context.Context, address, password string) error {
	const american, windows = 1033, 1
	if err := c.connect(ctx, address, wire.ServiceAuth); err != nil {
		return err
	}
	response, err := ask[*wire.LoginResponse](ctx, c, &wire.LoginRequest{Username: c.user, Password: password, Locale: american, OS: windows})
	if err != nil {
		return err
	}
	if response.Result != wire.LoginOK {
		return &LoginError{Result: response.Result, Text: response.Message}
	}
	c.sessionKey = response.SessionKey
	if err := c.connectToWorld(ctx, response.WorldHost, response.WorldPort); err != nil {
		return err
	}
	_, err = c.Characters(ctx)
	return err
}

// Play logs in and enters the world as the account's character of that name, which it creates if need be.
func Play(ctx context.Context, address, user, password, character string) (*Client, error) {
	return Dialer{}.Play(ctx, address, user, password, character)
}

// Play is [Play] with the dialer's settings.
func (d Dialer) Play(ctx context.Context, address, user, password, character string) (*Client, error) {
	c, err := d.Login(ctx, address, user, password)
	if err != nil {
		return nil, err
	}
	id, err := c.findOrCreate(ctx, character)
	if err == nil {
		err = c.Enter(ctx, id)
	}
	if err != nil {
		return nil, c.end(err)
	}
	return c, nil
}

func (c *Client) findOrCreate(ctx context.Context, name string) (wire.ObjectID, error) {
	characters, err := c.Characters(ctx)
	if err != nil {
		return 0, err
	}
	for _, character := range characters {
		if strings.EqualFold(character.Name, name) {
			return character.ID, nil
		}
	}
	plain := wire.Looks{ShirtColor: 1, ShirtStyle: 1, PantsColor: 1, HairStyle: 1, HairColor: 1, Eyebrows: 1, Eyes: 1, Mouth: 1}
	character, err := c.CreateCharacter(ctx, name, plain)
	return character.ID, err
}

func ask[T wire.Message](ctx context.Context, c *Client, request wire.Message) (response T, _ error) {
	if err := c.Send(request); err != nil {
		return response, err
	}
	for hops := 0; ; {
		m, err := c.Next(ctx)
		if _, moved := m.(*wire.TransferToWorld); moved && err == nil {
			// A server that sends a client on has not acted on what it left unanswered.
			_, wantsList := request.(*wire.CharacterListRequest)
			if hops++; hops == mostHops || c.view.ready && !wantsList {
				return response, ErrTransferred
			}
			err = c.Send(request)
		}
		if response, ok := m.(T); ok || err != nil {
			return response, err
		}
	}
}

// Characters lists the account's characters. In the world, it leaves for character select first.
func (c *Client) Characters(ctx context.Context) ([]wire.ListedCharacter, error) {
	list, err := ask[*wire.CharacterListResponse](ctx, c, &wire.CharacterListRequest{})
	if err != nil {
		return nil, err
	}
	return list.Characters, nil
}

// CreateCharacter adds a character to the account. In the world, it leaves for character select first.
func (c *Client) CreateCharacter(ctx context.Context, name string, looks wire.Looks) (wire.ListedCharacter, error) {
	before, err := c.Characters(ctx)
	if err != nil {
		return wire.ListedCharacter{}, err
	}
	request := &wire.CharacterCreateRequest{Name: name, Looks: looks}
	response, err := ask[*wire.CharacterCreateResponse](ctx, c, request)
	if err != nil {
		return wire.ListedCharacter{}, err
	}
	if response.Result != wire.CreateOK {
		return wire.ListedCharacter{}, refused(request, int(response.Result), createResults[response.Result])
	}
	after, err := Await[*wire.CharacterListResponse](ctx, c)
	if err != nil {
		return wire.ListedCharacter{}, err
	}
	for _, character := range after.Characters {
		if !slices.ContainsFunc(before, func(old wire.ListedCharacter) bool { return old.ID == character.ID }) {
			return character, nil
		}
	}
	return wire.ListedCharacter{}, contradictionf("%s was created, and is not listed", name)
}

var createResults = map[wire.CreateResult]string{
	wire.CreateNotAllowed:      "the name is not allowed",
	wire.CreateNamePartsTaken:  "the name is taken",
	wire.CreateCustomNameTaken: "the name is taken",
}

var renameResults = map[wire.RenameResult]string{
	wire.RenameUnavailable: "the name is not allowed",
	wire.RenameTaken:       "the name is taken",
}

// RenameCharacter gives a character another name. In the world, it leaves for character select first.
func (c *Client) RenameCharacter(ctx context.Context, id wire.ObjectID, name string) error {
	if err := c.leaveWorld(ctx); err != nil {
		return err
	}
	request := &wire.CharacterRenameRequest{CharacterID: id, Name: name}
	response, err := ask[*wire.CharacterRenameResponse](ctx, c, request)
	if err != nil {
		return err
	}
	if response.Result != wire.RenameOK {
		return refused(request, int(response.Result), renameResults[response.Result])
	}
	_, err = Await[*wire.CharacterListResponse](ctx, c)
	return err
}

// DeleteCharacter deletes a character. In the world, it leaves for character select first.
func (c *Client) DeleteCharacter(ctx context.Context, id wire.ObjectID) error {
	if err := c.leaveWorld(ctx); err != nil {
		return err
	}
	request := &wire.CharacterDeleteRequest{CharacterID: id}
	response, err := ask[*wire.CharacterDeleteResponse](ctx, c, request)
	if err == nil && !response.Success {
		return refused(request, 0, "")
	}
	return err
}

func (c *Client) leaveWorld(ctx context.Context) (err error) {
	if c.view.ready {
		_, err = c.Characters(ctx)
	}
	return err
}

// Enter plays a character, and returns once the player can act. A player who is turned away from one zone
// ends up in another: [View.Zone] says which.
func (c *Client) Enter(ctx context.Context, id wire.ObjectID) error {
	if err := c.leaveWorld(ctx); err != nil {
		return err
	}
	for range mostHops { // a server that is stopping may answer with another's character select
		if err := c.Send(&wire.CharacterSelect{CharacterID: id}); err != nil {
			return err
		}
		transfer, err := c.load(ctx)
		if err != nil {
			return c.end(err)
		}
		if err := c.follow(ctx, transfer); err != nil || c.view.ready {
			return err
		}
	}
	return ErrTransferred
}

// follow takes the player through a transfer, if there is one, and any that come of it.
func (c *Client) follow(ctx context.Context, transfer *wire.TransferToWorld) error {
	for hops := 0; transfer != nil; hops++ {
		if transfer.Host == "" {
			return refused(transfer, int(transfer.Port), "the server could not open the zone")
		}
		if hops == mostHops {
			return c.end(fmt.Errorf("the player was sent on %d times without arriving", hops))
		}
		c.view.ready = false
		err := c.connectToWorld(ctx, transfer.Host, transfer.Port)
		if err == nil {
			transfer, err = c.load(ctx)
		}
		if err != nil {
			return c.end(err)
		}
	}
	return nil
}

// load reads until the player has arrived and knows the property, is sent elsewhere, or is at character select.
func (c *Client) load(ctx context.Context) (*wire.TransferToWorld, error) {
	for !c.view.ready {
		m, err := c.receive(ctx)
		if transfer, ok := m.(*wire.TransferToWorld); ok || err != nil {
			return transfer, err
		}
		if _, selecting := m.(*wire.CharacterListResponse); selecting {
			return nil, nil
		}
	}
	if plaque, ok := c.view.Object(PlaqueLOT); ok {
		if err := c.Send(&wire.QueryPropertyData{GameMessage: on(plaque.ID)}); err != nil {
			return nil, err
		}
	}
	_, transfer, err := c.readToBarrier(ctx)
	return transfer, err
}
