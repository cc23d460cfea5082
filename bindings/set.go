package bindings

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/api"
	"brickyard/bindings/lua51"
	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/internal/suggest"
	"brickyard/plan/masonry"
)

// Options says how scripts are loaded.
type Options struct {
	Catalog *catalog.Catalog
	Log     *slog.Logger
	// Rules is further changes to lay over rules.lua, in order, each as stored data.
	Rules []string
	// Compiler keeps compiled files between loads. Without one, each load compiles afresh.
	Compiler *Compiler
	// Budget bounds each action. The zero value is lua51.DefaultBudget.
	Budget lua51.Budget
	// Interrupt is for each VM: see [lua51.VM].
	Interrupt func() error
}

// Set is one version of the scripts, known to load. It never changes.
type Set struct {
	// Version is the same wherever the scripts are the same.
	Version string
	// Warnings is what looks like a mistake, though it loads.
	Warnings []string
	// Hidden tells of each value in rules.lua that has no effect, because the console gave another.
	Hidden []string
	// Loaded is when it was made.
	Loaded time.Time

	options     Options
	files       Files
	read        survey
	first       *machine // proves that it loads, and answers questions about it
	timers      []core.Timer
	planCatalog *masonry.Catalog
	homeMap     uint16
	rules       string
	strikes     strikes
	listed      func() ([]Rule, error)

	mu   sync.Mutex
	idle []*machine
}

// Load lays an operator's files over the built-in ones and runs them. An error names the file and the line.
func Load(operator Files, options Options) (*Set, error) {
	if options.Catalog == nil {
		options.Catalog = catalog.BuiltIn()
	}
	if options.Log == nil {
		options.Log = slog.New(slog.DiscardHandler)
	}
	if options.Compiler == nil {
		options.Compiler = &Compiler{}
	}
	if options.Budget == (lua51.Budget{}) {
		options.Budget = lua51.DefaultBudget
	}
	set := &Set{Loaded: time.Now(), options: options, files: operator.Over(BuiltIn()).Scripts()}
	set.Version, set.listed = set.files.digest(), sync.OnceValues(set.listRules)
	var err error
	if set.read, err = set.survey(); err != nil {
		return nil, err
	}

	first, err := newMachine(set, options.Log)
	if err != nil {
		return nil, err
	}
	set.first, set.idle = first, []*machine{first}
	for _, timer := range first.Registry.Timers {
		set.timers = append(set.timers, timer.Timer)
	}
	if err := set.checkRules(); err != nil {
		return nil, err
	}
	if set.rules, err = api.EncodeState(first.rules.merged, "rules"); err != nil {
		return nil, err
	}
	if set.planCatalog, err = options.Compiler.planCatalog(first.rules.merged); err != nil {
		return nil, &ruleError{first.rules.blameForCatalog(), err}
	}
	set.warn(operator)
	return set, nil
}

func (s *Set) chunk(name string) (*lua51.Chunk, error) {
	return s.options.Compiler.compile(name, s.files[name])
}

// checkRules checks the one rule that Go reads.
func (s *Set) checkRules() error {
	const rule = "character.home_map"
	home, err := strconv.ParseUint(s.first.rules.values[rule], 10, 16)
	if s.homeMap = uint16(home); err != nil || s.options.Catalog.Map(s.homeMap) == nil {
		var known []uint16
		for _, m := range s.options.Catalog.Maps() {
			known = append(known, m.ID)
		}
		file := rulesFile
		if s.first.rules.changesIn(ConsoleRulesFile, lua.LString("character"), lua.LString("home_map")) != lua.LNil {
			file = ConsoleRulesFile
		}
		return &ruleError{file, fmt.Errorf("%s must be one of the maps %v", rule, known)}
	}
	return nil
}

// blameForCatalog is the file that spoils the house catalogue.
func (b *rulebook) blameForCatalog() string {
	for _, s := range b.sections {
		if s.name == planCatalogSection && b.changesIn(ConsoleRulesFile, lua.LString(s.name)) != lua.LNil {
			text, _ := api.EncodeState(s.underConsole, s.name) // it has been merged
			if _, err := masonry.ReadCatalog([]byte(text)); err == nil {
				return ConsoleRulesFile
			}
		}
	}
	return rulesFile
}

