package darkflame

import (
	"fmt"
	"math"
	"regexp"

	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

const blockYard = 1150

// plot is a property that is being filled.
type plot struct {
	id     wire.ObjectID
	models int
}

// bringProperties gives the character's home: the map where most of its models stand.
func (a *arrival) bringProperties(oldClone int64) (home uint16) {
	plots := map[int64]*plot{}
	home, most := uint16(blockYard), -1
	// Of several on one map, the first is the one that DarkflameServer shows, or else the fullest.
	for _, old := range a.old.all(`
		SELECT *, (SELECT count(*) FROM properties_contents WHERE property_id = p.id) AS models FROM properties p
		WHERE owner_id = ? ORDER BY zone_id, clone_id = ? DESC, models DESC, id`, a.oldID, oldClone) {
		zone, toBag := old.number("zone_id"), true
		switch {
		case zone < 1 || zone > math.MaxUint16:
			a.report.repair("properties on no map; their models are in the owner's bag", "property %d of %q", old.number("id"), a.Name)
		case plots[zone] != nil:
			a.report.repair("second properties on one map; their models are in the owner's bag", "property %d of %q", old.number("id"), a.Name)
		default:
			plots[zone], toBag = &plot{id: a.addProperty(old)}, false
			if old.number("clone_id") != oldClone {
				a.report.repair("properties whose clone id was not their owner's", "map %d of %q", zone, a.Name)
			}
		}
		a.old.each(func(model row) {
			a.bringModel(model, plots[zone], toBag)
			a.advance(1)
		}, `SELECT * FROM properties_contents WHERE property_id = ?`, old.number("id"))
		if p := plots[zone]; p != nil && p.models > most && a.catalog.Map(uint16(zone)) != nil {
			home, most = uint16(zone), p.models
		}
	}
	return home
}

func (a *arrival) addProperty(old row) wire.ObjectID {
	p := core.Property{
		ID: a.new.NewID(), Key: core.ZoneKey{Map: uint16(old.number("zone_id")), Clone: a.Clone}, Owner: a.ID,
		Name: label(old.text("name"), core.MaxLabel), Description: label(old.text("description"), core.MaxLabel),
		Claimed: old.time("time_claimed"), Changed: old.time("last_updated"),
	}
	if p.Claimed.IsZero() {
		p.Claimed = a.now
	}
	if privacy := old.number("privacy_option"); privacy == int64(core.Public) && old.text("rejection_reason") != "" {
		a.report.repair("public properties that a moderator had rejected, now private", "map %d of %q", p.Key.Map, a.Name)
	} else if privacy == int64(core.Public) || privacy == int64(core.FriendsOnly) {
		p.Privacy = core.Privacy(privacy)
	}
	if a.catalog.Map(p.Key.Map) == nil {
		a.report.warn("properties on a map that the catalogue lacks; nobody can go there without a --client that has it", "map %d of %q", p.Key.Map, a.Name)
	}
	a.new.Add(p)
	a.report.Came.Properties++
	return p.ID
}

// bringStrays gives builders their models from properties that are gone.
func (a *arrival) bringStrays() {
	a.old.each(func(model row) {
		if a.stow(modelAsItem(model)) {
			a.report.repair("models from a property that is gone, now in the builder's bag", "model %d of %q", model.number("id"), a.Name)
		}
	}, `SELECT m.* FROM strays JOIN properties_contents m ON m.rowid = model WHERE builder = ?`, a.oldID)
}

// bringModel stands a model that is meant for the bag on the plot after all, if the bag is full.
func (a *arrival) bringModel(model row, on *plot, toBag bool) {
	old := modelAsItem(model)
	position, rotation, stands := poseOf(model)
	if on == nil || toBag && (!stands || len(a.bags[wire.BagModels].taken) < core.MaxBagSize) {
		a.stow(old)
		return
	}
	if !stands || on.models >= core.MaxModels {
		if a.stow(old) {
			a.report.repair("models with no usable position or no room, now in the owner's bag", "model %d of %q", old.id, a.Name)
		}
		return
	}
	lot, creation, center, ok := a.recreate(old)
	if !ok {
		return
	}
	if toBag {
		a.report.repair("models of a second property that stand on the first, as the bag is full", "model %d of %q", old.id, a.Name)
	}
	if old.isBrickBuild() && position == [3]float32{} {
		a.report.repair("old brick builds given a position of their own", "model %d of %q", old.id, a.Name)
	}
	at := lxfml.Turned(position, rotation.W, rotation.X, rotation.Y, rotation.Z).Apply(center)
	placed := core.Model{Property: on.id, LOT: lot, Position: vec3(at), Rotation: rotation, PlacedBy: a.ID, Creation: creation}
	if creation != nil {
		placed.ID = creation.ID
	} else {
		placed.ID = a.new.NewID()
		a.attachBehaviors(placed.ID, old.behaviors)
	}
	a.new.Add(placed)
	a.book(lot, 1, creation, core.Place{Holder: on.id})
	on.models++
	a.report.Came.Models++
}

func modelAsItem(model row) oldItem {
	item := oldItem{
		id: model.number("id"), lot: model.number("lot"), bag: int64(wire.BagModels), slot: anySlot, count: 1,
		blueprint: model.number("ugc_id"), name: model.text("model_name"), description: model.text("model_description"),
	}
	for slot := range item.behaviors {
		item.behaviors[slot] = model.number(fmt.Sprint("behavior_", slot+1))
	}
	return item
}

// poseOf takes a rotation that is none, as old brick builds have, for "unturned".
func poseOf(model row) (position [3]float32, rotation wire.Quat, ok bool) {
	for axis, column := range []string{"x", "y", "z"} {
		if math.Abs(model.coordinate(column)) > core.MaxCoordinate {
			return position, rotation, false
		}
		position[axis] = float32(model.coordinate(column))
	}
	x, y, z, w := model.coordinate("rx"), model.coordinate("ry"), model.coordinate("rz"), model.coordinate("rw")
	length := math.Sqrt(x*x + y*y + z*z + w*w)
	switch {
	case length < 1e-6 || math.IsInf(length, 0):
		return position, wire.Identity, true
	case math.Abs(length-1) < 1e-5:
		length = 1 // so that a good one keeps every digit
	}
	return position, wire.Quat{X: float32(x / length), Y: float32(y / length), Z: float32(z / length), W: float32(w / length)}, true
}

func vec3(v [3]float32) wire.Vec3 { return wire.Vec3{X: v[0], Y: v[1], Z: v[2]} }

var placeholder = regexp.MustCompile(`^Objects_\d+_(name|description)$`)

// ownLabel is empty unless a player wrote it.
func ownLabel(text string) string {
	if placeholder.MatchString(text) {
		return ""
	}
	return label(text, core.MaxLabel)
}
