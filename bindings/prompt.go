package bindings

import (
	"context"
	"errors"

	"brickyard/core"
)

// MaxPromptBytes limits a prompt's source.
const MaxPromptBytes = 64 << 10

// PromptRequest is Lua that an operator has typed.
type PromptRequest struct {
	Where  core.ZoneKey // the zero key is the world's own zone
	By     core.Author
	Source string
	Commit bool // otherwise it is a dry run
}

// PromptResult is what came of a prompt.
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

// Prompt runs Lua as one transaction in a zone. A mistake in the source is in the result. The error is for
// a prompt that could not be run or stored: a [*core.Refusal] if nothing was changed.
func (e *Engine) Prompt(ctx context.Context, world *core.World, request PromptRequest) (PromptResult, error) {
	return PromptResult{}, errors.ErrUnsupported
}
