package bots

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"brickyard/client"
	"brickyard/formats/bricks"
	"brickyard/internal/testserver"
	"brickyard/net/wire"
)

func TestBricksFillASculptureExactlyAndStayOnItsBed(t *testing.T) {
	for _, theme := range themes {
		for _, subject := range theme.subjects {
			shape := clay{}
			subject.shape(shape, red)
			laid, err := shape.lay(wire.Vec3{Y: -bricks.PlateHeight}, subject.ground, func(bricks.Design) int { return 100 })
			if err != nil {
				t.Fatalf("%s: %v", subject.name, err)
			}
			for _, brick := range laid {
				design, _ := bricks.ByID(brick.Design)
				for stud := 0; design.Kind == bricks.Brick && stud < design.X*design.Z; stud++ {
					at := brick.Parts[0].Bones[0].Apply([3]float32{float32(stud%design.X) * bricks.Stud, 0.1, -float32(stud/design.X) * bricks.Stud})
					index := func(at, size float32) int { return int(math.Floor(float64(at / size))) }
					c := cell{index(at[0], bricks.Stud), index(at[1], bricks.BrickHeight), index(at[2], bricks.Stud)}
					if shape[c] != brick.Parts[0].Materials[0] || max(c.x, c.z, -1-c.x, -1-c.z) >= bedStuds/2 {
						t.Fatalf("%s has a stray brick at %v", subject.name, c)
					}
					delete(shape, c)
				}
			}
			if len(shape) > 0 {
				t.Errorf("%s has holes: %v", subject.name, shape)
			}
		}
	}
	if _, err := (clay{}).lay(wire.Vec3{}, red, func(bricks.Design) int { return 0 }); !errors.Is(err, errTooFewBricks) {
		t.Errorf("without bricks: %v", err)
	}
}

func TestAShowIsPublicNamedAndBounded(t *testing.T) {
	t.Parallel()
	config := configFor(testserver.Start(t), len(beds)+4, "Ada")
	config.Show = true
	if report, log := run(t, config); report.Saves != len(beds)+2 || report.Refusals+report.Cost != 0 {
		t.Errorf("got %+v\n%s", report, log)
	}
	ada := playAs(t, config)
	view := ada.View()
	if property := view.Property(); property.Name != themes[0].name || client.Privacy(property.AccessType) != client.Public {
		t.Errorf("the property is %+v", property)
	}
	if standing := len(view.Models()); standing != len(beds) {
		t.Errorf("%d models stand on %d beds", standing, len(beds))
	}
	inBag := func() int { return view.Count(wire.BagModels, wire.BrickModelItemLOT) }
	before := inBag()
	if err := (&bot{client: ada, view: view}).throwOutOldest(t.Context(), 1); err != nil || before != 2 || inBag() != 1 {
		t.Errorf("%d were kept, and %d after making room: %v", before, inBag(), err)
	}
}

func TestAShowGoesOnWhenBricksRunOut(t *testing.T) {
	t.Parallel()
	server := testserver.Start(t)
	rules := "return { bbb = { consume_bricks = true }, character = { bricks = 25 } }"
	if err := os.WriteFile(filepath.Join(server.Scripts, "rules.lua"), []byte(rules), 0o600); err != nil {
		t.Fatal(err)
	}
	server.Reload()
	config := configFor(server, len(beds), "Ada")
	config.Show = true
	if report, log := run(t, config); report.Cost == 0 || report.Cost != report.Bricks || !strings.Contains(log, "has too few bricks") {
		t.Errorf("got %+v\n%s", report, log)
	}

	operator := server.Console("Olive", 9)
	config.Give = func(_ context.Context, character wire.ObjectID, lot wire.LOT, count int) error {
		operator.Try(fmt.Sprintf("POST /api/players/%d/give", character), map[string]int{"lot": int(lot), "count": count})
		return nil
	}
	_, log := run(t, config)
	if _, afterwards, _ := strings.Cut(log, "was given more bricks"); !strings.Contains(afterwards, "saved a build") {
		t.Errorf("more bricks did not help:\n%s", log)
	}
}
