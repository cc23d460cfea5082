package scripts

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/web/route"
)

// Rule is one thing that an operator can set.
type Rule struct {
	Name        string    `json:"name" doc:"Such as bbb.consume_bricks."`
	Section     string    `json:"section"`
	Explanation string    `json:"explanation"`
	Type        string    `json:"type" doc:"boolean, number, string, id, list, or table for one that takes new keys."`
	Value       any       `json:"value" doc:"The live value. A table whose keys are not all text is {\"$pairs\": [[key, value], ...]}."`
	Lua         string    `json:"lua" doc:"The same, written as Lua."`
	File        string    `json:"file" doc:"The last file that has a say in it."`
	Changed     bool      `json:"changed" doc:"Whether it differs from the default."`
	Default     any       `json:"default"`
	DefaultLua  string    `json:"default_lua"`
	Reset       *RuleBase `json:"reset,omitempty" doc:"What applies after a reset. Absent unless the console has changed the rule."`
}

// RuleBase is what lies under the console's change.
type RuleBase struct {
	Lua    string `json:"lua"`
	File   string `json:"file"`
	Hidden bool   `json:"hidden" doc:"Whether the console's change overrules something that rules.lua says."`
}

// Rules is all of one version's.
type Rules struct {
	Version string `json:"version"`
	Rules   []Rule `json:"rules"`
}

// ChangedRule is a rule as it is after a change.
type ChangedRule struct {
	Version string `json:"version"`
	Rule    Rule   `json:"rule"`
	SavedAs string `json:"saved_as" doc:"Where console_rules.lua is saved as it was, if it had something typed by hand that it no longer has. Otherwise empty."`
}

type ruleName struct {
	Name string `path:"name"`
}

type newValue struct {
	Name  string `path:"name"`
	Value any    `json:"value,omitempty" doc:"The whole new value. One that applies anyway takes the console's change back."`
	Lua   string `json:"lua,omitempty" doc:"Or else the same, written as Lua."`
}

func (a *api) rules(context.Context, route.Caller, route.None) (Rules, error) {
	return rulesOf(a.Engine.Live())
}

func rulesOf(set *bindings.Set) (Rules, error) {
	listed, err := set.RuleList()
	rules := make([]Rule, len(listed))
	for i, r := range listed {
		rules[i] = Rule{
			Name: r.Name, Section: r.Section, Explanation: r.Explanation, Type: r.Type, File: r.File,
			Value: json.RawMessage(r.Value.JSON), Lua: r.Value.Lua, Changed: r.Value.JSON != r.Default.JSON,
			Default: json.RawMessage(r.Default.JSON), DefaultLua: r.Default.Lua,
		}
		if r.File == bindings.ConsoleRulesFile {
			rules[i].Reset = &RuleBase{Lua: r.Under.Lua, File: r.UnderFile, Hidden: r.Hides}
		}
	}
	return Rules{Version: set.Version, Rules: rules}, err
}

func (a *api) setRule(ctx context.Context, caller route.Caller, in newValue) (ChangedRule, error) {
	if (in.Value == nil) == (strings.TrimSpace(in.Lua) == "") {
		return ChangedRule{}, route.Errorf(route.BadRequest, "Give the new value, as one of value and lua.")
	}
	to := bindings.RuleValue{Lua: in.Lua}
	if in.Value != nil {
		text, _ := json.Marshal(in.Value) // it came from JSON
		to = bindings.RuleValue{JSON: string(text)}
	}
	return a.edit(ctx, caller, wasSet, bindings.RuleEdit{Name: in.Name, To: to})
}

func (a *api) resetRule(ctx context.Context, caller route.Caller, in ruleName) (ChangedRule, error) {
	return a.edit(ctx, caller, wasReset, bindings.RuleEdit{Name: in.Name})
}

func authorOf(caller route.Caller) core.Author {
	return core.Author{Character: caller.Character.ID, Name: cmp.Or(caller.Character.Name, caller.Account.Name), GMLevel: caller.Account.GMLevel}
}

func (a *api) edit(ctx context.Context, caller route.Caller, kind string, edit bindings.RuleEdit) (ChangedRule, error) {
	if a.Reloader == nil {
		return ChangedRule{}, route.Errorf(route.Refused, "The server was started with --reload never, so its rules cannot change while it runs.")
	}
	edit.By = authorOf(caller).Name
	edit.Record = func(lua string) error { return a.note(ctx, caller, edit.Name, kind, lua) }
	edit.Retract = func(lua string) { _ = a.note(ctx, caller, edit.Name, wasLeft, lua) } // the world logs a failure
	edited, err := a.Reloader.Edit(edit)
	if err != nil {
		return ChangedRule{}, explainEdit(err)
	}
	all, err := rulesOf(edited.Set)
	if err != nil {
		return ChangedRule{}, err
	}
	i := slices.IndexFunc(all.Rules, func(rule Rule) bool { return rule.Name == edit.Name })
	if i < 0 {
		return ChangedRule{}, route.Errorf(route.NotFound, "The change is live, and with it no script declares %s.", edit.Name)
	}
	return ChangedRule{Version: edited.Version, Rule: all.Rules[i], SavedAs: edited.SavedAs}, nil
}

func explainEdit(err error) error {
	if errors.Is(err, bindings.ErrNotRecorded) {
		return err // whose cause says what the caller may hear
	}
	code := route.Refused
	if errors.Is(err, bindings.ErrNoSuchRule) {
		code = route.NotFound
	} else if errors.Is(err, bindings.ErrBadValue) {
		code = route.BadRequest
	}
	text := strings.TrimSuffix(err.Error(), ".")
	return route.Errorf(code, "%s%s.", strings.ToUpper(text[:1]), text[1:])
}
