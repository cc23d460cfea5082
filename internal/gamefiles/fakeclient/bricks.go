package fakeclient

import (
	"archive/zip"
	"bytes"
	"maps"
	"slices"

	"brickyard/formats/bricks"
)

// Geometry writes a .g file, with texture positions for a reader to get past.
func Geometry(mesh bricks.Mesh) []byte {
	flags := 1
	if len(mesh.Normals) > 0 {
		flags |= 2
	}
	var b buffer
	b.put("10GB", len(mesh.Positions), len(mesh.Indices), flags, mesh.Positions, mesh.Normals, filler(8*len(mesh.Positions)), mesh.Indices)
	return b
}

// Box is a box between two corners, whose triangles are anticlockwise from outside.
func Box(least, most [3]float32) (mesh bricks.Mesh) {
	corners := [2][3]float32{least, most}
	for axis := range 3 {
		for side := range 2 {
			u, v := (axis+2-side)%3, (axis+1+side)%3
			first := uint32(len(mesh.Positions))
			for _, corner := range [4][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
				var position, normal [3]float32
				position[axis], position[u], position[v] = corners[side][axis], corners[corner[0]][u], corners[corner[1]][v]
				normal[axis] = float32(2*side - 1)
				mesh.Positions, mesh.Normals = append(mesh.Positions, position), append(mesh.Normals, normal)
			}
			mesh.Indices = append(mesh.Indices, first, first+1, first+2, first, first+2, first+3)
		}
	}
	return mesh
}

// Zip writes an archive such as brickdb.zip.
func Zip(entries map[string]string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		entry, _ := archive.Create(name) // writing to memory cannot fail
		_, _ = entry.Write([]byte(entries[name]))
	}
	_ = archive.Close()
	return file.Bytes()
}
