package lxfml

import (
	"archive/zip"
	"bytes"
	encodingxml "encoding/xml"
	"errors"
	"fmt"
	"math"
	"strings"
)

// Whole reads a document as one model, whatever holds together in it. It is an error to have no bricks.
func Whole(xml []byte) (*Build, error) {
	d, err := read(xml)
	if err != nil {
		return nil, err
	}
	if len(d.bricks) == 0 {
		return nil, damaged("it has no bricks")
	}
	return d.models([]piece{d.whole()})
}

func (d *document) whole() piece {
	return piece{upTo(len(d.bricks)), upTo(len(d.systems)), upTo(len(d.trees))}
}

// Turned is the transformation of something at a position, turned by a unit quaternion.
func Turned(position [3]float32, w, x, y, z float32) Transformation {
	axis := widen([3]float32{x, y, z})
	degrees := 2 * math.Atan2(math.Sqrt(axis.dot(axis)), float64(w)) * 180 / math.Pi
	if square := 90 * math.Round(degrees/90); math.Abs(degrees-square) < 1e-3 {
		degrees = square // or bricks would be a hair off the grid
	}
	return turned(degrees, axis, widen(position)).transformation()
}

// Joined is models brought together in one file for LEGO Digital Designer (LDD). The zero value is empty.
type Joined struct{ doc document }

// Bricks is how many have been added.
func (j *Joined) Bricks() int { return len(j.doc.bricks) }

// List is the bricks that have been added.
func (j *Joined) List() []Brick { return j.doc.list() }

// Add puts a model's bricks in, with their joints and groups. One that cannot be read changes nothing.
func (j *Joined) Add(xml []byte, place Transformation) error {
	from, err := read(xml)
	if err != nil {
		return err
	}
	if len(j.doc.bones)+len(from.bones) > maxJoinedBones {
		return tooLarge("more than %d parts in one file", maxJoinedBones)
	}
	d := &j.doc
	parts, bones, rigids := int32(len(d.parts)), int32(len(d.bones)), int32(len(d.rigids))
	text := func(r run) run { return d.keepText(append(d.text, within(from.text, r)...)) }
	members := func(r run, offset int32) run {
		start := len(d.members)
		for _, row := range within(from.members, r) {
			d.members = append(d.members, row+offset)
		}
		return runOf(start, len(d.members))
	}

	for _, brick := range from.bricks {
		d.addBrick(brick.design)
		for _, part := range within(from.parts, brick.parts) {
			d.addPart(part.design, text(part.materials), text(part.decoration))
			for _, bone := range within(from.bones, part.bones) {
				moved := place.pose().after(bone.place.pose()).transformation()
				d.addBone(&moved, d.keepNumbers(moved[:rotationSize], shortest))
			}
		}
	}
	for _, system := range from.systems {
		d.addSystem()
		for _, rigid := range within(from.rigids, system.rigids) {
			d.addRigid(rigidRow{bones: members(rigid.bones, bones)}) // where its first bone now is
		}
		for _, joint := range within(from.joints, system.joints) {
			joint.kind = text(joint.kind)
			for i, end := range joint.ends {
				joint.ends[i] = jointEnd{end.rigid + rigids, text(end.a), text(end.z), text(end.t)}
			}
			d.addJoint(joint)
		}
	}
	for _, group := range from.groups {
		d.addGroup(groupRow{group.depth, text(group.transformation), text(group.pivot), members(group.parts, parts)})
	}
	return nil
}

const maxJoinedBones = 2_000_000

// designerStart leaves room for the name, and for the camera's distance and place.
const designerStart = `<?xml version="1.0" encoding="UTF-8" standalone="no" ?>
<LXFML versionMajor="5" versionMinor="0" name="%s">
  <Meta>
    <Application name="LEGO Digital Designer" versionMajor="4" versionMinor="3"/>
    <Brand name="LDDExtended"/>
    <BrickSet version="457"/>
  </Meta>
  <Cameras>
    <Camera refID="0" fieldOfView="80" distance="%s" transformation="%s"/>
  </Cameras>
  <Bricks cameraRef="0">
`

// XML is the document, with the bricks moved as one to the middle of LDD's floor and a camera that sees them.
func (j *Joined) XML(name string) ([]byte, error) {
	d := &j.doc
	if len(d.bricks) == 0 {
		return nil, errors.New("there are no bricks to write")
	}
	whole := d.whole()
	center := d.center(whole.bricks)
	for i := range d.bones {
		for axis := range center {
			d.bones[i].place[rotationSize+axis] -= center[axis]
		}
	}
	low, high := d.box(whole.bricks, [3]float32{})
	distance := 20 + 2*max(high[0]-low[0], high[1]-low[1], high[2]-low[2])
	view := turned(45, vector{0, 1, 0}, vector{}).after(turned(-30, vector{1, 0, 0}, vector{}))
	view[3] = view.turn(vector{0, 0, float64(distance)})
	camera := view.transformation()

	p := newPrinter(d, shortest, math.MaxInt)
	p.start = fmt.Sprintf(strings.ReplaceAll(designerStart, "\n", "\r\n"),
		attributeText(name), appendNumber(nil, distance, shortest), appendNumbers(nil, camera[:], shortest))
	return p.print(whole, [3]float32{}), nil
}

func attributeText(text string) string {
	var escaped strings.Builder
	_ = encodingxml.EscapeText(&escaped, []byte(text)) // a Builder does not fail
	return escaped.String()
}

// PackLXF makes the zip that LDD saves, of a document and a PNG thumbnail.
func PackLXF(xml, thumbnail []byte) ([]byte, error) {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, entry := range []struct {
		name string
		data []byte
	}{{"IMAGE100.LXFML", xml}, {"IMAGE100.PNG", thumbnail}} {
		content, err := archive.Create(entry.name)
		if err == nil {
			_, err = content.Write(entry.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return file.Bytes(), err
}
