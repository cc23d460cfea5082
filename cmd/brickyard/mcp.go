package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"brickyard/client"
	"brickyard/internal/assistant"
)

const passwordVariable = "BRICKYARD_PASSWORD"

type mcpCommand struct {
	HTTP         string `name:"http" default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"The server's HTTP port, as its ready line gives it, or an https URL (default ${default})."`
	Account      string `required:"" placeholder:"NAME" help:"The game account to log in with."`
	Character    string `placeholder:"NAME" help:"The character to act as, made if need be (default: the one that was played last)."`
	PasswordFile string `placeholder:"FILE" help:"Read the password from the first line of this file, and not from the environment."`
	logFlags
}

func (mcpCommand) Help() string {
	return `An assistant's program starts this, and speaks the Model Context Protocol on its standard input and output.
The password comes from --password-file or $` + passwordVariable + `. The character's game client stays connected.`
}

func (c *mcpCommand) Run(t *terminal) error {
	password, err := c.password(t)
	if err != nil {
		return err
	}
	link := &assistant.Link{Address: c.HTTP, Login: client.SocketLogin{
		Account: c.Account, Password: password, Character: c.Character, Create: c.Character != "",
	}}
	defer link.Close()
	if err := c.tryLogin(t, link); err != nil {
		return err
	}
	err = assistant.NewServer(link, version()).Run(t.ctx, &mcp.IOTransport{Reader: io.NopCloser(t.in), Writer: neverClosed{t.out}})
	if t.ctx.Err() != nil {
		return nil
	}
	return err
}

// tryLogin fails for what only other flags can mend. A server that is not there may be started later.
func (c *mcpCommand) tryLogin(t *terminal, link *assistant.Link) error {
	const patience = 5 * time.Second
	ctx, cancel := context.WithTimeout(t.ctx, patience)
	defer cancel()
	err := link.Open(ctx)
	refusal, refused := errors.AsType[*client.SocketError](err)
	switch {
	case errors.Is(err, client.ErrConnectionLost) || err != nil && ctx.Err() != nil:
		c.logger(t).Warn("the server cannot be reached; each tool will try again", "error", err)
		return nil
	case refused && refusal.Field != "" && c.Character == "":
		return fmt.Errorf("%w Name one with --character", err)
	}
	return err
}

func (c *mcpCommand) password(t *terminal) (string, error) {
	const longestFile = 1 << 20
	switch {
	case c.PasswordFile == "-":
		return "", usageError{errors.New("--password-file cannot be standard input, which carries the protocol")}
	case c.PasswordFile == "" && os.Getenv(passwordVariable) == "":
		return "", usageError{errors.New("give the password in a file, with --password-file, or in $" + passwordVariable)}
	case c.PasswordFile == "":
		return os.Getenv(passwordVariable), nil
	}
	text, err := t.read(c.PasswordFile, longestFile)
	if err == nil {
		text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	}
	line, _, _ := strings.Cut(string(text), "\n")
	return strings.TrimSuffix(line, "\r"), err
}

type neverClosed struct{ io.Writer }

func (neverClosed) Close() error { return nil }
