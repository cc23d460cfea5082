package api

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/core"
	"brickyard/internal/suggest"
	"brickyard/net/wire"
)

// Host is what the API needs of the script set that it runs in.
type Host interface {
	// Require loads a module, or gives the one that is loaded.
	Require(name string) (lua.LValue, error)
	// DeclareRules adds a section to the rules, and gives it with the operator's changes.
	DeclareRules(section string, defaults *lua.LTable) (lua.LValue, error)
	// OpenTable marks a table of rules as taking new keys.
	OpenTable(table *lua.LTable)
	// Posts says whether a script posts that name, or may: one whose name is in a variable could be any.
	Posts(name string) (surely, maybe bool)
	// Call runs something that a script registered.
	Call(callback *Callback, args ...lua.LValue) error
	// Status is the live version, how its rules differ from the defaults, and what came of the last reload.
	Status() (version string, changes []string, lastReload string)
	// Reload loads the scripts folder again, and says what came of it.
	Reload() (report string)
}

// Callback is a function that a script registered.
type Callback struct {
	Function *lua.LFunction
	Where    string // "file:line"
	Index    int    // in order of registration, and so the same in every VM of a script set
	inMod    bool
}

// Hooks is what runs for one message, event or post, in this order.
type Hooks struct {
	Before  []*Callback
	Handler *Callback
	After   []*Callback // for an event or a post, its listeners
}

// Timer is a function that runs every so often.
type Timer struct {
	core.Timer
	*Callback
}

// Registry is everything that a script set registered in one VM.
type Registry struct {
	// InMod is true while mods load: what they register replaces what is built in.
	InMod bool

	Hooks     map[string]*Hooks
	Timers    []*Timer
	commands  map[string]*command // by name and by alias
	callbacks int
}

// NewRegistry is empty.
func NewRegistry() *Registry {
	return &Registry{Hooks: map[string]*Hooks{}, commands: map[string]*command{}}
}

// Functions lists every registered function, which is all that the Go side holds of the scripts.
func (g *Registry) Functions() []lua.LValue {
	var callbacks []*Callback
	for _, hooks := range g.Hooks {
		callbacks = slices.Concat(callbacks, hooks.Before, hooks.After, []*Callback{hooks.Handler})
	}
	for _, timer := range g.Timers {
		callbacks = append(callbacks, timer.Callback)
	}
	for _, command := range g.commands {
		callbacks = append(callbacks, command.Callback)
	}
	var functions []lua.LValue
	for _, callback := range callbacks {
		if callback != nil {
			functions = append(functions, callback.Function)
		}
	}
	return functions
}

var errNotLoading = errors.New("this is done at the top of a file, as the scripts load, and not inside a handler")

func (r *Runtime) newCallback(L *lua.LState, function *lua.LFunction) (*Callback, error) {
	if !r.Loading {
		return nil, errNotLoading
	}
	file, line := lua51.Where(L, 1)
	r.Registry.callbacks++
	return &Callback{Function: function, Where: fmt.Sprintf("%s:%d", file, line), Index: r.Registry.callbacks, inMod: r.Registry.InMod}, nil
}

// replaces allows a mod to take the place of something built in, and nothing else to take any place.
func (c *Callback) replaces(earlier *Callback, what string) error {
	if earlier != nil && (earlier.inMod || !c.inMod) {
		return fmt.Errorf("%s is defined at %s already", what, earlier.Where)
	}
	return nil
}

// HandledMessages lists the messages that scripts can handle.
func HandledMessages() []*wire.Type {
	return slices.DeleteFunc(slices.Clone(wire.Types()), func(kind *wire.Type) bool { return !core.ReachesScripts(kind) })
}

// hookTable is one of the globals on, before and after.
func (r *Runtime) hookTable(when string) lua.LValue {
	return r.namespace(when, func(name string) (lua.LGFunction, error) {
		isMessage, err := r.checkHookName(when, name)
		return func(L *lua.LState) int {
			function, ok := L.Get(1).(*lua.LFunction)
			if !ok {
				lua51.Raise(L, mismatch(when+"."+name+": its argument", "a function", L.Get(1)))
			}
			callback, err := r.newCallback(L, function)
			if err == nil {
				err = r.Registry.hook(when, name, isMessage, callback)
			}
			if err != nil {
				lua51.Raise(L, err)
			}
			return 0
		}, err
	})
}

