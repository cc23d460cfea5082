package gamefiles

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"brickyard/core/catalog"
	"brickyard/formats/zone"
	"brickyard/net/wire"
)

const defaultMaxHeight = 128

// terrain is a map that is being read.
type terrain struct {
	catalog.Map
	file string // the zone file's name, if the database has one
}

func (t *terrain) purpose() string { return fmt.Sprintf("map %d", t.ID) }

// readMaps gives the property maps. One whose checksum can be neither worked out nor looked up is left
// out, since no client would load it.
func (s *survey) readMaps() (all []*catalog.Map) {
	terrains, features := s.listTerrains(), s.readFeatures()
	for _, id := range slices.Sorted(maps.Keys(terrains)) {
		t, known := terrains[id], catalog.BuiltIn().Map(id)
		if known == nil && (s.files == nil || !s.files.has(t.file)) {
			continue // the database also lists maps that were never shipped
		}
		if known != nil {
			t.Name, t.Checksum, t.Spawn, t.Facing = known.Name, known.Checksum, known.Spawn, known.Facing
			t.Template, t.VendorMap = cmp.Or(t.Template, known.Template), cmp.Or(t.VendorMap, known.VendorMap)
			t.SpawnName = cmp.Or(t.SpawnName, known.SpawnName)
		}
		whole := s.readZone(t, features)
		if !whole && known == nil {
			continue
		}
		if !whole {
			s.addStandIns(t, known)
		}
		t.Name, t.Control = cmp.Or(t.Name, fmt.Sprintf("Map %d", id)), cmp.Or(t.Control, wire.ZoneControlLOT)
		t.MaxHeight, t.Facing = cmp.Or(t.MaxHeight, defaultMaxHeight), cmp.Or(t.Facing, wire.Identity)
		all = append(all, &t.Map)
	}
	return all
}

// listTerrains takes the first template of each map, and the retail property maps even without one.
func (s *survey) listTerrains() map[uint16]*terrain {
	terrains := map[uint16]*terrain{}
	s.optional("the properties' boundaries", "PropertyTemplate", "mapID id vendorMapID spawnName path maxBuildHeight", func(r row) {
		id := uint16(r.int(0))
		if id == 0 || int32(id) != r.int(0) || terrains[id] != nil {
			return
		}
		t := &terrain{Map: catalog.Map{ID: id, Template: r.int(1), VendorMap: uint16(r.int(2)), SpawnName: r.text(3), MaxHeight: positive(float32(r.number(5)))}}
		var err error
		if t.Boundary, err = parseOutline(r.text(4)); err != nil {
			s.miss(s.db.path, "the boundary of "+t.purpose(), fmt.Errorf("table PropertyTemplate, row %d: %w", t.Template, err))
		}
		terrains[id] = t
	})
	s.optional("the maps' files", "ZoneTable", "zoneID zoneName zoneControlTemplate", func(r row) {
		id := uint16(r.int(0))
		if int32(id) != r.int(0) {
			return
		}
		if terrains[id] == nil && catalog.BuiltIn().Map(id) != nil {
			terrains[id] = &terrain{Map: catalog.Map{ID: id}}
		}
		if t := terrains[id]; t != nil && r.text(1) != "" {
			t.file, t.Control = "maps/"+strings.Join(segments(r.text(1)), "/"), wire.LOT(max(0, r.int(2)))
		}
	})
	if len(terrains) == 0 {
		s.miss(s.db.path, "the maps", errors.New("it lists no property map"))
		for _, known := range catalog.BuiltIn().Maps() {
			terrains[known.ID] = &terrain{Map: catalog.Map{ID: known.ID}}
		}
	}
	return terrains
}

func parseOutline(text string) (outline []wire.Vec3, err error) {
	fields := strings.Fields(text)
	if len(fields)%3 != 0 {
		return nil, fmt.Errorf("the path has %d numbers, which are not whole points", len(fields))
	}
	for triple := range slices.Chunk(fields, 3) {
		var point [3]float32
		for i, field := range triple {
			number, err := strconv.ParseFloat(field, 32)
			if point[i] = float32(number); err != nil || !isFinite(point[i]) {
				return nil, fmt.Errorf("the path has %.20q for a number", field)
			}
		}
		outline = append(outline, vec3(point))
	}
	return outline, nil
}

// readZone takes what it can from a map's files, and says whether that was all of them.
func (s *survey) readZone(t *terrain, features map[string]bool) (whole bool) {
	if s.files == nil {
		return false
	}
	if t.file == "" {
		s.miss(s.db.path, t.purpose(), fmt.Errorf("table ZoneTable names no file for zone %d", t.ID))
		return false
	}
	z, ok := parse(s.Client, t.file, t.purpose(), zone.Read)
	if !ok {
		return false
	}
	if z.HasSpawn && isFinite(z.Spawn.Position[:]...) {
		t.Spawn, t.Facing = vec3(z.Spawn.Position), quat(z.Spawn.Rotation)
	}
	if len(z.Properties) > 0 {
		t.takeProperty(z.Properties[0])
	}

	var objects []zone.Object
	var revisions []uint32
	for _, file := range z.Scenes {
		if scene, ok := parse(s.Client, path.Dir(t.file)+"/"+file.Name, t.purpose(), zone.ReadScene); ok {
			objects, revisions = append(objects, scene.Objects...), append(revisions, scene.Revision)
		}
	}
	s.addFixtures(t, candidates(objects, z.Spawners, features))
	if len(revisions) < len(z.Scenes) {
		return false
	}
	t.Checksum = z.Checksum(revisions)
	if !t.has(catalog.Plaque) {
		s.miss(s.files.describe(t.file), t.purpose(), errors.New("the map has no plaque that can be sent"))
	}
	return true
}

// takeProperty fills in what the database left open.
func (t *terrain) takeProperty(property zone.Property) {
	t.Name, t.MaxHeight = cmp.Or(t.Name, property.Name), cmp.Or(t.MaxHeight, positive(property.MaxHeight))
	if len(t.Boundary) == 0 && !slices.ContainsFunc(property.Outline, func(p [3]float32) bool { return !isFinite(p[:]...) }) {
		for _, point := range property.Outline {
			t.Boundary = append(t.Boundary, vec3(point))
		}
	}
}

// readFeatures lists the features that client 1.10.64 has.
func (s *survey) readFeatures() map[string]bool {
	features := map[string]bool{}
	if s.files != nil {
		s.optional("objects that came with later releases", "FeatureGating", "featureName major current minor", func(r row) {
			if slices.Compare([]int32{r.int(1), r.int(2), r.int(3)}, []int32{1, 10, 64}) <= 0 {
				features[r.text(0)] = true
			}
		})
	}
	return features
}

func isFinite(numbers ...float32) bool {
	return !slices.ContainsFunc(numbers, func(x float32) bool { return math.IsNaN(float64(x)) || math.IsInf(float64(x), 0) })
}

// positive gives 0 for any other number.
func positive(x float32) float32 {
	if isFinite(x) && x > 0 {
		return x
	}
	return 0
}

func vec3(v [3]float32) wire.Vec3 { return wire.Vec3{X: v[0], Y: v[1], Z: v[2]} }

func quat(q [4]float32) wire.Quat {
	if !isFinite(q[:]...) || q == [4]float32{} {
		return wire.Identity
	}
	return wire.Quat{W: q[0], X: q[1], Y: q[2], Z: q[3]}
}
