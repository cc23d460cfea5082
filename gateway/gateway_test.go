package gateway

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"brickyard/core"
	"brickyard/internal/testenv"
	"brickyard/net/wire"
)

func TestFromLoginToPlaying(t *testing.T) {
	s := start(t, Options{})
	s.addAccount("ann")
	answer := s.tryLogin("ann", password)
	equal(t, answer.Result, wire.LoginOK)
	equal(t, answer.Version, wire.ClientVersion{Major: 1, Current: 10, Minor: 64})
	equal(t, len(answer.SessionKey), 32)
	equal(t, fmt.Sprint(answer.WorldHost, ":", answer.WorldPort), s.games)

	p := s.validate("ann", answer.SessionKey)
	p.list()
	p.id = p.create("Ann")
	p.send(&wire.CharacterSelect{CharacterID: p.id})
	transfer := next[*wire.TransferToWorld](p)
	equal(t, fmt.Sprint(transfer.Host, ":", transfer.Port), s.games)
	_ = p.Close()

	p = p.reconnect()
	equal(t, *next[*wire.LoadStaticZone](p), wire.LoadStaticZone{
		Zone: wire.ZoneID{Map: blockYard, Clone: 1}, Checksum: 0x0FD403DA, Position: s.world.Catalog().Map(blockYard).Spawn,
	})
	p.say("too early")
	claimed := &wire.LevelLoadComplete{Zone: wire.ZoneID{Map: 1450, Clone: 9}}
	p.send(claimed, claimed)
	var got []string
	for !slices.Contains(got, "Serialization") {
		m := p.receive()
		got = append(got, wire.TypeOf(m).Name)
		if checkpoint, ok := m.(*wire.PlayerReachedRespawnCheckpoint); ok {
			equal(t, checkpoint.Position, s.world.Catalog().Map(blockYard).Spawn)
			p.send(&wire.PlayerLoaded{PlayerID: p.id})
		}
	}
	equal(t, strings.Join(slices.Compact(got), " "), "CreateCharacter ServerStates Construction InvalidZoneTransferList "+
		"ServerDoneLoadingAllObjects PlayerReachedRespawnCheckpoint PlayerReady SetInventorySize RestoreToPostLoadStats Serialization")
	equal(t, s.seen.count("GeneralChat"), 0)
}

func TestAVisitorIsSeenToArriveMoveChatAndLeave(t *testing.T) {
	s := start(t, Options{})
	ann, home := s.play("Ann"), s.play("Bob")
	home.say("/visit Ann")
	next[*wire.TransferToWorld](home)
	bob := home.reconnect() // before the old connection has closed
	equal(t, bob.enter(), wire.ZoneID{Map: blockYard, Clone: 1})
	home.isHungUpOn()

	seen := next[*wire.Construction](ann)
	equal(t, seen.ObjectID, bob.id)
	there := wire.Vec3{X: 1, Y: 2, Z: 3}
	bob.send(&wire.PositionUpdate{Frame: wire.Frame{Position: there, Rotation: wire.Identity}})
	for arrived := false; !arrived; {
		moved := must(next[*wire.Serialization](ann).ReadComponents(seen)).ControllablePhysics.Movement
		arrived = moved != nil && moved.Frame.Position == there
	}

	bob.say("hello")
	for _, p := range []*peer{ann, bob} {
		line := skipTo[*wire.ChatMessage](p)
		equal(t, line.SenderName+": "+line.Text, "Bob: hello")
	}
	_ = bob.Close()
	equal(t, skipTo[*wire.Destruction](ann).NetworkID, seen.NetworkID)
}

func TestAClientThatIgnoresATransferIsHungUpOn(t *testing.T) {
	s := start(t, Options{HangUpDeadline: 20 * time.Millisecond})
	p := s.choose("Ann")
	p.send(&wire.CharacterListRequest{})
	p.isHungUpOn()
	p.reconnect().enter()
}

func TestWhispers(t *testing.T) {
	s := start(t, Options{})
	ann, bob := s.play("Ann"), s.play("Bob")
	whisper := &wire.PrivateChat{SenderName: "Forged", SenderGMLevel: 9, Recipient: "BOB", Text: strings.Repeat("é", 2000)}
	ann.send(&wire.TeamChat{Channel: wire.ChannelTeam, Text: "dropped"}, whisper)
	want := wire.PrivateChatMessage{
		Channel: wire.ChannelPrivate, SenderName: "Ann", SenderID: ann.id, Recipient: "Bob", Text: strings.Repeat("é", core.MaxChatLine),
	}
	equal(t, *next[*wire.PrivateChatMessage](ann), want)
	want.Result = wire.WhisperReceived
	equal(t, *next[*wire.PrivateChatMessage](bob), want)

	bob.list()
	ann.send(whisper)
	equal(t, next[*wire.PrivateChatMessage](ann).Result, wire.WhisperOffline)
}

