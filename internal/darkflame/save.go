package darkflame

import (
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"brickyard/core/catalog"
	"brickyard/net/wire"
)

// save is what an import takes from a character's XML.
type save struct {
	looks    wire.Looks
	coins    int64
	flags    []int32
	bagSizes map[int64]int64
	items    []oldItem
}

// oldItem is a stack as DarkflameServer has it: in a bag, in the mail, or as a model that cannot stand.
type oldItem struct {
	id, lot, bag, slot, count, subkey int64
	equipped, isSubItem               bool
	parts                             string
	blueprint                         int64
	name, description                 string
	behaviors                         [5]int64
}

func (i oldItem) isBrickBuild() bool {
	return i.lot == int64(catalog.BrickModel) || i.lot == int64(catalog.PlacedBrickModel)
}

// readSave gives all that comes before any damage, beside the error.
func readSave(text []byte) (save, error) {
	s := save{bagSizes: map[int64]int64{}}
	text = bytes.Map(func(r rune) rune { return max(r, ' ') }, text) // DarkflameServer writes names that XML forbids
	decoder := xml.NewDecoder(bytes.NewReader(text))
	decoder.Strict = false
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil }
	const maxDepth = 64
	var path []string
	var bag int64
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return s, errors.New("it is missing or empty")
		} else if err != nil {
			return s, err
		}
		switch token := token.(type) {
		case xml.StartElement:
			if path = append(path, token.Name.Local); len(path) > maxDepth || path[0] != "obj" {
				return s, errors.New("it is not a character")
			}
			attributes := make(row, len(token.Attr))
			for _, a := range token.Attr {
				attributes[a.Name.Local] = a.Value
			}
			s.read(strings.Join(path[1:], "/"), attributes, &bag)
		case xml.EndElement:
			if path = path[:len(path)-1]; len(path) == 0 {
				return s, nil
			}
		}
	}
}

func (s *save) read(path string, a row, bag *int64) {
	switch path {
	case "mf":
		part := func(name string) uint32 { return uint32(max(a.number(name), 0)) }
		s.looks = wire.Looks{
			ShirtColor: part("t"), ShirtStyle: part("cd"), PantsColor: part("l"), HairStyle: part("hs"), HairColor: part("hc"),
			LeftHand: part("lh"), RightHand: part("rh"), Eyebrows: part("es"), Eyes: part("ess"), Mouth: part("ms"),
		}
	case "char":
		s.coins = a.number("cc")
	case "flag/f":
		const lastWord = 1<<31/64 - 1
		word, bits := a.number("id"), a.number("v")
		for bit := range int64(64) {
			if bits>>bit&1 == 1 && word >= 0 && word <= lastWord {
				s.flags = append(s.flags, int32(word*64+bit))
			}
		}
	case "inv/bag/b":
		s.bagSizes[a.number("t")] = a.number("m")
	case "inv/items/in":
		*bag = a.number("t")
	case "inv/items/in/i":
		item := oldItem{
			id: a.number("id"), lot: a.number("l"), bag: *bag, slot: a.number("s"), count: 1, subkey: presentID(a.number("sk")),
			equipped: a.number("eq") == 1, isSubItem: a.number("parent") > 0,
		}
		if item.blueprint = item.subkey; a["c"] != nil {
			item.count = a.number("c")
		}
		s.items = append(s.items, item)
	case "inv/items/in/i/x":
		s.items[len(s.items)-1].configure(a)
	}
}

// configure reads attributes of the form type:value.
func (i *oldItem) configure(a row) {
	value := func(name string) string {
		_, value, _ := strings.Cut(a.text(name), ":")
		return value
	}
	i.parts, i.name, i.description = a.text("ma"), value("un"), value("ud")
	i.blueprint = cmp.Or(presentID(wholeNumber(value("b"))), i.blueprint)
	ids := strings.Split(value("ubh"), ",")
	for slot := range min(len(ids), len(i.behaviors)) {
		i.behaviors[slot] = presentID(wholeNumber(ids[slot]))
	}
}

// readParts reads a list such as 1:4713+1:4714, with or without a type in front. It is nil if any part is not a LOT.
func readParts(list string) (parts []wire.LOT) {
	const maxParts = 255
	for _, part := range strings.FieldsFunc(list, func(r rune) bool { return r == '+' || r == ';' }) {
		lot := wholeNumber(part[strings.LastIndexByte(part, ':')+1:])
		if !isLOT(lot) || len(parts) == maxParts {
			return nil
		}
		parts = append(parts, wire.LOT(lot))
	}
	return parts
}

func isLOT(number int64) bool { return number > 0 && number < 1<<31 }
