package server

import (
	"bytes"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"brickyard/core"
	"brickyard/internal/cluster"
)

func TestOnlyADifferenceOfScriptsThatLastsIsReported(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		nodes := []cluster.Status{{Node: core.Node{Name: "north"}, Scripts: "aa"}, {Node: core.Node{Name: "south"}}}
		a := agreement{nodes: func() []cluster.Status { return nodes }, log: slog.New(slog.NewTextHandler(&log, nil))}
		southHas := func(version string, seconds int) {
			nodes[1].Scripts = version
			for range seconds {
				a.look(time.Now())
				time.Sleep(time.Second)
			}
		}

		southHas("", 30)
		southHas("bb", 5)
		southHas("aa", 1)
		southHas("bb", 8)
		if versions, _ := a.state(); versions != 2 || a.hasLastingDifference() || log.Len() > 0 {
			t.Fatalf("with %d versions for a moment, it logged %q", versions, &log)
		}
		southHas("bb", 60)
		if !a.hasLastingDifference() || strings.Count(log.String(), "north has aa, south has bb") != 1 {
			t.Fatalf("after a minute it has logged %q", &log)
		}
		southHas("aa", 1)
		if a.hasLastingDifference() || !strings.Contains(log.String(), "the same scripts again") {
			t.Errorf("once they agree it has logged %q", &log)
		}
	})
}
