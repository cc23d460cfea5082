package sim

import (
	"errors"
	"fmt"
	"log/slog"
	"math"

	lua "github.com/yuin/gopher-lua"

	"brickyard/bindings"
	"brickyard/bindings/api"
	"brickyard/bindings/lua51"
	"brickyard/core"
	"brickyard/core/catalog"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
)

// game is the Go half of sim in one spec file. It implements [spec.Extension].
type game struct {
	*api.Runtime
	operator  bindings.Files
	compiler  *bindings.Compiler
	worlds    []*specWorld
	shared    int // how many of them were made outside any test
	maxWorlds int // 0 for any number
}

func newGame(vm *lua51.VM, operator bindings.Files, items *catalog.Catalog, compiler *bindings.Compiler) *game {
	g := &game{Runtime: api.NewRuntime(vm, items, slog.New(slog.DiscardHandler)), operator: operator, compiler: compiler}
	g.InstallForSpecs()
	return g
}

func (g *game) BeginTest() { g.shared = len(g.worlds) }

// EndTest audits every world, so that each spec also checks that nothing was lost or doubled.
func (g *game) EndTest() error {
	var problems []error
	for _, w := range g.worlds {
		problems = append(problems, w.writeStates(), w.unexpectedFailures())
		if !w.cutShort {
			problems = append(problems, w.Audit())
		}
	}
	g.worlds = g.worlds[:g.shared]
	return errors.Join(problems...)
}

func (g *game) Close() {}

// nativeSteps is enough to make the VM look at its limits, so that no pcall catches a test's running out of time.
const nativeSteps = 1000

// native is a Go function for sim.lua, which passes what it is given and need not be guarded against.
type native func(L *lua.LState) (lua.LValue, error)

func (g *game) table(functions map[string]native) *lua.LTable {
	table := g.VM.L.CreateTable(0, len(functions))
	for name, function := range functions {
		table.RawSetString(name, g.VM.L.NewFunction(func(L *lua.LState) int {
			result, err := function(L)
			g.VM.Charge(nativeSteps)
			if err != nil {
				lua51.Raise(L, err)
			}
			if result == nil {
				return 0
			}
			L.Push(result)
			return 1
		}))
	}
	return table
}

func (g *game) natives() *lua.LTable {
	return g.table(map[string]native{
		"world": g.newWorld,
		"build": g.build,
		"pack":  func(L *lua.LState) (lua.LValue, error) { return lua.LString(sd0.Pack([]byte(L.CheckString(1)))), nil },
		"read": func(L *lua.LState) (lua.LValue, error) {
			if build, _ := core.ReadBuild([]byte(L.CheckString(1)), core.FromSave); build != nil {
				return g.Build(build), nil
			}
			return lua.LNil, nil
		},
	})
}

func (g *game) rules(L *lua.LState) (lua.LValue, error) {
	set, err := bindings.Load(g.operator, bindings.Options{Catalog: g.Catalog, Compiler: g.compiler, Interrupt: g.VM.Interrupt})
	if err != nil {
		return nil, err
	}
	return api.DecodeData(L, set.Rules())
}

func (g *game) build(L *lua.LState) (lua.LValue, error) {
	var (
		bricks, models uint32 = 1, 1
		lot            wire.LOT
		design         int32
		grouped        bool
		seed           uint32
		at             = g.Catalog.Maps()[0].Spawn
	)
	err := api.ReadOptions(L.CheckTable(1), "sim.build", map[string]any{
		"bricks": &bricks, "models": &models, "lot": &lot, "design": &design, "at": &at, "grouped": &grouped, "seed": &seed,
	})
	switch brick := g.Catalog.Item(lot); {
	case err != nil:
		return nil, err
	case bricks < 1 || bricks > 2*lxfml.MaxBricks || models < 1 || models > bricks:
		return nil, fmt.Errorf("sim.build: it takes 1 to %d bricks, in 1 to that many models", 2*lxfml.MaxBricks)
	case math.IsNaN(float64(at.X + at.Y + at.Z)):
		return nil, errors.New("sim.build: at is not a place")
	case lot != 0 && (brick == nil || brick.Kind != catalog.Brick):
		return nil, fmt.Errorf("sim.build: LOT %d is not a brick", lot)
	case lot != 0:
		design = brick.Design
	}
	return lua.LString(sd0.Pack(lxfml.Towers(lxfml.TowerSpec{
		Bricks: int(bricks), Models: int(models), Design: design, Grouped: grouped, Seed: uint64(seed), Origin: [3]float32{at.X, at.Y, at.Z},
	}))), nil
}