func (s *Set) warn(operator Files) {
	for _, rule := range s.first.rules.hidden {
		s.Hidden = append(s.Hidden, fmt.Sprintf("%s sets %s to %s, which hides the %s in %s",
			ConsoleRulesFile, rule.name, oneLine(rule.by), oneLine(rule.value), rulesFile))
	}
	for _, name := range slices.Sorted(maps.Keys(s.read.posts)) {
		if len(s.first.Registry.Listeners(name)) == 0 {
			s.Warnings = append(s.Warnings, fmt.Sprintf("%s: nothing listens to the post %q", s.read.posts[name], name))
		}
	}
	for _, name := range operator.Names() {
		switch stem := strings.TrimSuffix(name, path.Ext(name)); {
		case !isStray(name):
		case strings.EqualFold(path.Ext(name), ".lua"):
			s.Warnings = append(s.Warnings, fmt.Sprintf("%s is ignored, because there is also %s.lua; remove one of them", name, stem))
		default:
			s.Warnings = append(s.Warnings, fmt.Sprintf("%s is ignored, because its name ends in %s; rename it to %s", name, path.Ext(name), stem))
		}
	}
	var globals []string
	lua51.Each(s.first.VM.L.G.Global, func(name, _ lua.LValue) { globals = append(globals, name.String()) })
	for _, name := range operator.Scripts().Names() {
		if _, loaded := s.first.modules[name]; !loaded {
			s.Warnings = append(s.Warnings, fmt.Sprintf("%s is never loaded; move it to %s/, or require it from a file there", name, modsFolder))
			continue
		}
		chunk, _ := s.chunk(name) // it has loaded
		for _, global := range chunk.Globals() {
			if s.first.VM.L.GetGlobal(global.Name) == lua.LNil {
				s.Warnings = append(s.Warnings, fmt.Sprintf("%s:%d: there is no global %q%s", name, global.Line, global.Name, globalHint(global.Name, globals)))
			}
		}
	}
}

func globalHint(name string, globals []string) string {
	if name == "zone" {
		return "; a player's is player.zone"
	}
	return suggest.Hint(name, globals)
}

// Rules is the merged rules, as stored data.
func (s *Set) Rules() string { return s.rules }

// Changes lists how the rules differ from their defaults.
func (s *Set) Changes() []string { return ruleChanges(s.first.rules.defaults, s.first.rules.values) }

// borrow gives an idle machine, or loads another.
func (s *Set) borrow() (*machine, error) {
	s.mu.Lock()
	if last := len(s.idle) - 1; last >= 0 {
		m := s.idle[last]
		s.idle = s.idle[:last]
		s.mu.Unlock()
		return m, nil
	}
	s.mu.Unlock()
	return newMachine(s, slog.New(slog.DiscardHandler)) // what the files log as they load has been said once
}

func (s *Set) giveBack(m *machine) {
	if m.VM.Spoiled() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.idle = append(s.idle, m)
}

// Compiler compiles each version of a file once. The zero value is ready for use.
type Compiler struct {
	// Coverage, if set, counts the lines that run.
	Coverage *lua51.Coverage
	// CountAs gives the name that a file is counted under, or "" to leave it out. Without it, each has its own.
	CountAs func(name string, source []byte) string

	chunks        sync.Map
	latestCatalog atomic.Pointer[readCatalog]
}

type chunkKey struct {
	name string
	hash [sha256.Size]byte
}

// CountedAs is the name that a file's lines are counted under, or "" if they are not.
func (c *Compiler) CountedAs(name string, source []byte) string {
	if c.CountAs == nil {
		return name
	}
	return c.CountAs(name, source)
}

func (c *Compiler) compile(name string, source []byte) (*lua51.Chunk, error) {
	key := chunkKey{name, sha256.Sum256(source)}
	if chunk, ok := c.chunks.Load(key); ok {
		return chunk.(*lua51.Chunk), nil
	}
	options := lua51.CompileOptions{Guarded: true, CountAs: c.CountedAs(name, source)}
	if options.CountAs != "" {
		options.Coverage = c.Coverage
	}
	chunk, err := lua51.Compile(name, source, options)
	if err == nil {
		c.chunks.Store(key, chunk)
	}
	return chunk, err
}
