package wire

import (
	"bytes"
	"encoding/binary"
	"testing"
)

func BenchmarkCodec(b *testing.B) {
	for _, m := range []Message{
		&PositionUpdate{Frame: Frame{Rotation: Identity, Velocity: &Vec3{X: 1}}},
		&UpdateModelFromClient{ItemID: 1, Rotation: Quat{Y: 1}},
		&Construction{LOT: PlayerLOT, Name: "Ann", Components: playerComponents},
		&GetModelsOnProperty{Models: make([]ModelOnProperty, 10_000)},
		&BBBSaveRequest{Model: make([]byte, 1<<20)},
	} {
		typ := TypeOf(m)
		packet := encodeFrom(b, typ.From, m)
		b.Run(typ.Name+"/encode", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Encode(m); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run(typ.Name+"/decode", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Decode(typ.From, packet); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// BenchmarkBaseline writes the same list of models with encoding/binary, and copies the same build.
func BenchmarkBaseline(b *testing.B) {
	models, build := make([]ModelOnProperty, 10_000), make([]byte, 1<<20)
	b.Run("GetModelsOnProperty", func(b *testing.B) {
		for b.Loop() {
			if _, err := binary.Append(nil, binary.LittleEndian, models); err != nil {
				b.Fatal(err)
			}
		}
	})
	b.Run("BBBSaveRequest", func(b *testing.B) {
		for b.Loop() {
			_ = bytes.Clone(build)
		}
	})
}
