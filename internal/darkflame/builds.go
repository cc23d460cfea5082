package darkflame

import (
	"bytes"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
)

// isUnusedBuild is a condition on a row of ugc.
const isUnusedBuild = `NOT EXISTS (SELECT 1 FROM properties_contents WHERE ugc_id = ugc.id) AND ugc.id NOT IN held`

// blueprint is what a row of ugc becomes, or 0. Models that shared the row share the blueprint.
// Its origin lies at center in the coordinates of the old one.
func (a *arrival) blueprint(ugc int64) (id wire.ObjectID, center [3]float32) {
	if known := a.old.first(`SELECT * FROM converted WHERE ugc_id = ?`, ugc); known != nil {
		return wire.ObjectID(known.number("blueprint")), [3]float32{float32(known.coordinate("x")), float32(known.coordinate("y")), float32(known.coordinate("z"))}
	}
	id, center = a.convert(ugc, core.FromSave)
	a.old.exec(`INSERT INTO converted VALUES (?, ?, ?, ?, ?)`, ugc, id, center[0], center[1], center[2])
	return id, center
}

// shelveUnusedBuilds makes lost work of the builds that have outlived their models.
func (a *arrival) shelveUnusedBuilds() {
	a.old.each(func(build row) {
		if id, _ := a.convert(build.number("id"), core.Shelved); id != 0 {
			a.report.repair("builds that no model used, now in the builder's lost work", "ugc %d of %q", build.number("id"), a.Name)
		}
	}, `SELECT id FROM ugc WHERE character_id = ? AND `+isUnusedBuild, a.oldID)
}

func (a *arrival) convert(ugc int64, origin core.Origin) (id wire.ObjectID, center [3]float32) {
	old := a.old.first(`SELECT lxfml FROM ugc WHERE id = ?`, ugc)
	if old == nil {
		return 0, center
	}
	model, err := a.readBuild(ugc, old.bytes("lxfml"))
	if err != nil {
		a.report.leave("builds that cannot be read", "ugc %d of %q: %v", ugc, a.Name, err)
		return 0, center
	}
	id = a.new.NewID()
	a.new.Add(core.NewBlueprint{Data: sd0.Pack(model.XML), Blueprint: core.Blueprint{
		ID: id, Creator: a.ID, Created: a.now, Origin: origin,
		Bricks: model.Bricks, Designs: model.Designs, Min: vec3(model.Min), Max: vec3(model.Max),
	}})
	a.report.Came.Blueprints++
	return id, model.Center
}

// readBuild keeps a build in one piece, as it stood.
func (a *arrival) readBuild(ugc int64, data []byte) (*lxfml.Model, error) {
	xml, _, err := lxfml.Open(data)
	if err != nil {
		return nil, err
	}
	xml = bytes.TrimRight(xml, "\x00")
	build, err := lxfml.Whole(xml)
	if err != nil {
		return nil, err
	}
	if bytes.Count(xml, []byte("<Bone")) > build.Bricks {
		if mended := gatherBones(xml, a.positionsOf(ugc), a.halfMoved); !bytes.Equal(mended, xml) {
			if build, err = lxfml.Whole(mended); err != nil {
				return nil, err
			}
			a.report.repair("builds whose hinges and other bricks of several parts had come apart", "ugc %d of %q", ugc, a.Name)
		}
	}
	return &build.Models[0], nil
}

type point [3]float64

func (p point) minus(q point) point { return point{p[0] - q[0], p[1] - q[1], p[2] - q[2]} }

func (p point) distance(q point) float64 {
	d := p.minus(q)
	return math.Sqrt(d[0]*d[0] + d[1]*d[1] + d[2]*d[2])
}

func (a *arrival) positionsOf(ugc int64) (positions []point) {
	a.old.each(func(m row) {
		positions = append(positions, point{m.coordinate("x"), m.coordinate("y"), m.coordinate("z")})
	}, `SELECT x, y, z FROM properties_contents WHERE ugc_id = ? LIMIT 100`, ugc)
	return positions
}

// longestBrick is more than any brick spans, in world units.
const longestBrick = 64

// brickOrBone matches a brick's tag, or a bone's with the position in its transformation.
var brickOrBone = regexp.MustCompile(`<Brick[\s>]|<Bone\s[^>]*?transformation=["'](?:[^,"']*,){9}([^"']*)["']`)

// gatherBones brings back the bones that DarkflameServer left in world coordinates when it made the first of each
// brick relative to the model's position. Its history of migrations may be wrong, so unless that says they are
// there, only those that are too far from their brick are suspected.
func gatherBones(xml []byte, positions []point, expected bool) []byte {
	var (
		mended []byte
		copied int
		first  *point
	)
	for _, match := range brickOrBone.FindAllSubmatchIndex(xml, -1) {
		start, end := match[2], match[3]
		if start < 0 {
			first = nil
			continue
		}
		bone, ok := readPoint(string(xml[start:end]))
		if ok && first == nil {
			first = &bone
		}
		if !ok || !expected && bone.distance(*first) < longestBrick {
			continue
		}
		best := bone
		for _, position := range positions {
			if moved := bone.minus(position); moved.distance(*first) < best.distance(*first) {
				best = moved
			}
		}
		if best != bone {
			mended = fmt.Appendf(append(mended, xml[copied:start]...), "%.5f,%.5f,%.5f", best[0], best[1], best[2])
			copied = end
		}
	}
	return append(mended, xml[copied:]...)
}

func readPoint(text string) (p point, ok bool) {
	numbers := strings.Split(text, ",")
	if len(numbers) != len(p) {
		return p, false
	}
	for axis, number := range numbers {
		var err error
		if p[axis], err = strconv.ParseFloat(strings.TrimSpace(number), 64); err != nil {
			return p, false
		}
	}
	return p, true
}
