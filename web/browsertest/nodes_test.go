package browsertest

import (
	"os"
	"path/filepath"
	"testing"

	"brickyard/db"
	"brickyard/internal/server"
	"brickyard/internal/testenv/pgtest"
	"brickyard/internal/testserver"
)

func startNode(t *testing.T, url, name string) *testserver.Server {
	store, err := db.Open(t.Context(), db.Config{URL: url, Serve: true})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = store.Close() })
	node := testserver.Start(t, func(config *server.Config) { config.Store, config.NodeName = store, name })
	node.Store = store
	return node
}

func TestTheOverviewShowsEveryNodeAndScriptsThatDiffer(t *testing.T) {
	url := pgtest.Start(t).NewDatabase(t)
	north, south := startNode(t, url, "north"), startNode(t, url, "<b>south</b>")
	if err := os.WriteFile(filepath.Join(south.Scripts, "rules.lua"), []byte("return { bbb = { consume_bricks = true } }"), 0o600); err != nil {
		t.Fatal(err)
	}
	south.Reload()
	putOnAShow(t, north, "Ada", "Ben")

	tab := visit(t, north.Console("Olive", 9), "/overview")
	tab.Wait(".nodes li", "north", "This node", "1 player")
	tab.Wait(".figure", "Players2")
	tab.Wait(".nodes li", "<b>south</b>", "1 player", "other scripts")
	tab.Wait(".figure.alarm", "the nodes' scripts differ")
	tab.Screenshot("overview-nodes")

	south.Close()
	tab.WaitGone(".nodes")
	tab.WaitGone(".figure.alarm")
	tab.Wait(".figure", "Players2")
}
