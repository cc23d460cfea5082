package gateway

import (
	"bytes"
	"context"
	"crypto/rand"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/formats/lxfml"
	"brickyard/formats/sd0"
	"brickyard/net/wire"
)

func (s *store) AddRescue(ctx context.Context, rescue core.Rescue, notice core.Post) error {
	s.rescuing.Store(true)
	s.paused.RLock()
	defer s.paused.RUnlock()
	return s.Store.AddRescue(ctx, rescue, notice)
}

func smallSave() *wire.BBBSaveRequest {
	return &wire.BBBSaveRequest{LocalID: 7, Model: sd0.Pack(lxfml.Towers(lxfml.TowerSpec{Bricks: 6, Models: 1}))}
}

// longSave takes many round trips to send.
func longSave() *wire.BBBSaveRequest {
	xml := append(lxfml.Towers(lxfml.TowerSpec{Bricks: 6, Models: 1}), "<!--"...)
	for range 10_000 {
		xml = append(xml, rand.Text()...)
	}
	return &wire.BBBSaveRequest{LocalID: 7, Model: sd0.Pack(append(xml, "-->"...))}
}

func (p *peer) rescues() int { return len(must(p.s.store.Rescues(p.s.t.Context(), p.id))) }

// uplink relays one client's datagrams, and can hold back those that it sends.
type uplink struct {
	mu       sync.Mutex
	toServer net.Conn
	holding  bool
	held     [][]byte
}

func (s *server) playThroughUplink(name string) (*peer, *uplink) {
	chosen := s.choose(name)
	_ = chosen.Close()
	front, u := must(net.ListenPacket("udp", "127.0.0.1:0")), &uplink{toServer: must(net.Dial("udp", s.games))}
	s.t.Cleanup(func() { _, _ = front.Close(), u.toServer.Close() })
	var answering sync.Once
	go func() {
		for buffer := make([]byte, 2048); ; {
			n, client, err := front.ReadFrom(buffer)
			if err != nil {
				return
			}
			answering.Do(func() { go u.answer(front, client) })
			u.mu.Lock()
			if u.holding {
				u.held = append(u.held, bytes.Clone(buffer[:n]))
			} else {
				_, _ = u.toServer.Write(buffer[:n])
			}
			u.mu.Unlock()
		}
	}()
	p := s.greet(front.LocalAddr().String())
	p.name, p.key, p.id = name, chosen.key, chosen.id
	p.send(&wire.Validation{Username: name, SessionKey: p.key})
	p.enter()
	return p, u
}

func (u *uplink) answer(front net.PacketConn, client net.Addr) {
	for buffer := make([]byte, 2048); ; {
		n, err := u.toServer.Read(buffer)
		if err != nil {
			return
		}
		_, _ = front.WriteTo(buffer[:n], client)
	}
}

// pass lets through what it has held, and then holds what follows or not.
func (u *uplink) pass(thenHold bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	for _, datagram := range u.held {
		_, _ = u.toServer.Write(datagram)
	}
	u.held, u.holding = nil, thenHold
}

func TestASaveThatCrossesAKickIsKept(t *testing.T) {
	s := start(t, Options{})
	ann, uplink := s.playThroughUplink("Ann")
	uplink.pass(true)
	ann.send(longSave())
	c := s.online.find("Ann").connection
	c.disconnect(wire.DisconnectKicked)
	equal(t, next[*wire.DisconnectNotify](ann).Reason, wire.DisconnectKicked)
	<-c.finished

	uplink.pass(false)
	ann.isHungUpOn()
	eventually(t, "the rescue copy", func() bool { return ann.rescues() == 1 })
	equal(t, s.seen.count("BBBSaveRequest"), 0)
}

func TestALateSaveDoesNotWaitForItsBuildersLeavingToBeStored(t *testing.T) {
	s := start(t, Options{DrainDeadline: time.Hour})
	ann, uplink := s.playThroughUplink("Ann")
	resume := s.pauseStore()
	ann.say("/earn")
	s.seen.await(t, "Ann GeneralChat")
	uplink.pass(true)
	ann.send(smallSave())
	s.online.find("Ann").connection.disconnect(wire.DisconnectKicked)
	s.seen.await(t, "Ann PlayerLeft")

	uplink.pass(false)
	ann.isToldToGo(wire.DisconnectKicked)
	eventually(t, "the save is on its way to the store", s.store.rescuing.Load)
	resume()
	eventually(t, "the rescue copy", func() bool { return ann.rescues() == 1 })
}

func TestAStoppingServerHandlesASaveThatHasBegunToArrive(t *testing.T) {
	s := start(t, Options{})
	ann, uplink := s.playThroughUplink("Ann")
	c := s.online.find("Ann").connection
	uplink.pass(true)
	ann.send(longSave())
	over, end := context.WithCancel(t.Context())
	end()
	eventually(t, "a part of the save", func() bool { uplink.pass(true); return c.peer.WaitWholeMessages(over) != nil })

	go uplink.pass(false)
	s.shutDown()
	equal(t, s.seen.count("BBBSaveRequest"), 1)
}

func TestAServerKeepsASaveThatFollowsATransferBeforeItEnds(t *testing.T) {
	s := start(t, Options{})
	ann := s.play("Ann")
	ann.say("/visit Ann")
	skipTo[*wire.TransferToWorld](ann)
	if err := s.world.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
	resume := s.pauseStore()
	ann.send(smallSave())
	_ = ann.Close()
	eventually(t, "the connection is over", func() bool { return len(s.allConnections()) == 0 })

	soon, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if err := s.Close(soon); err == nil || !strings.Contains(err.Error(), "rescue copies") {
		t.Errorf("closing while the store hangs gave %v", err)
	}
	go resume()
	s.shutDown()
	equal(t, ann.rescues(), 1)
}
