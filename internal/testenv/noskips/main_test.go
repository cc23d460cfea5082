package main

import (
	"strings"
	"testing"
)

func TestASkipFailsTheRun(t *testing.T) {
	const passing = `{"Action":"pass","Package":"p","Test":"A"} {"Action":"skip","Package":"no tests"}`
	var out strings.Builder
	if err := report(strings.NewReader(passing), &out); err != nil {
		t.Errorf("a passing run: %v", err)
	}
	skipping := passing + `{"Action":"output","Package":"p","Test":"B","Output":"needs lua"} {"Action":"skip","Package":"p","Test":"B"}`
	if err := report(strings.NewReader(skipping), &out); err == nil || !strings.Contains(out.String(), "needs lua") {
		t.Errorf("a run with a skip gave %v and printed %q", err, out.String())
	}
}
