package scripts

import (
	"context"
	"errors"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/db"
	"brickyard/web/route"
)

type promptRequest struct {
	Property route.ID `json:"property,omitempty" doc:"Whose zone it runs in. Without one, it runs in the world's own."`
	Source   string   `json:"source" doc:"Statements or an expression, of 64 KiB at most."`
	Commit   bool     `json:"commit,omitempty" doc:"Otherwise nothing is changed."`
}

// PromptResult is what came of some Lua.
type PromptResult struct {
	Values      []string       `json:"values" doc:"What it returned, written as Lua."`
	Output      []string       `json:"output" doc:"What it printed."`
	Error       string         `json:"error" doc:"Its mistake or its refusal, after which nothing was changed. Empty without one."`
	Line        int            `json:"line" doc:"Of the error in the source, or 0."`
	Changes     []PromptChange `json:"changes" doc:"What it changed, or would have."`
	MoreChanges int            `json:"more_changes" doc:"How many are left off that list."`
	Committed   bool           `json:"committed"`
}

// PromptChange is one effect of a prompt.
type PromptChange struct {
	Kind string `json:"kind" doc:"Such as ledger, model, state, post or message."`
	Text string `json:"text"`
}

func (a *api) prompt(ctx context.Context, caller route.Caller, in promptRequest) (PromptResult, error) {
	if len(in.Source) > bindings.MaxPromptBytes {
		return PromptResult{}, route.Errorf(route.TooLarge, "That is too long: the limit is %d KiB.", bindings.MaxPromptBytes>>10)
	}
	request := bindings.PromptRequest{
		By:     authorOf(caller),
		Source: in.Source, Commit: in.Commit,
	}
	if in.Property != 0 {
		property, err := a.Store.SeeProperty(ctx, db.Onlooker{SeesAll: true}, in.Property.Object())
		if errors.Is(err, core.ErrNotFound) {
			return PromptResult{}, route.Errorf(route.NotFound, "There is no such property.")
		} else if err != nil {
			return PromptResult{}, err
		}
		request.Where = property.Key
	}
	result, err := a.Engine.Prompt(ctx, a.World, request)
	changes := make([]PromptChange, len(result.Effects))
	for i, effect := range result.Effects {
		changes[i] = PromptChange{Kind: effect.Kind, Text: effect.Text}
	}
	return PromptResult{
		Values: list(result.Values), Output: list(result.Output), Error: result.Error, Line: result.Line,
		Changes: changes, MoreChanges: result.MoreEffects, Committed: result.Committed,
	}, err
}
