package darkflame

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

type point [3]float64

func (p point) minus(q point) point { return point{p[0] - q[0], p[1] - q[1], p[2] - q[2]} }

func (p point) distance(q point) float64 {
	d := p.minus(q)
	return math.Sqrt(d[0]*d[0] + d[1]*d[1] + d[2]*d[2])
}

// longestBrick is more than any brick spans, in world units.
const longestBrick = 64

// brickOrBone matches a brick's tag, or a bone's with the position in its transformation.
var brickOrBone = regexp.MustCompile(`<Brick[\s>]|<Bone\s[^>]*?transformation=["'](?:[^,"']*,){9}([^"']*)["']`)

// gatherBones brings back the bones that DarkflameServer left in world coordinates when it made the first of each
// brick relative to the model's position. Its history of migrations may be wrong, so unless that says they are
// there, only those that are too far from their brick are suspected. It also says whether any stay too far.
func gatherBones(xml []byte, positions []point, expected bool) (mended []byte, astray bool) {
	var (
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
		astray = astray || best.distance(*first) >= longestBrick
		if best != bone {
			mended = fmt.Appendf(append(mended, xml[copied:start]...), "%.5f,%.5f,%.5f", best[0], best[1], best[2])
			copied = end
		}
	}
	return append(mended, xml[copied:]...), astray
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
