package client_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"brickyard/client"
	"brickyard/net/wire"
	"brickyard/net/wire/charxml"
	"brickyard/net/wire/replica"
)

const (
	annID      wire.ObjectID = 1000
	annNetwork               = 2
	hatID      wire.ObjectID = 1
	brickLOT   wire.LOT      = 31
)

func receive(t *testing.T, view *client.View, m wire.Message) error {
	t.Helper()
	packet, err := wire.Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	_, err = view.Receive(packet)
	return err
}

func tell(t *testing.T, view *client.View, messages ...wire.Message) {
	t.Helper()
	for _, m := range messages {
		if err := receive(t, view, m); err != nil {
			t.Fatal(err)
		}
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// annsView has the hat, and a bag of four slots with stacks 11, 12 and 13 of five bricks each.
func annsView(t *testing.T) *client.View {
	t.Helper()
	character := charxml.New(wire.Looks{})
	character.Account = charxml.Account{Coins: 50, RewardCodes: 1 << 30}
	character.SetFlag(70)
	character.Sizes = []charxml.BagSize{{Bag: wire.BagBricks, Slots: 4}}
	character.Bags = []charxml.Bag{
		{Bag: wire.BagItems, Items: []charxml.Item{{ID: hatID, LOT: client.ThinkingHatLOT}}},
		{Bag: wire.BagBricks, Items: []charxml.Item{
			{ID: 13, LOT: brickLOT, Slot: 2, Count: 5}, {ID: 11, LOT: brickLOT, Count: 5}, {ID: 12, LOT: brickLOT, Slot: 1, Count: 5},
		}},
	}
	xml, err := character.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	view := client.NewView()
	tell(t, view,
		&wire.LoadStaticZone{Zone: wire.ZoneID{Map: 1150, Clone: 7}},
		&wire.CreateCharacter{Data: wire.LDF{
			wire.Entry("objid", annID), wire.Entry("name", "Ann"), wire.Entry("xmlData", xml), wire.Entry("propertycloneid", int32(7)),
		}},
		replica.Player{NetworkID: annNetwork, ID: annID, Name: "Ann"}.Construction(),
	)
	return view
}

// stacks shows the bricks as slot:id×count.
func stacks(view *client.View) string {
	var shown []string
	for _, item := range view.Items(wire.BagBricks) {
		shown = append(shown, fmt.Sprintf("%d:%d×%d", item.Slot, item.ID, item.Count))
	}
	return strings.Join(shown, " ")
}

func addition(id wire.ObjectID, slot int32, count uint32) *wire.AddItemToInventoryClientSync {
	return &wire.AddItemToInventoryClientSync{Bag: wire.BagBricks, LOT: brickLOT, ItemID: id, Slot: slot, Count: count}
}

func removal(id wire.ObjectID, count uint32) *wire.RemoveItemFromInventory {
	return &wire.RemoveItemFromInventory{Confirmed: true, Bag: wire.BagBricks, LOT: brickLOT, ItemID: id, Count: count}
}

func TestViewKnowsTheCharacter(t *testing.T) {
	view := annsView(t)
	describe := func() string {
		return fmt.Sprint(view.ID(), " ", view.Name(), " ", view.Clone(), view.Coins(), view.Flag(70), view.Flag(6),
			view.HasRewardCode(30), view.HasRewardCode(64), view.BagSize(wire.BagBricks), view.Count(wire.BagBricks, brickLOT), view.Ready())
	}
	equal(t, "at first", describe(), "1000 Ann 7 50 true false true false 4 15 false")

	tell(t, view, &wire.SetCurrency{Currency: 9}, &wire.NotifyClientFlagChange{FlagID: 70}, &wire.PlayerReady{},
		&wire.SetInventorySize{Bag: wire.BagBricks, Size: 14})
	view.Sent(&wire.SetFlag{FlagID: 6, Value: true})
	equal(t, "later", describe(), "1000 Ann 7 9 false true true false 14 15 true")
}

func TestViewAppliesTheServersBagChanges(t *testing.T) {
	for name, c := range map[string]struct {
		message wire.Message
		want    string
	}{
		"a new stack":       {addition(14, 3, 2), "0:11×5 1:12×5 2:13×5 3:14×2"},
		"a top-up":          {addition(12, 1, 2), "0:11×5 1:12×7 2:13×5"},
		"part of a stack":   {removal(12, 2), "0:11×5 1:12×3 2:13×5"},
		"a whole stack":     {removal(12, 5), "0:11×5 2:13×5"},
		"a removal, by LOT": {removal(0, 7), "1:12×3 2:13×5"},
	} {
		view := annsView(t)
		tell(t, view, c.message)
		equal(t, name, stacks(view), c.want)
	}
}

func TestViewPresumesWhatTheRetailClientDoes(t *testing.T) {
	batch := func(first wire.ObjectID, count uint32) wire.Message {
		return &wire.MoveInventoryBatch{FromBag: wire.BagBricks, ToBag: wire.BagBricksInBBB, LOT: brickLOT, StartObjectID: first, Count: count}
	}
	slot := func(to wire.Bag, slot int32) wire.Message {
		return &wire.MoveItemInInventory{ItemID: 11, Bag: wire.BagBricks, ToBag: to, Slot: slot}
	}
	const unchanged = "0:11×5 1:12×5 2:13×5"
	for name, c := range map[string]struct {
		message wire.Message
		want    string
	}{
		"a batch":                  {batch(0, 6), "1:12×4 2:13×5"},
		"a batch from one stack":   {batch(13, 6), "0:11×4 1:12×5"},
		"a batch of too many":      {batch(0, 99), ""},
		"a confirmed removal":      {removal(11, 99), "1:12×5 2:13×5"},
		"an unconfirmed removal":   {&wire.RemoveItemFromInventory{ItemID: 11, Count: 1}, unchanged},
		"a move to a free slot":    {slot(-1, 3), "1:12×5 2:13×5 3:11×5"},
		"a swap":                   {slot(wire.BagBricks, 2), "0:13×5 1:12×5 2:11×5"},
		"a move to its own slot":   {slot(-1, 0), unchanged},
		"a move beyond the bag":    {slot(-1, 4), unchanged},
		"a move into another bag ": {slot(wire.BagModels, 3), unchanged},
	} {
		view := annsView(t)
		view.Sent(c.message)
		equal(t, name, stacks(view), c.want)
		equal(t, name+": bricks in use", view.Count(wire.BagBricksInBBB, brickLOT), 0)
	}
}

func TestViewFreesTheSlotOfAStackThatMovedOrRanOut(t *testing.T) {
	view := annsView(t)
	view.Sent(&wire.MoveItemInInventory{ItemID: 11, ToBag: -1, Slot: 3})
	tell(t, view, removal(12, 5), addition(21, 0, 1), addition(22, 1, 1))
	equal(t, "stacks", stacks(view), "0:21×1 1:22×1 2:13×5 3:11×5")
}

func TestViewReportsContradictions(t *testing.T) {
	otherLOT := addition(11, 0, 1)
	otherLOT.LOT++
	for name, message := range map[string]wire.Message{
		"an occupied slot":             addition(14, 1, 1),
		"a slot beyond the bag":        addition(14, 4, 1),
		"a negative slot":              addition(14, -1, 1),
		"an empty stack":               addition(14, 3, 0),
		"a top-up with another LOT":    otherLOT,
		"removing too many":            removal(11, 6),
		"removing too many by LOT":     removal(0, 16),
		"removing an unknown item":     removal(99, 1),
		"updating an unknown object":   replica.PlayerEquipment(9, nil),
		"an update that is cut short":  &wire.Serialization{NetworkID: annNetwork},
		"destroying an unknown object": &wire.Destruction{NetworkID: 9},
		"a network id in use":          replica.Model{NetworkID: annNetwork, ID: 5}.Construction(),
		"an object id in use":          replica.Model{NetworkID: 9, ID: annID}.Construction(),
		"a character without data":     &wire.CreateCharacter{Data: wire.LDF{wire.Entry("objid", annID)}},
	} {
		if err := receive(t, annsView(t), message); !errors.Is(err, client.ErrContradiction) {
			t.Errorf("%s: got %v, want a contradiction", name, err)
		}
	}
}

func TestViewPassesOnWhatDoesNotDecode(t *testing.T) {
	_, err := client.NewView().Receive([]byte{0x53, 5, 0, 0xFF, 0xFF, 0, 0, 0})
	if _, unknown := errors.AsType[*wire.UnknownError](err); !unknown {
		t.Errorf("got %v, want an unknown packet", err)
	}
}

func TestViewFollowsModelsAndFixtures(t *testing.T) {
	view := annsView(t)
	pose := wire.Pose{Position: wire.Vec3{X: 1, Y: 2, Z: 3}, Rotation: wire.Quat{Y: 1}}
	model := replica.Model{NetworkID: 3, ID: 50, ModelID: 60, LOT: wire.BrickModelLOT, BlueprintID: 70, Pose: pose, Paused: true}
	tell(t, view, model.Construction(), replica.Fixed{NetworkID: 4, ID: 51, LOT: client.PlaqueLOT, Pose: pose}.Construction())

	want := client.Model{
		Object: client.Object{ID: 50, LOT: wire.BrickModelLOT, Position: pose.Position, Rotation: pose.Rotation},
		UGID:   60, BlueprintID: 70, Paused: true,
	}
	equal(t, "models", view.Models(), []client.Model{want})
	plaque, _ := view.Object(client.PlaqueLOT)
	equal(t, "plaque", plaque, client.Object{ID: 51, LOT: client.PlaqueLOT, Position: pose.Position, Rotation: pose.Rotation})

	model.Paused, want.Paused = false, false
	tell(t, view, model.PauseUpdate())
	equal(t, "resumed models", view.Models(), []client.Model{want})

	tell(t, view, &wire.Destruction{NetworkID: 3})
	equal(t, "models left", len(view.Models()), 0)
	tell(t, view, model.Construction())
}

func TestViewFollowsPlayersAndEquipment(t *testing.T) {
	view := annsView(t)
	hat := []replica.Equipped{{ID: hatID, LOT: client.ThinkingHatLOT}}
	hatIsOn := func() bool {
		item, _ := view.Item(hatID)
		return item.Equipped
	}
	there := wire.Frame{Position: wire.Vec3{X: 8}}
	tell(t, view, replica.Player{NetworkID: 3, ID: 2000, Name: "Bob", Equipped: hat}.Construction(), replica.PlayerMove(3, there, false))
	bob := view.Players()[1]
	equal(t, "Bob", fmt.Sprint(bob.Name, bob.Position, len(bob.Equipment)), "Bob{8 0 0} 1")
	equal(t, "Ann's hat, when Bob wears one", hatIsOn(), false)

	tell(t, view, replica.PlayerEquipment(annNetwork, hat), replica.PlayerMove(annNetwork, there, true))
	equal(t, "put on", hatIsOn(), true)
	tell(t, view, replica.PlayerEquipment(annNetwork, nil))
	equal(t, "taken off", hatIsOn(), false)

	tell(t, view, &wire.Teleport{GameMessage: wire.GameMessage{Subject: annID}, IgnoreY: true, Position: wire.Vec3{X: 4, Y: 9}})
	equal(t, "position", view.Position(), wire.Vec3{X: 4})
}

func TestViewKeepsOnlyChatAndBlueprintsAcrossZones(t *testing.T) {
	view := annsView(t)
	for i := range 250 {
		tell(t, view, &wire.ChatMessage{Channel: wire.ChannelLocal, SenderName: "Bob", Text: fmt.Sprint(i)})
	}
	tell(t, view,
		&wire.BlueprintSaveResponse{Models: []wire.BlueprintModel{{BlueprintID: 70, LXFML: []byte("sd0")}}},
		&wire.GetModelsOnProperty{Models: []wire.ModelOnProperty{{ObjectID: 1, UGID: 2}}},
		&wire.LoadStaticZone{Zone: wire.ZoneID{Map: 1250}},
	)
	equal(t, "what is left", fmt.Sprint(view.Zone().Map, len(view.Players()), len(view.ModelList()), stacks(view)), "1250 0 0")
	equal(t, "lines", len(view.Chat()), 200)
	equal(t, "oldest line", view.Chat()[0], client.ChatLine{Channel: wire.ChannelLocal, Sender: "Bob", Text: "50"})
	blueprint, _ := view.Blueprint(70)
	equal(t, "blueprint", string(blueprint), "sd0")
}

func TestViewForgetsUnusedBlueprintsInTheEnd(t *testing.T) {
	view := annsView(t)
	item := &wire.AddItemToInventoryClientSync{Bag: wire.BagModels, ItemID: 40, Count: 1, ExtraInfo: "blueprintid=9:2"}
	tell(t, view, replica.Model{NetworkID: 3, ID: 50, LOT: wire.BrickModelLOT, BlueprintID: 1}.Construction(), item)
	for id := range wire.ObjectID(1001) {
		tell(t, view, &wire.BlueprintSaveResponse{Models: []wire.BlueprintModel{{BlueprintID: id + 1}}})
	}
	for id, want := range map[wire.ObjectID]bool{1: true, 2: true, 3: false, 1001: true} {
		_, kept := view.Blueprint(id)
		equal(t, fmt.Sprint("blueprint ", id), kept, want)
	}
}
