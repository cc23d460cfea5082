package client

import (
	"errors"
	"fmt"
	"slices"

	"brickyard/net/wire"
	"brickyard/net/wire/charxml"
)

// ErrContradiction is wrapped by the errors for a packet that does not fit what the server said before.
var ErrContradiction = errors.New("the server contradicts itself")

func contradictionf(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrContradiction, fmt.Sprintf(format, args...))
}

// View is what one game client has been told. It does no I/O, and is for one goroutine.
//
// Its methods return copies, except that byte slices, configs and messages are shared: do not change those.
// Loading a zone, or leaving for character select, clears everything but the chat and the blueprints.
type View struct {
	zoneView
	blueprints blueprintCache
	chat       chatLog
}

// zoneView is the part of a view that lasts for one stay in a zone.
type zoneView struct {
	zone        wire.ZoneID
	spawn       wire.Vec3
	id          wire.ObjectID
	name        string
	clone       uint32
	coins       int64
	rewardCodes uint64
	flags       map[int32]bool
	ready       bool
	bags        bags
	objects     objects
	modelList   []wire.ModelOnProperty
	property    *wire.DownloadPropertyData
}

func emptyZoneView() zoneView {
	return zoneView{flags: map[int32]bool{}, bags: emptyBags(), objects: noObjects()}
}

// NewView is the view of a client that has been told nothing.
func NewView() *View {
	return &View{zoneView: emptyZoneView(), blueprints: blueprintCache{byID: map[wire.ObjectID][]byte{}}}
}

// Receive decodes one packet from the server and applies it.
//
// A packet that does not decode gives the error of [wire.Decode]. One that a game client could make no sense of,
// such as the removal of an item that it lacks, is returned together with an error that wraps [ErrContradiction].
func (v *View) Receive(packet []byte) (wire.Message, error) {
	m, err := wire.Decode(wire.FromServer, packet)
	if err != nil {
		return nil, err
	}
	if err := v.apply(m); err != nil {
		return m, fmt.Errorf("%s: %w", wire.TypeOf(m).Name, err)
	}
	return m, nil
}

func (v *View) apply(message wire.Message) error {
	switch m := message.(type) {
	case *wire.CharacterListResponse:
		v.zoneView = emptyZoneView()
	case *wire.LoadStaticZone:
		v.zoneView = emptyZoneView()
		v.zone, v.spawn = m.Zone, m.Position
	case *wire.CreateCharacter:
		return v.createCharacter(m.Data)
	case *wire.PlayerReady:
		v.ready = true
	case *wire.SetCurrency:
		v.coins = m.Currency
	case *wire.NotifyClientFlagChange:
		v.flags[m.FlagID] = m.Value
	case *wire.Teleport:
		v.teleport(m)

	case *wire.AddItemToInventoryClientSync:
		return v.bags.add(m)
	case *wire.RemoveItemFromInventory:
		return v.bags.remove(m)
	case *wire.SetInventorySize:
		v.bags.sizes[m.Bag] = m.Size

	case *wire.Construction:
		return v.construct(m)
	case *wire.Serialization:
		return v.serialize(m)
	case *wire.Destruction:
		return v.objects.destroy(m.NetworkID)

	case *wire.BlueprintSaveResponse:
		v.keepBlueprints(m.Models)
	case *wire.GetModelsOnProperty:
		v.modelList = m.Models
	case *wire.DownloadPropertyData:
		v.property = m

	default:
		if line, ok := chatLineOf(message); ok {
			v.chat.add(line)
		}
	}
	return nil
}

// Sent applies what the retail client changes in its own view as it sends m, without waiting for an answer.
func (v *View) Sent(m wire.Message) {
	switch m := m.(type) {
	case *wire.MoveInventoryBatch:
		v.bags.takeAcrossStacks(m.FromBag, m.LOT, m.StartObjectID, m.Count)
	case *wire.RemoveItemFromInventory:
		v.bags.discard(m)
	case *wire.MoveItemInInventory:
		v.bags.moveToSlot(m)
	case *wire.SetFlag:
		v.flags[m.FlagID] = m.Value
	case *wire.PositionUpdate:
		if self := v.objects.byID[v.id]; self != nil {
			self.Position, self.Rotation = m.Frame.Position, m.Frame.Rotation
		}
	}
}

func (v *View) createCharacter(data wire.LDF) error {
	id, hasID := wire.ValueOf[wire.ObjectID](data, "objid")
	document, hasXML := wire.ValueOf[[]byte](data, "xmlData")
	if !hasID || !hasXML {
		return contradictionf("the character lacks objid or xmlData")
	}
	character, err := charxml.Parse(document)
	if err != nil {
		return contradictionf("%v", err)
	}
	name, _ := wire.ValueOf[string](data, "name")
	clone, _ := wire.ValueOf[int32](data, "propertycloneid")
	v.id, v.name, v.clone = id, name, uint32(clone)
	v.coins, v.rewardCodes = character.Account.Coins, character.Account.RewardCodes

	clear(v.flags)
	for _, word := range character.Flags {
		for bit := range uint32(64) {
			if word.Bits&(1<<bit) != 0 {
				v.flags[int32(word.Index*64+bit)] = true
			}
		}
	}
	v.bags = emptyBags()
	return v.bags.load(character)
}

// ID is the player's own object id, or zero before the character has arrived.
func (v *View) ID() wire.ObjectID { return v.id }

// Name is the player's own name.
func (v *View) Name() string { return v.name }

// Clone is the clone id of the player's own properties.
func (v *View) Clone() uint32 { return v.clone }

// Zone is where the player is.
func (v *View) Zone() wire.ZoneID { return v.zone }

// Spawn is where the player arrived in the zone.
func (v *View) Spawn() wire.Vec3 { return v.spawn }

// Ready reports whether the zone has loaded, so that the player can act.
func (v *View) Ready() bool { return v.ready }

// Coins is the player's money.
func (v *View) Coins() int64 { return v.coins }

// Flag reports whether one of the character's progress flags is on.
func (v *View) Flag(id int32) bool { return v.flags[id] }

// HasRewardCode reports whether the account has a reward code from 0 to 63.
func (v *View) HasRewardCode(code int) bool { return code >= 0 && v.rewardCodes>>code&1 != 0 }

// ModelList is the server's last list of the property's models. [View.Models] is what the player sees.
func (v *View) ModelList() []wire.ModelOnProperty { return slices.Clone(v.modelList) }

// Property is the server's last description of a property, or nil.
func (v *View) Property() *wire.DownloadPropertyData { return v.property }
