package plan

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// FieldError says which part of a plan or a stroke is refused, and why.
type FieldError struct {
	Field  string // such as storeys[1].edges[4].kind; "plan" for the whole
	Reason string
}

func (e *FieldError) Error() string { return e.Field + ": " + e.Reason }

func refuse(field, format string, args ...any) error {
	return &FieldError{field, fmt.Sprintf(format, args...)}
}

// Read reads the JSON form, in UTF-8 or, after a byte order mark, UTF-16. Its errors are *FieldError.
func Read(data []byte) (*Plan, error) {
	if len(data) > MaxBytes {
		return nil, refuse("plan", "is %d bytes, and at most %d are allowed", len(data), MaxBytes)
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, refuse("plan", "is not text: %v", err)
	}
	if err := checkHead(text); err != nil {
		return nil, err
	}
	p, r := new(Plan), &reader{text: text, whole: "plan"}
	if r.plan(p); r.err != nil {
		return nil, r.err
	}
	if err := checkWhole(p); err != nil {
		return nil, err
	}
	p.Normalize()
	return p, nil
}

// checkHead checks the syntax, and the version before all else: a later one may have fields that are unknown here.
func checkHead(text []byte) error {
	var head struct{ Version json.RawMessage }
	var syntax *json.SyntaxError
	switch err := json.Unmarshal(text, &head); {
	case len(bytes.TrimSpace(text)) == 0:
		return refuse("plan", "is empty")
	case err != nil && bytes.IndexByte(text, 0) >= 0:
		return refuse("plan", "is not UTF-8 text; save it as UTF-8")
	case errors.As(err, &syntax):
		line := 1 + bytes.Count(text[:max(syntax.Offset-1, 0)], []byte("\n"))
		return refuse("plan", "is not JSON: line %d: %v", line, err)
	}
	if version, err := strconv.Atoi(string(head.Version)); err == nil && version > Version {
		return refuse("version", "is %d, from a later Brickyard; this one reads up to version %d", version, Version)
	}
	return nil
}

func (r *reader) plan(p *Plan) {
	r.object([]string{"version", "w", "h", "footing", "foundation", "storeys", "stairs", "roofs", "furniture", "chest"}, 3, func(key string) {
		switch key {
		case "version":
			p.Version = r.number(1, Version)
		case "w":
			p.W = r.number(1, MaxLot)
		case "h":
			p.H = r.number(1, MaxLot)
		case "footing":
			p.Footing = r.name()
		case "foundation":
			p.Foundation = list(r, r.footprint)
		case "storeys":
			r.array(func(i int) {
				if i == MaxStoreys {
					r.fail("a plan has at most %d storeys", MaxStoreys)
				}
				r.storey(p.Storey(i))
			})
		case "stairs":
			p.Stairs = list(r, r.stair)
		case "roofs":
			p.Roofs = list(r, r.roof)
		case "furniture":
			p.Furniture = list(r, r.furniture)
		case "chest":
			r.countEntry()
			p.Chest = new(r.chest())
		}
	})
}

func (r *reader) storey(s *Storey) {
	r.object([]string{"floors", "edges", "diagonals"}, 0, func(key string) {
		switch key {
		case "floors":
			s.Floors = list(r, r.floor)
		case "edges":
			s.Edges = list(r, r.edge)
		case "diagonals":
			s.Diagonals = list(r, r.diagonal)
		}
	})
}

// place reads the fields that say where something is.
func (r *reader) place(key string, storey *int, t *Tile) {
	switch key {
	case "storey":
		*storey = r.number(0, MaxStoreys-1)
	case "x":
		t.X = r.number(0, MaxLot)
	case "y":
		t.Y = r.number(0, MaxLot)
	}
}

func (r *reader) footprint() (f Footprint) {
	r.object([]string{"x", "y", "cut"}, 2, func(key string) {
		if r.place(key, nil, &f.Tile); key == "cut" {
			f.Cut = oneOf(r, corners)
		}
	})
	return f
}

