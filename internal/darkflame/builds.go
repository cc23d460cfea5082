package darkflame

import (
	"bytes"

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
		mended, astray := gatherBones(xml, a.positionsOf(ugc), a.halfMoved)
		if astray {
			a.report.warn("builds with parts far from their bricks, and no position to bring them back by", "ugc %d of %q", ugc, a.Name)
		}
		if !bytes.Equal(mended, xml) {
			if build, err = lxfml.Whole(mended); err != nil {
				return nil, err
			}
			a.report.repair("builds whose hinges and other bricks of several parts had come apart", "ugc %d of %q", ugc, a.Name)
		}
	}
	return &build.Models[0], nil
}

func (a *arrival) positionsOf(ugc int64) (positions []point) {
	a.old.each(func(m row) {
		positions = append(positions, point{m.coordinate("x"), m.coordinate("y"), m.coordinate("z")})
	}, `SELECT x, y, z FROM properties_contents WHERE ugc_id = ? LIMIT 100`, ugc)
	return positions
}
