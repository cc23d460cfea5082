package bindings

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/api"
	"brickyard/bindings/lua51"
	"brickyard/internal/suggest"
)

// rulebook merges the operator's changes over the default rules, in one VM.
type rulebook struct {
	vm       *lua51.VM
	merged   *lua.LTable
	layers   []layer
	sections []section
	hidden   []hiddenRule
	open     map[*lua.LTable]bool
	defaults map[string]string // every rule's default, as text, by its dotted name
	values   map[string]string // and what it came to
}

// layer is one source of changes.
type layer struct {
	file    string
	changes *lua.LTable
}

// section is the rules that one file declares under one name.
type section struct {
	name, file   string
	defaults     *lua.LTable
	underConsole *lua.LTable // with the changes of rules.lua alone
}

// hiddenRule is a value in rules.lua that has no effect, because the console gave another.
type hiddenRule struct {
	name      string
	value, by lua.LValue
}

const maxRuleDepth = 16

func newRulebook(vm *lua51.VM) *rulebook {
	return &rulebook{
		vm: vm, merged: vm.L.NewTable(), open: map[*lua.LTable]bool{},
		defaults: map[string]string{}, values: map[string]string{},
	}
}

// declare adds a section, and gives it with every layer's changes.
func (b *rulebook) declare(name, file string, defaults *lua.LTable) (lua.LValue, error) {
	if b.merged.RawGetString(name) != lua.LNil {
		return nil, fmt.Errorf("the rules have a section %q already", name)
	}
	if _, err := api.EncodeState(defaults, "rules."+name); err != nil {
		return nil, err
	}
	b.flatten(name, defaults, b.defaults)
	declared := section{name: name, file: file, defaults: defaults, underConsole: defaults}
	merged, changes := defaults, lua.LNil
	for _, layer := range b.layers {
		more := layer.changes.RawGetString(name)
		if more == lua.LNil {
			continue
		}
		// Each layer is checked against the defaults, so that one file cannot narrow what the next may say.
		changes = b.combine(layer.file, name, defaults, changes, more)
		value, err := b.merge(name, defaults, changes, 0)
		if err != nil {
			return nil, &ruleError{layer.file, err}
		}
		if merged = value.(*lua.LTable); layer.file == rulesFile {
			declared.underConsole = merged
		}
	}
	b.flatten(name, merged, b.values)
	b.guard("rules."+name, merged)
	b.vm.FreezeTable(merged, "rules are changed in "+rulesFile)
	b.merged.RawSetString(name, merged)
	b.sections = append(b.sections, declared)
	return merged, nil
}

// combine lays a file's changes over the earlier ones, which have been checked.
func (b *rulebook) combine(file, name string, base, earlier, changes lua.LValue) lua.LValue {
	lower, _ := earlier.(*lua.LTable)
	upper, _ := changes.(*lua.LTable)
	if lower == nil || upper == nil || b.isReplacedWhole(base, lower) {
		if file == ConsoleRulesFile && earlier != lua.LNil && !sameData(earlier, changes) {
			b.hidden = append(b.hidden, hiddenRule{name, earlier, changes})
		}
		return changes
	}
	both := b.vm.L.NewTable()
	lua51.Each(lower, both.RawSet)
	lua51.Each(upper, func(key, value lua.LValue) {
		both.RawSet(key, b.combine(file, join(name, key), member(base, key), lower.RawGet(key), value))
	})
	return both
}

// isReplacedWhole goes by a table's default, or by the table itself if it has none.
func (b *rulebook) isReplacedWhole(base lua.LValue, table *lua.LTable) bool {
	if byDefault, ok := base.(*lua.LTable); ok {
		return b.isList(byDefault)
	}
	return b.isList(table)
}

// changesIn is what a file says of the rule at a path, or nil.
func (b *rulebook) changesIn(file string, path ...lua.LValue) lua.LValue {
	for _, layer := range b.layers {
		if layer.file == file {
			return member(layer.changes, path...)
		}
	}
	return lua.LNil
}

