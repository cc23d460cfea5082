package main

import (
	"bytes"
	"fmt"
	"image/png"
	"log/slog"
	"os"

	"brickyard/formats/lxfml"
	"brickyard/render"
)

type modelRender struct {
	File string  `arg:"" help:"An .lxfml, .lxf or sd0 file; - is standard input."`
	Out  string  `required:"" placeholder:"FILE" help:"The PNG file to write."`
	Size int     `default:"512" placeholder:"PIXELS" help:"The picture's width and height, from 16 to 2048 (default ${default})."`
	Turn float64 `placeholder:"DEGREES" help:"Walk this far round the model; 180 shows its back."`
	clientFlag
}

func (c *modelRender) options() render.Options {
	options := render.ThreeQuarter(c.Size)
	options.Yaw += c.Turn
	return options
}

func (c *modelRender) Validate() error { return c.options().Check() }

func (c *modelRender) Run(t *terminal) error {
	file, err := t.read(c.File, 2*lxfml.MaxBytes) // UTF-16 takes twice the room
	if err != nil {
		return err
	}
	var model []lxfml.Brick
	xml, _, err := lxfml.Open(file)
	if err == nil {
		model, err = lxfml.Bricks(xml)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if len(model) == 0 {
		return fmt.Errorf("%s has no bricks to draw", c.File)
	}
	files, err := c.openClient(logFlags{LogLevel: slog.LevelWarn}.logger(t))
	if err != nil {
		return err
	}
	defer files.Close()
	options := c.options()
	options.Source = files // a nil client has no shapes
	picture, err := render.Draw(model, options)
	if err != nil {
		return err
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	if err := os.WriteFile(c.Out, encoded.Bytes(), 0o644); err != nil {
		return err
	}
	fmt.Fprintf(t.out, "Drew %s in %s.\n", counted(len(model), "brick"), c.Out)
	return nil
}
