package wire

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

func TestJSONForm(t *testing.T) {
	for want, m := range map[string]Message{
		`{"name":"SetBBBAutosave","fields":{"subject":"1152921504606846977","lxfmlDataCompressed":"00ff"}}`: &SetBBBAutosave{
			GameMessage{IDBitStored | 1}, []byte{0, 255},
		},
		`{"name":"SetGhostReferencePosition","fields":{"subject":"1","pos":{"x":0.1,"y":"NaN","z":"-Inf"}}}`: &SetGhostReferencePosition{
			one, Vec3{0.1, math.Float32frombits(0x7fc00000), float32(math.Inf(-1))},
		},
		`{"name":"CreateCharacter","fields":{"data":[{"key":"xmlData","type":13,"value":"<obj/>"}]}}`: &CreateCharacter{
			Data: LDF{Entry("xmlData", []byte("<obj/>"))},
		},
	} {
		text, err := ToJSON(m)
		if got := strings.Join(strings.Fields(string(text)), ""); err != nil || got != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}

func TestJSONTakesDefaultsAndBareNumbers(t *testing.T) {
	const text = `{"name": "UpdateModelFromClient",` + "\r\n" + `"fields": {"modelID": 1152921504606846977}}`
	want := &UpdateModelFromClient{ItemID: IDBitStored | 1, Rotation: Identity}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	for _, saved := range []string{text, "\ufeff" + text, utf16} {
		if got, err := FromJSON([]byte(saved)); err != nil || !cmp.Equal(got, Message(want)) {
			t.Errorf("got %+v, %v", got, err)
		}
	}
}

func TestJSONMistakes(t *testing.T) {
	for text, want := range map[string]string{
		`{`:                                   "not JSON",
		`[]`:                                  "want an object",
		`{"name":"Teleport"} {}`:              "more text follows",
		`{"name":"Teleprot"}`:                 `did you mean "Teleport"?`,
		`{"name":"Teleport","field":{}}`:      `did you mean "fields"?`,
		`{"name":"Teleport","from":"me"}`:     `want "client" or "server"`,
		`{"name":"Teleport","from":"client"}`: "not sent by the client",
		`{"name":"BlueprintSaveResponse","fields":{"localId":1}}`:              `BlueprintSaveResponse has no field "localId"; did you mean "localID"?`,
		`{"name":"BlueprintSaveResponse","fields":{"models":[{"lxfml":"x"}]}}`: "BlueprintSaveResponse.models[0].lxfml: want bytes",
		`{"name":"ServerStates","fields":{"state":256}}`:                       "from 0 to 255, not 256",
		`{"name":"SetFlag","fields":{"iFlagID":1.5}}`:                          "from -2147483648 to 2147483647, not 1.5",
		`{"name":"SetFlag","fields":{"bFlag":1}}`:                              "want true or false",
		`{"name":"Teleport","fields":{"w":1e39}}`:                              "Teleport.w: want a number that fits",
		`{"name":"CharacterCreateRequest","fields":{"nameParts":[1,2,3,4]}}`:   "at most 3 fits",
		`{"name":"CreateCharacter","fields":{"data":[{"type":2}]}}`:            "data[0].type: want 0, 1, 3",
	} {
		_, err := PacketFromJSON([]byte(text))
		wantError(t, err, want)
	}
}