func (r *reader) floor() (f Floor) {
	r.object([]string{"x", "y", "set"}, 3, func(key string) {
		if r.place(key, nil, &f.Tile); key == "set" {
			f.Set = r.name()
		}
	})
	return f
}

func (r *reader) edge() (e Edge) {
	r.object([]string{"x", "y", "side", "kind", "set", "inside", "front"}, 5, func(key string) {
		switch r.place(key, nil, &e.Tile); key {
		case "side":
			e.Side = oneOf(r, edgeSides)
		case "kind":
			e.Kind = oneOf(r, edgeKinds)
		case "set":
			e.Set = r.name()
		case "inside":
			e.Inside = r.name()
		case "front":
			e.Front = r.boolean()
		}
	})
	return e
}

func (r *reader) diagonal() (d Diagonal) {
	r.object([]string{"x", "y", "slant", "kind", "set"}, 5, func(key string) {
		switch r.place(key, nil, &d.Tile); key {
		case "slant":
			d.Slant = oneOf(r, slants)
		case "kind":
			d.Kind = oneOf(r, diagonalKinds)
		case "set":
			d.Set = r.name()
		}
	})
	return d
}

func (r *reader) stair() (s Stair) {
	r.object([]string{"storey", "x", "y", "rises", "set"}, 5, func(key string) {
		switch r.place(key, &s.Storey, &s.Tile); key {
		case "rises":
			s.Rises = oneOf(r, Directions[:])
		case "set":
			s.Set = r.name()
		}
	})
	return s
}

func (r *reader) roof() (roof Roof) {
	r.object([]string{"storey", "x", "y", "w", "h", "set"}, 6, func(key string) {
		switch r.place(key, &roof.Storey, &roof.Tile); key {
		case "w":
			roof.W = r.number(1, MaxLot)
		case "h":
			roof.H = r.number(1, MaxLot)
		case "set":
			roof.Set = r.name()
		}
	})
	return roof
}

func (r *reader) furniture() (f Furniture) {
	r.object([]string{"storey", "x", "y", "item", "facing"}, 5, func(key string) {
		switch r.place(key, &f.Storey, &f.Tile); key {
		case "item":
			f.Item = r.name()
		case "facing":
			f.Facing = oneOf(r, Directions[:])
		}
	})
	return f
}

func (r *reader) chest() (c Chest) {
	r.object([]string{"storey", "x", "y", "facing"}, 4, func(key string) {
		if r.place(key, &c.Storey, &c.Tile); key == "facing" {
			c.Facing = oneOf(r, Directions[:])
		}
	})
	return c
}

// checkWhole refuses what no single field shows, before Normalize would pass over it in silence.
func checkWhole(p *Plan) (err error) {
	if len(p.Foundation) > 0 && p.Footing == "" {
		return refuse("footing", "is missing, and a foundation needs it")
	}
	first, hasFront := map[any]int{}, false
	p.entries(nil, func(e entry) {
		if err != nil {
			return
		}
		var key any = PieceID{e.storey, e.layer, e.area.Tile}
		switch e.layer {
		case StairLayer: // these overlap in many ways, which Check reports
			key = p.Stairs[e.index]
		case RoofLayer:
			key = p.Roofs[e.index]
		case FurnitureLayer:
			key = p.Furniture[e.index]
		case NorthLayer, WestLayer:
			if !p.Storeys[e.storey].Edges[e.index].Front {
				break
			}
			if e.kind != Door || e.storey != 0 {
				err = refuse(e.field()+".front", "only a door of storey 0 can be the front door")
			} else if hasFront {
				err = refuse(e.field()+".front", "another door is the front door already")
			}
			hasFront = true
		}
		if index, taken := first[key]; taken {
			earlier := e
			earlier.index = index
			err = refuse(e.field(), "is in the same place as %s", earlier.field())
		}
		first[key] = e.index
	})
	return err
}
