// Package scripts is the console's view of the Lua: the live rules and changes to them, the last reload,
// recent errors, the specs and the prompt. All of it is for operators.
//
// [ReadHealth] is the summary for other pages.
//
// This package is not offered to other programs.
package scripts

import (
	"context"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/db"
	"brickyard/web/route"
)

// Options is what the routes work with.
type Options struct {
	Engine   *bindings.Engine
	Reloader *bindings.Reloader // nil if the server never reloads
	Mode     string             // as given to --reload
	Folder   bindings.Folder
	Catalog  *catalog.Catalog
	World    *core.World
	Store    *db.Store
	// Serving ends when the server does, and with it a run of the specs.
	Serving context.Context
}

type api struct {
	Options
	specs specRunner
}

// Routes gives the routes under /api/scripts.
func Routes(options Options) []route.Route {
	a := &api{Options: options}
	return []route.Route{
		route.JSON("GET /api/scripts", route.Operator, "Show the live version of the scripts, and the last reload.", a.status),
		route.JSON("GET /api/scripts/rules", route.Operator, "List every live rule, with the file that its value comes from.", a.rules),
		route.JSON("PUT /api/scripts/rules/{name}", route.Operator, "Change a rule in console_rules.lua. It is on the ledger and live before the answer.", a.setRule),
		route.JSON("DELETE /api/scripts/rules/{name}", route.Operator, "Take back the console's change to a rule.", a.resetRule),
		route.JSON("GET /api/scripts/changes", route.Operator, "List the changes of rule that are on the ledger, newest first.", a.changes),
		route.JSON("GET /api/scripts/errors", route.Operator, "List the latest 100 kinds of failed action, newest first.", a.errors),
		route.JSON("GET /api/scripts/specs", route.Operator, "Show the run of the specs that is under way, or the last one.", a.lastRun),
		route.JSON("POST /api/scripts/specs", route.Operator, "Start a run of the folder's specs, unless one is under way.", a.startRun),
		route.JSON("POST /api/scripts/prompt", route.Operator, "Run Lua as one transaction in a zone: a dry run, unless told to commit.", a.prompt),
	}
}

// list keeps an empty one from being null.
func list[T any](items []T) []T { return append([]T{}, items...) }
