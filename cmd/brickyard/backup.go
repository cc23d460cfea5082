package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"brickyard/db"
	"brickyard/db/archive"
)

type backupCommand struct {
	File string `arg:"" help:"The file to write. If it exists, it must be a backup."`
	dataFlags
}

func (c backupCommand) Run(t *terminal) error {
	header, err := c.transfer(t, db.Backup, c.File, "backing up")
	if err == nil {
		fmt.Fprintf(t.out, "backed up %d rows to %s\n", header.Rows(), c.File)
	}
	return err
}

type restoreCommand struct {
	File string `arg:"" help:"A file that backup wrote, from either kind of database."`
	dataFlags
}

func (c restoreCommand) Run(t *terminal) error {
	header, err := c.transfer(t, db.Restore, c.File, "restoring")
	if err == nil {
		fmt.Fprintf(t.out, "restored %d rows, as they were at %s UTC\n", header.Rows(), header.Taken.UTC().Format(time.DateTime))
	}
	return err
}

type transferFunc func(context.Context, db.Config, string, db.Progress) (archive.Header, error)

// transfer runs a backup or a restore, with a progress bar if standard error is a terminal.
func (f dataFlags) transfer(t *terminal, run transferFunc, file, doing string) (archive.Header, error) {
	if db.IsURL(file) { // other errors would quote it, password and all
		return archive.Header{}, usageError{errors.New("<file> is a file's name; give a PostgreSQL URL to --db")}
	}
	bar := rowBar{screen: io.Discard, label: doing}
	if screen, ok := t.err.(*os.File); ok && term.IsTerminal(int(screen.Fd())) {
		bar.screen = screen
	}
	defer bar.erase()
	return run(t.ctx, db.Config{Dir: f.Data, URL: f.DB}, file, bar.show)
}

// rowBar appears with the first row, when the total is known. A failure to draw it stops nothing.
type rowBar struct {
	screen io.Writer
	label  string
	bar    *progressbar.ProgressBar
}

func (b *rowBar) show(done, total int64) {
	if b.bar == nil {
		b.bar = progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(b.screen),
			progressbar.OptionSetDescription(b.label),
			progressbar.OptionSetWidth(24),
			progressbar.OptionShowCount(),
			progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionThrottle(100*time.Millisecond),
		)
	}
	_ = b.bar.Set64(done)
}

func (b *rowBar) erase() {
	if b.bar != nil {
		_ = b.bar.Clear()
	}
}