// member is the value at a path, or nil.
func member(value lua.LValue, path ...lua.LValue) lua.LValue {
	for _, key := range path {
		table, ok := value.(*lua.LTable)
		if !ok {
			return lua.LNil
		}
		value = table.RawGet(key)
	}
	return value
}

func sameData(a, b lua.LValue) bool {
	first, err := api.EncodeState(a, "")
	second, err2 := api.EncodeState(b, "")
	return err == nil && err2 == nil && a.Type() == b.Type() && first == second
}

// ruleError blames the file that has the wrong rule, not the script that declared the section.
type ruleError struct {
	file string
	err  error
}

func (e *ruleError) Error() string { return e.file + ": " + e.err.Error() }

// finish is for when every section has been declared: a change that is left over is a mistake.
func (b *rulebook) finish() (err error) {
	for _, layer := range b.layers {
		lua51.Each(layer.changes, func(key, _ lua.LValue) {
			if err == nil && b.merged.RawGet(key) == lua.LNil {
				err = &ruleError{layer.file, b.unknown(key.String())}
			}
		})
	}
	b.refuseUnknownReads("rules", b.merged)
	return err
}

// merge gives base with changes made to it, leaving both as they are.
func (b *rulebook) merge(name string, base, changes lua.LValue, depth int) (lua.LValue, error) {
	if kindOf(base) != kindOf(changes) {
		return nil, fmt.Errorf("%s must be %s, not %s", name, kindOf(base), show(changes))
	}
	if n, ok := changes.(lua.LNumber); ok && math.IsNaN(float64(n)) {
		return nil, fmt.Errorf("%s is not a number", name)
	}
	table, isTable := base.(*lua.LTable)
	switch {
	case !isTable:
		_, err := api.EncodeState(changes, name)
		return changes, err
	case depth == maxRuleDepth:
		return nil, fmt.Errorf("%s is nested too deep", name)
	case b.isList(table):
		return b.replaceList(name, table, changes.(*lua.LTable), depth+1)
	default:
		return b.mergeTable(name, table, changes.(*lua.LTable), depth+1)
	}
}

// isList is true of an empty table too, which takes whatever replaces it.
func (b *rulebook) isList(table *lua.LTable) bool {
	first, _ := table.Next(lua.LNil)
	return !b.open[table] && (first == lua.LNil || first == lua.LNumber(1))
}

func (b *rulebook) replaceList(name string, base, changes *lua.LTable, depth int) (lua.LValue, error) {
	example := base.RawGetInt(1)
	if example == lua.LNil {
		_, err := api.EncodeState(changes, name)
		return changes, err
	}
	list := b.vm.L.NewTable()
	for key, value := changes.Next(lua.LNil); key != lua.LNil; key, value = changes.Next(key) {
		if key != lua.LNumber(lua51.Len(list)+1) {
			return nil, fmt.Errorf("%s must be a list, and has the key %s", name, key)
		}
		entry, err := b.newEntry(join(name, key), example, value, depth)
		if err != nil {
			return nil, err
		}
		list.RawSet(key, entry)
	}
	return list, nil
}

func (b *rulebook) mergeTable(name string, base, changes *lua.LTable, depth int) (lua.LValue, error) {
	merged := b.vm.L.NewTable()
	b.open[merged] = b.open[base]
	lua51.Each(base, merged.RawSet)
	exampleKey, example := base.Next(lua.LNil)
	for key, value := changes.Next(lua.LNil); key != lua.LNil; key, value = changes.Next(key) {
		var err error
		switch old := base.RawGet(key); {
		case b.open[base] && value == lua.LFalse && kindOf(example) != kindOf(value):
			value = lua.LNil
		case old != lua.LNil:
			value, err = b.merge(join(name, key), old, value, depth)
		case !b.open[base]:
			err = b.unknown(join(name, key))
		case example == lua.LNil:
			_, err = api.EncodeState(value, join(name, key))
		case key.Type() != exampleKey.Type():
			err = fmt.Errorf("the keys of %s must each be %s, not %s", name, kindOf(exampleKey), show(key))
		default:
			value, err = b.newEntry(join(name, key), example, value, depth)
		}
		if err != nil {
			return nil, err
		}
		merged.RawSet(key, value)
	}
	return merged, nil
}

