package e2e

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"brickyard/client"
	"brickyard/internal/testenv"
	"brickyard/net/wire"
)

// tolerance allows for positions that travel as 32-bit floats.
const tolerance = 0.001

type expectedModel struct {
	Bricks int
	Centre [3]float64
}

func TestTheRetailClientsOwnSave(t *testing.T) {
	t.Parallel()
	message, err := os.ReadFile(testenv.Shared(t, "vectors", "messages", "client", "BBBSaveRequest.bin"))
	check(t, err)
	f, s := serveFor(t, "Ann")
	ann := s.join("Ann")
	ann.enterBrickMode()

	// The recording starts at the message id, behind the packet's header and the subject.
	packet := append(binary.LittleEndian.AppendUint64([]byte{0x53, 4, 0, 5, 0, 0, 0, 0}, uint64(ann.View().ID())), message...)
	decoded, err := wire.Decode(wire.FromClient, packet)
	check(t, err)
	sent, err := wire.EncodeFrom(wire.FromClient, decoded)
	check(t, err)
	equal(t, "the bytes that are sent", sent, packet)
	request := decoded.(*wire.BBBSaveRequest)
	check(t, ann.Send(request))
	answer, err := client.Await[*wire.BlueprintSaveResponse](patience(t), ann.Client)
	check(t, err)
	equal(t, "answer", []any{answer.LocalID, answer.Reason}, []any{request.LocalID, wire.SaveOK})
	s.kill()

	built, err := client.UnpackSD0(request.Model)
	check(t, err)
	checkProperty(f.serve().join("Ann"), answer, built, []expectedModel{{10, [3]float64{-11.2, 455.04, 124}}})
}

func TestEveryBrickOfARealModelEndsWhereItWasBuilt(t *testing.T) {
	t.Parallel()
	listing, err := os.ReadFile(testenv.Shared(t, "models", "expected.json"))
	check(t, err)
	var expected struct {
		Files map[string]struct{ Models []expectedModel }
	}
	check(t, json.Unmarshal(listing, &expected))
	paths, err := filepath.Glob(filepath.Join(testenv.Shared(t, "models"), "*.lxf*"))
	check(t, err)
	equal(t, "model files", len(paths), max(1, len(expected.Files)))

	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			built := readDocument(t, path)
			f, s := serveFor(t, "Ann")
			ann := s.join("Ann")
			ann.enterBrickMode()
			check(t, ann.Send(&wire.BBBSaveRequest{LocalID: 1, Model: client.PackSD0(built)}))
			answer, err := client.Await[*wire.BlueprintSaveResponse](patience(t), ann.Client)
			check(t, err)
			equal(t, "reason", answer.Reason, wire.SaveOK)
			s.kill()

			checkProperty(f.serve().join("Ann"), answer, built, expected.Files[filepath.Base(path)].Models)
		})
	}
}

func readDocument(t *testing.T, path string) []byte {
	t.Helper()
	file, err := os.ReadFile(path)
	check(t, err)
	if filepath.Ext(path) == ".lxf" {
		archive, err := zip.NewReader(bytes.NewReader(file), int64(len(file)))
		check(t, err)
		file, err = fs.ReadFile(archive, "IMAGE100.LXFML")
		check(t, err)
	}
	return file
}

// checkProperty compares what a player sees with the document that was saved. The answer to the save
// gives the models' order.
func checkProperty(p player, answer *wire.BlueprintSaveResponse, built []byte, expected []expectedModel) {
	t := p.t
	t.Helper()
	equal(t, "models answered and standing", []int{len(answer.Models), len(p.View().Models())}, []int{len(expected), len(expected)})
	standing := map[wire.ObjectID]client.Model{}
	for _, model := range p.View().Models() {
		standing[model.BlueprintID] = model
	}

	_, unmatched := readBones(t, built)
	for i, want := range expected {
		model := standing[answer.Models[i].BlueprintID]
		at := [3]float64{float64(model.Position.X), float64(model.Position.Y), float64(model.Position.Z)}
		count, bones := readBones(t, p.blueprint(model.BlueprintID))
		if count != want.Bricks || !near(at[:], want.Centre[:]) || model.Rotation != wire.Identity {
			t.Fatalf("model %d has %d bricks at %v, turned by %v; want %v", i, count, at, model.Rotation, want)
		}
		for _, b := range bones {
			for axis, offset := range at {
				b.transformation[9+axis] += offset
			}
			match := slices.IndexFunc(unmatched, func(o bone) bool { return o.part == b.part && near(o.transformation, b.transformation) })
			if match < 0 {
				t.Fatalf("model %d has a part that was not built there: %v", i, b)
			}
			unmatched[match] = unmatched[0]
			unmatched = unmatched[1:]
		}
	}
	equal(t, "parts that were built and are gone", len(unmatched), 0)
}

func near(a, b []float64) bool {
	return slices.EqualFunc(a, b, func(a, b float64) bool { return math.Abs(a-b) <= tolerance })
}

type bone struct {
	part           string    // design and colour
	transformation []float64 // nine numbers of rotation, then the position
}

// scenePlace is a position in the older layout.
type scenePlace struct {
	Angle float64 `xml:"angle,attr"`
	X     float64 `xml:"tx,attr"`
	Y     float64 `xml:"ty,attr"`
	Z     float64 `xml:"tz,attr"`
}

type document struct {
	Bricks []struct {
		Parts []struct {
			Design    string `xml:"designID,attr"`
			Materials string `xml:"materials,attr"`
			Bones     []struct {
				Transformation string `xml:"transformation,attr"`
			} `xml:"Bone"`
		} `xml:"Part"`
	} `xml:"Bricks>Brick"`
	Groups []struct {
		scenePlace
		Parts []struct {
			scenePlace
			Design   string `xml:"designID,attr"`
			Material string `xml:"materialID,attr"`
		} `xml:"Part"`
	} `xml:"Scene>Model>Group"`
}

// readBones shares no code with the server. It counts bricks only in the layout that blueprints have.
func readBones(t *testing.T, text []byte) (bricks int, bones []bone) {
	t.Helper()
	var d document
	check(t, xml.Unmarshal(text, &d))
	for _, brick := range d.Bricks {
		for _, part := range brick.Parts {
			for _, b := range part.Bones {
				var numbers []float64
				for field := range strings.SplitSeq(b.Transformation, ",") {
					number, err := strconv.ParseFloat(field, 64)
					check(t, err)
					numbers = append(numbers, number)
				}
				colour, _, _ := strings.Cut(part.Materials, ",")
				bones = append(bones, bone{fmt.Sprint(part.Design, "/", colour), numbers})
			}
		}
	}
	for _, group := range d.Groups {
		for _, part := range group.Parts {
			equal(t, "turns in the older layout, which this reader does not apply", []float64{group.Angle, part.Angle}, []float64{0, 0})
			place := []float64{1, 0, 0, 0, 1, 0, 0, 0, 1, group.X + part.X, group.Y + part.Y, group.Z + part.Z}
			bones = append(bones, bone{fmt.Sprint(part.Design, "/", part.Material), place})
		}
	}
	return len(d.Bricks), bones
}
