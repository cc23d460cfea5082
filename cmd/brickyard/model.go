package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"

	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
)

// maxModelFile allows for UTF-16, which takes twice the room.
const maxModelFile = 2 * lxfml.MaxBytes

type modelCommand struct {
	Split  modelSplit  `cmd:"" help:"Split a build into its separate models, as a save does."`
	Render modelRender `cmd:"" help:"Draw a model file as a picture."`
	Import modelImport `cmd:"" help:"Put a model file into a character's bag. This works while the server runs."`
	Export modelExport `cmd:"" help:"Write a blueprint or a whole property as a file for LEGO Digital Designer."`
}

type modelSplit struct {
	File string `arg:"" help:"An .lxfml, .lxf or sd0 file; - is standard input."`
	Out  string `placeholder:"DIR" help:"Write a file for each model there: sd0 for sd0, otherwise LXFML."`
	JSON bool   `name:"json" help:"Print the result as JSON."`
}

type splitReport struct {
	Bricks int           `json:"bricks"`
	Models []modelReport `json:"models"`
}

type modelReport struct {
	Bricks int        `json:"bricks"`
	Center [3]float32 `json:"center"`
}

func (c *modelSplit) Run(t *terminal) error {
	file, err := t.read(c.File, maxModelFile)
	if err != nil {
		return err
	}
	build := &lxfml.Build{}
	xml, container, err := lxfml.Open(file)
	if err == nil && !sd0.IsEmpty(file) {
		build, err = lxfml.Split(xml)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if c.Out != "" {
		if err := c.write(build, container == lxfml.SD0); err != nil {
			return err
		}
	}

	report := splitReport{Bricks: build.Bricks, Models: []modelReport{}}
	for _, model := range build.Models {
		report.Models = append(report.Models, modelReport{model.Bricks, model.Center})
	}
	if c.JSON {
		return json.NewEncoder(t.out).Encode(report)
	}
	fmt.Fprintf(t.out, "%s in %s\n", counted(report.Bricks, "brick"), counted(len(report.Models), "model"))
	for i, model := range report.Models {
		fmt.Fprintf(t.out, "%5d: %s at %v, %v, %v\n", i+1, counted(model.Bricks, "brick"), model.Center[0], model.Center[1], model.Center[2])
	}
	return nil
}

func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", count, noun)
}

// write numbers the files so that their names sort in the models' order.
func (c *modelSplit) write(build *lxfml.Build, packed bool) error {
	if err := os.MkdirAll(c.Out, 0o755); err != nil {
		return err
	}
	stem := stemOf(c.File)
	digits := len(fmt.Sprint(len(build.Models)))
	for i, model := range build.Models {
		data, extension := model.XML, "lxfml"
		if packed {
			data, extension = sd0.Pack(data), "sd0"
		}
		if err := os.WriteFile(filepath.Join(c.Out, fmt.Sprintf("%s-%0*d.%s", stem, digits, i+1, extension)), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
