package api

import (
	"errors"
	"fmt"
	"reflect"
	"sync"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/core"
	"brickyard/internal/suggest"
	"brickyard/net/wire"
)

var refusalClass = newClass[*core.Refusal]("Refusal", "What `attempt` or `pcall` gives when it catches a refusal.").isTimeless()

// caughtRefusal lets a script that catches a refusal see it as one.
type caughtRefusal struct{ refusal *core.Refusal }

func (r caughtRefusal) Error() string { return r.refusal.Error() }
func (r caughtRefusal) Unwrap() error { return r.refusal }

func (r caughtRefusal) LuaValue(L *lua.LState) lua.LValue {
	return runtimeOf(L).wrap(nil, refusalClass.Class, r.refusal)
}

func raise(L *lua.LState, err error) {
	if refusal, ok := err.(*core.Refusal); ok { //nolint:errorlint // one that a script raised has its value already
		err = caughtRefusal{refusal}
	}
	lua51.Raise(L, err)
}

func init() {
	refusalClass.describedAs(func(r *core.Refusal) string { return fmt.Sprintf("%q", r.Text) })
	refusalClass.field("text", "string", "What the player would have been told.",
		func(_ *Call, r *core.Refusal) lua.LValue { return lua.LString(r.Text) })

	global("refuse", "text?: string; fields?: table<string, any>", "any",
		"Ends the action and undoes it, shows the player the text, and sends the failure answer that their client "+
			"waits for. `fields` change that answer, as in `{ reason = 8 }`; those that it does not have are left out, "+
			"so one listener can serve every path. It never returns, and it is not logged as an error.",
		func(c *Call) lua.LValue {
			refusal := &core.Refusal{}
			if c.has(1) {
				refusal.Text = c.text(1)
			}
			if c.has(2) {
				refusal.Amend = amendment(c, c.table(2))
			}
			panic(failure{refusal})
		})

	declare(&Function{
		Name: "attempt", Params: "fn: function; ...: any", Returns: "boolean ok; any result_or_refusal",
		Doc: "Calls `fn`. If that refuses, what it did is undone and this returns false and the refusal. " +
			"Unlike `pcall` it lets errors through, so that mistakes still reach the log.",
		raw: attempt,
	})
}

func attempt(L *lua.LState) int {
	r := runtimeOf(L)
	args := make([]lua.LValue, max(0, L.GetTop()-1))
	for i := range args {
		args[i] = L.Get(i + 2)
	}
	rewind := r.Savepoint()
	results, err := r.VM.Call(L.Get(1), lua.MultRet, args...)
	if err == nil {
		L.Push(lua.LTrue)
		for _, result := range results {
			L.Push(result)
		}
		return 1 + len(results)
	}
	refusal, refused := errors.AsType[*core.Refusal](err)
	if !refused {
		lua51.Raise(L, err)
	}
	if rewind != nil {
		rewind()
	}
	L.Push(lua.LFalse)
	L.Push(caughtRefusal{refusal}.LuaValue(L))
	return 2
}

// answerShapes is every message that is some request's failure answer.
var answerShapes = sync.OnceValue(func() []*shape {
	shapes := []*shape{shapeOf(reflect.TypeFor[wire.PlanRefused]())}
	for _, request := range wire.Types() {
		if answer := core.AnswerTo(request); answer != nil && request.Kind != wire.KindPlan {
			shapes = append(shapes, shapeOf(reflect.TypeOf(answer.New()).Elem()))
		}
	}
	return shapes
})

// amendment checks and converts the fields now, while there is a line to blame and a VM to read them from.
func amendment(c *Call, fields *lua.LTable) func(wire.Message) {
	type change struct {
		shape *shape
		index []int
		value reflect.Value
	}
	var changes []change
	lua51.Each(fields, func(key, value lua.LValue) {
		var names []string
		var problem error
		before := len(changes)
		for _, answer := range answerShapes() {
			names = append(names, answer.names...)
			if field := answer.fields[key.String()]; field != nil {
				converted := reflect.New(field.Go).Elem()
				if err := assign(converted, value); err != nil {
					problem = err.in(answer.name + "." + field.Name)
					continue
				}
				changes = append(changes, change{answer, field.Index, converted})
			}
		}
		if len(changes) == before {
			c.fail(problem)
			c.failf("refuse: no failure answer has a field %q%s", key.String(), suggest.Hint(key.String(), names))
		}
	})
	return func(answer wire.Message) {
		target := reflect.ValueOf(answer).Elem()
		for _, change := range changes {
			if change.shape == shapeOf(target.Type()) {
				target.FieldByIndex(change.index).Set(change.value)
			}
		}
	}
}
