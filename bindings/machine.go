package bindings

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/api"
	"brickyard/bindings/lua51"
	"brickyard/internal/suggest"
)

// loadBudget is for running the top of every file. Nobody is waiting on it as they are on a handler.
var loadBudget = lua51.Budget{Steps: 20_000_000, Time: 5 * time.Second, Bytes: 256 << 20}

// machine is a VM with one version of the scripts loaded and frozen. Any zone may borrow it.
type machine struct {
	*api.Runtime
	set     *Set
	rules   *rulebook
	modules map[string]lua.LValue // by path
	loading []string              // the files being run, outermost first
	script  *script               // the transaction that has borrowed it
}

func newMachine(set *Set, log *slog.Logger) (*machine, error) {
	vm := lua51.New(lua51.Options{})
	m := &machine{Runtime: api.NewRuntime(vm, set.options.Catalog, log), set: set, rules: newRulebook(vm), modules: map[string]lua.LValue{}}
	m.Host, m.Registry, m.Loading = m, api.NewRegistry(), true
	m.PlanCatalog = set.PlanCatalog
	vm.Random = rand.New(rand.NewPCG(1, 1)) // so that every machine of a version loads alike
	vm.Interrupt = set.options.Interrupt
	m.Install()

	vm.Begin(loadBudget)
	err := m.load()
	vm.End()
	if err != nil {
		vm.Close()
		if wrongRule, ok := errors.AsType[*ruleError](err); ok {
			return nil, wrongRule
		}
		return nil, err
	}

	m.Loading = false
	roots := append(m.Registry.Functions(), m.rules.merged)
	for _, module := range m.modules {
		roots = append(roots, module)
	}
	vm.FrozenHint = "Lua holds no state between actions; keep it in player.state, or in zone.state (a player's zone is player.zone)"
	vm.Freeze(roots...)
	return m, nil
}

func (m *machine) load() error {
	if err := m.loadRules(); err != nil {
		return err
	}
	names := m.set.files.Names()
	for _, inMod := range []bool{false, true} {
		m.Registry.InMod = inMod
		for _, name := range names {
			if (inMod && isMod(name)) || (!inMod && isBuiltInScript(name)) {
				if _, err := m.module(name); err != nil {
					return err
				}
			}
		}
	}
	// Modules that only handlers ask for load now too, since nothing can load after the freeze.
	for _, name := range m.set.read.reached {
		if _, err := m.module(name); err != nil {
			return err
		}
	}
	return m.rules.finish()
}

func (m *machine) loadRules() error {
	defaults, err := m.ruleTable(defaultsFile)
	if err != nil {
		return err
	}
	for _, name := range []string{rulesFile, ConsoleRulesFile} {
		if _, ok := m.set.files[name]; !ok {
			continue
		}
		changes, err := m.ruleTable(name)
		if err != nil {
			return err
		}
		m.rules.layers = append(m.rules.layers, layer{name, changes})
	}
	for _, text := range m.set.options.Rules {
		changes, err := api.DecodeState(m.VM.L, text)
		if err != nil {
			return fmt.Errorf("the rules given: %w", err)
		}
		m.rules.layers = append(m.rules.layers, layer{"the rules given", changes})
	}
	lua51.Each(defaults, func(name, value lua.LValue) {
		if section, ok := value.(*lua.LTable); err == nil && ok {
			_, err = m.rules.declare(name.String(), defaultsFile, section)
		} else if err == nil {
			err = fmt.Errorf("%s: %s must be a table of rules", defaultsFile, name)
		}
	})
	return err
}

func (m *machine) ruleTable(name string) (*lua.LTable, error) {
	value, err := m.module(name)
	table, ok := value.(*lua.LTable)
	if err == nil && !ok {
		err = fmt.Errorf("%s: it must return a table, as in `return { bbb = { consume_bricks = true } }`; with no changes, `return {}`", name)
	}
	return table, err
}

// module runs a file once, and gives what it returned.
func (m *machine) module(name string) (lua.LValue, error) {
	if loaded, ok := m.modules[name]; ok {
		return loaded, nil
	}
	if !m.Loading {
		return nil, fmt.Errorf("%s was not loaded with the scripts; require it at the top of the file", name)
	}
	if i := slices.Index(m.loading, name); i >= 0 {
		return nil, fmt.Errorf("these files require each other: %s", strings.Join(slices.Concat(m.loading[i:], []string{name}), " -> "))
	}
	chunk, err := m.set.chunk(name)
	if err != nil {
		return nil, err
	}
	m.loading = append(m.loading, name)
	results, err := m.VM.Call(m.VM.Function(chunk), 1, lua.LString(moduleName(name)))
	m.loading = m.loading[:len(m.loading)-1]
	if err != nil {
		return nil, err
	}
	if m.modules[name] = results[0]; results[0] == lua.LNil {
		m.modules[name] = lua.LTrue
	}
	return m.modules[name], nil
}

func moduleName(file string) string {
	return strings.ReplaceAll(strings.TrimSuffix(file, ".lua"), "/", ".")
}

// ModulePath is the file that require looks for.
func ModulePath(module string) string { return strings.ReplaceAll(module, ".", "/") + ".lua" }

// Require implements [api.Host].
func (m *machine) Require(module string) (lua.LValue, error) {
	name := ModulePath(module)
	if name == rulesFile {
		return m.rules.merged, nil
	}
	if _, ok := m.set.files[name]; !ok {
		var known []string
		for name := range m.set.files {
			known = append(known, moduleName(name))
		}
		return nil, fmt.Errorf("there is no module %q (%s)%s", module, name, suggest.Hint(module, known))
	}
	return m.module(name)
}

// DeclareRules implements [api.Host].
func (m *machine) DeclareRules(section string, defaults *lua.LTable) (lua.LValue, error) {
	return m.rules.declare(section, m.loading[len(m.loading)-1], defaults)
}

// OpenTable implements [api.Host].
func (m *machine) OpenTable(table *lua.LTable) { m.rules.open[table] = true }

// Posts implements [api.Host].
func (m *machine) Posts(name string) (surely, maybe bool) {
	return m.set.read.posts[name] != "", m.set.read.postsByVariable
}

// Call implements [api.Host].
func (m *machine) Call(callback *api.Callback, args ...lua.LValue) error {
	return m.script.call(callback, args...)
}

// Status implements [api.Host].
func (m *machine) Status() (version string, changes []string, lastReload string) {
	return m.set.Version, m.set.Changes(), m.script.engine.lastReload()
}

// Reload implements [api.Host].
func (m *machine) Reload() string { return m.script.engine.reloadOnRequest() }
