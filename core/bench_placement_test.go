package core_test

import (
	"bytes"
	"fmt"
	"testing"
	"time"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/net/wire"
)

// builder is a player who is editing a property on which some models stand.
type builder struct {
	*rig
	session *core.Session
	player  *core.Player
	zone    *core.Zone
}

func newBuilder(tb testing.TB, standing int) *builder {
	b := &builder{rig: newRig(tb, bindings.Files{"rules.lua": []byte("return { property = { max_models = 20000 } }")})}
	b.session = b.join()
	b.send(b.session, &wire.PropertyEditorBegin{})
	for i := range standing + 1 {
		b.do(b.session, func(tx *core.Tx, p *core.Player) error {
			b.player, b.zone = p, tx.Zone()
			item, err := tx.Give(p, wire.BagModels, bench, 1, core.Change{Reason: "gift"})
			if err == nil && i < standing {
				_, err = tx.Place(p, item, b.zone.Map().Spawn, wire.Identity)
			}
			return err
		})
	}
	return b
}

// cost adds up what some requests took.
type cost struct {
	time       time.Duration
	rows, sent int
}

func (b *builder) measure(total *cost, message wire.Message, change int) {
	standing, rows, sent, began := len(b.zone.Models()), b.store.rows, b.sent, time.Now()
	b.send(b.session, message)
	total.time += time.Since(began)
	total.rows, total.sent = total.rows+b.store.rows-rows, total.sent+b.sent-sent
	if len(b.zone.Models()) != standing+change {
		b.tb.Fatalf("the %s was refused", wire.TypeOf(message).Name)
	}
}

func (b *builder) place(total *cost) {
	for _, item := range b.player.Items(wire.BagModels) {
		if item.LOT == bench {
			b.measure(total, &wire.UpdateModelFromClient{ItemID: item.ID, Position: b.zone.Map().Spawn, Rotation: wire.Identity}, +1)
			return
		}
	}
	b.tb.Fatal("there is no bench to place")
}

func (b *builder) putAway(total *cost) {
	const putAway = 1
	models := b.zone.Models()
	b.measure(total, &wire.DeleteModelFromClient{ModelID: models[len(models)/2].Object, Reason: putAway}, -1)
}

func TestAPlacementWritesAsManyRowsAmongManyModelsAsAmongFew(t *testing.T) {
	var few, many cost
	newBuilder(t, 10).place(&few)
	newBuilder(t, 1000).place(&many)
	equal(t, "rows", []int{few.rows, many.rows}, []int{4, 4})
	equal(t, "further bytes sent for each model", (many.sent-few.sent)/990, 16)
}

// BenchmarkPlacement places a premade model and puts one away, through the real scripts. Its time and its
// allocations are for the pair. The baseline copies as many bytes as the list of models has.
func BenchmarkPlacement(b *testing.B) {
	for _, standing := range []int{10, 10_000} {
		b.Run(fmt.Sprint(standing, " standing"), func(b *testing.B) {
			ann := newBuilder(b, standing)
			var placing, removing cost
			b.ReportAllocs()
			for b.Loop() {
				ann.place(&placing)
				ann.putAway(&removing)
			}
			each := func(total int, unit string) { b.ReportMetric(float64(total)/float64(b.N), unit) }
			each(int(placing.time), "ns/placement")
			each(placing.rows, "rows/placement")
			each(placing.sent, "sent-B/placement")
			each(int(removing.time), "ns/removal")
		})
	}
	b.Run("bare copy of the list of 10000", func(b *testing.B) {
		list := make([]byte, 16*10_000)
		for b.Loop() {
			_ = bytes.Clone(list)
		}
	})
}
