package bindings

import (
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/api"
	"brickyard/bindings/lua51"
)

const (
	// MaxRuleBytes is the most text that one value may be given as.
	MaxRuleBytes = 256 << 10
	maxEditTries = 3
)

var valueBudget = lua51.Budget{Steps: 1_000_000, Time: 5 * time.Second, Bytes: 16 << 20}

// These are among the causes of an error from [Reloader.Edit]. With any other, the folder is at fault.
var (
	ErrNoSuchRule  = errors.New("there is no such rule")
	ErrBadValue    = errors.New("that value is refused")
	ErrNotRecorded = errors.New("the change could not be recorded, so it was not made")
)

// RuleEdit is a change that is made in the console.
type RuleEdit struct {
	Name string
	// To needs one of its two forms. With neither, the console's change is taken back.
	To RuleValue
	By string
	// Record, if set, is given the new value as Lua just before it goes live, and can prevent that.
	// If the change then fails after all, Retract is given the value that stays.
	Record  func(lua string) error
	Retract func(lua string)
}

// Edited is what came of a [RuleEdit].
type Edited struct {
	*Set
	// SavedAs is the path of the former file, if that had something typed by hand that the new one lacks.
	SavedAs string
}

// Edit changes a rule in console_rules.lua, and returns once that is live. Nothing is written unless the
// whole folder loads with it and is approved.
func (r *Reloader) Edit(edit RuleEdit) (Edited, error) {
	if r.Folder.Path == "" {
		return Edited{}, errors.New("this server has no scripts folder")
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for range maxEditTries {
		before, err := r.Folder.Read()
		if err != nil {
			return Edited{}, err
		}
		tried, err := r.try(before, edit)
		if err != nil {
			return Edited{}, err
		}
		savedAs, err := r.write(tried, edit)
		if errors.Is(err, errFolderChanged) {
			continue
		} else if err != nil {
			return Edited{}, err
		}
		if savedAs != "" {
			r.log().Warn(ConsoleRulesFile+" had been edited by hand, and is saved as it was", "as", savedAs)
		}
		r.seen = tried.after.digest()
		r.swap(tried.set, edit.By)
		return Edited{tried.set, savedAs}, nil
	}
	return Edited{}, errFolderChanged
}

var errFolderChanged = errors.New("the scripts folder keeps changing, so nothing was changed; try again")

// triedEdit is a change that loads.
type triedEdit struct {
	before, after Files
	set           *Set
	from, to      string // the rule's values, as Lua
	former        []byte // the file as it was, if that has to be saved
}

// write records the change between drafting the file and replacing it, so that no change is live without its record,
// and a folder that cannot be written leaves no record.
func (r *Reloader) write(t triedEdit, edit RuleEdit) (savedAs string, err error) {
	unwritable := func(err error) error {
		return fmt.Errorf("the server cannot write %s in %s, so nothing was changed: %w", ConsoleRulesFile, r.Folder.Path, err)
	}
	// Specs and the record take a while, and somebody may save a file meanwhile.
	hasChanged := func() bool { return fingerprint(r.Folder.Read()) != t.before.digest() }
	if hasChanged() {
		return "", errFolderChanged
	}
	draft, err := r.Folder.draft(ConsoleRulesFile, t.after[ConsoleRulesFile])
	if err != nil {
		return "", unwritable(err)
	}
	defer draft.discard()
	if edit.Record != nil {
		if err := edit.Record(t.to); err != nil {
			return "", fmt.Errorf("%w: %w", ErrNotRecorded, err)
		}
		defer func() {
			if err != nil {
				edit.Retract(t.from)
			}
		}()
		if hasChanged() {
			return "", errFolderChanged
		}
	}
	if savedAs, err = draft.replace(t.former); err != nil {
		return "", unwritable(err)
	}
	return savedAs, nil
}

// try starts from the files on the disk and not from the live ones, so that an edit by hand is kept.
func (r *Reloader) try(before Files, edit RuleEdit) (none triedEdit, _ error) {
	quiet := r.Options
	quiet.Log = slog.New(slog.DiscardHandler)
	current, err := Load(before, quiet)
	if err != nil {
		return none, fmt.Errorf("the scripts folder does not load as it is, so mend this first: %w", err)
	}
	m := current.first // no zone has this version
	defer m.VM.Close()
	places := m.rules.places()
	i := slices.IndexFunc(places, func(at rulePlace) bool { return at.name == edit.Name })
	if i < 0 {
		return none, fmt.Errorf("%w: %q", ErrNoSuchRule, edit.Name)
	}
	at := places[i]
	wanted := at.underConsole()
	if edit.To != (RuleValue{}) {
		if wanted, err = m.readValue(at.name, edit.To); err != nil {
			return none, fmt.Errorf("%w: %w", ErrBadValue, err)
		}
	}

	text, loses := m.rewriteConsoleRules(at, wanted, edit.By)
	files := Files{ConsoleRulesFile: []byte(text)}.Over(before)
	if len(files[ConsoleRulesFile]) > maxFileBytes {
		return none, fmt.Errorf("%w: %s would be larger than %d MiB", ErrBadValue, ConsoleRulesFile, maxFileBytes>>20)
	}
	set, err := Load(files, r.Options)
	if err == nil && !sameData(member(set.first.rules.merged, at.path...), wanted) {
		err = fmt.Errorf("%s would not come out as written: an entry can be taken away, but not a field of one", at.name)
	}
	if err == nil && r.Approve != nil {
		err = r.Approve(files)
	}
	if err != nil {
		return none, fmt.Errorf("%w: %w", ErrBadValue, err)
	}
	tried := triedEdit{before: before, after: files, set: set, from: oneLine(member(m.rules.merged, at.path...)), to: oneLine(wanted)}
	if loses {
		tried.former = before[ConsoleRulesFile]
	}
	return tried, nil
}

func (m *machine) readValue(name string, given RuleValue) (value lua.LValue, err error) {
	switch {
	case len(given.JSON)+len(given.Lua) > MaxRuleBytes:
		return nil, fmt.Errorf("it is longer than %d KiB", MaxRuleBytes>>10)
	case given.JSON != "":
		value, err = api.DecodeData(m.VM.L, given.JSON)
	default:
		value, err = m.evaluate(given.Lua)
	}
	if err == nil && value == lua.LNil {
		err = fmt.Errorf("%s needs a value", name)
	}
	if err == nil {
		_, err = api.EncodeState(value, name)
	}
	return value, err
}

func (m *machine) evaluate(expression string) (lua.LValue, error) {
	chunk, err := lua51.Compile("value", []byte("return "+expression), lua51.CompileOptions{Guarded: true})
	if err != nil {
		return nil, err
	}
	for _, global := range chunk.Globals() {
		if global.Name != "id" { // any other is a quiet nil, or not data
			return nil, fmt.Errorf("%s is not a value; text goes in quotes, as in %[1]q", global.Name)
		}
	}
	m.VM.Begin(valueBudget)
	defer m.VM.End()
	results, err := m.VM.Call(m.VM.Function(chunk), 2)
	if err != nil {
		return nil, err
	}
	if results[1] != lua.LNil {
		return nil, errors.New("that is several values; a list goes in braces, and a fraction has a point")
	}
	return results[0], nil
}

// difference is the least change that makes under into wanted, or nil. The rest of a table then still follows rules.lua.
func (b *rulebook) difference(base, under, wanted lua.LValue) lua.LValue {
	if sameData(under, wanted) {
		return lua.LNil
	}
	from, _ := under.(*lua.LTable)
	to, _ := wanted.(*lua.LTable)
	if from == nil || to == nil || b.isReplacedWhole(base, from) {
		return wanted
	}
	changes := b.vm.L.NewTable()
	lua51.Each(to, func(key, value lua.LValue) {
		changes.RawSet(key, b.difference(member(base, key), from.RawGet(key), value))
	})
	lua51.Each(from, func(key, _ lua.LValue) {
		if b.open[from] && to.RawGet(key) == lua.LNil {
			changes.RawSet(key, lua.LFalse)
		}
	})
	return changes
}

// with gives a copy of changes that has value at path. A table that this leaves empty is left out.
func (b *rulebook) with(changes lua.LValue, path []lua.LValue, value lua.LValue) lua.LValue {
	if len(path) == 0 {
		return value
	}
	copied := b.vm.L.NewTable()
	if table, ok := changes.(*lua.LTable); ok {
		lua51.Each(table, copied.RawSet)
	}
	if copied.RawSet(path[0], b.with(copied.RawGet(path[0]), path[1:], value)); isEmptyTable(copied) {
		return lua.LNil
	}
	return copied
}
