package bindings

import (
	"cmp"
	"log/slog"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/api"
	"brickyard/bindings/lua51"
)

// Rule is one thing that an operator can set. A list is one rule, and so is a table that takes new keys.
type Rule struct {
	Name        string // such as bbb.consume_bricks
	Section     string
	Explanation string
	Type        string // boolean, number, string, id, list or table
	// File is the last one that has a say in the value.
	File           string
	Default, Value RuleValue
	// Under is the value without the console's change, and UnderFile where that comes from.
	Under     RuleValue
	UnderFile string
	// Hides says that rules.lua gives a value, or a part of one, that the console's change overrules.
	Hides bool
}

// RuleValue is a value as stored data, and as Lua.
type RuleValue struct{ JSON, Lua string }

// RuleList gives every rule, in the order of its declaration. The caller must not change it.
func (s *Set) RuleList() ([]Rule, error) { return s.listed() }

func (s *Set) listRules() ([]Rule, error) {
	m, err := s.spareMachine()
	if err != nil {
		return nil, err
	}
	defer m.VM.Close()
	var rules []Rule
	keys := map[string]map[string]writtenKey{}
	for _, at := range m.rules.places() {
		if keys[at.section.file] == nil {
			keys[at.section.file] = readKeys(s.files.text(at.section.file))
		}
		rule := m.rules.describe(at)
		rule.Explanation = at.explanation(keys[at.section.file])
		rules = append(rules, rule)
	}
	return rules, nil
}

// spareMachine is one that no zone can borrow meanwhile. The caller closes its VM.
func (s *Set) spareMachine() (*machine, error) { return newMachine(s, slog.New(slog.DiscardHandler)) }

// rulePlace is where a rule is.
type rulePlace struct {
	section section
	name    string
	path    []lua.LValue // starts with the section's name
}

func (p rulePlace) byDefault() lua.LValue    { return member(p.section.defaults, p.path[1:]...) }
func (p rulePlace) underConsole() lua.LValue { return member(p.section.underConsole, p.path[1:]...) }

// explanation is the rule's comment, or that of the nearest table around it.
func (p rulePlace) explanation(keys map[string]writtenKey) string {
	for name := p.name; name != ""; name = name[:max(0, strings.LastIndexAny(name, ".["))] {
		if text := cmp.Or(strings.Join(keys[name].comments, " "), strings.Join(keys[name].shared, " ")); text != "" {
			return text
		}
	}
	return ""
}

func (b *rulebook) places() (all []rulePlace) {
	var visit func(at rulePlace)
	visit = func(at rulePlace) {
		table, isTable := at.byDefault().(*lua.LTable)
		if !isTable || b.open[table] || b.isList(table) {
			all = append(all, at)
			return
		}
		lua51.Each(table, func(key, _ lua.LValue) {
			visit(rulePlace{at.section, join(at.name, key), append(slices.Clip(at.path), key)})
		})
	}
	for _, s := range b.sections {
		visit(rulePlace{s, s.name, []lua.LValue{lua.LString(s.name)}})
	}
	return all
}

func (b *rulebook) describe(at rulePlace) Rule {
	rule := Rule{
		Name: at.name, Section: at.section.name, Type: b.typeOf(at.byDefault()), UnderFile: at.section.file,
		Default: ruleValue(at.byDefault()), Under: ruleValue(at.underConsole()), Value: ruleValue(member(b.merged, at.path...)),
	}
	sets := func(file string) bool {
		changes := b.changesIn(file, at.path...)
		return changes != lua.LNil && (rule.Type != "table" || !isEmptyTable(changes))
	}
	if sets(rulesFile) {
		rule.UnderFile = rulesFile
	}
	if rule.File = rule.UnderFile; sets(ConsoleRulesFile) {
		rule.File = ConsoleRulesFile
	}
	rule.Hides = slices.ContainsFunc(b.hidden, func(hidden hiddenRule) bool {
		rest, inside := strings.CutPrefix(hidden.name, at.name)
		return inside && (rest == "" || rest[0] == '.' || rest[0] == '[')
	})
	return rule
}

func (b *rulebook) typeOf(value lua.LValue) string {
	switch value := value.(type) {
	case lua51.ID:
		return "id"
	case *lua.LTable:
		if b.isList(value) {
			return "list"
		}
	}
	return value.Type().String()
}

func isEmptyTable(value lua.LValue) bool {
	table, ok := value.(*lua.LTable)
	if !ok {
		return false
	}
	first, _ := table.Next(lua.LNil)
	return first == lua.LNil
}

func ruleValue(value lua.LValue) RuleValue {
	text, _ := api.EncodeState(value, "") // the rules have loaded
	return RuleValue{JSON: cmp.Or(text, "{}"), Lua: literal{}.write("", value, "")}
}
