package server

import (
	"slices"

	"brickyard/bindings"
	"brickyard/web/console"
	"brickyard/web/route"
)

func (s *Server) newConsole(config Config, engine *bindings.Engine, measured *metrics) *console.Console {
	return console.New(console.Options{
		Store: config.Store, Gateway: s.gateway, Log: config.Log,
		World: s.world, Site: config.site(), From: config.ConsoleFrom, PasswordCost: config.PasswordCost, Version: config.Version,
		Routes: slices.Concat(
			[]route.Route{},
		),
	})
}
