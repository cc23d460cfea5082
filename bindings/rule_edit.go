package bindings

import (
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/api"
	"brickyard/bindings/lua51"
)

const consoleHeader = `-- Brickyard's console writes this file. Its values are laid over those in rules.lua.
-- You can edit or delete it. When the console writes it again, it keeps each value and the comment above it.
`

const (
	setBy = "Set by "
	// MaxRuleBytes is the most text that one value may be given as.
	MaxRuleBytes = 256 << 10
	maxEditTries = 3
)

var valueBudget = lua51.Budget{Steps: 1_000_000, Time: 5 * time.Second, Bytes: 16 << 20}

// These are among the causes of an error from [Reloader.Edit]. With any other, the folder is at fault.
var (
	ErrNoSuchRule = errors.New("there is no such rule")
	ErrBadValue   = errors.New("that value is refused")
)

// RuleEdit is a change that is made in the console.
type RuleEdit struct {
	Name string
	// To needs one of its two forms. With neither, the console's change is taken back.
	To RuleValue
	By string
}

// Edit changes a rule in console_rules.lua, and returns once that is live. Nothing is written unless the
// whole folder loads with it and is approved.
func (r *Reloader) Edit(edit RuleEdit) (*Set, error) {
	if r.Folder.Path == "" {
		return nil, errors.New("this server has no scripts folder")
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	for range maxEditTries {
		before, err := r.Folder.Read()
		if err != nil {
			return nil, err
		}
		files, set, err := r.try(before, edit)
		if err != nil {
			return nil, err
		}
		// Specs take a while, and somebody may have saved a file meanwhile.
		if fingerprint(r.Folder.Read()) != before.digest() {
			continue
		}
		if err := r.Folder.replace(ConsoleRulesFile, files[ConsoleRulesFile]); err != nil {
			return nil, fmt.Errorf("the server cannot write %s in %s, so nothing was changed: %w", ConsoleRulesFile, r.Folder.Path, err)
		}
		r.seen = files.digest()
		r.swap(set, edit.By)
		return set, nil
	}
	return nil, errors.New("the scripts folder keeps changing, so nothing was changed; try again")
}

// try starts from the files on the disk and not from the live ones, so that an edit by hand is kept.
func (r *Reloader) try(before Files, edit RuleEdit) (Files, *Set, error) {
	quiet := r.Options
	quiet.Log = slog.New(slog.DiscardHandler)
	current, err := Load(before, quiet)
	if err != nil {
		return nil, nil, fmt.Errorf("the scripts folder does not load as it is, so mend this first: %w", err)
	}
	m := current.first // no zone has this version
	defer m.VM.Close()
	places := m.rules.places()
	i := slices.IndexFunc(places, func(at rulePlace) bool { return at.name == edit.Name })
	if i < 0 {
		return nil, nil, fmt.Errorf("%w: %q", ErrNoSuchRule, edit.Name)
	}
	at := places[i]
	wanted := at.underConsole()
	if edit.To != (RuleValue{}) {
		if wanted, err = m.readValue(at.name, edit.To); err != nil {
			return nil, nil, fmt.Errorf("%w: %w", ErrBadValue, err)
		}
	}

	files := Files{ConsoleRulesFile: m.rewriteConsoleRules(at, wanted, edit.By)}.Over(before)
	if len(files[ConsoleRulesFile]) > maxFileBytes {
		return nil, nil, fmt.Errorf("%w: %s would be larger than %d MiB", ErrBadValue, ConsoleRulesFile, maxFileBytes>>20)
	}
	set, err := Load(files, r.Options)
	if err == nil && !sameData(member(set.first.rules.merged, at.path...), wanted) {
		err = fmt.Errorf("%s would not come out as written: an entry can be taken away, but not a field of one", at.name)
	}
	if err == nil && r.Approve != nil {
		err = r.Approve(files)
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%w: %w", ErrBadValue, err)
	}
	return files, set, nil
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

// rewriteConsoleRules gives the file with one rule changed.
func (m *machine) rewriteConsoleRules(at rulePlace, wanted lua.LValue, by string) []byte {
	writer := literal{sorted: true, comments: map[string][]string{}}
	for name, key := range readKeys(m.set.files.text(ConsoleRulesFile)) {
		writer.comments[name] = key.comments
	}
	kept := slices.DeleteFunc(slices.Clone(writer.comments[at.name]), func(line string) bool { return strings.HasPrefix(line, setBy+`"`) })
	writer.comments[at.name] = append(kept, setBy+quoteLua(by)+".")

	change := m.rules.difference(at.byDefault(), at.underConsole(), wanted)
	changes := m.rules.with(m.rules.changesIn(ConsoleRulesFile), at.path, change)
	if changes == lua.LNil {
		changes = m.VM.L.NewTable()
	}
	return []byte(consoleHeader + "return " + writer.write("", changes, "") + "\n")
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

// replace writes a file wholly or not at all, and through a link if it is one.
func (f Folder) replace(name string, content []byte) error {
	if err := os.MkdirAll(f.Path, 0o755); err != nil {
		return err
	}
	path, mode := filepath.Join(f.Path, name), fs.FileMode(0o644)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if info, err := os.Stat(path); err == nil {
		if mode = info.Mode().Perm(); mode&0o200 == 0 {
			return errors.New("the file is read-only") // which a rename would not heed
		}
	}
	draft, err := os.CreateTemp(filepath.Dir(path), "."+name+".*") // a folder is read without its dot files
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	_ = draft.Chmod(mode) // some file systems have no modes
	_, err = draft.Write(content)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}
