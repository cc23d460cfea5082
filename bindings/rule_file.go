package bindings

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// This file writes console_rules.lua, without losing what somebody has typed into it.

const consoleHeader = `-- Brickyard's console writes this file. Its values are laid over those in rules.lua.
-- You can edit or delete it. When the console writes it again, it keeps each value and the comment above it.
-- If that would lose anything else of yours, it first saves the file beside this one, as console_rules.lua.N.bak.
`

// signature is the one comment on a rule that is the console's own.
var signature = regexp.MustCompile(`^Set by "(?:\\.|[^"\\])*"\.$`)

// rewriteConsoleRules gives the file with one rule changed, and says whether that loses something typed by hand.
func (m *machine) rewriteConsoleRules(at rulePlace, wanted lua.LValue, by string) (text string, loses bool) {
	old, oldChanges := m.set.files.text(ConsoleRulesFile), m.rules.changesIn(ConsoleRulesFile)
	comments := map[string][]string{}
	for name, key := range readKeys(old) {
		comments[name] = key.comments
	}
	isAsWritten := strings.TrimSpace(old) == "" || old == consoleText(oldChanges, comments)

	comments[at.name] = append(typed(comments[at.name]), "Set by "+quoteLua(by)+".")
	change := m.rules.difference(at.byDefault(), at.underConsole(), wanted)
	text = consoleText(m.rules.with(oldChanges, at.path, change), comments)

	loses = !isAsWritten
	left := readKeys(text)
	for name, lines := range comments { // a rule that is reset takes its comments along
		loses = loses || !slices.Equal(typed(lines), typed(left[name].comments))
	}
	return text, loses
}

func typed(comments []string) []string {
	return slices.DeleteFunc(slices.Clone(comments), signature.MatchString)
}

func consoleText(changes lua.LValue, comments map[string][]string) string {
	table := "{}"
	if changes != lua.LNil {
		table = literal{sorted: true, comments: comments}.write("", changes, "")
	}
	return consoleHeader + "return " + table + "\n"
}

// draft is a file's next content, written beside it, so that little can still go wrong in replacing it.
type draft struct {
	temporary, path string
	mode            fs.FileMode
}

// draft goes through a link if the file is one.
func (f Folder) draft(name string, content []byte) (*draft, error) {
	if err := os.MkdirAll(f.Path, 0o755); err != nil {
		return nil, err
	}
	d := &draft{path: filepath.Join(f.Path, name), mode: 0o644}
	if target, err := filepath.EvalSymlinks(d.path); err == nil {
		d.path = target
	}
	if info, err := os.Stat(d.path); err == nil {
		if d.mode = info.Mode().Perm(); d.mode&0o200 == 0 {
			return nil, errors.New("the file is read-only") // which a rename would not heed
		}
	}
	file, err := os.CreateTemp(filepath.Dir(d.path), "."+name+".*") // a folder is read without its dot files
	if err != nil {
		return nil, err
	}
	d.temporary = file.Name()
	_ = file.Chmod(d.mode) // some file systems have no modes
	return d, fill(file, content)
}

// fill closes a new file, and removes it if it could not be written whole.
func fill(file *os.File, content []byte) error {
	_, err := file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

func (d *draft) discard() { _ = os.Remove(d.temporary) }

// replace puts the draft in the file's place. Unless former is nil, it first saves that under the first free number.
func (d *draft) replace(former []byte) (savedAs string, err error) {
	for number := 1; former != nil && savedAs == ""; number++ {
		path := fmt.Sprintf("%s.%d.bak", d.path, number)
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, d.mode)
		if err == nil {
			savedAs, err = path, fill(file, former)
		}
		if err != nil && !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
	return savedAs, os.Rename(d.temporary, d.path)
}
