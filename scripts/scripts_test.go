package scripts_test

import (
	"testing"

	"brickyard/bindings"
	"brickyard/bindings/sim"
	"brickyard/bindings/spec"
	"brickyard/bindings/spec/spectest"
)

// Each `it` is a subtest: go test ./scripts -run 'TestSpecs/bbb/save_spec.lua'
func TestSpecs(t *testing.T) {
	spectest.Run(t, sim.Specs(bindings.BuiltIn()), sim.ForFolder(nil).Options(spec.Options{}))
}
