// Package charxml reads and writes the XML that describes a character to its own client, in the
// xmlData entry of CreateCharacter. DarkflameServer stores characters in the same form.
//
// This package is not offered to other programs.
package charxml

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"brickyard/net/wire"
)

// Character is the whole document. The reader skips what it has no field for.
type Character struct {
	Version int        `xml:"v,attr"`
	Minifig Minifig    `xml:"mf"`
	Account Account    `xml:"char"`
	Health  Health     `xml:"dest"`
	Sizes   []BagSize  `xml:"inv>bag>b"`
	Bags    []Bag      `xml:"inv>items>in"`
	Flags   []FlagWord `xml:"flag>f"`
	Level   Level      `xml:"lvl"`
}

// Minifig is the character's appearance.
type Minifig struct {
	HairColor  uint32 `xml:"hc,attr"`
	HairStyle  uint32 `xml:"hs,attr"`
	Head       uint32 `xml:"hd,attr"`
	ShirtColor uint32 `xml:"t,attr"`
	PantsColor uint32 `xml:"l,attr"`
	HeadColor  uint32 `xml:"hdc,attr"`
	ShirtStyle uint32 `xml:"cd,attr"`
	LeftHand   uint32 `xml:"lh,attr"`
	RightHand  uint32 `xml:"rh,attr"`
	Eyebrows   uint32 `xml:"es,attr"`
	Eyes       uint32 `xml:"ess,attr"`
	Mouth      uint32 `xml:"ms,attr"`
}

// Account is the character's standing.
type Account struct {
	ID          uint64 `xml:"acct,attr"`
	Coins       int64  `xml:"cc,attr"`
	GMLevel     uint8  `xml:"gm,attr"`
	FreeTrial   Bool   `xml:"ft,attr"`
	RewardCodes uint64 `xml:"co,attr,omitempty"` // codes 0 to 63, as bits
}

// Health is the character's three gauges.
type Health struct {
	MaxHealth      int32 `xml:"hm,attr"`
	Health         int32 `xml:"hc,attr"`
	MaxImagination int32 `xml:"im,attr"`
	Imagination    int32 `xml:"ic,attr"`
	MaxArmor       int32 `xml:"am,attr"`
	Armor          int32 `xml:"ac,attr"`
	Dead           Bool  `xml:"d,attr"`
}

// BagSize is the number of slots in a bag.
type BagSize struct {
	Bag   wire.Bag `xml:"t,attr"`
	Slots int32    `xml:"m,attr"`
}

// Bag is the content of one bag.
type Bag struct {
	Bag   wire.Bag `xml:"t,attr"`
	Items []Item   `xml:"i"`
}

// FlagWord holds the 64 progress flags from Index × 64 on.
type FlagWord struct {
	Index uint32 `xml:"id,attr"`
	Bits  uint64 `xml:"v,attr"`
}

// Level is the character's level and speed.
type Level struct {
	Level       uint32  `xml:"l,attr"`
	DataVersion uint32  `xml:"cv,attr"`
	Speed       float32 `xml:"sb,attr"`
}

// Bool is written as 0 or 1. Reading also takes "true" and "false".
type Bool bool

// MarshalText implements [encoding.TextMarshaler].
func (b Bool) MarshalText() ([]byte, error) {
	if b {
		return []byte("1"), nil
	}
	return []byte("0"), nil
}

// New is a character with these looks, and otherwise as the game creates one.
func New(looks wire.Looks) *Character {
	return &Character{
		Version: 1,
		Minifig: Minifig{
			HairColor: looks.HairColor, HairStyle: looks.HairStyle, ShirtColor: looks.ShirtColor,
			PantsColor: looks.PantsColor, ShirtStyle: looks.ShirtStyle, LeftHand: looks.LeftHand,
			RightHand: looks.RightHand, Eyebrows: looks.Eyebrows, Eyes: looks.Eyes, Mouth: looks.Mouth,
		},
		Health: Health{MaxHealth: 4, Health: 4},
		Level:  Level{Level: 1, DataVersion: 1, Speed: 500},
	}
}

// Looks is the appearance in the form that packets use.
func (m Minifig) Looks() wire.Looks {
	return wire.Looks{
		HairColor: m.HairColor, HairStyle: m.HairStyle, ShirtColor: m.ShirtColor,
		PantsColor: m.PantsColor, ShirtStyle: m.ShirtStyle, LeftHand: m.LeftHand,
		RightHand: m.RightHand, Eyebrows: m.Eyebrows, Eyes: m.Eyes, Mouth: m.Mouth,
	}
}

// SetFlag turns a progress flag on.
func (c *Character) SetFlag(flag uint32) {
	for i := range c.Flags {
		if c.Flags[i].Index == flag/64 {
			c.Flags[i].Bits |= 1 << (flag % 64)
			return
		}
	}
	c.Flags = append(c.Flags, FlagWord{Index: flag / 64, Bits: 1 << (flag % 64)})
}

// HasFlag reports whether a progress flag is on.
func (c *Character) HasFlag(flag uint32) bool {
	for _, word := range c.Flags {
		if word.Index == flag/64 && word.Bits&(1<<(flag%64)) != 0 {
			return true
		}
	}
	return false
}

// Marshal writes the document, with no declaration and no terminator.
func (c *Character) Marshal() ([]byte, error) {
	var document bytes.Buffer
	if err := xml.NewEncoder(&document).EncodeElement(c, xml.StartElement{Name: xml.Name{Local: "obj"}}); err != nil {
		return nil, fmt.Errorf("character XML: %w", err)
	}
	return selfClosed(document.Bytes()), nil
}

// selfClosed rewrites <a x="1"></a> as <a x="1"/>, the form that the client is known to read, and drops
// <a></a>. The encoder escapes every angle bracket in a value, so those that remain are markup.
func selfClosed(document []byte) []byte {
	out := make([]byte, 0, len(document))
	open := -1 // where the last tag began, if it was a start tag
	for len(document) > 0 {
		end := bytes.IndexByte(document, '>') + 1
		tag := document[:end]
		document = document[end:]
		switch {
		case tag[1] != '/':
			open, out = len(out), append(out, tag...)
		case open < 0:
			out = append(out, tag...)
		case bytes.IndexByte(out[open:], ' ') < 0:
			open, out = -1, out[:open]
		default:
			open, out = -1, append(out[:len(out)-1], "/>"...)
		}
	}
	return out
}

// Parse reads a document.
func Parse(data []byte) (*Character, error) {
	decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(unicode.UTF8.NewDecoder())))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	var document struct {
		XMLName xml.Name `xml:"obj"`
		Character
	}
	if err := decoder.Decode(&document); err != nil {
		return nil, fmt.Errorf("character XML: %w", err)
	}
	return &document.Character, nil
}
