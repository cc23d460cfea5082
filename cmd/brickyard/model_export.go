package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"brickyard/core"
	"brickyard/db"
	"brickyard/internal/export"
	"brickyard/net/wire"
)

type modelExport struct {
	Blueprint int64  `xor:"what" required:"" placeholder:"ID" help:"One blueprint, by the id that /inspect shows."`
	Property  string `xor:"what" required:"" placeholder:"OWNER" help:"All that stands on this character's property."`
	Map       uint16 `placeholder:"ID" help:"The property's map, if they own several; Block Yard is 1150."`
	Out       string `required:"" placeholder:"FILE" help:"An .lxf or .lxfml file to write; - is LXFML on standard output."`
	clientFlag
	dataFlags
}

func (c *modelExport) Validate() error {
	if c.Out != "" && !slices.Contains([]string{".lxf", ".lxfml"}, strings.ToLower(filepath.Ext(c.Out))) && c.Out != "-" {
		return errors.New("--out must end in .lxf or .lxfml")
	}
	return nil
}

func (c *modelExport) Run(t *terminal) error {
	files, err := c.openClient(nil) // what it lacks is reported below, if it is needed
	if err != nil {
		return err
	}
	defer files.Close()
	var file *export.File
	err = c.withStore(t, false, func(store *db.Store) (err error) {
		if c.Property == "" {
			file, err = export.Blueprint(t.ctx, store, wire.ObjectID(c.Blueprint))
			return err
		}
		property, err := c.findProperty(t, store)
		if err != nil {
			return err
		}
		var premades export.Premades
		if files != nil {
			premades = files.Premade
		}
		file, err = export.Property(t.ctx, store, property, premades)
		return err
	})
	if err != nil {
		return err
	}
	for _, why := range file.LeftOut {
		fmt.Fprintf(t.err, "left out: %s\n", why)
	}
	var data []byte
	if strings.EqualFold(filepath.Ext(c.Out), ".lxf") {
		data, err = file.LXF(files)
	} else {
		data, err = file.LXFML()
	}
	if err != nil {
		return err
	}
	if c.Out == "-" {
		_, err = t.out.Write(data)
		return err
	}
	if err := os.WriteFile(c.Out, data, 0o644); err != nil {
		return err
	}
	_, err = fmt.Fprintf(t.out, "wrote %s: %s in %s\n", c.Out, counted(file.Bricks(), "brick"), counted(file.Models, "model"))
	return err
}

func (c *modelExport) findProperty(t *terminal, store *db.Store) (core.Property, error) {
	owner, err := findCharacter(t.ctx, store, c.Property)
	if err != nil {
		return core.Property{}, err
	}
	owned, err := store.Properties(t.ctx, core.PropertyQuery{Owner: owner.ID, Map: c.Map})
	switch {
	case err != nil:
		return core.Property{}, err
	case len(owned) == 1:
		return owned[0].Property, nil
	case len(owned) == 0 && c.Map != 0:
		return core.Property{}, fmt.Errorf("%s has no property on map %d", owner.Name, c.Map)
	case len(owned) == 0:
		return core.Property{}, fmt.Errorf("%s has no property", owner.Name)
	}
	var maps []uint16
	for _, listing := range owned {
		maps = append(maps, listing.Key.Map)
	}
	slices.Sort(maps)
	return core.Property{}, usageError{fmt.Errorf("%s has properties on the maps %v; choose one with --map", owner.Name, maps)}
}
