package examples_test

import (
	"path/filepath"
	"testing"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/bindings/spec"
	"brickyard/bindings/spec/spectest"
)

// Each example is a scripts folder of its own.
func TestExamples(t *testing.T) {
	mods, _ := filepath.Glob("*/mods")
	if len(mods) == 0 {
		t.Fatal("no examples were found")
	}
	for _, folder := range mods {
		t.Run(filepath.Dir(folder), func(t *testing.T) {
			files, err := bindings.Folder{Path: filepath.Dir(folder)}.Read()
			if err != nil {
				t.Fatal(err)
			}
			if set, err := bindings.Load(files, bindings.Options{}); err != nil || len(set.Warnings) > 0 {
				t.Fatalf("it does not load cleanly: %v, %+v", err, set)
			}
			spectest.Run(t, sim.Specs(files), sim.ForFolder(files).Options(spec.Options{}))
		})
	}
}
