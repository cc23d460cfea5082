package plans

import (
	"regexp"
	"testing"

	"brickyard/plan"
	"brickyard/plan/templates"
)

// BenchmarkDrag is one move of the pointer, from the request's bytes to the answer's, while a room is dragged out
// over the largest template on the largest lot. The baseline sends the plan and is sent the whole picture.
func BenchmarkDrag(b *testing.B) {
	e, largest := newEasel(b), plan.New(1, 1)
	for _, kind := range templates.Kinds {
		if p := e.template(kind, plan.MaxLot, plan.MaxLot); len(p.Pieces()) > len(largest.Pieces()) {
			largest = p
		}
	}
	for _, walls := range []string{"cutaway", "roof"} {
		for _, sends := range []string{"changes", "whole"} {
			b.Run(walls+"/"+sends, func(b *testing.B) {
				body := members{"plan": largest, "view": members{"walls": walls}}
				first, from := e.draw(body), largest.Foundation[0].Tile
				if sends == "changes" {
					body["plan"], body["plan_id"], body["shown"] = nil, first.PlanID, first.Picture
				}
				b.ReportAllocs()
				sent := 0
				for i := 0; b.Loop(); i++ {
					to := plan.Tile{X: from.X + 2 + max(i%16-8, 8-i%16), Y: from.Y + 4}
					body["stroke"] = plan.Stroke{Tool: plan.RoomTool, From: from, To: &to, Set: "timber", Floor: "plank"}
					text, failure := e.try(e.routes[0], body)
					if failure != nil {
						b.Fatal(failure)
					}
					if sent += len(text); sends == "changes" {
						body["shown"] = string(pictureID.FindSubmatch(text)[1])
					}
				}
				b.ReportMetric(float64(sent)/float64(b.N), "sent-B/op")
				b.ReportMetric(float64(len(largest.Pieces())), "pieces")
			})
		}
	}
}

var pictureID = regexp.MustCompile(`"picture":"(\w+)"`)
