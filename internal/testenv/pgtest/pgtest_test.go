package pgtest

import (
	"errors"
	"os"
	"testing"
)

func TestNothingIsLeftBehind(t *testing.T) {
	var cluster *Cluster
	var server *os.Process
	t.Cleanup(func() { // after the cluster's own
		if cluster == nil {
			return
		}
		if _, err := os.Stat(cluster.folder); !errors.Is(err, os.ErrNotExist) {
			t.Errorf("its folder: got %v, want it gone", err)
		}
		if err := server.Kill(); !errors.Is(err, os.ErrProcessDone) {
			t.Errorf("its server: got %v, want it ended", err)
		}
	})
	cluster = Start(t)
	server = cluster.server
}
