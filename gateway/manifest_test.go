package gateway

import (
	"context"
	"testing"

	"brickyard/net/wire"
)

// everyFile would describe any file, so a "not found" is the gateway's own.
type everyFile struct{}

func (everyFile) Describe(context.Context, wire.ObjectID, wire.UgcKind) (uint32, [16]byte, bool) {
	return 1, [16]byte{1}, true
}

func TestManifestRequestsAreAnsweredAtEveryStage(t *testing.T) {
	manifests := NewManifests(everyFile{})
	s := start(t, Options{Manifests: manifests})
	s.addAccount("Ann")
	bob := s.choose("Bob")
	_ = bob.Close()
	bob = bob.reconnect()
	next[*wire.LoadStaticZone](bob)
	for _, p := range []*peer{s.logIn("Ann"), bob, s.play("Cat")} {
		for kind := range wire.UgcKind(5) {
			p.send(&wire.UgcManifestRequest{BlueprintID: 7, Kind: kind})
		}
		for kind := range wire.UgcKind(5) {
			equal(t, *skipTo[*wire.UgcManifestResponse](p), wire.UgcManifestResponse{BlueprintID: 7, Kind: kind})
		}
	}
	eventually(t, "the connections are forgotten", func() bool {
		manifests.mu.Lock()
		defer manifests.mu.Unlock()
		return len(manifests.waiting) == 0
	})
}

func TestWithoutDownloadsManifestRequestsOnlyReachTheRules(t *testing.T) {
	s := start(t, Options{})
	ann := s.play("Ann")
	ann.send(&wire.UgcManifestRequest{BlueprintID: 7, Kind: wire.UgcDDS})
	ann.say("done")
	for chatted := false; !chatted; {
		switch m := ann.receive().(type) {
		case *wire.UgcManifestResponse:
			t.Fatalf("got %+v, which would make the client dial", m)
		case *wire.ChatMessage:
			chatted = true
		}
	}
	equal(t, s.seen.count("UgcManifestRequest"), 1)
}

func TestWaitingManifestRequestsAreBounded(t *testing.T) {
	manifests, c := NewManifests(everyFile{}), &connection{}
	manifests.waiting[c] = make([]manifestRequest, maxManifestsWaiting-1)
	equal(t, manifests.add(c, manifestRequest{}), true)
	equal(t, manifests.add(c, manifestRequest{}), false)
}
