package core

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"slices"
	"sync"

	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
)

const (
	// MaxModelsPerBuild is the most models that one build can split into, whatever the rules allow.
	MaxModelsPerBuild = 20_000
	// maxPackedBuild keeps the answer to a save, which carries every model, within one message.
	maxPackedBuild = 15 << 20
)

// Build is what a client sent as a save or an autosave, read and split. It is never changed.
type Build struct {
	Origin  Origin
	Data    []byte // sd0, as it was sent
	Bricks  int
	Designs []lxfml.DesignCount
	Models  []BuildModel
}

// BuildModel is one connected piece of a build.
type BuildModel struct {
	Bricks   int
	Designs  []lxfml.DesignCount
	Center   wire.Vec3
	Min, Max wire.Vec3
	Data     []byte // sd0, with the bricks relative to Center
}

// ReadBuild inflates, splits and packs a build. It is the heavy part of a save, and needs no zone.
// A build with no bricks gives nil.
func ReadBuild(data []byte, origin Origin) (*Build, error) {
	if len(data) == 0 || sd0.IsEmpty(data) {
		return nil, nil
	}
	buffer := xmlBuffers.Get().(*[]byte)
	defer xmlBuffers.Put(buffer)
	xml, err := sd0.UnpackInto(*buffer, data, lxfml.MaxBytes)
	if err != nil {
		return nil, err
	}
	*buffer = xml
	var p modelPacker
	if err := lxfml.EachModel(xml, p.add); err != nil || len(p.models) == 0 {
		return nil, err
	}
	build := p.build(origin)
	build.Data = data
	return build, nil
}

// xmlBuffers spares the collector, whose work every player would feel.
var xmlBuffers = sync.Pool{New: func() any { return new([]byte) }}

func pack(split *lxfml.Build, origin Origin) (*Build, error) {
	var p modelPacker
	for _, model := range split.Models {
		if err := p.add(model, len(split.Models)); err != nil {
			return nil, err
		}
	}
	return p.build(origin), nil
}

// modelPacker gathers the models of one build.
type modelPacker struct {
	models []BuildModel
	packed int // bytes
}

func (p *modelPacker) add(model lxfml.Model, count int) error {
	if count > MaxModelsPerBuild {
		return fmt.Errorf("it splits into %d models, and the limit is %d", count, MaxModelsPerBuild)
	}
	data := sd0.Pack(model.XML)
	if p.packed += len(data); p.packed > maxPackedBuild {
		return fmt.Errorf("its models come to more than %d MiB", maxPackedBuild>>20)
	}
	p.models = append(slices.Grow(p.models, count-len(p.models)), BuildModel{
		Bricks: model.Bricks, Designs: model.Designs, Data: data,
		Center: vec3(model.Center), Min: vec3(model.Min), Max: vec3(model.Max),
	})
	return nil
}

func (p *modelPacker) build(origin Origin) *Build {
	build := &Build{Origin: origin, Models: p.models}
	designs := map[int32]int{}
	for _, model := range p.models {
		build.Bricks += model.Bricks
		for _, count := range model.Designs {
			designs[count.Design] += count.Count
		}
	}
	for design, count := range designs {
		build.Designs = append(build.Designs, lxfml.DesignCount{Design: design, Count: count})
	}
	slices.SortFunc(build.Designs, func(a, b lxfml.DesignCount) int { return cmp.Compare(a.Design, b.Design) })
	return build
}

// Fingerprint is the same for builds that were sent as the same bytes.
func (b *Build) Fingerprint() string {
	return fmt.Sprintf("%d-%08x", len(b.Data), crc32.ChecksumIEEE(b.Data))
}

// Bounds is the box around all of the build's bricks, where they were built.
func (b *Build) Bounds() (low, high wire.Vec3) {
	for i, m := range b.Models {
		from := wire.Vec3{X: m.Center.X + m.Min.X, Y: m.Center.Y + m.Min.Y, Z: m.Center.Z + m.Min.Z}
		to := wire.Vec3{X: m.Center.X + m.Max.X, Y: m.Center.Y + m.Max.Y, Z: m.Center.Z + m.Max.Z}
		if i == 0 {
			low, high = from, to
		}
		low = wire.Vec3{X: min(low.X, from.X), Y: min(low.Y, from.Y), Z: min(low.Z, from.Z)}
		high = wire.Vec3{X: max(high.X, to.X), Y: max(high.Y, to.Y), Z: max(high.Z, to.Z)}
	}
	return low, high
}

func vec3(v [3]float32) wire.Vec3 { return wire.Vec3{X: v[0], Y: v[1], Z: v[2]} }
