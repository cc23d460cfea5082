package core_test

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"brickyard/bindings/sim"
	"brickyard/core"
	"brickyard/net/wire"
)

func (g *game) loading(name string, host *sim.Player) *sim.Player {
	p := g.add(name)
	p.Unready = true
	p.Connect(host.Home())
	return p
}

func TestTheOrderOfWorldEntry(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	g.save(ann, towers(2, 1))
	bob := g.loading("Bob", ann)
	equal(t, "up to the end of loading", slices.Compact(names(bob)), []string{
		"LoadStaticZone", "CreateCharacter", "ServerStates", "Construction", "BlueprintSaveResponse",
		"InvalidZoneTransferList", "ServerDoneLoadingAllObjects", "PlayerReachedRespawnCheckpoint",
	})
	equal(t, "the first construction", received[*wire.Construction](bob)[0].ObjectID, wire.ZoneControlID)

	bob.Received = nil
	must(t, ann.Do(placeBench))
	g.visit("Cat", ann)
	must(t, ann.Send(&wire.PositionUpdate{Frame: wire.Frame{Rotation: wire.Identity}}))
	g.Advance(time.Second)
	equal(t, "while loading", names(bob), nil)

	must(t, bob.Send(&wire.PlayerLoaded{}))
	equal(t, "after PlayerLoaded", slices.DeleteFunc(names(bob), func(name string) bool { return name == "Serialization" })[:6], []string{
		"Construction", "Construction", "PlayerReady", "PlayerReady", "SetInventorySize", "RestoreToPostLoadStats",
	})
	ready := received[*wire.PlayerReady](bob)
	equal(t, "who is ready", []wire.ObjectID{ready[0].Subject, ready[1].Subject}, []wire.ObjectID{bob.ID, wire.ZoneControlID})
	equal(t, "models", len(bob.View.Models()), 2)
}

func TestALoadingClientGetsOnlyTheLatestModelList(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	bob := g.loading("Bob", ann)
	for models := range 3 {
		g.save(ann, towers(models+1, 1))
	}
	must(t, bob.Send(&wire.PlayerLoaded{}))
	lists := received[*wire.GetModelsOnProperty](bob)
	equal(t, "lists, and models in the first", []int{len(lists), len(lists[0].Models)}, []int{1, 3})
}

func TestAClientThatNeverFinishesLoadingIsDropped(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	idle := g.loading("Bob", ann)
	g.Advance(10 * time.Minute)
	wantKicked(t, idle, wire.DisconnectMapLoadFailed)

	ann.Disconnect()
	chatty, line := g.loading("Cat", ann), strings.Repeat("a", core.MaxChatLine)
	must(t, chatty.Do(func(tx *core.Tx, p *core.Player) error {
		for range 9000 {
			must(t, tx.Say(p, line))
		}
		return nil
	}))
	wantKicked(t, chatty, wire.DisconnectMapLoadFailed)
}

func TestADamagedBlueprintIsSkippedKeptAndNamed(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	g.save(ann, towers(6, 3))
	must(t, ann.Do(placeBench))
	must(t, g.Crash())
	damaged := g.Store.Dump().Blueprints[1].ID
	g.store.onZone = func(zone *core.StoredZone) error {
		for _, model := range zone.Models {
			if b := model.Blueprint(); b != nil && b.ID == damaged {
				b.Damaged = true
			}
		}
		return nil
	}
	bob := g.add("Bob")
	bob.Connect(ann.Home())
	equal(t, "in", bob.View.Ready(), true)
	equal(t, "models", len(bob.View.Models()), 3)
	equal(t, "blueprints", len(received[*wire.BlueprintSaveResponse](bob)[0].Models), 2)
	equal(t, "named in the log", g.log.count(fmt.Sprintf("blueprint=%d", damaged)), 1)
	equal(t, "stopped", g.Stop(), true)
	equal(t, "stored models", len(g.Store.Dump().Models), 4)
}

func TestBlueprintsComeInSeveralPacketsWithoutAnUnreadableOne(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	g.save(ann, towers(6, 6))
	unreadable := g.Store.Dump().Blueprints[0].ID
	isRestarting := true
	g.store.onBlueprint = func(id wire.ObjectID, _ []byte) ([]byte, error) {
		if id == unreadable {
			return nil, core.ErrDamaged
		}
		if isRestarting { // which loses nothing
			isRestarting = false
			return nil, errDiskFull
		}
		return bytes.Repeat([]byte{1}, 100<<10), nil
	}
	var sizes []int
	for _, packet := range received[*wire.BlueprintSaveResponse](g.loading("Bob", ann)) {
		sizes = append(sizes, len(packet.Models))
	}
	equal(t, "blueprints in each packet", sizes, []int{2, 2, 1})
	equal(t, "named in the log", g.log.count(fmt.Sprintf("blueprint=%d", unreadable)), 1)
}

func TestABlueprintIsNeverSentInBrickMode(t *testing.T) {
	g := newGame(t, "")
	ann := g.join("Ann")
	g.save(ann, towers(2, 1))
	ask := &wire.UgcManifestRequest{BlueprintID: g.Store.Dump().Blueprints[0].ID}
	after := func(messages ...wire.Message) int {
		ann.Received = nil
		for _, message := range messages {
			must(t, ann.Send(message))
		}
		return len(received[*wire.BlueprintSaveResponse](ann))
	}
	enter, leave := &wire.ActivateBrickMode{EnterFlag: true}, &wire.ActivateBrickMode{}
	equal(t, "in brick mode", after(ask, ask), 0)
	equal(t, "on leaving it", after(leave), 1)
	equal(t, "asked again at once", after(ask, enter, ask, leave), 0)
	equal(t, "one that is not here", after(&wire.UgcManifestRequest{BlueprintID: 5}), 0)

	g.Advance(time.Minute)
	g.store.before = always(errDiskFull)
	begin(ann, earn(1))
	after(ask, enter)
	g.store.before = nil
	g.Advance(time.Second)
	equal(t, "the mode was entered while the answer was held", len(received[*wire.BlueprintSaveResponse](ann)), 0)
	equal(t, "on leaving it again", after(leave), 1)
}
