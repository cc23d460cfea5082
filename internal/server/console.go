package server

import (
	"slices"

	"brickyard/bindings"
	"brickyard/plan/masonry"
	"brickyard/web/api/overview"
	"brickyard/web/api/plans"
	"brickyard/web/api/players"
	"brickyard/web/api/properties"
	"brickyard/web/api/scripts"
	"brickyard/web/api/shapes"
	"brickyard/web/console"
)

func (s *Server) newConsole(config Config, engine *bindings.Engine, measured *metrics) *console.Console {
	return console.New(console.Options{
		Store: config.Store, Gateway: s.gateway, Log: config.Log,
		World: s.world, Site: config.site(), From: config.ConsoleFrom, PasswordCost: config.PasswordCost, Version: config.Version,
		Limits: config.ConsoleLimits,
		Routes: slices.Concat(
			properties.Routes(properties.Options{Store: config.Store, World: s.world, Catalog: s.world.Catalog(), Client: config.Client}),
			s.scriptRoutes(config, engine),
			shapes.Routes(shapes.Options{Source: config.Client}),
			plans.Routes(plans.Options{
				Store: config.Store, Shapes: config.Client, Release: config.Version,
				Catalog: func() *masonry.Catalog { return engine.Live().PlanCatalog() },
			}),
			players.Routes(s.playersOptions(config, engine)),
			overview.Routes(overview.Options{
				World: s.world, Store: config.Store, Recorder: &measured.recent,
				Scripts: func() scripts.Health { return scripts.ReadHealth(engine, s.reloader, s.world) },
				Nodes:   s.agreement.nodes, ScriptsDiffer: s.agreement.hasLastingDifference,
			}),
		),
	})
}

func (s *Server) playersOptions(config Config, engine *bindings.Engine) players.Options {
	options := players.Options{
		Store: config.Store, World: s.world, Watches: s.gateway.Watches(), Shapes: config.Client,
		Furniture: func() *masonry.Catalog { return engine.Live().PlanCatalog() },
	}
	if config.Client != nil {
		options.Premade = config.Client.Premade
	}
	return options
}