// newEntry checks a value that has no default against one of its neighbours.
func (b *rulebook) newEntry(name string, example, value lua.LValue, depth int) (lua.LValue, error) {
	merged, err := b.merge(name, example, value, depth)
	if record, ok := example.(*lua.LTable); ok && err == nil && !b.isList(record) && !b.open[record] {
		lua51.Each(record, func(key, _ lua.LValue) {
			if err == nil && value.(*lua.LTable).RawGet(key) == lua.LNil {
				err = fmt.Errorf("%s is missing", join(name, key))
			}
		})
	}
	return merged, err
}

// unknown names the nearest valid key. One that is spelt right but in the wrong section is nearest of all.
func (b *rulebook) unknown(name string) error {
	leaf := name[strings.LastIndex(name, ".")+1:]
	var known, sameLeaf []string
	for rule := range b.defaults {
		for part := rule; part != ""; part = part[:max(0, strings.LastIndexAny(part, ".["))] {
			known = append(known, part)
			if strings.HasSuffix("."+part, "."+leaf) {
				sameLeaf = append(sameLeaf, part)
			}
		}
	}
	nearest, edits := suggest.Nearest(name, known)
	if len(sameLeaf) > 0 && edits > 2 {
		nearest, _ = suggest.Nearest(name, sameLeaf)
	}
	return fmt.Errorf("there is no rule %s; the nearest is %s", name, nearest)
}

// guard makes a misspelt rule an error where it is read, and not a quiet nil.
func (b *rulebook) guard(name string, table *lua.LTable) {
	if !b.open[table] && !b.isList(table) {
		b.refuseUnknownReads(name, table)
	}
	lua51.Each(table, func(key, value lua.LValue) {
		if inner, ok := value.(*lua.LTable); ok {
			b.guard(join(name, key), inner)
		}
	})
}

func (b *rulebook) refuseUnknownReads(name string, table *lua.LTable) {
	metatable := b.vm.L.CreateTable(0, 1)
	metatable.RawSetString("__index", b.vm.L.NewFunction(func(L *lua.LState) int {
		key, isName := L.Get(2).(lua.LString)
		if isName {
			var known []string
			lua51.Each(table, func(key, _ lua.LValue) { known = append(known, key.String()) })
			lua51.Raise(L, fmt.Errorf("%s has no key %q%s", name, string(key), suggest.Hint(string(key), known)))
		}
		return 0
	}))
	table.Metatable = metatable
}

func (b *rulebook) flatten(name string, value lua.LValue, into map[string]string) {
	if table, ok := value.(*lua.LTable); ok && !b.isList(table) {
		lua51.Each(table, func(key, value lua.LValue) { b.flatten(join(name, key), value, into) })
		return
	}
	if into[name], _ = api.EncodeState(value, name); into[name] == "" {
		into[name] = "{}"
	}
}

func join(name string, key lua.LValue) string {
	if key.Type() == lua.LTString {
		return name + "." + key.String()
	}
	return name + "[" + key.String() + "]"
}

func kindOf(value lua.LValue) string {
	if value.Type() == lua.LTBool {
		return "true or false"
	}
	return "a " + value.Type().String()
}

func show(value lua.LValue) string {
	switch value := value.(type) {
	case lua.LString:
		return fmt.Sprintf("the string %q", string(value))
	case lua.LNumber, lua.LBool:
		return value.String()
	}
	return kindOf(value)
}

// ruleChanges lists how two sets of values differ, as "bbb.consume_bricks: false -> true".
func ruleChanges(from, to map[string]string) []string {
	names := maps.Clone(from)
	maps.Copy(names, to)
	orNone := func(value string) string {
		if value == "" {
			return "none"
		}
		return value
	}
	var changes []string
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if from[name] != to[name] {
			changes = append(changes, fmt.Sprintf("%s: %s -> %s", name, orNone(from[name]), orNone(to[name])))
		}
	}
	return changes
}
