package trace

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"brickyard/net/wire"
)

const annsAccount = 7

// watching has begun a watch on Ann, and gives her connection's feed and the watch's first cursor.
func watching(t *testing.T) (*Watches, *Feed, int64) {
	watches := NewWatches(slog.New(slog.DiscardHandler))
	feed := watches.Feed()
	feed.Validated(annsAccount)
	return watches, feed, pollAnn(t, watches, 0).Cursor
}

func pollAnn(t *testing.T, watches *Watches, after int64) Seen {
	t.Helper()
	seen, err := watches.Poll(Poll{Account: annsAccount, Player: "Ann", Watcher: "olive", After: after})
	if err != nil {
		t.Fatal(err)
	}
	return seen
}

func packetOf(t testing.TB, m wire.Message) []byte {
	t.Helper()
	packet, err := wire.Encode(m)
	if err != nil {
		t.Fatal(err)
	}
	return packet
}

func TestAWatcherSeesNoSecretsAndNoWhispers(t *testing.T) {
	watches, feed, cursor := watching(t)
	whisper := packetOf(t, &wire.PrivateChat{Recipient: "Bob", Text: "hush"})
	validation := packetOf(t, &wire.Validation{Username: "ann", SessionKey: "hush"})
	for _, packet := range [][]byte{
		packetOf(t, &wire.LoginRequest{Username: "ann", Password: "hush"}), validation, validation[:len(validation)-20],
		whisper, whisper[:len(whisper)-3], packetOf(t, &wire.ParseChatMessage{Text: "/TELL Bob hush"}),
		packetOf(t, &wire.GeneralChat{Text: "aloud"}),
	} {
		feed.Packet(wire.FromClient, packet)
	}
	feed.Packet(wire.FromServer, packetOf(t, &wire.PrivateChatMessage{SenderName: "Cat", Text: "hush"}))

	messages := pollAnn(t, watches, cursor).Messages
	shown, _ := json.Marshal(messages)
	for text, want := range map[string]bool{"hush": false, "680075007300": false, "Bob": true, "Cat": true, "aloud": true} {
		if bytes.Contains(shown, []byte(text)) != want || len(messages) != 8 {
			t.Errorf("%q shown should be %t in %s", text, want, shown)
		}
	}
}

func TestAWatcherIsToldHowManyWereMissed(t *testing.T) {
	watches, feed, cursor := watching(t)
	for i := range maxKept + 3 {
		feed.Packet(wire.FromClient, packetOf(t, &wire.GeneralChat{Text: fmt.Sprint("line ", i)}))
	}
	seen := pollAnn(t, watches, cursor)
	if seen.Missed != 3 || len(seen.Messages) != maxPolled || !bytes.Contains(seen.Messages[0].Fields, []byte(`"line 3"`)) {
		t.Fatalf("missed %d, and got %d from %s", seen.Missed, len(seen.Messages), seen.Messages[0].Fields)
	}
	if seen = pollAnn(t, watches, seen.Cursor); seen.Missed != 0 || !bytes.Contains(seen.Messages[0].Fields, []byte(`"line 503"`)) {
		t.Errorf("then missed %d, and got %s", seen.Missed, seen.Messages[0].Fields)
	}
}

func TestLargeBuildsAreSummarisedAndFewAreKept(t *testing.T) {
	watches, feed, cursor := watching(t)
	for range 15 {
		feed.Packet(wire.FromClient, packetOf(t, &wire.BBBSaveRequest{Model: make([]byte, 200<<10)}))
	}
	feed.Packet(wire.FromClient, packetOf(t, &wire.BBBSaveRequest{Model: make([]byte, maxShown)}))
	seen := pollAnn(t, watches, cursor)
	if fields := seen.Messages[0].Fields; seen.Missed != 5 || len(fields) > 1000 || !bytes.Contains(fields, []byte("409600 characters")) {
		t.Errorf("missed %d, and got %.2000s", seen.Missed, fields)
	}
	if last := pollAnn(t, watches, cursor+15).Messages[0]; last.Name != "BBBSaveRequest" || last.Fields != nil || last.Bytes < maxShown {
		t.Errorf("the largest is %+v", last)
	}
}

func TestAbridgingKeepsTheOrderOfMembers(t *testing.T) {
	got := string(abridged([]byte(`{"z": [` + strings.Repeat(`{"a": []}, `, 41) + `1], "a": 1.50, "m": null}`)))
	if want := `{"z":[` + strings.Repeat(`{"a":[]},`, 40) + `"… (42 in all)"],"a":1.50,"m":null}`; got != want {
		t.Errorf("got %s", got)
	}
}

func TestWatchesAreFewAndLapseAndAreLogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log bytes.Buffer
		watches := NewWatches(slog.New(slog.NewTextHandler(&log, nil)))
		for account := range int64(MaxWatched + 1) {
			_, err := watches.Poll(Poll{Account: annsAccount + account, Player: fmt.Sprint("P", account), Watcher: "olive"})
			if errors.Is(err, ErrTooManyWatched) != (account == MaxWatched) {
				t.Fatalf("watch %d: %v", account, err)
			}
		}
		for range 3 {
			time.Sleep(WatchLapse / 2)
			pollAnn(t, watches, 0)
		}
		if left := len(*watches.watched.Load()); left != 1 {
			t.Errorf("%d are watched, want only the one that is polled", left)
		}
		if strings.Count(log.String(), "began to watch") != MaxWatched || !strings.Contains(log.String(), "operator=olive player=P0") {
			t.Errorf("the log reads %s", &log)
		}
		time.Sleep(WatchLapse + time.Second)
		if watches.watched.Load() != nil {
			t.Error("a watch outlived its polls")
		}
	})
}

func BenchmarkFeed(b *testing.B) {
	packet := packetOf(b, &wire.PositionUpdate{})
	for _, c := range []struct {
		watched string
		account int64
	}{{"nobody", 0}, {"another", 1}, {"this player", annsAccount}} {
		b.Run(c.watched, func(b *testing.B) {
			watches := NewWatches(slog.New(slog.DiscardHandler))
			feed := watches.Feed()
			feed.Validated(annsAccount)
			if c.account != 0 {
				_, _ = watches.Poll(Poll{Account: c.account})
			}
			for b.Loop() {
				feed.Packet(wire.FromClient, packet)
			}
		})
	}
}
