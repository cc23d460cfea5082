package plans

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"hash/maphash"
	"math"

	"brickyard/formats/lxfml"
	"brickyard/plan"
	"brickyard/plan/masonry"
	"brickyard/plan/preview"
	"brickyard/web/api/shapes"
)

// draft is a plan that an account has sent or made. Only the request that has the account's turn uses it.
type draft struct {
	id   string
	plan *plan.Plan

	// What is known of it under one catalog.
	catalog *masonry.Catalog
	bricks  int
	view    preview.View
	picture string // in that view
}

func (d *drawer) remember(account int64, p *plan.Plan) (*draft, []byte) {
	text := p.JSON()
	id := digest(text)
	known, ok := d.plans.get(account, id)
	if !ok {
		known = &draft{id: id, plan: p}
		d.plans.put(account, id, known, 2*len(text)) // an entry takes about twice its JSON
	}
	return known, text
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:12])
}

func (d *draft) note(c *masonry.Catalog, bricks int, view preview.View, picture string) {
	d.catalog, d.bricks, d.view, d.picture = c, bricks, view, picture
}

func (d *draft) looksLike(c *masonry.Catalog, view preview.View, picture string) bool {
	return d.catalog == c && d.view == view && d.picture == picture
}

func (d *draft) cost(c *masonry.Catalog) int {
	if d.catalog != c {
		d.note(c, preview.New(d.plan, c).Cost(), preview.View{}, "")
	}
	return d.bricks
}

// picture is what a page shows, as a hash of each piece's bricks: enough to tell what has changed, under any catalog.
type picture struct {
	id     string
	pieces []pieceHash
	guides uint64
}

type pieceHash struct {
	plan.PieceID
	hash uint64
}

func (p *picture) size() int { return 48 * cap(p.pieces) }

// DrawnPiece is a piece's bricks.
type DrawnPiece struct {
	Key   string `json:"key" doc:"storey/layer/x/y."`
	Parts []byte `json:"parts" doc:"Packed parts, as GET /api/shapes describes them, from the lot's north-west corner."`
}

// hashSeed differs in each process, so a picture's id means nothing after a restart, and no plan can be made to collide.
var hashSeed = maphash.MakeSeed()

// paint puts into the answer what differs from the picture that is shown, which may be nil.
func paint(scene *preview.Scene, view preview.View, shown *picture, out *Drawn) *picture {
	if out.Whole = shown == nil; out.Whole {
		shown = &picture{}
	}
	old := make(map[plan.PieceID]uint64, len(shown.pieces))
	for _, piece := range shown.pieces {
		old[piece.PieceID] = piece.hash
	}
	pieces := scene.Show(view)
	next := &picture{pieces: make([]pieceHash, len(pieces))}
	var all, scratch []byte
	for i, piece := range pieces {
		scratch = appendBricks(scratch[:0], piece.Bricks)
		next.pieces[i] = pieceHash{piece.PieceID, maphash.Bytes(hashSeed, scratch)}
		all = binary.LittleEndian.AppendUint64(all, maphash.Comparable(hashSeed, next.pieces[i]))
		if hash, ok := old[piece.PieceID]; !ok || hash != next.pieces[i].hash {
			out.Set = append(out.Set, DrawnPiece{piece.Key(), shapes.Pack(piece.Bricks)})
		}
		delete(old, piece.PieceID)
	}
	for _, piece := range shown.pieces {
		if _, gone := old[piece.PieceID]; gone {
			out.Remove = append(out.Remove, piece.Key())
		}
	}
	guides := scene.Guides(view)
	text, _ := json.Marshal(guides) // finite numbers and strings always encode
	if next.guides = maphash.Bytes(hashSeed, text); out.Whole || next.guides != shown.guides {
		out.Rooms, out.Foundation, out.Marks, out.FrontDoor = guides.Rooms, guides.Foundation, guides.Marks, &guides.FrontDoor
	}
	next.id = digest(binary.LittleEndian.AppendUint64(all, next.guides))
	out.Picture = next.id
	return next
}

// appendBricks takes a house's bricks, which have one part of one colour.
func appendBricks(to []byte, bricks []lxfml.Brick) []byte {
	for i := range bricks {
		part := &bricks[i].Parts[0]
		to = binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(to, uint32(part.Design)), uint32(part.Materials[0]))
		for _, value := range &part.Bones[0] {
			to = binary.LittleEndian.AppendUint32(to, math.Float32bits(value))
		}
	}
	return to
}
