package spec

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
)

type nodeKind int

const (
	fileNode nodeKind = iota
	describeNode
	insulateNode
	exposeNode
	testNode
	hookNode
)

type hookKind int

const (
	beforeEach hookKind = iota
	afterEach
	strictSetup
	strictTeardown
	lazySetup
	lazyTeardown
	hookKinds
)

// A node is a file, a block, a test or a hook.
type node struct {
	kind     nodeKind
	name     string
	fullName string
	file     string
	line     int
	body     lua.LValue // nil for a pending test
	parent   *node

	scope    *lua.LTable // the globals that were assigned in it
	restore  func()      // puts _G and package.loaded back
	children []*node
	hooks    [hookKinds][]*node
	finally  []lua.LValue

	shuffled bool
	seed     int64 // 0 for the run's

	started, setupFailed bool // of its lazy setups
}

func (n *node) isBlock() bool { return n.kind < testNode }

// declarations are the functions with which a spec declares its tree.
func (s *suite) declarations() map[string]lua.LGFunction {
	setup, teardown := strictSetup, strictTeardown
	if s.Lazy {
		setup, teardown = lazySetup, lazyTeardown
	}
	return map[string]lua.LGFunction{
		"describe":        s.declarer("describe", describeNode),
		"context":         s.declarer("context", describeNode),
		"insulate":        s.declarer("insulate", insulateNode),
		"expose":          s.declarer("expose", exposeNode),
		"it":              s.declarer("it", testNode),
		"spec":            s.declarer("spec", testNode),
		"test":            s.declarer("test", testNode),
		"before_each":     s.hookDeclarer("before_each", beforeEach),
		"after_each":      s.hookDeclarer("after_each", afterEach),
		"setup":           s.hookDeclarer("setup", setup),
		"teardown":        s.hookDeclarer("teardown", teardown),
		"strict_setup":    s.hookDeclarer("strict_setup", strictSetup),
		"strict_teardown": s.hookDeclarer("strict_teardown", strictTeardown),
		"lazy_setup":      s.hookDeclarer("lazy_setup", lazySetup),
		"lazy_teardown":   s.hookDeclarer("lazy_teardown", lazyTeardown),
		"pending":         s.pending,
		"finally":         s.finally,
		"randomize":       s.randomize,
	}
}

// block is the block being declared.
func (s *suite) block(L *lua.LState, word string) *node {
	if !s.current.isBlock() {
		raise(L, word+" cannot be used inside a test or a hook")
	}
	return s.current
}

// declare reads the arguments (name, body) or (body).
func (s *suite) declare(L *lua.LState, word string, kind nodeKind) *node {
	parent := s.block(L, word)
	n := &node{kind: kind, name: word, parent: parent, body: L.Get(2), shuffled: parent.shuffled, seed: parent.seed}
	if first := L.Get(1); first.Type() == lua.LTFunction {
		n.body = first
	} else if first != lua.LNil {
		n.name = lua51.ToString(L, first)
	}
	if n.body == lua.LNil {
		n.body = nil
	} else if n.body.Type() != lua.LTFunction && L.GetMetaField(n.body, "__call") == lua.LNil {
		raise(L, fmt.Sprintf("%s needs a function, got a %s", word, n.body.Type()))
	}
	n.fullName = n.name
	if parent.kind != fileNode {
		n.fullName = parent.fullName + " " + n.name
	}
	if n.file, n.line = caller(L); n.file == "" {
		n.file, n.line = parent.file, parent.line
	}
	return n
}

func (s *suite) declarer(word string, kind nodeKind) lua.LGFunction {
	return func(L *lua.LState) int {
		n := s.declare(L, word, kind)
		n.parent.children = append(n.parent.children, n)
		if n.body != nil {
			return 0
		}
		// It is a pending test, unless the body follows: it "name" (function() ... end).
		n.kind = testNode
		L.Push(L.NewFunction(func(L *lua.LState) int {
			n.kind, n.body = kind, L.CheckFunction(1)
			return 0
		}))
		return 1
	}
}

func (s *suite) hookDeclarer(word string, kind hookKind) lua.LGFunction {
	return func(L *lua.LState) int {
		n := s.declare(L, word, hookNode)
		if n.body == nil {
			raise(L, word+" needs a function")
		}
		n.parent.hooks[kind] = append(n.parent.hooks[kind], n)
		return 0
	}
}

func (s *suite) pending(L *lua.LState) int {
	if s.current.kind == testNode {
		reason := "pending"
		if L.Get(1) != lua.LNil {
			reason = lua51.ToString(L, L.Get(1))
		}
		s.throw(L, Pending, reason, lua.LNil)
	}
	n := s.declare(L, "pending", testNode)
	n.body = nil
	n.parent.children = append(n.parent.children, n)
	return 0
}

func (s *suite) finally(L *lua.LState) int {
	if s.current.kind != testNode {
		raise(L, "finally can only be used inside a test")
	}
	s.current.finally = append(s.current.finally, L.CheckAny(1))
	return 0
}

func (s *suite) randomize(L *lua.LState) int {
	block := s.block(L, "randomize")
	block.shuffled = L.GetTop() == 0 || lua.LVAsBool(L.Get(1))
	if seed, ok := L.Get(1).(lua.LNumber); ok {
		block.seed = int64(seed)
	}
	return 0
}
