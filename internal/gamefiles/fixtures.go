package gamefiles

import (
	"fmt"
	"maps"
	"slices"

	"brickyard/core/catalog"
	"brickyard/formats/zone"
	"brickyard/net/wire"
	"brickyard/net/wire/replica"
)

const (
	spawnerLOT = 176
	plaqueLOT  = 3315
	carAreaLOT = 8044

	// levelBit is what the client adds to the id of everything that it loads from a scene.
	levelBit = 1 << 46

	maxFixtures = 256 // on one map
)

// UnsendableError says that the client's files are sound, and that an object in them is beyond Brickyard.
type UnsendableError struct{ error }

// candidate is an object of a map, which is a fixture if its LOT has a role.
type candidate struct {
	catalog.Fixture
	config  zone.Config
	dormant bool // its spawner waits for a script
}

// candidates lists the objects that the server has a part in.
func candidates(objects []zone.Object, paths []zone.Spawner, features map[string]bool) (all []candidate) {
	add := func(c candidate, pose zone.Pose) {
		gate := c.config["gatingOnFeature"]
		if isFinite(pose.Position[:]...) && !c.config.Is("loadOnClientOnly") && (gate == "" || features[gate]) {
			c.Position, c.Rotation, c.Node = vec3(pose.Position), quat(pose.Rotation), c.config.Int("spawner_node_id")
			all = append(all, c)
		}
	}
	for _, object := range objects {
		c := candidate{Fixture: catalog.Fixture{LOT: wire.LOT(object.LOT), Scale: positive(object.Scale)}, config: object.Config}
		if id := wire.ObjectID(object.ID | levelBit); object.LOT == spawnerLOT {
			c.LOT, c.Spawner = wire.LOT(c.config.Int("spawntemplate")), id
			c.dormant = c.config.IsNot("spawner_active_on_load") || c.config.IsNot("active_on_load") || c.config.Is("no_auto_spawn")
		} else {
			c.LevelID = id
		}
		add(c, object.Pose)
	}
	for _, path := range paths {
		for _, node := range path.Nodes[:min(len(path.Nodes), int(min(max(1, path.Alive), maxFixtures)))] {
			config := maps.Clone(path.Nodes[0].Config) // the first node's settings hold for all
			maps.Copy(config, node.Config)
			add(candidate{catalog.Fixture{LOT: wire.LOT(path.LOT), Spawner: wire.ObjectID(path.ID)}, config, !path.Active}, node.Pose)
		}
	}
	return all
}

// addFixtures wakes a dormant spawner only if nothing else has its role: the game's own zone scripts,
// which would have woken it, do not run here.
func (s *survey) addFixtures(t *terrain, all []candidate) {
	for _, dormant := range []bool{false, true} {
		for _, c := range all {
			if c.Role = s.roleOf(c.LOT); c.Role != "" && c.dormant == dormant && (!dormant || !t.has(c.Role)) {
				s.addFixture(t, c)
			}
		}
	}
}

func (s *survey) addFixture(t *terrain, c candidate) {
	var err error
	switch {
	case len(t.Fixtures) >= maxFixtures:
		s.miss(s.files.describe(t.file), t.purpose(), fmt.Errorf("only its first %d fixtures are used", maxFixtures))
		return
	case c.LevelID == 0:
		c.Components, err = replica.Layout(s.registry.components(c.LOT), replica.Settings{
			Phantom: c.config.Is("markedAsPhantom"), Scripted: c.config["custom_script_client"] != "",
			Smashable: c.config.Is("is_smashable"), Invisible: c.config.Is("renderDisabled"),
		})
	}
	if err != nil {
		purpose := fmt.Sprintf("the %s of %s", c.Role, t.purpose())
		if c.Role != catalog.Plaque {
			s.miss(s.db.path, purpose, UnsendableError{fmt.Errorf("LOT %d is left out: %w", c.LOT, err)})
			return
		}
		// Nobody can build without the plaque, so a guess at its layout is better than none.
		s.miss(s.db.path, purpose, UnsendableError{fmt.Errorf("LOT %d is sent with only its position: %w", c.LOT, err)})
	}
	t.Fixtures = append(t.Fixtures, c.Fixture)
}

// addStandIns fills the roles that are open on a map whose files are lost, beside its spawn point.
// They are objects that the client has, but with no spawner to take their settings from.
func (s *survey) addStandIns(t *terrain, known *catalog.Map) {
	for _, standIn := range known.Fixtures {
		if t.has(standIn.Role) {
			continue
		}
		if !s.canStandIn(standIn.LOT, standIn.Role) {
			if standIn.LOT = s.lowestLOTFor(standIn.Role); standIn.LOT == 0 {
				continue
			}
		}
		at := &standIn.Position
		at.X, at.Y, at.Z = at.X-known.Spawn.X+t.Spawn.X, t.Spawn.Y, at.Z-known.Spawn.Z+t.Spawn.Z
		standIn.Spawner = 0
		s.addFixture(t, candidate{Fixture: standIn})
	}
}

func (s *survey) lowestLOTFor(role catalog.Role) (lowest wire.LOT) {
	for lot := range s.registry {
		if (lowest == 0 || lot < lowest) && s.canStandIn(lot, role) {
			lowest = lot
		}
	}
	return lowest
}

func (s *survey) canStandIn(lot wire.LOT, role catalog.Role) bool {
	if s.roleOf(lot) != role {
		return false
	}
	_, err := replica.Layout(s.registry.components(lot), replica.Settings{})
	return err == nil || lot == plaqueLOT
}

func (t *terrain) has(role catalog.Role) bool {
	return slices.ContainsFunc(t.Fixtures, func(f catalog.Fixture) bool { return f.Role == role })
}

func (s *survey) roleOf(lot wire.LOT) catalog.Role {
	has := func(component replica.Component) bool { return s.registry.has(lot, component) }
	var builds int32
	if has(replica.ModularBuild) {
		builds = s.buildTypes[s.registry[lot][replica.ModularBuild]]
	}
	switch {
	case s.registry[lot] == nil:
		return ""
	case lot == plaqueLOT || has(replica.PropertyManagement):
		return catalog.Plaque
	case has(replica.PropertyVendor):
		return catalog.Vendor
	case has(replica.PropertyEntrance):
		return catalog.LaunchPad
	case builds == catalog.RocketBuild:
		return catalog.RocketArea
	case builds == catalog.CarBuild || lot == carAreaLOT:
		return catalog.CarArea
	case has(replica.BuildBorder):
		return catalog.Border
	}
	return ""
}
