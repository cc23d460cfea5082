package bindings

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"regexp"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/api"
	"brickyard/bindings/lua51"
	"brickyard/core"
)

const (
	// MaxPromptBytes limits a prompt's source.
	MaxPromptBytes = 64 << 10
	// promptFile is what a prompt's errors name as their file.
	promptFile = "prompt"
)

// PromptRequest is Lua that an operator has typed.
type PromptRequest struct {
	Where  core.ZoneKey // the zero key is the world's own zone
	By     core.Author
	Source string
	Commit bool // otherwise it is a dry run
}

// PromptResult is what came of a prompt. Nodes exchange it as JSON, so its fields keep their names.
type PromptResult struct {
	Values []string // what it returned, written as Lua
	Output []string // what it printed
	// Error is its mistake or its refusal, after which nothing was changed. Line is where in the source, or 0.
	Error string
	Line  int

	Effects     []core.Effect // what it changed, or would have
	MoreEffects int           // how many are left off that list
	Committed   bool
}

// Prompt runs an operator's Lua as one transaction in a zone. A mistake in the source is in the result.
// The error is for a prompt that could not be run or stored, as with [core.World.Order].
func (e *Engine) Prompt(ctx context.Context, world *core.World, request PromptRequest) (result PromptResult, err error) {
	answered := make(chan struct{})
	e.StartPrompt(ctx, world, request, func(got PromptResult, failure error) {
		result, err = got, failure
		close(answered)
	})
	<-answered
	return result, err
}

// StartPrompt is Prompt without the wait for the zone. It calls done once, on any goroutine.
func (e *Engine) StartPrompt(ctx context.Context, world *core.World, request PromptRequest, done func(PromptResult, error)) {
	e.startTask(ctx, world, core.Task{Where: request.Where, By: request.By, Source: request.Source, Commit: request.Commit}, done)
}

// HostTask implements [core.TaskHost].
func (e *Engine) HostTask(ctx context.Context, world *core.World, task core.Task) (result json.RawMessage, err error) {
	answered := make(chan struct{})
	e.startTask(ctx, world, task, func(got PromptResult, failure error) {
		if err = failure; err == nil {
			result, err = json.Marshal(got)
		}
		close(answered)
	})
	<-answered
	return result, err
}

func (e *Engine) startTask(ctx context.Context, world *core.World, task core.Task, done func(PromptResult, error)) {
	if task.By.GMLevel < core.OperatorLevel {
		done(PromptResult{}, &core.Refusal{Text: "Only an operator can run Lua."})
		return
	}
	p := &prompt{}
	var err error
	if p.chunk, err = compilePrompt(task.Source); err != nil {
		done(PromptResult{}.failedWith(err), nil)
		return
	}
	if p.machine, err = e.spareMachine(ctx); err != nil {
		done(PromptResult{}, err)
		return
	}
	if !task.Commit {
		p.machine.Host = dryRunHost{p.machine}
	}
	// Blamed from the start, so that a prompt that uses its budget up is no strike against a listener that it sets off.
	p.script = script{engine: e, set: p.machine.set, machine: p.machine, depth: 1, blamed: true}

	task.Begin, task.Run = p.begin, p.run
	world.StartTask(ctx, task, func(report core.TaskReport, err error) {
		switch {
		case err != nil:
			done(PromptResult{}, err)
		case report.Remote != nil:
			var result PromptResult
			err = json.Unmarshal(report.Remote, &result)
			done(result, err)
		case report.Failure != nil:
			done(PromptResult{Output: p.output.lines()}.failedWith(report.Failure), nil)
		default:
			done(PromptResult{
				Values: p.values, Output: p.output.lines(), Effects: report.Effects, MoreEffects: report.MoreEffects, Committed: task.Commit,
			}, nil)
		}
	})
}

// spareMachine loads the live scripts into a VM that is never pooled, so nothing that is done to it can reach a player.
func (e *Engine) spareMachine(ctx context.Context) (*machine, error) {
	select {
	case e.seats <- struct{}{}:
		defer func() { <-e.seats }()
		return newMachine(e.Live(), slog.New(slog.DiscardHandler))
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// compilePrompt takes an expression if the source is one, and else statements.
func compilePrompt(source string) (*lua51.Chunk, error) {
	if len(source) > MaxPromptBytes {
		return nil, fmt.Errorf("a prompt holds %d KiB at most", MaxPromptBytes>>10)
	}
	options := lua51.CompileOptions{Guarded: true}
	source = strings.TrimPrefix(source, "\ufeff")
	if chunk, err := lua51.Compile(promptFile, []byte("return "+source), options); err == nil {
		return chunk, nil
	}
	return lua51.Compile(promptFile, []byte(" "+source), options) // the space keeps "#list" from being a "#!" line
}

var promptFrame = regexp.MustCompile(`\n\t` + promptFile + `:(\d+):`)

func (r PromptResult) failedWith(err error) PromptResult {
	r.Error = err.Error()
	if refusal, refused := errors.AsType[*core.Refusal](err); refused {
		r.Error = strings.TrimSpace("Refused. " + refusal.Text)
	}
	r.Error = cut(r.Error)
	if inLua, ok := errors.AsType[*lua51.Error](err); ok && inLua.File == promptFile {
		r.Line = inLua.Line
	} else if ok {
		if frame := promptFrame.FindStringSubmatch(inLua.Traceback); frame != nil {
			r.Line, _ = strconv.Atoi(frame[1]) // digits
		}
	}
	return r
}

// dryRunHost keeps back the one thing that a script can do and no transaction can undo.
type dryRunHost struct{ api.Host }

func (dryRunHost) Reload() string { return "A dry run does not reload the scripts." }

// prompt is the scripts at work for one prompt.
type prompt struct {
	script
	chunk  *lua51.Chunk
	values []string
	output printout
}

func (p *prompt) begin(tx *core.Tx) core.Script {
	m := p.machine
	p.tx, m.script = tx, &p.script
	m.Begin(&p.scope, tx)
	m.VM.Begin(p.set.options.Budget)
	return p
}

// Release implements [core.Script].
func (p *prompt) Release() {
	p.machine.VM.End()
	p.machine.End()
	p.machine.VM.Close()
}

func (p *prompt) run(tx *core.Tx) error {
	vm := p.machine.VM
	vm.L.SetGlobal("print", vm.L.NewFunction(p.output.print))
	function := vm.Function(p.chunk)
	function.Env = p.globals(tx.Zone())
	values, err := vm.Call(function, lua.MultRet)
	if err != nil {
		return err
	}
	// Inside a call, since showing a value can run its __tostring.
	_, err = vm.Call(vm.L.NewFunction(func(L *lua.LState) int {
		p.values = showAll(L, values)
		return 0
	}), 0)
	return err
}

// globals is the prompt's own, in front of the scripts' frozen ones.
func (p *prompt) globals(zone *core.Zone) *lua.LTable {
	L := p.machine.VM.L
	globals, inherit, players := L.NewTable(), L.NewTable(), L.NewTable()
	inherit.RawSetString("__index", L.G.Global)
	globals.Metatable = inherit
	if !zone.IsWorld() {
		globals.RawSetString("zone", p.scope.Zone(zone))
	}
	for _, player := range zone.Players() {
		players.RawSetString(player.Name, p.scope.Player(player))
	}
	globals.RawSetString("players", players)
	return globals
}
