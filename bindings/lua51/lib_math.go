package lua51

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"
)

const radiansPerDegree = math.Pi / 180

func (vm *VM) openMath() {
	t := vm.library("math", functions{
		"abs": unary(math.Abs), "ceil": unary(math.Ceil), "floor": unary(math.Floor),
		"sqrt": unary(math.Sqrt), "exp": unary(math.Exp), "log": unary(math.Log), "log10": unary(log10),
		"sin": unary(math.Sin), "cos": unary(math.Cos), "tan": unary(math.Tan),
		"asin": unary(math.Asin), "acos": unary(math.Acos), "atan": unary(math.Atan),
		"sinh": unary(math.Sinh), "cosh": unary(math.Cosh), "tanh": unary(math.Tanh),
		"deg":   unary(func(x float64) float64 { return x / radiansPerDegree }),
		"rad":   unary(func(x float64) float64 { return x * radiansPerDegree }),
		"atan2": binary(math.Atan2), "fmod": binary(math.Mod), "mod": binary(math.Mod), "pow": binary(math.Pow),
		"max":   extreme(func(a, b float64) bool { return a > b }),
		"min":   extreme(func(a, b float64) bool { return a < b }),
		"frexp": frexp, "ldexp": ldexp, "modf": modf, "random": random, "randomseed": randomSeed,
	})
	t.RawSetString("huge", lua.LNumber(math.Inf(1)))
	t.RawSetString("pi", lua.LNumber(math.Pi))
}

func unary(compute func(float64) float64) lua.LGFunction {
	return func(L *lua.LState) int { return giveNumber(L, compute(checkNumber(L, 1))) }
}

func binary(compute func(a, b float64) float64) lua.LGFunction {
	return func(L *lua.LState) int { return giveNumber(L, compute(checkNumber(L, 1), checkNumber(L, 2))) }
}

func extreme(beats func(a, b float64) bool) lua.LGFunction {
	return func(L *lua.LState) int {
		best := checkNumber(L, 1)
		for i := 2; i <= L.GetTop(); i++ {
			if n := checkNumber(L, i); beats(n, best) {
				best = n
			}
		}
		return giveNumber(L, best)
	}
}

// log10 is exact for powers of ten, where Go's makes math.floor(math.log10(1000)) 2.
func log10(x float64) float64 {
	power := math.Log10(x)
	if whole := math.Round(power); math.Abs(whole) <= 308 && math.Pow10(int(whole)) == x {
		return whole
	}
	return power
}

func frexp(L *lua.LState) int {
	fraction, exponent := math.Frexp(checkNumber(L, 1))
	return giveNumber(L, fraction) + giveInt(L, exponent)
}

func ldexp(L *lua.LState) int { return giveNumber(L, math.Ldexp(checkNumber(L, 1), checkInt(L, 2))) }

func modf(L *lua.LState) int {
	whole, fraction := math.Modf(checkNumber(L, 1))
	if math.IsInf(whole, 0) {
		fraction = math.Copysign(0, whole)
	}
	return giveNumber(L, whole) + giveNumber(L, fraction)
}

func random(L *lua.LState) int {
	source, count := Of(L).Random, L.GetTop()
	low := 1
	switch count {
	case 0:
		return giveNumber(L, source.Float64())
	case 1:
	case 2:
		low = checkInt(L, 1)
	default:
		fail(L, "wrong number of arguments")
	}
	high := checkInt(L, count)
	if low > high {
		badArgument(L, count, "interval is empty")
	}
	return giveInt(L, low+source.IntN(high-low+1))
}

// randomSeed replaces the source, so that the one the embedder lent is left as it was.
func randomSeed(L *lua.LState) int {
	Of(L).Random = rand.New(rand.NewPCG(uint64(checkInt(L, 1)), 0))
	return 0
}
