package main

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"brickyard/bindings"
	"brickyard/bindings/reference"
)

type initCommand struct {
	Dir string `arg:"" optional:"" default:"scripts" help:"The scripts folder (default ./scripts). Files that are there already are kept."`
}

func (c *initCommand) Run(t *terminal) error {
	existing, err := bindings.Folder{Path: c.Dir, Optional: true}.Read()
	if err != nil {
		return err
	}
	starter := reference.Starter()
	if len(existing) > 0 {
		// The example would go live in a folder that is in use, or come back after it was deleted.
		starter = starter.Without(func(name string) bool { return strings.HasPrefix(name, "mods/") })
	}
	for _, name := range starter.Names() {
		path := filepath.Join(c.Dir, name)
		switch err := writeNewFile(path, starter[name]); {
		case errors.Is(err, fs.ErrExist):
			fmt.Fprintf(t.out, "kept  %s\n", path)
		case err != nil:
			return err
		default:
			fmt.Fprintf(t.out, "wrote %s\n", path)
		}
	}
	editorFolder := filepath.Join(c.Dir, reference.EditorFolder)
	if err := replaceFolder(editorFolder, reference.EditorFiles()); err != nil {
		return err
	}
	fmt.Fprintf(t.out, "wrote %s: types for your editor, and the built-in scripts to read\n", editorFolder)
	c.printNextSteps(t)
	return nil
}

func (c *initCommand) printNextSteps(t *terminal) {
	argument, flag := "", ""
	if filepath.Clean(c.Dir) != "scripts" {
		if argument = " " + c.Dir; strings.Contains(c.Dir, " ") {
			argument = ` "` + c.Dir + `"`
		}
		flag = " --scripts" + argument
	}
	fmt.Fprintf(t.out, "\nNext, open %s in an editor that has the Lua language server, and change rules.lua or a mod.\n", c.Dir)
	fmt.Fprintf(t.out, "  To see that it loads:  brickyard check%s\n", argument)
	fmt.Fprintf(t.out, "  To run its specs:      brickyard test%s\n", argument)
	fmt.Fprintf(t.out, "  To play it:            brickyard serve%s\n", flag)
}

// writeNewFile fails with [fs.ErrExist] if anything has that name, even a broken link.
func writeNewFile(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return fmt.Errorf("%s cannot be written: %s", path, err.Error()) // as text: this is no ErrExist of the file's
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Close()); err != nil {
		_ = os.Remove(path) // or the next run would keep half a file
	}
	return err
}

// replaceFolder empties the subfolders that the files go in, so that none outlives the version that wrote it.
func replaceFolder(dir string, files bindings.Files) error {
	for name := range files {
		top, _, _ := strings.Cut(name, "/")
		if err := os.RemoveAll(filepath.Join(dir, top)); err != nil {
			return err
		}
	}
	for name, content := range files {
		if err := writeNewFile(filepath.Join(dir, name), content); err != nil {
			return err
		}
	}
	return nil
}
