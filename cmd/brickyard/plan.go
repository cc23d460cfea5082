package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"brickyard/bindings"
	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/plan/templates"
)

type planCommand struct {
	Export planExport `cmd:"" help:"Write a house as LXFML, from a template or a plan file."`
	Check  planCheck  `cmd:"" help:"List a plan's problems and warnings. Exits with 1 if it has problems."`
}

type catalogFlag struct {
	Scripts string `placeholder:"DIR" help:"The scripts folder whose catalog and limits are used (default ./scripts, if it is there)."`
}

func (f catalogFlag) load() (*bindings.Set, error) {
	files, err := scriptsFolder(f.Scripts).Read()
	if err != nil {
		return nil, err
	}
	return bindings.Load(files, bindings.Options{})
}

func readPlan(t *terminal, path string) (*plan.Plan, error) {
	text, err := t.read(path, 2*plan.MaxBytes) // UTF-16 takes twice the room
	if err != nil {
		return nil, err
	}
	p, err := plan.Read(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

type planExport struct {
	File     string `arg:"" optional:"" help:"A plan file, in place of --template; - is standard input."`
	Template string `placeholder:"KIND" help:"The kind of house: house, cottage, inn, shop, smithy, workshop, warehouse, manor, farmhouse or tower."`
	Lot      string `default:"16x12" placeholder:"WxH" help:"The template's lot, in tiles (default ${default})."`
	Style    string `default:"town" placeholder:"NAME" help:"The template's style: highland, woodland, town, seaside or one of your own (default ${default})."`
	Seed     uint64 `default:"1" placeholder:"N" help:"Which variant of the template (default ${default})."`
	Out      string `required:"" placeholder:"FILE" help:"The LXFML file to write. A name that ends in .json gets the plan itself."`
	catalogFlag
}

func (c *planExport) Run(t *terminal) error {
	if (c.File == "") == (c.Template == "") {
		return usageError{errors.New("give either a plan file or --template")}
	}
	set, err := c.load()
	if err != nil {
		return err
	}
	p, err := c.plan(t, set.PlanCatalog())
	if err != nil {
		return err
	}
	report, err := checkPlan(p, set)
	if err != nil {
		return err
	}
	if report.Pieces > plan.MaxPieces || report.Furniture > plan.MaxFurniture {
		return fmt.Errorf("%s is too large to build: it has %s and %d of furniture, and the limits are %d and %d",
			c.File, counted(report.Pieces, "piece"), report.Furniture, plan.MaxPieces, plan.MaxFurniture)
	}
	house := set.PlanCatalog().Build(p)
	bricks := 0
	for _, piece := range house.Pieces {
		bricks += len(piece.Bricks)
	}
	var text []byte
	switch {
	case strings.EqualFold(filepath.Ext(c.Out), ".json"):
		text = p.JSON()
	case bricks == 0:
		return fmt.Errorf("%s has nothing to build", c.File)
	default:
		text = house.LXFML()
	}
	if err := os.WriteFile(c.Out, text, 0o644); err != nil {
		return err
	}
	fmt.Fprintf(t.out, "Wrote a house of %s and %s to %s.\n", counted(len(house.Pieces), "piece"), counted(bricks, "brick"), c.Out)
	if n := len(report.Problems); n > 0 {
		fmt.Fprintf(t.out, "Its plan has %s, which `brickyard plan check` lists.\n", counted(n, "problem"))
	}
	return nil
}

func (c *planExport) plan(t *terminal, catalog *masonry.Catalog) (*plan.Plan, error) {
	if c.File != "" {
		p, err := readPlan(t, c.File)
		if err != nil {
			return nil, err
		}
		if err := p.Admit(plan.Rules{Catalog: catalog.Plan()}); err != nil {
			return nil, fmt.Errorf("%s: %w", c.File, err)
		}
		return p, nil
	}
	across, down, _ := strings.Cut(strings.ToLower(c.Lot), "x")
	w, wrongW := strconv.Atoi(across)
	h, wrongH := strconv.Atoi(down)
	if wrongW != nil || wrongH != nil || min(w, h) < 1 || max(w, h) > plan.MaxLot {
		return nil, usageError{fmt.Errorf("--lot must be like 16x12, from 1 to %d tiles a side, not %q", plan.MaxLot, c.Lot)}
	}
	p, err := templates.Make(c.Template, c.Style, w, h, c.Seed, catalog.Plan())
	if _, known := catalog.Plan().Styles[c.Style]; !known || !slices.Contains(templates.Kinds, c.Template) {
		return nil, usageError{err}
	}
	return p, err
}

type planCheck struct {
	File string `arg:"" help:"A plan file; - is standard input."`
	catalogFlag
}

func (c *planCheck) Run(t *terminal) error {
	p, err := readPlan(t, c.File)
	if err != nil {
		return err
	}
	set, err := c.load()
	if err != nil {
		return err
	}
	report, err := checkPlan(p, set)
	if err != nil {
		return err
	}
	list := func(kind string, issues []plan.Issue) {
		for _, issue := range issues {
			fmt.Fprintf(t.out, "%s: storey %d (%d, %d): %s [%s]\n", kind, issue.Storey, issue.X, issue.Y, issue.Text, issue.Code)
		}
	}
	list("problem", report.Problems)
	list("warning", report.Warnings)
	if len(report.Problems) > 0 {
		fmt.Fprintf(t.out, "%s has %s.\n", c.File, counted(len(report.Problems), "problem"))
		return errReported
	}
	fmt.Fprintf(t.out, "ok: %s has %s and no problems\n", c.File, counted(report.Pieces, "piece"))
	return nil
}

// checkPlan goes by the scripts' limits and, since lots differ by map, by the plan's own lot.
func checkPlan(p *plan.Plan, set *bindings.Set) (plan.Report, error) {
	var rules struct {
		Plan struct {
			Storeys    int `json:"max_storeys"`
			Pieces     int `json:"max_pieces"`
			Furniture  int `json:"max_furniture"`
			Cantilever int `json:"cantilever"`
		}
	}
	if err := json.Unmarshal([]byte(set.Rules()), &rules); err != nil {
		return plan.Report{}, err
	}
	limits := rules.Plan
	return p.Check(plan.Rules{
		Catalog: set.PlanCatalog().Plan(),
		Storeys: limits.Storeys, Pieces: limits.Pieces, Furniture: limits.Furniture, Cantilever: limits.Cantilever,
	}), nil
}
