package main

import (
	"fmt"
	"io"
	"log/slog"
	"os"

	"golang.org/x/term"

	"brickyard/internal/darkflame"
)

type importCommand struct {
	Darkflame importDarkflameCommand `cmd:"" help:"Bring in a DarkflameServer database. It is only read, and repeating this doubles nothing. Stop both servers first."`
}

type importDarkflameCommand struct {
	Source string `arg:"" help:"Its SQLite file, usually resServer/dlu.sqlite, or mysql://USER:PASSWORD@HOST/DATABASE."`
	DryRun bool   `help:"Report what would come, and write nothing."`
	dataFlags
	clientFlag
}

func (c *importDarkflameCommand) Run(t *terminal) error {
	client, err := c.openClient(slog.New(slog.NewTextHandler(t.err, &slog.HandlerOptions{Level: slog.LevelWarn})))
	if err != nil {
		return err
	}
	defer client.Close()
	bar := rowBar{screen: io.Discard}
	if screen, ok := t.err.(*os.File); ok && term.IsTerminal(int(screen.Fd())) {
		bar.screen = screen
	}
	report, err := darkflame.Import(t.ctx, darkflame.Options{
		Source: c.Source, Dir: c.Data, URL: c.DB, DryRun: c.DryRun, Catalog: catalogOf(client),
		Progress: func(phase darkflame.Phase, done, total int64) {
			if bar.label != string(phase) {
				bar.erase()
				bar = rowBar{screen: bar.screen, label: string(phase)}
			}
			if total > 0 {
				bar.show(done, total)
			}
		},
	})
	bar.erase()
	if err == nil {
		fmt.Fprint(t.out, report)
	}
	return err
}
