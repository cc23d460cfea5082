package e2e

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/gofrs/flock"
)

func TestAKilledBenchTakesItsServerWithIt(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	p := f.start("bench", "latency")
	p.awaitLog("placing")
	p.kill()

	scratch, err := os.ReadDir(f.path)
	check(t, err)
	claim := flock.New(filepath.Join(f.path, scratch[0].Name(), "data", "server.lock"), flock.SetFlag(os.O_RDONLY))
	_, err = claim.TryLockContext(patience(t), 10*time.Millisecond)
	check(t, err)
	check(t, claim.Close())
}
