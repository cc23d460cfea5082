package charxml

import (
	"encoding/xml"
	"fmt"
	"strings"

	"brickyard/net/wire"
)

// Item is one stack in a bag.
type Item struct {
	LOT      wire.LOT      `xml:"l,attr"`
	ID       wire.ObjectID `xml:"id,attr"`
	Slot     uint32        `xml:"s,attr"`
	Count    uint32        `xml:"c,attr,omitempty"` // absent, like zero when writing, means 1
	Equipped Bool          `xml:"eq,attr,omitempty"`
	Bound    Bool          `xml:"b,attr,omitempty"`
	Subkey   wire.ObjectID `xml:"sk,attr,omitempty"`     // the model or assembly that the item stands for
	Parent   wire.ObjectID `xml:"parent,attr,omitempty"` // the item that this one is a part of
	Config   Config        `xml:"x,omitempty"`
}

// UnmarshalXML implements [xml.Unmarshaler].
func (i *Item) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	type plain Item
	i.Count = 1
	return decoder.DecodeElement((*plain)(i), &start)
}

// Config is an item's [wire.LDF]. The XML has a short name for a few keys, and cannot hold the others:
// they are left out.
type Config wire.LDF

var configKeys = []struct{ attribute, key string }{
	{"ma", "assemblyPartLOTs"},
	{"b", "blueprintid"},
	{"ui", "userModelID"},
	{"un", "userModelName"},
	{"ud", "userModelDesc"},
	{"ub", "userModelHasBhvr"},
	{"ubh", "userModelBehaviors"},
	{"ubs", "userModelBehaviorSourceID"},
	{"up", "userModelPhysicsType"},
	{"um", "userModelMod"},
	{"uo", "userModelOpt"},
	{"rl", "reforgedLOT"},
}

// MarshalXML implements [xml.Marshaler]. It ignores the case of keys, since servers spell them differently.
func (c Config) MarshalXML(encoder *xml.Encoder, start xml.StartElement) error {
	for _, known := range configKeys {
		for _, entry := range c {
			if !strings.EqualFold(entry.Key, known.key) {
				continue
			}
			if entry.Type() < 0 {
				return fmt.Errorf("%q is a %T, for which LDF has no type", entry.Key, entry.Value)
			}
			start.Attr = append(start.Attr, xml.Attr{Name: xml.Name{Local: known.attribute}, Value: entry.TypedText()})
			break
		}
	}
	return encoder.EncodeElement("", start)
}

// UnmarshalXML implements [xml.Unmarshaler].
func (c *Config) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	for _, attribute := range start.Attr {
		for _, known := range configKeys {
			if known.attribute != attribute.Name.Local {
				continue
			}
			entry, err := wire.ParseLDFEntry(known.key, attribute.Value)
			if err != nil {
				return fmt.Errorf("item config: %w", err)
			}
			*c = append(*c, entry)
		}
	}
	return decoder.Skip()
}
