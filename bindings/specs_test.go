package bindings_test

import (
	"testing"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/bindings/spec"
	"brickyard/bindings/spec/spectest"
)

// The Lua API is tested from Lua, through mods that each spec brings along.
func TestAPI(t *testing.T) {
	files, err := bindings.Folder{Path: "specs"}.Read()
	if err != nil {
		t.Fatal(err)
	}
	spectest.Run(t, sim.Specs(files), sim.ForFolder(files).Options(spec.Options{}))
}
