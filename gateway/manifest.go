package gateway

import (
	"context"
	"net/netip"
	"sync"

	"brickyard/net/wire"
)

// maxManifestsWaiting is how many of a connection's requests may wait for files. Any more hear "not found".
const maxManifestsWaiting = 4096

func init() { on(validated, (*connection).requestManifest) }

// Files knows what the HTTP port would give for a blueprint.
type Files interface {
	// Describe may take as long as the file takes to make.
	Describe(ctx context.Context, id wire.ObjectID, kind wire.UgcKind) (size uint32, md5 [16]byte, ok bool)
}

// Manifests answers clients' questions about downloads. Each connection's are taken one at a time,
// beside its other packets, so that neither play nor another player's icons wait for a full bag.
type Manifests struct {
	files Files

	mu      sync.Mutex
	waiting map[*connection][]manifestRequest // has a key for each connection that is being answered
}

type manifestRequest struct {
	character wire.ObjectID // 0 outside a zone
	blueprint wire.ObjectID
	kind      wire.UgcKind
}

// NewManifests is only for a server whose players' boot.cfg names its HTTP port. Any answer, even
// "not found", makes a client dial the address there, and log out if it cannot connect.
func NewManifests(files Files) *Manifests {
	return &Manifests{files: files, waiting: map[*connection][]manifestRequest{}}
}

func (c *connection) requestManifest(m *wire.UgcManifestRequest) {
	request := manifestRequest{blueprint: m.BlueprintID, kind: m.Kind}
	if c.stage == playing {
		request.character = c.visit.character.ID
		if c.deliver(m, 0) != nil { // for the rules, which send the bricks
			return
		}
	}
	manifests := c.gateway.opts.Manifests
	switch {
	case manifests == nil:
		c.log.Debug("sent no manifest, because --downloads is off", "blueprint", m.BlueprintID, "kind", m.Kind)
	case !manifests.add(c, request):
		c.complain("a client was told that files are missing", "limit", "manifest requests waiting", "value", maxManifestsWaiting)
		c.send(&wire.UgcManifestResponse{BlueprintID: m.BlueprintID, Kind: m.Kind})
	}
}

func (m *Manifests) add(c *connection, request manifestRequest) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	queue, answering := m.waiting[c]
	if len(queue) >= maxManifestsWaiting {
		return false
	}
	m.waiting[c] = append(queue, request)
	if !answering {
		c.gateway.running.Go(func() {
			for request, ok := m.next(c); ok; request, ok = m.next(c) {
				m.answer(c, request)
			}
		})
	}
	return true
}

func (m *Manifests) next(c *connection) (manifestRequest, bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	queue := m.waiting[c]
	if len(queue) == 0 || c.listening.Err() != nil {
		delete(m.waiting, c)
		return manifestRequest{}, false
	}
	m.waiting[c] = queue[1:]
	return queue[0], true
}

func (m *Manifests) answer(c *connection, request manifestRequest) {
	response := &wire.UgcManifestResponse{BlueprintID: request.blueprint, Kind: request.kind}
	switch {
	case !c.gateway.opts.World.Shows(c.listening, request.character, request.blueprint):
	case request.kind == wire.UgcNIF || request.kind == wire.UgcHKX:
		// The bricks are the answer: the client makes these two from them, and "not found" might lose it the model.
		if _, _, hasBricks := m.files.Describe(c.listening, request.blueprint, wire.UgcLXFML); hasBricks {
			return
		}
	default:
		response.Size, response.MD5, response.Valid = m.files.Describe(c.listening, request.blueprint, request.kind)
	}
	c.send(response)
}

// Shows says whether a player who is connected from an address can see a blueprint in the game, on any node.
func (g *Gateway) Shows(ctx context.Context, address netip.Addr, blueprint wire.ObjectID) bool {
	return g.showsHere(ctx, address, blueprint) || g.showsElsewhere(ctx, showsLetter{address, blueprint})
}

func (g *Gateway) showsHere(ctx context.Context, address netip.Addr, blueprint wire.ObjectID) bool {
	for _, character := range g.online.at(address) {
		if ctx.Err() == nil && g.opts.World.Shows(ctx, character, blueprint) {
			return true
		}
	}
	return false
}

func (d *directory) at(address netip.Addr) []wire.ObjectID {
	d.mu.Lock()
	defer d.mu.Unlock()
	var characters []wire.ObjectID
	for _, s := range d.byName {
		if s.connection.peer.RemoteAddr().Addr().Unmap() == address {
			characters = append(characters, s.character.ID)
		}
	}
	return characters
}
