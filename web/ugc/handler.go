package ugc

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/netip"
	"strconv"
	"time"

	"brickyard/net/wire"
)

const (
	// readyWait is how long a request waits for its file before the client is told to ask again.
	readyWait = 2 * time.Second
	// maxWaiting is how many requests may wait so at once.
	maxWaiting = 256
)

// Audience says who may download. The client sends no credentials, so its address is all there is to go by.
type Audience interface {
	// Shows says whether a player who is connected from an address can see a blueprint in the game.
	Shows(ctx context.Context, address netip.Addr, blueprint wire.ObjectID) bool
}

type handler struct {
	files    *Files
	audience Audience
	waiting  chan struct{}
}

// Handler answers the requests whose paths pass Serves.
func Handler(files *Files, audience Audience) http.Handler {
	return &handler{files: files, audience: audience, waiting: make(chan struct{}, maxWaiting)}
}

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodGet && r.Method != http.MethodHead {
		w.Header().Set("Allow", "GET, HEAD")
		http.Error(w, "files can only be read", http.StatusMethodNotAllowed)
		return
	}
	w.Header().Set("Cache-Control", "private") // a proxy must not hand one player's build to another
	k, packing, ok := parsePath(r.URL.Path)
	from, err := netip.ParseAddrPort(r.RemoteAddr)
	if !ok || err != nil || !exists(k.kind) {
		http.NotFound(w, r)
		return
	}
	switch found, err := h.find(r.Context(), from.Addr().Unmap(), k); {
	case errors.Is(err, errNoFile):
		http.NotFound(w, r)
	case err != nil:
		http.Error(w, "not ready; ask again", http.StatusRequestTimeout) // the one status that the client retries
	case packing == "checksum":
		send(w, "text/xml", fmt.Appendf(nil, "<Checksum><MD5>%x</MD5><Filesize>%d</Filesize></Checksum>", found.md5, found.size))
	case packing == "gz":
		send(w, "application/gzip", found.gzip)
	default:
		send(w, "application/octet-stream", found.sd0)
	}
}

// find answers alike for a file that is hidden and one that does not exist.
func (h *handler) find(ctx context.Context, from netip.Addr, k key) (*file, error) {
	select {
	case h.waiting <- struct{}{}:
		defer func() { <-h.waiting }()
	default:
		return nil, errBusy
	}
	ctx, cancel := context.WithTimeout(ctx, readyWait)
	defer cancel()
	switch {
	case h.audience.Shows(ctx, from, k.id):
		return h.files.get(ctx, k, false)
	case ctx.Err() != nil: // a zone was too busy to say
		return nil, ctx.Err()
	}
	return nil, errNoFile
}

func send(w http.ResponseWriter, contentType string, body []byte) {
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	_, _ = w.Write(body) // fails only if the client has gone
}
