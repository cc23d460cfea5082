// Package bindings runs the game's Lua for core: it loads the built-in scripts with an operator's
// folder laid over them, lends pooled VMs to transactions, and swaps in a new version when a file is saved.
//
// What scripts can see and do is in package api, the language in lua51, and specs in spec and sim.
//
// This package is not offered to other programs.
package bindings

import (
	"runtime"
	"sync/atomic"

	"brickyard/core"
)

// Engine is the live scripts. It implements [core.Rules].
type Engine struct {
	live     atomic.Pointer[Set]
	reloader atomic.Pointer[Reloader]

	// A transaction holds a seat while it has a VM. There are more than cores, since some wait for the
	// database, and many more than core lets timers take.
	seats chan struct{}
}

// NewEngine makes set the live version.
func NewEngine(set *Set) *Engine {
	e := &Engine{seats: make(chan struct{}, 4*max(2, runtime.GOMAXPROCS(0)))}
	e.live.Store(set)
	return e
}

// Live is the version that the next action will run under.
func (e *Engine) Live() *Set { return e.live.Load() }

// Swap makes set the live version. Actions that have begun finish under the old one.
func (e *Engine) Swap(set *Set) { e.live.Store(set) }

// Begin implements [core.Rules].
func (e *Engine) Begin(tx *core.Tx) core.Script { return &script{engine: e, set: e.Live(), tx: tx} }

// Listeners implements [core.Rules].
func (e *Engine) Listeners(event core.EventName) (each []func(*core.Tx) core.Script) {
	set := e.Live()
	if hooks := set.first.Registry.Hooks[string(event)]; hooks != nil {
		for i := range hooks.After {
			each = append(each, func(tx *core.Tx) core.Script { return &script{engine: e, set: set, tx: tx, event: event, listener: i} })
		}
	}
	return each
}

// Timers implements [core.Rules].
func (e *Engine) Timers() []core.Timer { return e.Live().timers }

// HomeMap implements [core.Rules].
func (e *Engine) HomeMap() uint16 { return e.Live().homeMap }

func (e *Engine) lastReload() string {
	if reloader := e.reloader.Load(); reloader != nil {
		report, _ := reloader.report.Load().(string)
		return report
	}
	return ""
}

func (e *Engine) reloadOnRequest() string {
	if reloader := e.reloader.Load(); reloader != nil {
		return reloader.Reload()
	}
	return "This server does not reload its scripts."
}
