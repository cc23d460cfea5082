package api

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings/lua51"
	"brickyard/core"
	"brickyard/net/wire"
)

// Call is one use of a field or function: its transaction and its arguments.
// Arguments count from 1, after a method's self. It is used again once the binding returns, so none may keep it.
type Call struct {
	L  *lua.LState
	Tx *core.Tx

	runtime  *Runtime
	scope    *Scope
	function *Function
	result   lua.LValue
}

// failure carries an error from deep in a binding up to run, so that each binding need not pass errors on.
type failure struct{ err error }

func (c *Call) run(body func(*Call, any) lua.LValue, self any) (err error) {
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case failure:
			err = raised.err
		default:
			panic(raised)
		}
	}()
	c.result = body(c, self)
	return nil
}

// fail ends the call with err, unless that is nil.
func (*Call) fail(err error) {
	if err != nil {
		panic(failure{err})
	}
}

func (c *Call) failf(format string, args ...any) { c.fail(fmt.Errorf(format, args...)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(failure{err})
	}
	return value
}

// bulk runs Go's own work on something large. The budget's steps still count it, but not its clock.
func (c *Call) bulk(work func()) { c.runtime.VM.Pause(work) }

func (c *Call) arg(position int) lua.LValue {
	if c.function.owner != nil {
		position++
	}
	return c.L.Get(position)
}

func (c *Call) has(position int) bool { return c.arg(position) != lua.LNil }

func (c *Call) argumentName(position int) string {
	name := fmt.Sprintf("argument %d", position)
	if params := c.function.Parameters(); position <= len(params) {
		name = strings.TrimSuffix(params[position-1].Name, "?")
	}
	return c.function.Name + ": " + name
}

func (c *Call) badArgument(position int, want string) failure {
	return failure{mismatch(c.argumentName(position), want, c.arg(position))}
}

// Parameter is one of a function's parameters.
type Parameter struct{ Name, Type string }

// Parameters splits Params, in which they are separated by semicolons.
func (f *Function) Parameters() []Parameter {
	var parameters []Parameter
	for parameter := range strings.SplitSeq(f.Params, "; ") {
		if name, kind, ok := strings.Cut(parameter, ": "); ok {
			parameters = append(parameters, Parameter{name, kind})
		}
	}
	return parameters
}

// read converts an argument as it would a message's field of type T.
func read[T any](c *Call, position int) (value T) {
	if readPlain(&value, c.arg(position)) {
		return value
	}
	return readAny[T](c, position)
}

// readPlain is a short cut for the commonest arguments. Whatever it does not take is left to assign.
func readPlain(target any, value lua.LValue) (ok bool) {
	n, isNumber := value.(lua.LNumber)
	switch target := target.(type) {
	case *wire.ObjectID:
		id, isID := value.(lua51.ID)
		*target, ok = wire.ObjectID(id), isID
	case *int32:
		*target, ok = int32(n), isNumber && lua.LNumber(int32(n)) == n
	case *wire.LOT:
		*target, ok = wire.LOT(n), isNumber && lua.LNumber(int32(n)) == n
	}
	return ok
}

func readAny[T any](c *Call, position int) T {
	var value T
	if err := assign(reflect.ValueOf(&value).Elem(), c.arg(position)); err != nil {
		c.fail(err.in(c.argumentName(position)))
	}
	return value
}

func readOr[T any](c *Call, position int, fallback T) T {
	if !c.has(position) {
		return fallback
	}
	return read[T](c, position)
}

// text reads a string, or a number or id as it prints.
func (c *Call) text(position int) string {
	switch value := c.arg(position).(type) {
	case lua.LString, lua.LNumber, lua51.ID:
		return lua51.ToString(c.L, value)
	}
	panic(c.badArgument(position, "a string"))
}

func (c *Call) table(position int) *lua.LTable {
	if table, ok := c.arg(position).(*lua.LTable); ok {
		return table
	}
	panic(c.badArgument(position, "a table"))
}

func (c *Call) callback(position int) *lua.LFunction {
	if function, ok := c.arg(position).(*lua.LFunction); ok {
		return function
	}
	panic(c.badArgument(position, "a function"))
}

func (c *Call) seconds(position int, least float64) time.Duration {
	const most = 10 * 365 * 24 * 3600
	seconds, ok := c.arg(position).(lua.LNumber)
	if !ok || !(float64(seconds) >= least && seconds <= most) {
		panic(c.badArgument(position, fmt.Sprintf("a number of seconds from %g to %d", least, most)))
	}
	return time.Duration(float64(seconds) * float64(time.Second))
}

// largestPlainID is where Lua would start to print a number with an exponent.
const largestPlainID = 1e14 - 1

// IDValue is an id as scripts see it. Small ones, such as 0 for none, are plain numbers, so that
// each id has one form and == always works.
func IDValue(id wire.ObjectID) lua.LValue {
	if id >= -largestPlainID && id <= largestPlainID {
		return lua51.Number(float64(id))
	}
	return lua51.ID(id)
}

func idOrNil(id wire.ObjectID) lua.LValue {
	if id == 0 {
		return lua.LNil
	}
	return IDValue(id)
}

func number[N ~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~float32](n N) lua.LValue {
	return lua51.Number(float64(n))
}

func unixTime(t time.Time) lua.LValue {
	if t.IsZero() {
		return lua.LNumber(0)
	}
	return lua.LNumber(t.Unix())
}

func isWhole(n lua.LNumber) bool {
	return float64(n) == math.Trunc(float64(n)) && math.Abs(float64(n)) <= 1<<53
}

// value converts anything that a message's field could hold.
func (c *Call) value(v any) lua.LValue { return c.runtime.toLua(reflect.ValueOf(v), true) }