func (r *Runtime) checkHookName(when, name string) (isMessage bool, err error) {
	kind := wire.Lookup(name)
	switch {
	case kind != nil && core.ReachesScripts(kind):
		return true, nil
	case kind != nil:
		return false, fmt.Errorf("%s never reaches scripts: the server sends it, or deals with it itself", name)
	case isEvent(name) && when != "on":
		return false, fmt.Errorf("%s is an event, not a message; listen with on.%[1]s", name)
	case isEvent(name):
		return false, nil
	}
	var known []string
	for _, kind := range HandledMessages() {
		known = append(known, kind.Name)
	}
	for _, event := range Events {
		known = append(known, string(event.Name))
	}
	const typo = 2
	surely, maybe := r.Host.Posts(name)
	if _, edits := suggest.Nearest(name, known); when == "on" && (surely || (maybe && edits > typo)) {
		return false, nil
	}
	return false, fmt.Errorf("no message or event is named %q, and no script posts one%s", name, suggest.Hint(name, known))
}

func (g *Registry) hook(when, name string, isMessage bool, callback *Callback) error {
	hooks := g.Hooks[name]
	if hooks == nil {
		hooks = &Hooks{}
		g.Hooks[name] = hooks
	}
	switch {
	case when == "before":
		hooks.Before = append(hooks.Before, callback)
	case when == "after" || !isMessage:
		hooks.After = append(hooks.After, callback)
	default:
		if err := callback.replaces(hooks.Handler, "on."+name); err != nil {
			return fmt.Errorf("%w; a message has one handler, and any number of before.%s and after.%[2]s hooks", err, name)
		}
		hooks.Handler = callback
	}
	return nil
}

// Listeners is the listeners to a post, none of which are a message's or an event's.
func (g *Registry) Listeners(post string) []*Callback {
	if g.checkPostName(post) != nil {
		return nil
	}
	return g.Hooks[post].After
}

func (g *Registry) checkPostName(name string) error {
	if wire.Lookup(name) != nil || isEvent(name) {
		return fmt.Errorf("post: %s is a message or a built-in event; choose a name of your own", name)
	}
	if g.Hooks[name] == nil {
		hook := "on." + name
		if strings.Contains(name, ".") {
			hook = fmt.Sprintf("on[%q]", name)
		}
		return fmt.Errorf("post: nothing listens to %q; add %s(function(target, data) ... end)", name, hook)
	}
	return nil
}

func init() {
	global("every", "name: string; seconds: number; fn: fun(zone: Zone)", "",
		"Runs `fn` every so often in each loaded zone, first one interval after the zone is first loaded with this timer. "+
			"The time it is due is stored under its name; however many turns are missed while a zone is unloaded, it runs once at load.",
		func(c *Call) lua.LValue { return defineTimer(c, false) }).timeless = true
	global("server.every", "name: string; seconds: number; fn: fun(world: World)", "",
		"Like `every`, but once for the whole server, whether or not anybody is playing. `fn` can change `world.state`, and post.",
		func(c *Call) lua.LValue { return defineTimer(c, true) }).timeless = true
}

func defineTimer(c *Call, ofWorld bool) lua.LValue {
	const shortestInterval = 100 * time.Millisecond
	g := c.runtime.Registry
	timer := &Timer{
		Timer:    core.Timer{Name: c.text(1), Every: c.seconds(2, shortestInterval.Seconds()), OfWorld: ofWorld},
		Callback: must(c.runtime.newCallback(c.L, c.callback(3))),
	}
	must(EncodeState(lua.LString(timer.Name), "every: name"))
	if i := slices.IndexFunc(g.Timers, func(t *Timer) bool { return t.Name == timer.Name }); i >= 0 {
		c.fail(timer.replaces(g.Timers[i].Callback, "the timer "+timer.Name))
		g.Timers = slices.Delete(g.Timers, i, i+1)
	}
	g.Timers = append(g.Timers, timer)
	return nil
}
