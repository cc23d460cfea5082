package gateway

import (
	"encoding/hex"
	"encoding/json"
	"log/slog"
	"slices"
	"strings"
	"testing"

	"brickyard/gateway/trace"
	"brickyard/net/wire"
)

type tracedLine struct {
	Port, Event, From, Name, Note, Hex string
	Fields                             map[string]any
	Unknown                            map[string]int
}

// traced starts a server that traces a player. The function stops it and gives what was written.
func traced(t *testing.T, player string) (*server, func() (string, []tracedLine)) {
	file := &transcript{}
	tracer := trace.New(player, file, slog.New(slog.DiscardHandler))
	s := start(t, Options{Trace: tracer})
	return s, func() (text string, lines []tracedLine) {
		s.shutDown()
		tracer.Close()
		for row := range strings.Lines(file.String()) {
			var line tracedLine
			if err := json.Unmarshal([]byte(row), &line); err != nil {
				t.Fatalf("%q: %v", row, err)
			}
			lines = append(lines, line)
		}
		return file.String(), lines
	}
}

func named(lines []tracedLine, name string) []tracedLine {
	return slices.DeleteFunc(slices.Clone(lines), func(l tracedLine) bool { return l.Name != name })
}

func inWideHex(text string) string {
	return hex.EncodeToString([]byte(strings.Join(strings.Split(text, ""), "\x00")))
}

func TestATraceHasOnePlayerFromHandshakeToGoodbye(t *testing.T) {
	s, finish := traced(t, "aNN")
	ann, bob := s.play("Ann"), s.play("Bob")
	ann.say("from Ann")
	bob.say("from Bob")
	skipTo[*wire.ChatMessage](ann)
	skipTo[*wire.ChatMessage](bob)

	text, lines := finish()
	equal(t, len(named(lines, "ClientHandshake")), 3)
	equal(t, named(lines, "LoginRequest")[0].Fields["username"], "Ann")
	equal(t, named(lines, "LoadStaticZone")[0].From, "server")
	equal(t, named(lines, "GeneralChat")[0].Fields["text"], "from Ann")
	equal(t, len(named(lines, "DisconnectNotify")), 1)
	equal(t, strings.Contains(text, "Bob"), false)
	equal(t, strings.Count(text, `"event":"closed"`), 3)
}

func TestATraceFindsAnAccountByItsCharacter(t *testing.T) {
	s, finish := traced(t, "Knight")
	s.addAccount("ann")
	s.logIn("ann").create("Knight")
	s.logIn("ann").list()

	_, lines := finish()
	equal(t, len(named(lines, "CharacterCreateRequest")), 0)
	equal(t, len(named(lines, "CharacterListResponse")), 1)
}

func TestATraceHoldsNoPasswordOrKey(t *testing.T) {
	s, finish := traced(t, "Ann")
	ann := s.play("Ann")
	login := must(wire.Encode(&wire.LoginRequest{Username: "Ann", Password: password}))
	validation := must(wire.Encode(&wire.Validation{Username: "Ann", SessionKey: ann.key}))
	ann.sendBytes(login[:len(login)-10])
	ann.sendBytes(validation[:len(validation)-10])
	ann.sync()

	stranger := s.greet(s.auth)
	stranger.sendBytes(login[:len(login)-10])
	stranger.sendBytes(slices.Concat([]byte{0x53, 1, 0, 99}, login[4:]))
	stranger.send(&wire.LoginRequest{Username: "Ann", Password: "a wrong one"})
	next[*wire.LoginResponse](stranger)
	stranger.send(&wire.LoginRequest{Username: password}) // typed into the wrong field
	next[*wire.LoginResponse](stranger)

	text, lines := finish()
	equal(t, len(named(lines, "Malformed")), 3)
	equal(t, len(named(lines, "LoginRequest")), 3)
	for _, secret := range []string{password, ann.key, "a wrong one"} {
		if strings.Contains(text, secret) || strings.Contains(text, inWideHex(secret)) {
			t.Errorf("%q is in the trace", secret)
		}
	}
}

func TestATraceListsUnknownIDsAndWhatWasIgnored(t *testing.T) {
	s, finish := traced(t, "Ann")
	ann := s.play("Ann")
	unknown := []byte{0x53, 4, 0, 0xe7, 3, 0, 0, 0, 0xab}
	ann.sendBytes(unknown)
	ann.sendBytes(unknown)
	ann.send(&wire.CharacterSelect{CharacterID: ann.id})
	ann.sync()

	_, lines := finish()
	equal(t, named(lines, "Unknown")[0].Hex, hex.EncodeToString(unknown))
	equal(t, lines[len(lines)-1].Unknown["unknown packet 4/999 from the client"], 2)
	equal(t, slices.ContainsFunc(lines, func(l tracedLine) bool { return l.Event == "ignored" && l.Note == "CharacterSelect" }), true)
}

func TestATraceShowsAClientThatNeverGetsToLogIn(t *testing.T) {
	s, finish := traced(t, "Ann")
	old := s.dial(s.auth)
	old.send(&wire.ClientHandshake{Version: 1})
	old.isToldToGo(wire.DisconnectWrongGameVersion)

	_, lines := finish()
	equal(t, named(lines, "ClientHandshake")[0].Fields["version"], 1.0)
	equal(t, len(named(lines, "DisconnectNotify")), 1)
}

func TestATraceShowsALoginByAnUnknownNameWithoutTheName(t *testing.T) {
	s, finish := traced(t, "Ann")
	mistaken := s.greet(s.auth)
	mistaken.send(&wire.LoginRequest{Username: "Anm", Password: password})
	next[*wire.LoginResponse](mistaken)

	text, lines := finish()
	equal(t, len(named(lines, "LoginRequest")), 1)
	equal(t, len(named(lines, "LoginResponse")), 1)
	equal(t, strings.Contains(text, "Anm"), false)
}

func TestANameTypedByMistakeStaysOutOfTheTraceOfTheNextTry(t *testing.T) {
	s, finish := traced(t, "Ann")
	s.addAccount("Ann")
	ann := s.greet(s.auth)
	for _, name := range []string{password, "Ann"} {
		ann.send(&wire.LoginRequest{Username: name, Password: password})
		next[*wire.LoginResponse](ann)
	}

	text, lines := finish()
	equal(t, len(named(lines, "LoginRequest")), 2)
	equal(t, strings.Contains(text, password), false)
}
