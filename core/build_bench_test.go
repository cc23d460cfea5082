//go:build unix

package core_test

import (
	"fmt"
	"syscall"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
)

// BenchmarkSave times a save's work on its bytes (inflate, split, deflate) beside inflating and
// deflating alone. It counts the CPU time of the whole process, so the collector's is included.
func BenchmarkSave(b *testing.B) {
	for _, spec := range []lxfml.TowerSpec{
		{Bricks: 10_000, Models: 1},
		{Bricks: 10_000, Models: 1000},
		{Bricks: 10_000, Models: 1000, Grouped: true},
		{Bricks: 100_000, Models: 1},
		{Bricks: 100_000, Models: 10_000, Grouped: true},
	} {
		b.Run(fmt.Sprintf("bricks=%d/models=%d/grouped=%t", spec.Bricks, spec.Models, spec.Grouped), func(b *testing.B) {
			spec.Origin = [3]float32{-12, 455.04, 124}
			benchmarkSave(b, sd0.Pack(lxfml.Towers(spec)))
		})
	}
}

func benchmarkSave(b *testing.B, stream []byte) {
	var bare time.Duration
	b.Run("inflate+deflate", func(b *testing.B) {
		var xml []byte
		bare = cpuPerLoop(b, func() (err error) {
			xml, err = sd0.UnpackInto(xml, stream, lxfml.MaxBytes)
			sd0.Pack(xml)
			return err
		})
	})
	b.Run("save", func(b *testing.B) {
		var build *core.Build
		whole := cpuPerLoop(b, func() (err error) {
			build, err = core.ReadBuild(stream, core.FromSave)
			return err
		})
		packed := 0
		for _, model := range build.Models {
			packed += len(model.Data)
		}
		b.ReportMetric(float64(packed), "sd0-bytes")
		if bare > 0 {
			b.ReportMetric(float64(whole)/float64(bare), "x-baseline")
		}
	})
}

func cpuPerLoop(b *testing.B, work func() error) time.Duration {
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	b.ReportAllocs()
	_ = work() // fills the pools; the loop reports any error
	start := used()
	for b.Loop() {
		if err := work(); err != nil {
			b.Fatal(err)
		}
	}
	each := (used() - start) / time.Duration(b.N)
	b.ReportMetric(each.Seconds()*1000, "cpu-ms/op")
	return each
}
