package e2e

import (
	"context"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

// fillDisk lets the server's write-ahead log grow by less than a page, so that the next commit is cut short.
// A limit on the size of its files needs no privilege, and binds root too.
func (c *scene) fillDisk() (free func()) {
	c.t.Helper()
	log, err := os.Stat(filepath.Join(c.site.config.Dir, "brickyard.db-wal"))
	check(c.t, err)
	pid := c.cmd.Process.Pid
	var usual unix.Rlimit
	check(c.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &usual))
	check(c.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: uint64(log.Size()) + 1000, Max: usual.Max}, nil))
	return func() { check(c.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &usual, nil)) }
}

func TestAFullDiskHoldsRepliesUntilThereIsRoom(t *testing.T) {
	t.Parallel()
	c := sqliteSite(t).stage("Ann", "Bob")
	ann, bob := c.builders[0], c.builders[1]
	save := c.prepareSave(ann)

	free := c.fillDisk()
	save.send()
	save.outlastsAStall()
	check(t, bob.Say(bob.ctx, "still here"))
	equal(t, "the other zone has been warned", bob.warned.Load(), false)

	free()
	check(t, <-save.ended)
	c.carriesOn()
}

func TestAKillOnAFullDiskLosesOnlyWhatWasNotAnswered(t *testing.T) {
	t.Parallel()
	c := sqliteSite(t).stage("Ann")
	ann, save := c.builders[0], c.prepareSave(c.builders[0])
	original := ann.told.all(brickBuilt, opened)[0]
	ctx, giveUp := context.WithCancel(ann.ctx)
	defer giveUp()
	ann.ctx = ctx

	c.fillDisk()
	save.send()
	c.awaitLog("storing failed")
	c.kill()
	giveUp()
	<-save.ended
	save.isUnanswered()

	c.restart()
	equal(t, "the opened model is back", ann.told.has(original.ID), true)
	c.carriesOn()
}
