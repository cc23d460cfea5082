// Package shapes gives the console's 3D view what it draws: lists of parts, the mesh of each
// design, and the palette. They are those of package render, so a model looks like its icon.
//
// This package is not offered to other programs.
package shapes

import (
	"encoding/binary"
	"math"

	"brickyard/formats/lxfml"
	"brickyard/render"
)

// Layout describes the bytes of Pack, for the readers of the API.
const Layout = "Packed parts are base64 of little-endian 32-bit values. " +
	"First come four counts: bricks, kinds, turns and parts. " +
	"Each kind is a design, a count of materials, and those materials. " +
	"Each turn is nine floats: the images of the x, y and z axes. " +
	"Each part is the index of its kind, the index of its turn, and three floats for its origin. " +
	"Piece i of a shape takes material i, or the first if that is 0 or missing. " +
	"A flexible part is listed once for each of its bones, as design -1. Ignore any bytes that follow."

// Pack lists the parts of bricks as Layout says.
func Pack(bricks []lxfml.Brick) []byte {
	var kinds, turns table
	var row []byte
	parts, count := make([]byte, 0, 20*len(bricks)), 0
	for _, brick := range bricks {
		for _, part := range brick.Parts {
			row = appendInts(row[:0], render.DesignOf(part), int32(len(part.Materials)))
			kind := kinds.index(appendInts(row, part.Materials...))
			for _, bone := range part.Bones {
				row = appendFloats(row[:0], bone[:9])
				parts = appendFloats(appendInts(parts, kind, turns.index(row)), bone[9:])
				count++
			}
		}
	}
	packed := make([]byte, 0, 16+len(kinds.bytes)+len(turns.bytes)+len(parts))
	packed = appendInts(packed, int32(len(bricks)), int32(len(kinds.rows)), int32(len(turns.rows)), int32(count))
	return append(append(append(packed, kinds.bytes...), turns.bytes...), parts...)
}

// table keeps each distinct row once.
type table struct {
	rows  map[string]int32
	bytes []byte
}

func (t *table) index(row []byte) int32 {
	index, ok := t.rows[string(row)]
	if !ok {
		if t.rows == nil {
			t.rows = map[string]int32{}
		}
		index = int32(len(t.rows))
		t.rows[string(row)] = index
		t.bytes = append(t.bytes, row...)
	}
	return index
}

func appendInts[T int32 | uint32](to []byte, values ...T) []byte {
	for _, value := range values {
		to = binary.LittleEndian.AppendUint32(to, uint32(value))
	}
	return to
}

func appendFloats(to []byte, values []float32) []byte {
	for _, value := range values {
		to = binary.LittleEndian.AppendUint32(to, math.Float32bits(value))
	}
	return to
}