func TestUnpromptedRequestsAreAnswered(t *testing.T) {
	s := start(t, Options{})
	p := s.play("Ann")
	p.send(
		&wire.TeamStatusRequest{}, &wire.HelpTopicsRequest{}, &wire.UgcDownloadFailed{}, &wire.Mail{Action: 99},
		&wire.StringCheck{RequestID: 7, Recipient: "Bob", Text: "hi"}, &wire.Mail{Action: 11}, &wire.Mail{Action: 3},
		&wire.FriendsListRequest{}, &wire.IgnoreListRequest{}, &wire.MinimumChatModeRequest{Channel: 8},
		&wire.MinimumChatModePrivateRequest{Channel: 7, Recipient: "Bob"},
	)
	equal(t, *next[*wire.StringCheckResponse](p), wire.StringCheckResponse{Accepted: true, RequestID: 7, Recipient: "Bob"})
	equal(t, next[*wire.MailResponse](p).Action, 2)
	equal(t, next[*wire.MailResponse](p).Action, 4)
	next[*wire.FriendsListResponse](p)
	next[*wire.IgnoreListResponse](p)
	equal(t, next[*wire.MinimumChatModeResponse](p).Channel, 8)
	equal(t, *next[*wire.MinimumChatModePrivateResponse](p), wire.MinimumChatModePrivateResponse{Channel: 7, Recipient: "Bob"})
}

func TestRecordedClientPacketsAreAnswered(t *testing.T) {
	folder := testenv.Shared(t, "vectors", "packets")
	var index struct {
		Files map[string]struct{ Prefix string }
	} // the recordings lack their first bytes
	if err := json.Unmarshal(must(os.ReadFile(folder+"/index.json")), &index); err != nil {
		t.Fatal(err)
	}
	s := start(t, Options{})
	replay := func(p *peer, file, answer string) {
		t.Helper()
		file = "client/" + file + ".bin"
		p.sendBytes(append(must(hex.DecodeString(index.Files[file].Prefix)), must(os.ReadFile(folder+"/"+file))...))
		equal(t, wire.TypeOf(p.receive()).Name, answer)
	}
	stranger := s.dial(s.auth)
	replay(stranger, "Handshake", "ServerHandshake")
	replay(stranger, "LoginRequest", "LoginResponse")
	p := s.play("Ann")
	for _, c := range [][2]string{
		{"StringCheck", "StringCheckResponse"}, {"MailUnreadCountRequest", "MailResponse"}, {"MailListRequest", "MailResponse"},
		{"RoutedFriendsListRequest", "FriendsListResponse"}, {"IgnoreListRequest", "IgnoreListResponse"},
		{"MinimumChatModeRequest", "MinimumChatModeResponse"}, {"MinimumChatModePrivateRequest", "MinimumChatModePrivateResponse"},
		{"PrivateChat", "PrivateChatMessage"}, {"GeneralChat", "ChatMessage"}, {"CharacterListRequest", "CharacterListResponse"},
		{"CharacterDeleteRequest", "CharacterDeleteResponse"}, {"CharacterCreateRequest", "CharacterCreateResponse"},
	} {
		replay(p, c[0], c[1])
	}
}

func TestMalformedPacketsAreDroppedAndTheConnectionStays(t *testing.T) {
	s := start(t, Options{})
	p := s.play("Ann")
	p.sendBytes([]byte{0x53, 4, 0, 0xEE, 0, 0, 0, 0})
	p.sync()
	equal(t, s.log.count("level=WARN"), 0)
	equal(t, s.log.count("unknown packet 4/238"), 1)

	whole := must(wire.Encode(&wire.LoginRequest{}))
	for length := 1; length < 500; length++ {
		p.sendBytes(whole[:length])
	}
	p.say("still here")
	equal(t, next[*wire.ChatMessage](p).Text, "still here")
	if lines := s.log.count("dropped a malformed packet"); lines == 0 || lines > 100 {
		t.Errorf("%d lines were logged for 499 packets", lines)
	}
}

func TestAPanicEndsOnlyItsOwnConnection(t *testing.T) {
	s := start(t, Options{})
	ann, other := s.play("Ann"), s.greet(s.auth)
	other.send(&wire.LoginRequest{Username: "panics"})
	other.isToldToGo(wire.DisconnectUnknown)
	s.log.await(t, "a bug in the store")
	ann.sync()
	s.play("Bob")
}

func TestShutdownTellsEveryone(t *testing.T) {
	s := start(t, Options{})
	s.addAccount("bob")
	playing, selecting, stranger := s.play("Ann"), s.logIn("bob"), s.greet(s.auth)
	selecting.sync()
	s.StopAccepting()
	s.dial(s.auth).isToldToGo(wire.DisconnectShutdown)
	s.shutDown()

	equal(t, strings.Contains(next[*wire.ChatMessage](playing).Text, "shutting down"), true)
	for _, p := range []*peer{playing, selecting, stranger} {
		p.isToldToGo(wire.DisconnectShutdown)
	}
	equal(t, len(s.connections), 0)
}
