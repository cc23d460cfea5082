package db

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestTheLogIsCopiedIntoTheDatabaseWithoutAnotherWrite(t *testing.T) {
	dir := t.TempDir()
	blueprint, _ := builtRows(10)
	blueprint.Data = make([]byte, 2<<20)
	settle(t, open(t, Config{Dir: dir}), blueprint)

	for patience := time.After(time.Minute); ; {
		file, err := os.Stat(filepath.Join(dir, databaseFile))
		check(t, err)
		if file.Size() > 2<<20 {
			return
		}
		select {
		case <-patience:
			t.Fatal("the blueprint is still only in the log")
		case <-time.After(10 * time.Millisecond):
		}
	}
}
