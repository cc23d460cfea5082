package shapes

import (
	"context"
	"slices"
	"sync"

	"brickyard/formats/bricks"
	"brickyard/render"
	"brickyard/web/route"
)

const (
	// maxDesigns limits one request.
	maxDesigns = 64
	// maxMaterial is the highest id that the palette has. The client's are below 1000.
	maxMaterial = 9999
	// keep lets a browser skip asking for an hour. Shapes change only when the server is restarted with another client.
	keep = "private, max-age=3600"
)

// Options are what the routes need.
type Options struct {
	Source render.Source // may be nil
}

type shapesRequest struct {
	Designs []int32 `query:"designs" doc:"From 1 to 64 design ids. -1 is the link of a flexible part."`
}

type shapeList struct {
	Shapes  []shape `json:"shapes" doc:"Those of the designs that are known."`
	Unknown shape   `json:"unknown" doc:"The block that stands in for any other design."`
}

type shape struct {
	Design   int32  `json:"design"`
	Pieces   []mesh `json:"pieces" doc:"Piece i takes the part's material i."`
	Studless mesh   `json:"studless" doc:"A simpler mesh for the whole, seen from afar."`
	Studded  bool   `json:"studded" doc:"Whether the studless mesh's top lacks studs, which stand at multiples of 0.8 in x and z."`
}

type mesh struct {
	Positions []byte `json:"positions" doc:"Little-endian 32-bit floats: x, y and z of each vertex. Space is right-handed, with y up."`
	Normals   []byte `json:"normals" doc:"The same for each vertex's normal. If empty, faces are flat and run anticlockwise."`
	Indices   []byte `json:"indices" doc:"Little-endian 32-bit vertex numbers, three for each triangle."`
}

type palette struct {
	Colors     []color `json:"colors"`
	Unknown    color   `json:"unknown" doc:"The colour of any other material."`
	ClearAlpha float32 `json:"clear_alpha" doc:"The opacity of every clear colour."`
}

type color struct {
	Material int32  `json:"material"`
	RGB      uint32 `json:"rgb" doc:"sRGB, as the number 0xRRGGBB."`
	Clear    bool   `json:"clear"`
}

// Routes serves shapes and colours.
func Routes(options Options) []route.Route {
	colors := sync.OnceValue(func() palette { return newPalette(options.Source) })
	return []route.Route{
		route.JSON("GET /api/shapes", route.Viewer, "The meshes of brick designs. "+Layout,
			func(ctx context.Context, _ route.Caller, in shapesRequest) (shapeList, error) {
				if len(in.Designs) == 0 || len(in.Designs) > maxDesigns {
					return shapeList{}, route.Errorf(route.BadRequest, "Ask for 1 to %d designs, not %d.", maxDesigns, len(in.Designs))
				}
				allowCaching(ctx)
				return listShapes(in.Designs, options.Source), nil
			}),
		route.JSON("GET /api/palette", route.Viewer, "The colours of brick materials.",
			func(ctx context.Context, _ route.Caller, _ route.None) (palette, error) {
				allowCaching(ctx)
				return colors(), nil
			}),
	}
}

func allowCaching(ctx context.Context) {
	_, header := route.Exchange(ctx)
	header.Set("Cache-Control", keep)
}

func listShapes(designs []int32, source render.Source) shapeList {
	list := shapeList{Shapes: []shape{}, Unknown: newShape(0, []bricks.Mesh{bricks.Body(0)})}
	for _, design := range slices.Compact(slices.Sorted(slices.Values(designs))) {
		if pieces, known := render.Pieces(design, source); known {
			list.Shapes = append(list.Shapes, newShape(design, pieces))
		}
	}
	return list
}

func newShape(design int32, pieces []bricks.Mesh) shape {
	builtIn, _ := bricks.Shape(design)
	s := shape{
		Design: design, Studless: newMesh(render.Studless(design, pieces)),
		Studded: len(builtIn.Indices) > len(bricks.Body(design).Indices),
	}
	for _, piece := range pieces {
		s.Pieces = append(s.Pieces, newMesh(piece))
	}
	return s
}

// newMesh leaves out what the icon renderer would pass over in a damaged mesh.
func newMesh(from bricks.Mesh) mesh {
	m := mesh{Positions: []byte{}, Normals: []byte{}, Indices: []byte{}}
	for i, position := range from.Positions {
		m.Positions = appendFloats(m.Positions, position[:])
		if len(from.Normals) == len(from.Positions) {
			m.Normals = appendFloats(m.Normals, from.Normals[i][:])
		}
	}
	for triangle := range slices.Chunk(from.Indices, 3) {
		if len(triangle) == 3 && uint64(slices.Max(triangle)) < uint64(len(from.Positions)) {
			m.Indices = appendInts(m.Indices, triangle...)
		}
	}
	return m
}

func newPalette(source render.Source) palette {
	unknown := bricks.Paint(-1)
	p := palette{Unknown: color{RGB: unknown.RGB}, ClearAlpha: bricks.ClearAlpha}
	for material := range int32(maxMaterial + 1) {
		if c := render.ColorOf(material, source); c.RGB != unknown.RGB || c.Clear {
			p.Colors = append(p.Colors, color{Material: material, RGB: c.RGB, Clear: c.Clear})
		}
	}
	return p
}
