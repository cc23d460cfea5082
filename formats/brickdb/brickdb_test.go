package brickdb_test

import (
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"brickyard/formats/brickdb"
	"brickyard/formats/bricks"
	"brickyard/internal/gamefiles/fakeclient"
)

func box() bricks.Mesh { return fakeclient.Box([3]float32{-1, 0, -2}, [3]float32{1, 3, 2}) }

func TestGeometryWithAndWithoutNormals(t *testing.T) {
	for _, want := range []bricks.Mesh{box(), {Positions: box().Positions, Indices: box().Indices}} {
		got, err := brickdb.ReadGeometry(append(fakeclient.Geometry(want), "edges and bones"...))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Error(err, diff)
		}
	}
}

func TestGeometryThatCannotBeDrawnIsRefused(t *testing.T) {
	for name, damage := range map[string]func(*bricks.Mesh){
		"an index past the end": func(m *bricks.Mesh) { m.Indices[4] = uint32(len(m.Positions)) },
		"half a triangle":       func(m *bricks.Mesh) { m.Indices = m.Indices[1:] },
		"an infinite position":  func(m *bricks.Mesh) { m.Positions[2][1] = float32(math.Inf(1)) },
	} {
		mesh := box()
		damage(&mesh)
		if _, err := brickdb.ReadGeometry(fakeclient.Geometry(mesh)); err == nil {
			t.Errorf("%s is accepted", name)
		}
	}
}

func TestOneDamagedEntryLeavesTheRest(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(
		`<?xml version="1.0" encoding="UTF-16"?><Materials><Material Alpha="150" Blue="3" Green="2" Red="1" MatID="40"/></Materials>`)
	db, err := brickdb.Read(fakeclient.Zip(map[string]string{
		"MATERIALS.XML":    wide,
		`Primitives\5.xml`: "\uFEFF" + `<LEGOPrimitive><Annotation aliases="5;6;7"/></LEGOPrimitive>`,
		"Primitives/7.xml": `<LEGOPrimitive><Annot`,
	}))
	if err != nil {
		t.Fatal(err)
	}
	diff := cmp.Diff(map[int32]int32{5: 5, 6: 5, 7: 7}, db.Shapes) + cmp.Diff(map[int32]bricks.Color{40: {ID: 40, RGB: 0x010203, Clear: true}}, db.Colors)
	if diff != "" || len(db.Damaged) != 1 || db.Damaged["Primitives/7.xml"] == nil {
		t.Error(diff, db.Damaged)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(fakeclient.Geometry(box()))
	f.Add(fakeclient.Sample().Files["brickdb.zip"])
	f.Fuzz(func(t *testing.T, file []byte) {
		_, _ = brickdb.Read(file)
		mesh, _ := brickdb.ReadGeometry(file)
		for _, index := range mesh.Indices {
			if int(index) >= len(mesh.Positions) {
				t.Fatalf("index %d of %d", index, len(mesh.Positions))
			}
		}
	})
}
