package scripts

import (
	"context"
	"time"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/web/route"
)

// Health is the state of the scripts in brief.
type Health struct {
	Version      string        `json:"version" doc:"Of the live scripts. It is the same wherever they are the same."`
	Loaded       time.Time     `json:"loaded"`
	ReloadError  string        `json:"reload_error" doc:"Why the last reload was refused. Empty if it was not."`
	ErrorCount   int           `json:"error_count" doc:"How many actions have failed since the server started."`
	RecentErrors []ScriptError `json:"recent_errors" doc:"The latest 5 kinds, newest first."`
}

// ReadHealth is cheap enough to poll. The reloader may be nil.
func ReadHealth(engine *bindings.Engine, reloader *bindings.Reloader, world *core.World) Health {
	const shown = 5
	live := engine.Live()
	failures, total := world.Failures()
	health := Health{Version: live.Version, Loaded: live.Loaded.UTC(), ErrorCount: total, RecentErrors: scriptErrors(failures[:min(shown, len(failures))])}
	if last := lastReload(reloader); last != nil {
		health.ReloadError = last.Error
	}
	return health
}

// Status is the live scripts and how they came to be.
type Status struct {
	Version    string    `json:"version" doc:"Of the live scripts. It is the same wherever they are the same."`
	Loaded     time.Time `json:"loaded"`
	Folder     string    `json:"folder"`
	ReloadMode string    `json:"reload_mode" doc:"always, tested or never."`
	LastReload *Reload   `json:"last_reload,omitempty" doc:"Absent before the first."`
	Warnings   []string  `json:"warnings" doc:"What looks like a mistake, though it loads."`
	Hidden     []string  `json:"hidden" doc:"Tells of each value in rules.lua that the console's overrules."`
	ErrorCount int       `json:"error_count" doc:"How many actions have failed since the server started."`
}

// Reload is what came of loading the folder.
type Reload struct {
	Time    time.Time `json:"time"`
	Changes []string  `json:"changes"`
	By      string    `json:"by_name" doc:"Who changed a rule in the console, if that was the cause."`
	Error   string    `json:"error" doc:"Why it was refused. Empty if it was not."`
	Source  *Source   `json:"source,omitempty"`
}

// Source is the lines around a fault.
type Source struct {
	File    string   `json:"file"`
	BuiltIn bool     `json:"built_in"`
	Line    int      `json:"line" doc:"The one at fault."`
	First   int      `json:"first" doc:"The number of the first of the lines."`
	Lines   []string `json:"lines"`
}

// ScriptError is one kind of failed action under one version of the scripts, as it last happened.
type ScriptError struct {
	Number    int       `json:"number" doc:"The same for as long as it is listed."`
	Count     int       `json:"count"`
	First     time.Time `json:"first"`
	Last      time.Time `json:"last"`
	Action    string    `json:"action"`
	Message   string    `json:"message"`
	Player    string    `json:"player" doc:"Empty if no player acted."`
	Zone      string    `json:"zone" doc:"Map and clone, as in 1150/3, or world."`
	Property  route.ID  `json:"property" doc:"0 outside a property."`
	Version   string    `json:"version" doc:"Of the scripts that raised it. Empty if the server itself failed the action."`
	Traceback string    `json:"traceback"`
	Source    *Source   `json:"source,omitempty" doc:"As it was in that version."`
}

// ScriptErrors is the failures that the server remembers.
type ScriptErrors struct {
	Errors []ScriptError `json:"errors"`
	Total  int           `json:"total" doc:"How many actions have failed since the server started."`
}

func (a *api) status(context.Context, route.Caller, route.None) (Status, error) {
	live := a.Engine.Live()
	_, total := a.World.Failures()
	return Status{
		Version: live.Version, Loaded: live.Loaded.UTC(), Folder: a.Folder.Path, ReloadMode: a.Mode,
		LastReload: lastReload(a.Reloader), Warnings: list(live.Warnings), Hidden: list(live.Hidden), ErrorCount: total,
	}, nil
}

func lastReload(reloader *bindings.Reloader) *Reload {
	if reloader == nil || reloader.Last() == nil {
		return nil
	}
	last := reloader.Last()
	return &Reload{Time: last.Time.UTC(), Changes: list(last.Changes), By: last.By, Error: last.Error, Source: (*Source)(last.Source)}
}

func (a *api) errors(context.Context, route.Caller, route.None) (ScriptErrors, error) {
	failures, total := a.World.Failures()
	return ScriptErrors{Errors: scriptErrors(failures), Total: total}, nil
}

func scriptErrors(failures []core.Failure) []ScriptError {
	all := make([]ScriptError, len(failures))
	for i, f := range failures {
		all[i] = ScriptError{
			Number: f.ID, Count: f.Count, First: f.First.UTC(), Last: f.Last.UTC(), Action: f.Action, Message: f.Message, Player: f.Player,
			Zone: f.Zone.String(), Property: route.ID(f.Property), Version: f.Version, Traceback: f.Traceback, Source: (*Source)(f.Source),
		}
		if f.Zone == (core.ZoneKey{}) {
			all[i].Zone = "world"
		}
	}
	return all
}
