package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/internal/suggest"
)

// Profile is a set of flags from a .busted file.
type Profile struct {
	Options         Options // selection and order
	Paths           []string
	Pattern         string
	ExcludePatterns []string
	Output          string
	Helper          string // a path
	LPath           string // for SearchPath
	Verbose         bool
	Coverage        bool
	NoRecursive     bool
	SuppressPending bool
}

// ignoredKeys mean something only to busted itself.
var ignoredKeys = []string{
	"Xhelper", "Xoutput", "auto-insulate", "coverage-config-file", "cpath", "defer-print", "enable-sound",
	"ignore-lua", "lang", "loaders", "lua",
}

// ReadProfile runs a .busted file and returns its named profile laid over `_all`.
// With no name it takes `default`, which may be absent.
func ReadProfile(file File, name string) (Profile, error) {
	vm := lua51.New(lua51.Options{Trusted: true})
	defer vm.Close()
	chunk, err := lua51.Compile(file.Name, file.Source, lua51.CompileOptions{})
	if err != nil {
		return Profile{}, err
	}
	vm.Begin(lua51.Budget{Time: 5 * time.Second})
	results, err := vm.Call(vm.Function(chunk), 1)
	if err != nil {
		return Profile{}, err
	}
	profiles, ok := results[0].(*lua.LTable)
	if !ok {
		return Profile{}, fmt.Errorf("%s must return a table of profiles", file.Name)
	}
	if name != "" && profiles.RawGetString(name) == lua.LNil {
		var names []string
		lua51.Each(profiles, func(key, _ lua.LValue) { names = append(names, key.String()) })
		return Profile{}, fmt.Errorf("%s has no profile %q%s", file.Name, name, suggest.Hint(name, names))
	}
	var profile Profile
	for _, layer := range []string{"_all", cmp.Or(name, "default")} {
		if err := profile.read(profiles.RawGetString(layer)); err != nil {
			return Profile{}, fmt.Errorf("%s: profile %q: %w", file.Name, layer, err)
		}
	}
	return profile, nil
}

// negated is a flag that is stored as its opposite.
type negated struct{ *bool }

func (p *Profile) fields() map[string]any {
	o := &p.Options
	return map[string]any{
		"ROOT": &p.Paths, "pattern": &p.Pattern, "exclude-pattern": &p.ExcludePatterns, "output": &p.Output,
		"helper": &p.Helper, "lpath": &p.LPath, "verbose": &p.Verbose, "coverage": &p.Coverage,
		"tags": &o.Tags, "exclude-tags": &o.ExcludeTags, "filter": &o.Filter, "filter-out": &o.FilterOut,
		"name": &o.Names, "list": &o.List, "lazy": &o.Lazy, "seed": &o.Seed, "repeat": &o.Repeat,
		"shuffle": &o.Shuffle, "shuffle-tests": &o.Shuffle, "shuffle-files": &o.Shuffle,
		"sort": &o.Sort, "sort-tests": &o.Sort, "sort-files": &o.Sort,
		"keep-going": negated{&o.NoKeepGoing}, "no-keep-going": &o.NoKeepGoing,
		"recursive": negated{&p.NoRecursive}, "suppress-pending": &p.SuppressPending,
	}
}

func (p *Profile) read(layer lua.LValue) error {
	if layer == lua.LNil {
		return nil
	}
	table, ok := layer.(*lua.LTable)
	if !ok {
		return errors.New("must be a table")
	}
	fields := p.fields()
	var problems []error
	lua51.Each(table, func(key, value lua.LValue) {
		name := key.String()
		if field, known := fields[name]; known {
			if wanted, ok := assign(field, value); !ok {
				problems = append(problems, fmt.Errorf("%s must be %s", name, wanted))
			}
		} else if !slices.Contains(ignoredKeys, name) {
			hint := suggest.Hint(name, slices.Sorted(maps.Keys(fields)))
			problems = append(problems, fmt.Errorf("unknown key %q%s", name, hint))
		}
	})
	return errors.Join(problems...)
}

// assign stores value in a field, and says what the field takes.
func assign(field any, value lua.LValue) (wanted string, ok bool) {
	flag, isFlag := value.(lua.LBool)
	number, isNumber := value.(lua.LNumber)
	isWhole := isNumber && lua.LNumber(int64(number)) == number
	list, isList := stringsOf(value)
	switch field := field.(type) {
	case *bool:
		*field = bool(flag)
		return "true or false", isFlag
	case negated:
		*field.bool = !bool(flag)
		return "true or false", isFlag
	case *int:
		*field = int(number)
		return "a whole number", isWhole
	case *int64:
		*field = int64(number)
		return "a whole number", isWhole
	case *string:
		*field = cmp.Or(list...)
		return "one string", isList && len(list) <= 1
	}
	*field.(*[]string) = list
	return "a string or a list of strings", isList
}

func stringsOf(value lua.LValue) (list []string, ok bool) {
	table, ok := value.(*lua.LTable)
	if !ok {
		return []string{value.String()}, value.Type() == lua.LTString
	}
	lua51.Each(table, func(_, item lua.LValue) {
		list, ok = append(list, item.String()), ok && item.Type() == lua.LTString
	})
	return list, ok
}
