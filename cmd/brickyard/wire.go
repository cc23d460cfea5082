package main

import (
	"bytes"
	"fmt"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"brickyard/net/raknet"
	"brickyard/net/wire"
)

type wireCommand struct {
	Decode wireDecode `cmd:"" help:"Print one whole packet as JSON."`
	Encode wireEncode `cmd:"" help:"Write the bytes of a packet given as JSON."`
}

type wireDecode struct {
	From string `required:"" enum:"client,server" placeholder:"client|server" help:"Who sent it."`
	File string `arg:"" help:"The packet's bytes, from its first; - is standard input."`
}

func (c *wireDecode) Run(t *terminal) error {
	packet, err := t.read(c.File, raknet.MaxSend)
	if err != nil {
		return err
	}
	from := wire.FromClient
	if c.From == "server" {
		from = wire.FromServer
	}
	text, err := wire.PacketToJSON(from, packet)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	_, err = fmt.Fprintf(t.out, "%s\n", bytes.TrimSpace(text))
	return err
}

type wireEncode struct {
	File string `arg:"" help:"JSON as wire decode prints it; - is standard input."`
}

func (c *wireEncode) Run(t *terminal) error {
	text, err := t.read(c.File, 8*raknet.MaxSend)
	if err != nil {
		return err
	}
	// PowerShell's > writes UTF-16.
	if text, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), text); err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	packet, err := wire.PacketFromJSON(text)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	_, err = t.out.Write(packet)
	return err
}
