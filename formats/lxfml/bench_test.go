package lxfml_test

import (
	"fmt"
	"testing"

	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
)

// BenchmarkSave times a save's whole work (inflate, split, deflate) beside its parts and two baselines.
func BenchmarkSave(b *testing.B) {
	for _, spec := range []lxfml.TowerSpec{
		{Bricks: 10_000, Models: 1},
		{Bricks: 10_000, Models: 1000, Grouped: true},
		{Bricks: 100_000, Models: 1},
		{Bricks: 2500, Models: 2500},
	} {
		spec.Origin = [3]float32{-12, 455.04, 124}
		text := lxfml.Towers(spec)
		stream := sd0.Pack(text)
		inflate := func(b *testing.B) []byte {
			text, err := sd0.Unpack(stream, lxfml.MaxBytes)
			if err != nil {
				b.Fatal(err)
			}
			return text
		}
		run := func(name string, work func(b *testing.B) (packed int)) {
			b.Run(fmt.Sprintf("bricks=%d/models=%d/%s", spec.Bricks, spec.Models, name), func(b *testing.B) {
				b.ReportAllocs()
				packed := 0
				for b.Loop() {
					packed = work(b)
				}
				if packed > 0 {
					b.ReportMetric(float64(packed), "sd0-bytes")
				}
			})
		}
		run("whole", func(b *testing.B) (packed int) {
			for _, model := range split(b, inflate(b)).Models {
				packed += len(sd0.Pack(model.XML))
			}
			return packed
		})
		run("split", func(b *testing.B) int { split(b, text); return 0 })
		run("baseline=inflate+deflate", func(b *testing.B) int { return len(sd0.Pack(inflate(b))) })
		run("baseline=encoding-xml", func(b *testing.B) int { decode(b, text); return 0 })
	}
}
