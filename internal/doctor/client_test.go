package doctor

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"brickyard/internal/gamefiles/fakeclient"
)

func TestClientFiles(t *testing.T) {
	in := installation(t)
	client := func(_ context.Context, found topic) { in.checkClient(found) }
	finds(t, client, Warning, "built-in catalogue")
	in.Client = t.TempDir()
	finds(t, client, Failure, "there is no game client in")

	files := fakeclient.Sample()
	in.Client = files.Packed(t)
	finds(t, client, OK, "(packed)")
	in.Client = files.SQLite(t)
	finds(t, client, Warning, "none of the zones")
	delete(files.Files, fakeclient.WallFile)
	in.Client = files.Unpacked(t)
	finds(t, client, Warning, "(unpacked)", "Garden_Wall.lxfml", fmt.Sprint("LOT ", fakeclient.Wall))
}

func TestSoundFilesAreNotBlamedForWhatCannotBeSent(t *testing.T) {
	files, report := fakeclient.Sample(), &Report{}
	files.Add("ComponentsRegistry", fakeclient.LaunchPad, 48, 0)
	Installation{Client: files.Packed(t)}.checkClient(topic{report, "client"})
	if got := fmt.Sprint(report.Findings); !strings.Contains(got, "your files are sound") {
		t.Errorf("found %s", got)
	}
}
