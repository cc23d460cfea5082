package scripts_test

import (
	"flag"
	"testing"

	"brickyard/bindings"
	"brickyard/bindings/lua51"
	"brickyard/bindings/sim"
	"brickyard/bindings/spec"
	"brickyard/bindings/spec/spectest"
)

// Each `it` is a subtest: go test ./scripts -run 'TestSpecs/bbb/save_spec.lua'
func TestSpecs(t *testing.T) {
	suite := sim.ForFolder(nil)
	suite.Compiler.Coverage = &lua51.Coverage{}
	spectest.Run(t, sim.Specs(bindings.BuiltIn()), suite.Options(spec.Options{}))
	if flag.Lookup("test.run").Value.String() != "" {
		return
	}

	lines, run := 0, 0
	for _, file := range suite.Compiler.Coverage.Files() {
		for _, line := range file.Lines {
			if _, builtIn := bindings.BuiltIn()[file.Name]; builtIn {
				lines++
				run += min(1, line.Hits)
			}
		}
	}
	if lines == 0 || run*100 < lines*95 {
		t.Errorf("the specs run %d of %d lines, under 95%%; `brickyard test scripts --coverage` shows which are missed", run, lines)
	}
}
