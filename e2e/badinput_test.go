package e2e

import (
	"bytes"
	"math/rand/v2"
	"net"
	"testing"

	"brickyard/client"
	"brickyard/formats/lxfml"
	"brickyard/net/wire"
)

func TestABadBuildGetsReason10AndChangesNothing(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("scripts/rules.lua", "return { bbb = { consume_bricks = true, max_bricks = 20 } }")
	f.addAccount("Ann")
	s := f.serve()
	ann := s.join("Ann")
	ann.costOfBuilding(2)
	stored := ann.belongings()
	ann.enterBrickMode()
	check(t, ann.TakeBricks(patience(t), brickLOT, 4))
	before, good := ann.belongings(), ann.towers(4, 1)
	packed := client.PackSD0(good)

	for name, build := range map[string][]byte{
		"not sd0":               []byte("a tower"),
		"sd0 cut short":         packed[:len(packed)/2],
		"not XML":               client.PackSD0([]byte("a tower")),
		"XML cut short":         client.PackSD0(good[:len(good)/2]),
		"over the rules' limit": client.PackSD0(ann.towers(21, 1)),
		"over the hard limit":   client.PackSD0(append(bytes.Clone(good), bytes.Repeat([]byte(" "), lxfml.MaxBytes)...)),
	} {
		_, err := ann.Save(patience(t), build)
		refusal := errorOf[*client.RefusedError](t, err)
		equal(t, name+": reason, and whether the player is told why", []any{refusal.Code, refusal.Text != ""}, []any{10, true})
		equal(t, name, ann.belongings(), before)
	}
	s.awaitLog(`refused a build that cannot be read.*player=Ann`)

	check(t, ann.StopEditing(patience(t)))
	s.kill()
	equal(t, "after a restart", f.serve().join("Ann").belongings(), stored)
}

func TestASaveOnAnothersPropertyGetsReason11AndChangesNothing(t *testing.T) {
	t.Parallel()
	f, s := serveFor(t, "Ann", "Bob")
	ann, bob := s.join("Ann"), s.join("Bob")
	ann.costOfBuilding(2)
	bobAtHome := bob.belongings()
	bob.visit(ann)
	annBefore, bobBefore := ann.belongings(), bob.belongings()

	_, err := bob.Save(patience(t), client.PackSD0(bob.towers(3, 1)))
	equal(t, "reason", errorOf[*client.RefusedError](t, err).Code, 11)
	equal(t, "the guest's", bob.belongings(), bobBefore)
	equal(t, "the owner's", ann.belongings(), annBefore)

	s.kill()
	s = f.serve()
	equal(t, "the owner's models after a restart", s.join("Ann").belongings().Models, annBefore.Models)
	bob = s.join("Bob")
	bob.command("/home")
	equal(t, "the guest's after a restart", bob.belongings(), bobAtHome)
}

func TestMalformedDatagramsAreLoggedAndHarmNobody(t *testing.T) {
	t.Parallel()
	_, s := serveFor(t, "Ann", "Bob")
	ann, noise := s.join("Ann"), rand.NewChaCha8([32]byte{1})
	for _, address := range []string{s.auth, s.world} {
		socket, err := net.Dial("udp4", address)
		check(t, err)
		defer socket.Close()
		for size := 1; size < 1500; size += 37 {
			datagram := make([]byte, size)
			_, _ = noise.Read(datagram)
			_, err := socket.Write(datagram)
			check(t, err)
		}
		s.awaitLog(`level=WARN.*peer=` + socket.LocalAddr().String())
	}
	ann.costOfBuilding(3)
	s.join("Bob").costOfBuilding(3)
}

func TestMalformedPacketsAreLoggedAndHarmNobody(t *testing.T) {
	t.Parallel()
	_, s := serveFor(t, "Ann", "Bob")
	ann, bob := s.join("Ann"), s.join("Bob")
	bob.visit(ann)
	character := bob.View().ID()
	check(t, bob.Close())

	auth := dial(t, s.auth)
	auth.sendCutShort(&wire.LoginRequest{Username: "Bob", Password: password})
	s.awaitLog(`dropped a malformed packet.*LoginRequest`)
	world := s.enterBare("Bob", auth.logIn("Bob").SessionKey, character)
	world.sendCutShort(&wire.BBBSaveRequest{Model: client.PackSD0(ann.towers(3, 1))})
	s.awaitLog(`dropped a malformed packet.*BBBSaveRequest`)

	world.send(&wire.FetchModelMetadataRequest{GameMessage: wire.GameMessage{Subject: character}, Context: 7})
	equal(t, "the sender's next request", receive[*wire.FetchModelMetadataResponse](world).Context, 7)
	ann.costOfBuilding(3)
	equal(t, "models", len(ann.View().Models()), 1)
}
