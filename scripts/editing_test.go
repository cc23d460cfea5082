package scripts_test

import (
	"testing"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/net/wire"
	"brickyard/plan"
)

// BenchmarkEditing is what the editor asks of a zone, on a lot of 22 by 16 tiles. What is new is the baseline.
func BenchmarkEditing(b *testing.B) {
	set := must(bindings.Load(bindings.Files{"rules.lua": []byte(`return { plan = { lot = { w = 22, h = 16 } } }`)}, bindings.Options{}))
	ann := must(must(sim.NewWorld(sim.Options{Scripts: set})).Add("Ann", 0))
	ann.Connect(ann.Home())
	manor := must(ann.Ask(&wire.GetTemplate{Kind: "manor"})).Answer.(*wire.PlanTemplate).Plan
	edited, seed := must(plan.Read([]byte(manor))), uint32(0)
	run := func(name string, request func() wire.Message) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if refused, is := must(ann.Ask(request())).Answer.(*wire.PlanRefused); is {
					b.Fatal(refused.Text)
				}
			}
		})
	}
	run("new templates", func() wire.Message { seed++; return &wire.ListTemplates{Seed: seed} })
	run("the same templates", func() wire.Message { return &wire.ListTemplates{Seed: seed} })
	run("a new plan", func() wire.Message {
		seed++
		edited.Storeys[0].Floors[int(seed)%len(edited.Storeys[0].Floors)].Set = []string{"rug", "marble", "plank"}[seed/100%3]
		return &wire.CheckPlan{Plan: wire.Document(edited.JSON())}
	})
	run("the same plan", func() wire.Message { return &wire.CheckPlan{Plan: manor} })
}
