package ugc

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/md5"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
)

const (
	house     wire.ObjectID = 1152921504606847042
	hidden    wire.ObjectID = 8
	cutShort  wire.ObjectID = 9
	notXML    wire.ObjectID = 10
	unstored  wire.ObjectID = 11
	playersIP               = "192.0.2.1" // httptest's
)

var houseXML = lxfml.Towers(lxfml.TowerSpec{Bricks: 3})

// site is a store and an audience, with the downloads that they make.
type site struct {
	*Files
	handler http.Handler
	reads   atomic.Int32
	failing atomic.Bool
	gate    chan struct{} // reads wait for it, if it is set
}

func newSite(t *testing.T, opts Options) *site {
	s := &site{}
	opts.Store = s
	s.Files = NewFiles(opts)
	s.handler = Handler(s.Files, s)
	t.Cleanup(s.Close)
	return s
}

func (s *site) BlueprintData(_ context.Context, id wire.ObjectID) ([]byte, error) {
	s.reads.Add(1)
	if s.gate != nil {
		<-s.gate
	}
	switch {
	case id == unstored || s.failing.Load():
		return nil, errors.New("not stored")
	case id == cutShort:
		return sd0.Pack(houseXML)[:40], nil
	case id == notXML:
		return sd0.Pack(houseXML[:200]), nil
	}
	return sd0.Pack(houseXML), nil
}

func (*site) Shows(_ context.Context, address netip.Addr, id wire.ObjectID) bool {
	return address.String() == playersIP && id != hidden
}

func (s *site) fetch(t *testing.T, path string, status int) []byte {
	t.Helper()
	answer := httptest.NewRecorder()
	s.handler.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, path, nil))
	if answer.Code != status || !Serves(path) {
		t.Errorf("%s: got %d, want %d", path, answer.Code, status)
	}
	return answer.Body.Bytes()
}

func plain(id wire.ObjectID, extension string) string {
	return fmt.Sprintf("/ugc/BrickModels/UserMade/%03d/%020d.%s.sd0", id%1000, id, extension)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestEveryWayToAFileAgrees(t *testing.T) {
	s := newSite(t, Options{})
	for kind, paths := range map[wire.UgcKind][2]string{
		wire.UgcLXFML: {"/ugc/BrickModels/UserMade/042/01152921504606847042.lxfml.sd0", "/ugc/UGCC150/1501152921504606847042.lxfml"},
		wire.UgcDDS:   {"//UGC//brickmodels/USERMADE/042/01152921504606847042.DDS.SD0", "/ugc/ugcc1/IMAGE128DDS/11152921504606847042.dds"},
	} {
		want := must(sd0.Unpack(s.fetch(t, paths[0], 200), 1<<20))
		if kind == wire.UgcLXFML && !bytes.Equal(want, houseXML) || kind == wire.UgcDDS && len(want) != 16512 {
			t.Errorf("kind %d: got %d bytes: %.20q", kind, len(want), want)
		}
		if got := must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(s.fetch(t, paths[1]+".gz", 200)))))); !bytes.Equal(got, want) {
			t.Errorf("kind %d: the gzip differs", kind)
		}
		if got := string(s.fetch(t, paths[1]+".checksum", 200)); got != fmt.Sprintf("<Checksum><MD5>%x</MD5><Filesize>%d</Filesize></Checksum>", md5.Sum(want), len(want)) {
			t.Errorf("kind %d: got %s", kind, got)
		}
		if size, sum, ok := s.Describe(t.Context(), house, kind); !ok || int(size) != len(want) || sum != md5.Sum(want) {
			t.Errorf("kind %d is described as %d, %x, %v", kind, size, sum, ok)
		}
	}
	if reads := s.reads.Load(); reads != 2 {
		t.Errorf("two files took %d reads", reads)
	}
}

func TestWhatIsNotFoundWithoutReadingTheStore(t *testing.T) {
	s := newSite(t, Options{})
	for _, path := range []string{
		plain(house, "nif"), plain(house, "hkx"), plain(house, "png"), plain(hidden, "lxfml"), plain(hidden, "dds"),
		"/ugc", "/ugc/UGCC150/3DOPTIMIZED/1507.nif.gz", "/ugc/UGCC150/3DOPTIMIZED/1507.hkx.checksum", "/ugc/UGCC150/1508.lxfml.checksum",
		"/ugc/UGCC150/7.lxfml.gz", "/ugc/UGCC150/150.lxfml.gz", "/ugc/UGCC150/1507.dds.gz",
		"/ugc/BrickModels/UserMade/999/99999999999999999999.dds.sd0", "/ugc/../metrics",
	} {
		s.fetch(t, path, 404)
	}
	stranger, answer := httptest.NewRequest(http.MethodGet, plain(house, "dds"), nil), httptest.NewRecorder()
	stranger.RemoteAddr = "192.0.2.2:5"
	stranger.Header.Set("X-Forwarded-For", playersIP)
	if s.handler.ServeHTTP(answer, stranger); answer.Code != 404 || s.reads.Load() != 0 || Serves("/ugcs") {
		t.Errorf("a stranger got %d; %d reads", answer.Code, s.reads.Load())
	}
}

func TestDamageIsRememberedAndAFailingStoreIsNot(t *testing.T) {
	s := newSite(t, Options{})
	for _, id := range []wire.ObjectID{cutShort, notXML, cutShort, notXML} {
		s.fetch(t, plain(id, "lxfml"), 404)
		s.fetch(t, plain(id, "dds"), 404)
	}
	if reads := s.reads.Load(); reads != 4 {
		t.Errorf("four damaged files took %d reads", reads)
	}
	s.fetch(t, plain(unstored, "dds"), 404)
	s.failing.Store(true)
	s.fetch(t, plain(house, "lxfml"), 404)
	s.failing.Store(false)
	s.fetch(t, plain(house, "lxfml"), 200)
}

func TestTheClientIsToldToAskAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := newSite(t, Options{Workers: 1, Queue: 1})
		s.gate = make(chan struct{})
		start := time.Now()
		for _, id := range []wire.ObjectID{1, 1, 2, 3} {
			s.fetch(t, plain(id, "lxfml"), 408)
		}
		if waited := time.Since(start); waited != 3*readyWait || s.reads.Load() != 1 {
			t.Errorf("waited %v with %d reads; want one worker, and no wait once the queue is full", waited, s.reads.Load())
		}
		described := make(chan bool)
		go func() {
			_, _, ok := s.Describe(t.Context(), 4, wire.UgcLXFML)
			described <- ok
		}()
		synctest.Wait()
		close(s.gate)
		if !<-described {
			t.Error("a manifest did not wait for room")
		}
		s.fetch(t, plain(1, "lxfml"), 200)
		s.fetch(t, plain(2, "lxfml"), 200)
		if reads := s.reads.Load(); reads != 3 {
			t.Errorf("three files took %d reads", reads)
		}
	})
}

func TestTheCacheDropsWhatWasUsedLongestAgo(t *testing.T) {
	c := newCache(2 * (entryCost + 100))
	add := func(id wire.ObjectID, size int) { c.put(key{id: id}, &file{sd0: make([]byte, size)}) }
	holds := func(want ...wire.ObjectID) {
		t.Helper()
		for id := range wire.ObjectID(5) {
			if _, got := c.byKey[key{id: id}]; got != slices.Contains(want, id) {
				t.Errorf("holds %d: %v; want %v", id, got, want)
			}
		}
	}
	add(1, 100)
	add(2, 100)
	c.get(key{id: 1})
	add(3, 100)
	holds(1, 3)
	add(4, 9999)
	holds(4)
}
