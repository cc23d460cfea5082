package main

import (
	"bytes"
	"fmt"
	"log/slog"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"brickyard/bindings"
	"brickyard/core/catalog"
)

type checkCommand struct {
	Dir string `arg:"" optional:"" help:"The scripts folder (default ./scripts, if it is there)."`
	clientFlag
}

func (c *checkCommand) Run(t *terminal) error {
	folder := scriptsFolder(c.Dir)
	files, err := folder.Read()
	if err != nil {
		return err
	}
	items, err := c.readCatalog(t)
	if err != nil {
		return err
	}
	set, err := bindings.Load(files, bindings.Options{Catalog: items})
	if err != nil {
		return err
	}

	for _, warning := range set.Warnings {
		fmt.Fprintf(t.out, "warning: %s\n", warning)
	}
	for _, name := range files.Without(bindings.IsSpec).Names() {
		if builtIn, shadows := bindings.BuiltIn()[name]; shadows && !sameLines(builtIn, files[name]) {
			fmt.Fprintf(t.out, "note: %s shadows the built-in script and differs from it, so it will not get that script's fixes\n", name)
		}
	}
	for _, note := range set.Hidden {
		fmt.Fprintf(t.out, "note: %s\n", note)
	}
	for _, change := range set.Changes() {
		fmt.Fprintf(t.out, "rule: %s\n", change)
	}
	if len(files) == 0 {
		fmt.Fprintf(t.out, "ok: %s has no scripts, and the built-in ones load as version %s\n", folder.Path, set.Version)
	} else {
		fmt.Fprintf(t.out, "ok: %s loads as version %s\n", folder.Path, set.Version)
	}
	return nil
}

func sameLines(a, b []byte) bool {
	plain := func(text []byte) []byte {
		text, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), text) // it has loaded, so it decodes
		return bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
	}
	return bytes.Equal(plain(a), plain(b))
}

// readCatalog is for commands that need nothing else of the client.
func (f clientFlag) readCatalog(t *terminal) (*catalog.Catalog, error) {
	files, err := f.openClient(logFlags{LogLevel: slog.LevelWarn}.logger(t))
	if err != nil {
		return nil, err
	}
	return catalogOf(files), files.Close()
}
