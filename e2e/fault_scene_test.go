package e2e

import (
	"io"
	"net/http"
	"regexp"
	"strconv"
	"testing"
	"time"
)

// scene is a server under exact accounting, with builders who each have a model open on their own property.
type scene struct {
	*server
	site     *site
	builders []*builder
}

func (s *site) stage(names ...string) *scene {
	t := s.t
	t.Helper()
	c := &scene{site: s, builders: s.builders(1, names...)}
	c.server = s.serve(t, true)
	c.logInAll()
	for _, b := range c.builders {
		b.reopenAModel(t)
	}
	c.awaitHealth(http.StatusOK)
	return c
}

func (c *scene) logInAll() {
	c.t.Helper()
	check(c.t, together(c.builders, func(b *builder) error { return b.logIn(patience(c.t), c.auth, true) }))
}

// heldSave is a save whose bricks have been taken.
type heldSave struct {
	scene  *scene
	by     *builder
	packed []byte
	models []thing
	heard  int64
	ended  chan error
}

func (c *scene) prepareSave(b *builder) *heldSave {
	c.t.Helper()
	h := &heldSave{scene: c, by: b, ended: make(chan error, 1)}
	h.packed, h.models = b.stackBricks()
	check(c.t, b.err)
	h.heard = b.heard.Load()
	return h
}

// send returns once the server holds the answer back. The builder is busy until the save has ended.
func (h *heldSave) send() {
	const requests = 2 // the save, and the barrier that the client sends behind it
	c := h.scene
	c.t.Helper()
	before := c.metric("brickyard_held_replies")
	go func() {
		h.by.save(h.packed, h.models)
		h.ended <- h.by.err
	}()
	c.eventually("the answer is held", func() bool { return c.metric("brickyard_held_replies") >= before+requests })
}

func (h *heldSave) isUnanswered() {
	h.scene.t.Helper()
	equal(h.scene.t, "messages since the save, chat aside", h.by.heard.Load()-h.heard, 0)
}

// outlastsAStall wants the player warned and the server reported unwell, and still no answer.
func (h *heldSave) outlastsAStall() {
	h.scene.t.Helper()
	h.scene.eventually("the player is warned", h.by.warned.Load)
	h.scene.awaitHealth(http.StatusServiceUnavailable)
	h.isUnanswered()
}

// carriesOn has everyone build some more, and then find it all after a kill.
func (c *scene) carriesOn() {
	c.t.Helper()
	c.awaitHealth(http.StatusOK)
	check(c.t, together(c.builders, func(b *builder) error {
		b.do("leave unsaved", (*estate).abandonBuild, func() error { return b.StopEditing(b.ctx) })
		enough := b.confirmed.Load() + 20
		return b.play(func() bool { return b.confirmed.Load() < enough })
	}))
	c.site.audit()
	c.restart()
}

func (c *scene) restart() {
	c.t.Helper()
	c.kill()
	c.server = c.site.serve(c.t, true)
	c.logInAll()
}

func (s *server) eventually(what string, holds func() bool) {
	s.t.Helper()
	for ctx := patience(s.t); !holds(); {
		select {
		case <-ctx.Done():
			s.t.Fatalf("gave up waiting until %s", what)
		case <-s.ended:
			s.t.Fatalf("the server ended before %s", what)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

func (s *server) awaitHealth(want int) {
	s.t.Helper()
	s.eventually("/healthz answers "+http.StatusText(want), func() bool {
		status, _ := fetch(s.t, "http://"+s.http+"/healthz")
		return status == want
	})
}

func (s *server) metric(name string) float64 {
	s.t.Helper()
	_, page := fetch(s.t, "http://"+s.http+"/metrics")
	match := regexp.MustCompile(`(?m)^` + name + ` (.*)$`).FindStringSubmatch(page)
	if match == nil {
		s.t.Fatalf("there is no metric %s", name)
	}
	value, err := strconv.ParseFloat(match[1], 64)
	check(s.t, err)
	return value
}

func fetch(t *testing.T, url string) (status int, body string) {
	t.Helper()
	response, err := http.Get(url)
	check(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	check(t, err)
	return response.StatusCode, string(text)
}
