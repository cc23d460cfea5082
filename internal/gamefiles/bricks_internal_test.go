package gamefiles

import (
	"testing"

	"brickyard/formats/bricks"
)

func TestTheMeshCacheIsBounded(t *testing.T) {
	var cache meshCache
	megabyte, reads := []bricks.Mesh{{Indices: make([]uint32, 1<<18)}}, 0
	read := func(int32) []bricks.Mesh { reads++; return megabyte }
	cache.get(0, read)
	if cache.get(0, read); reads != 1 {
		t.Errorf("one design is read %d times", reads)
	}
	for design := range int32(200) {
		cache.get(design, read)
	}
	if kept := len(cache.byDesign); kept != maxMeshCacheBytes>>20-1 {
		t.Errorf("%d MiB are kept", kept)
	}
}
