package spec

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
)

// patterns matches Lua patterns, in a VM that no spec can change.
type patterns struct{ vm *lua51.VM }

func newPatterns() patterns { return patterns{lua51.New(lua51.Options{Trusted: true})} }

func (p patterns) close() { p.vm.Close() }

// any reports whether one of the patterns is found in text.
func (p patterns) any(list []string, text string) (bool, error) {
	for _, pattern := range list {
		p.vm.Begin(lua51.Budget{Time: time.Second})
		found, err := p.vm.Call(p.vm.L.GetField(p.vm.L.GetGlobal("string"), "find"), 1,
			lua.LString(text), lua.LString(pattern))
		p.vm.End()
		if err != nil {
			return false, fmt.Errorf("cannot use the Lua pattern %q: %w", pattern, err)
		}
		if found[0] != lua.LNil {
			return true, nil
		}
	}
	return false, nil
}

// selector decides by their full names which tests and blocks run.
type selector struct {
	patterns
	tags, excludeTags        *regexp.Regexp
	filter, filterOut, names []string
}

func newSelector(opts Options) *selector {
	return &selector{
		newPatterns(), anyTag(opts.Tags), anyTag(opts.ExcludeTags), opts.Filter, opts.FilterOut, opts.Names,
	}
}

// anyTag matches a name that holds one of the tags as a whole word. It is nil when there are none.
func anyTag(lists []string) *regexp.Regexp {
	var tags []string
	for tag := range strings.SplitSeq(strings.ToValidUTF8(strings.Join(lists, ","), "\uFFFD"), ",") {
		if tag = strings.TrimPrefix(strings.TrimSpace(tag), "#"); tag != "" {
			tags = append(tags, regexp.QuoteMeta(tag))
		}
	}
	if tags == nil {
		return nil
	}
	return regexp.MustCompile(`#(` + strings.Join(tags, "|") + `)($|[^\pL\pN_-])`)
}

// admits applies the exclusions to a block, and every option to a test.
func (s *selector) admits(name string, test bool) (bool, error) {
	if s.excludeTags != nil && s.excludeTags.MatchString(name) {
		return false, nil
	}
	if out, err := s.any(s.filterOut, name); out || err != nil {
		return false, err
	}
	switch {
	case !test:
		return true, nil
	case s.tags != nil && !s.tags.MatchString(name), len(s.names) > 0 && !slices.Contains(s.names, name):
		return false, nil
	case len(s.filter) > 0:
		return s.any(s.filter, name)
	}
	return true, nil
}

// shuffle draws on the list's own name, so that a file keeps its order when it is run alone with the same seed.
func shuffle[T any](list []T, seed int64, round uint64, name string) {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	rand.New(rand.NewPCG(uint64(seed), hash.Sum64()+round)).Shuffle(len(list), func(i, j int) {
		list[i], list[j] = list[j], list[i]
	})
}
