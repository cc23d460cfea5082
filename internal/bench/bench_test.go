package bench

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/client"
	"brickyard/core"
	"brickyard/db"
	"brickyard/net/wire"
)

func TestPercentilesAreTimesThatOccurred(t *testing.T) {
	var times []time.Duration
	for _, i := range rand.New(rand.NewPCG(1, 1)).Perm(200) {
		times = append(times, time.Duration(i+1)*time.Millisecond)
	}
	got := []Spread{spreadOf(times), spreadOf([]time.Duration{time.Second}), spreadOf(nil)}
	if diff := cmp.Diff([]Spread{{200, 100, 180, 198, 200}, {1, 1000, 1000, 1000, 1000}, {}}, got); diff != "" {
		t.Error(diff)
	}
}

type recordingStore struct {
	core.Store
	last *[]core.Row
}

func (s recordingStore) Commit(ctx context.Context, batch []*core.Commit) error {
	*s.last = batch[len(batch)-1].Rows
	return s.Store.Commit(ctx, batch)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheBaselineHasTheRowsOfARealPlacement(t *testing.T) {
	var placed []core.Row
	world := must(sim.NewWorld(sim.Options{
		Scripts: must(bindings.Load(bindings.Files{"rules.lua": []byte(rules)}, bindings.Options{})),
		Wrap:    func(store core.Store) core.Store { return recordingStore{store, &placed} },
	}))
	ann := must(world.Add("Ann", 0))
	ann.Connect(ann.Home())
	stacks := ann.View.Items(wire.BagModels)
	stack := stacks[slices.IndexFunc(stacks, func(item client.Item) bool { return item.LOT == wall })]
	for _, m := range []wire.Message{&wire.PropertyEditorBegin{}, &wire.UpdateModelFromClient{ItemID: stack.ID, Rotation: wire.Identity}} {
		if err := ann.Send(m); err != nil {
			t.Fatal(err)
		}
	}

	kinds := func(rows []core.Row) (names []string) {
		for _, row := range rows {
			names = append(names, fmt.Sprintf("%T", row))
		}
		return slices.Sorted(slices.Values(names))
	}
	bare := (&bareYards{all: []*bareYard{{}}}).placeOneEach()[0].Rows
	if diff := cmp.Diff(kinds(placed), kinds(bare)); diff != "" {
		t.Errorf("(-real +baseline):\n%s", diff)
	}
}

func TestATargetIsNotMetByMeasuringNothing(t *testing.T) {
	var r Result
	r.targetOn(0, true, "under %d GiB", 1)
	r.targetOn(0.5, true, "under %d GiB", 1)
	if diff := cmp.Diff([]Target{{"under 1 GiB (not measured)", false}, {"under 1 GiB", true}}, r.Targets); diff != "" {
		t.Error(diff)
	}
}

func TestAStepThatWasInterruptedBeforeItBeganFails(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := new(trial).gather(ctx, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, though no bot logged in", err)
	}
}

func TestTheBaselineCollectsGarbageAtTheServersPace(t *testing.T) {
	standIn := exec.Command(os.Args[0], "-test.run=^$")
	if err := standIn.Start(); err != nil {
		t.Fatal(err)
	}
	bare, percent := &trial{Config: Config{Dir: t.TempDir()}, servers: fleet{{process: standIn}}}, 0
	err := bare.onBareStore(t.Context(), func(*db.Store) error {
		percent = debug.SetGCPercent(100)
		return nil
	})
	if err != nil || percent != serverGCPercent {
		t.Errorf("GOGC was %d: %v", percent, err)
	}
}
