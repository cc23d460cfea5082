package e2e

import (
	"context"
	"testing"

	"golang.org/x/sys/unix"
)

// fillDisk lets the server write less than a page of any file, so that no commit fits even in a log that has begun again.
// A limit on the size of its files needs no privilege, and binds root too.
func (c *scene) fillDisk() (free func()) {
	c.t.Helper()
	pid := c.cmd.Process.Pid
	var usual unix.Rlimit
	check(c.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, nil, &usual))
	check(c.t, unix.Prlimit(pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1000, Max: usual.Max}, nil))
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
