package main

import (
	"log/slog"

	"brickyard/core/catalog"
	"brickyard/internal/gamefiles"
)

// clientFlag is on every command that can use the game client's files.
type clientFlag struct {
	Client string `placeholder:"DIR" help:"Your copy of the game client, packed or unpacked, or a CDServer.sqlite. Without it, a small built-in catalogue stands in."`
}

// openClient gives nil if no client was named. A nil client may be closed.
func (f clientFlag) openClient(log *slog.Logger) (*gamefiles.Client, error) {
	if f.Client == "" {
		return nil, nil
	}
	return gamefiles.Open(f.Client, log)
}

// catalogOf gives the built-in catalogue for a nil client.
func catalogOf(client *gamefiles.Client) *catalog.Catalog {
	if client == nil {
		return catalog.BuiltIn()
	}
	return client.Catalog()
}
