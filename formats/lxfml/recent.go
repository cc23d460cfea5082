package lxfml

import (
	"bytes"
	"math"
)

// Bricks stand on a grid and face few ways, so a build repeats most of its numbers. What is
// remembered here only saves work: no result depends on it.

// recentRotations is the last few bones whose rotations had to be parsed.
type recentRotations struct {
	bones [8]int
	count int
}

func (r *recentRotations) add(bone int) {
	r.bones[r.count%len(r.bones)] = bone
	r.count++
}

// read fills place if list is a remembered rotation, spelt the same, and then a position.
func (r *recentRotations) read(d *document, list []byte, place *Transformation) (rotation run, ok bool) {
	for _, row := range r.bones[:min(r.count, len(r.bones))] {
		bone := &d.bones[row]
		if rest, same := bytes.CutPrefix(list, within(d.text, bone.rotation)); same && len(rest) > 0 && rest[0] == ',' {
			*place = bone.place
			_, err := parseNumbers(rest[1:], place[rotationSize:], nil, 0)
			return bone.rotation, err == nil
		}
	}
	return run{}, false
}

// recentSpellings is the text of numbers printed before, by a hash of their bits.
type recentSpellings [1 << spellingBits]struct {
	number float32
	length uint8
	text   [27]byte // the longest spelling has 23
}

const spellingBits = 10

func (r *recentSpellings) append(text []byte, number float32, spell spelling) []byte {
	const goldenRatio = 0x9e3779b1
	known := &r[math.Float32bits(number)*goldenRatio>>(32-spellingBits)]
	if known.length == 0 || known.number != number {
		known.number, known.length = number, uint8(len(appendNumber(known.text[:0], number, spell)))
	}
	return append(text, known.text[:known.length]...)
}
