package e2e

import (
	"crypto/md5"
	"database/sql"
	"fmt"
	"net"
	"net/http"
	"testing"

	"brickyard/client"
	"brickyard/net/wire"
)

func (s *server) downloadURL(id wire.ObjectID, extension string) string {
	return fmt.Sprintf("http://%s/ugc/BrickModels/UserMade/%03d/%020d.%s.sd0", s.http, id%1000, id, extension)
}

// download asks again after a 408, as the client does.
func (s *server) download(id wire.ObjectID, extension string) (status int, plain []byte) {
	s.t.Helper()
	var body string
	s.eventually("the file is ready", func() bool {
		status, body = fetch(s.t, s.downloadURL(id, extension))
		return status != http.StatusRequestTimeout
	})
	if status != http.StatusOK {
		return status, nil
	}
	plain, err := client.UnpackSD0([]byte(body))
	check(s.t, err)
	return status, plain
}

func (s *server) hides(what string, id wire.ObjectID) {
	s.t.Helper()
	status, _ := s.download(id, "lxfml")
	equal(s.t, what, status, http.StatusNotFound)
}

func (p player) manifest(id wire.ObjectID, kind wire.UgcKind) *wire.UgcManifestResponse {
	p.t.Helper()
	check(p.t, p.Send(&wire.UgcManifestRequest{BlueprintID: id, Kind: kind}))
	answer, err := client.Await[*wire.UgcManifestResponse](patience(p.t), p.Client)
	check(p.t, err)
	equal(p.t, "what the manifest is of", []int64{int64(answer.BlueprintID), int64(answer.Kind)}, []int64{int64(id), int64(kind)})
	return answer
}

func (p player) buildOne() client.Model {
	p.t.Helper()
	models, err := p.Build(patience(p.t), p.towers(4, 1))
	check(p.t, err)
	return models[0]
}

func TestTheModelsTab(t *testing.T) {
	t.Parallel()
	f, ctx := newFolder(t), patience(t)
	f.addAccount("Ann")
	f.addAccount("Bob")
	s := f.serve("--downloads")
	ann, bob := s.join("Ann"), s.join("Bob")
	model := ann.buildOne()
	id := model.BlueprintID
	check(t, ann.StartEditing(ctx))
	item, err := ann.PickUp(ctx, model.ID)
	check(t, err)

	for kind, extension := range map[wire.UgcKind]string{wire.UgcLXFML: "lxfml", wire.UgcDDS: "dds"} {
		told := ann.manifest(id, kind)
		_, plain := s.download(id, extension)
		equal(t, extension+" manifest", []any{told.Valid, int(told.Size), told.MD5}, []any{true, len(plain), md5.Sum(plain)})
		_, sum := fetch(t, fmt.Sprintf("http://%s/UGC/ugcc150/%s150%d.%s.checksum", s.http, map[string]string{"dds": "image128dds/"}[extension], id, extension))
		contains(t, sum, fmt.Sprintf("<MD5>%x</MD5><Filesize>%d<", told.MD5, told.Size))
	}
	// The bricks answer this one, so the next manifest is that of the request after it.
	check(t, ann.Send(&wire.UgcManifestRequest{BlueprintID: id, Kind: wire.UgcHKX}))
	equal(t, "an icon by subkey", ann.manifest(item.Subkey, wire.UgcDDS).Valid, false)
	equal(t, "an unknown id", ann.manifest(id+1000, wire.UgcNIF).Valid, false)
	equal(t, "another player's build", bob.manifest(id, wire.UgcDDS).Valid, false)
	s.hides("an unknown id", id+1000)

	elsewhere := &http.Transport{DialContext: (&net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 2)}}).DialContext}
	defer elsewhere.CloseIdleConnections()
	if response, err := (&http.Client{Transport: elsewhere}).Get(s.downloadURL(id, "lxfml")); err != nil {
		t.Log("this system has one loopback address only:", err)
	} else {
		check(t, response.Body.Close())
		equal(t, "from an address with no player", response.StatusCode, http.StatusNotFound)
	}

	check(t, ann.Close())
	s.eventually("Ann has gone", func() bool { return s.metric("brickyard_players") == 1 })
	s.hides("once its owner has gone", id)
}

func TestADamagedBlueprintIsNotFoundAndItsNeighbourIs(t *testing.T) {
	t.Parallel()
	f, s := serveFor(t, "Ann")
	ann := s.join("Ann")
	damaged, sound := ann.buildOne().BlueprintID, ann.buildOne().BlueprintID
	status, plain := s.download(sound, "lxfml")
	equal(t, "without --downloads", []any{status, len(plain) > 0}, []any{http.StatusOK, true})
	s.kill()
	f.alter(func(db *sql.DB) error {
		_, err := db.Exec(`UPDATE blueprints SET data = x'00' WHERE id = ?`, int64(damaged))
		return err
	})

	s = f.serve("--downloads")
	ann = s.join("Ann")
	for kind := range wire.UgcDDS + 1 {
		equal(t, "the damaged one's manifest", ann.manifest(damaged, kind).Valid, false)
	}
	s.hides("the damaged one", damaged)
	equal(t, "the other's icon", ann.manifest(sound, wire.UgcDDS).Valid, true)
}
