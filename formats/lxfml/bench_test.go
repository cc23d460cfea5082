package lxfml_test

import (
	"testing"

	"brickyard/formats/lxfml"
)

// BenchmarkSplit times the split alone, beside only decoding the same build with encoding/xml.
// Package core times a whole save.
func BenchmarkSplit(b *testing.B) {
	text := lxfml.Towers(lxfml.TowerSpec{Bricks: 10_000, Origin: [3]float32{-12, 455.04, 124}})
	b.Run("split", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			split(b, text)
		}
	})
	b.Run("encoding-xml", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			decode(b, text)
		}
	})
}
