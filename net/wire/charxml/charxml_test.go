package charxml

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"brickyard/internal/testenv"
	"brickyard/net/wire"
)

func marshal(t *testing.T, c *Character) string {
	t.Helper()
	document, err := c.Marshal()
	if err != nil {
		t.Fatal(err)
	}
	return string(document)
}

func parse(t *testing.T, document string) *Character {
	t.Helper()
	c, err := Parse([]byte(document))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestWriteAndRead(t *testing.T) {
	looks := wire.Looks{
		ShirtColor: 1, ShirtStyle: 2, PantsColor: 3, HairStyle: 4, HairColor: 5, LeftHand: 6, RightHand: 7, Eyebrows: 8, Eyes: 9, Mouth: 10,
	}
	c := New(looks)
	c.Account = Account{ID: 7, Coins: 5, RewardCodes: 1 << 30}
	c.Sizes = []BagSize{{wire.BagModels, 240}}
	c.Bags = []Bag{{Bag: wire.BagBricks}, {Bag: wire.BagModels, Items: []Item{{
		LOT: 6662, ID: wire.IDBitStored | 1, Count: 1, Equipped: true, Subkey: 2,
		Config: Config{wire.Entry("blueprintid", wire.ObjectID(3)), wire.Entry("userModelName", "\"/><i>&\n")},
	}}}}
	c.SetFlag(71)
	c.SetFlag(73)
	const want = `<obj v="1"><mf hc="5" hs="4" hd="0" t="1" l="3" hdc="0" cd="2" lh="6" rh="7" es="8" ess="9" ms="10"/>` +
		`<char acct="7" cc="5" gm="0" ft="0" co="1073741824"/><dest hm="4" hc="4" im="0" ic="0" am="0" ac="0" d="0"/>` +
		`<inv><bag><b t="5" m="240"/></bag><items><in t="2"/><in t="5">` +
		`<i l="6662" id="1152921504606846977" s="0" c="1" eq="1" sk="2"><x b="9:3" un="0:&#34;/&gt;&lt;i&gt;&amp;&#xA;"/></i>` +
		`</in></items></inv><flag><f id="1" v="640"/></flag><lvl l="1" cv="1" sb="500"/></obj>`
	if diff := cmp.Diff(want, marshal(t, c)); diff != "" {
		t.Fatal(diff)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + "\r\n" + want)
	for _, saved := range []string{want, "\ufeff" + want, utf16} {
		if diff := cmp.Diff(c, parse(t, saved)); diff != "" {
			t.Error(diff)
		}
	}
	if c.Minifig.Looks() != looks || !c.HasFlag(71) || c.HasFlag(7) {
		t.Error("the looks or the flags changed")
	}
}

func TestReadsWhatOtherServersWrite(t *testing.T) {
	c := parse(t, `<obj><pet/><inv><items><in t="5"><i l="6416" id="1" s="2" b="true" eq="false" z="1">`+
		`<x ma="0:1:4713+1:4714" zz="?"/></i></in></items></inv></obj>`)
	want := Item{LOT: 6416, ID: 1, Slot: 2, Count: 1, Bound: true, Config: Config{wire.Entry("assemblyPartLOTs", "1:4713+1:4714")}}
	if diff := cmp.Diff([]Item{want}, c.Bags[0].Items); diff != "" {
		t.Error(diff)
	}
}

func TestBadDocuments(t *testing.T) {
	for document, want := range map[string]string{
		`<obj>`:                     "unexpected EOF",
		`<html/>`:                   "<obj>",
		`<obj><char cc="x"/></obj>`: `"x"`,
		`<obj><inv><items><in><i><x ui="9:x"/></i></in></items></inv></obj>`: "userModelID",
	} {
		if _, err := Parse([]byte(document)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", document, err)
		}
	}
}

func TestRewritesARecordedCharacter(t *testing.T) {
	body, err := os.ReadFile(testenv.Shared(t, "vectors", "packets", "server", "CreateCharacter.bin"))
	if err != nil {
		t.Fatal(err)
	}
	m, err := wire.Decode(wire.FromServer, append([]byte{0x53, 5, 0}, body...))
	if err != nil {
		t.Fatal(err)
	}
	recorded, _ := wire.ValueOf[[]byte](m.(*wire.CreateCharacter).Data, "xmlData")
	// The recording leaves a count of one out.
	rewritten := strings.ReplaceAll(marshal(t, parse(t, string(recorded))), ` c="1"`, "")
	if diff := cmp.Diff(string(recorded), rewritten); diff != "" {
		t.Error(diff)
	}
}
