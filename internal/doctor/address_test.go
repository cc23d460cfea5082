package doctor

import (
	"context"
	"strings"
	"testing"
)

func TestAddresses(t *testing.T) {
	for _, c := range []struct {
		listen, public string
		worst          Level
		words, host    string
	}{
		{"127.0.0.1", "", OK, "only this machine can play", "127.0.0.1"},
		{"localhost", "", OK, "only this machine can play", "127.0.0.1"},
		{"192.168.1.20", "", OK, "only your own network", "192.168.1.20"},
		{"0.0.0.0", "198.51.100.4", OK, "listens on 0.0.0.0, and players are sent to 198.51.100.4\n", "198.51.100.4"},
		{"192.168.1.20", "192.0.2.7", OK, "forward UDP 1001, UDP 2005 and TCP 8080", "192.0.2.7"},
		{"0.0.0.0", "play.example.org", Warning, "play.example.org is 192.0.2.7", "play.example.org"},
		{"0.0.0.0", "", Warning, "only those on this machine", "127.0.0.1"},
		{"", "", Warning, "only those on this machine", "127.0.0.1"},
		{"0.0.0.0", "127.0.0.1", Warning, "only those on this machine", "127.0.0.1"},
		{"0.0.0.0", "mapped.example.org", Warning, "only those on this machine", "mapped.example.org"},
		{"127.0.0.1", "192.0.2.7", Warning, "neither the game nor its downloads", "192.0.2.7"},
		{"192.168.1.20", "127.0.0.1", Failure, "where it does not listen", "127.0.0.1"},
		{"127.0.0.1", "192.168.1.20", Failure, "where it does not listen", "192.168.1.20"},
		{"0.0.0.0", "0.0.0.0", Failure, "cannot be sent to 0.0.0.0", ""},
		{"0.0.0.0", "typo.example.org", Failure, "does not resolve", ""},
		{"0.0.0.0", strings.Repeat("a", 29) + ".org", Failure, "To mend: use a shorter name", ""},
		{"0.0.0.0", "192.0.2.7:1001", Failure, "without a port", ""},
		{"192.0.2.7", "", Failure, `cannot listen on "192.0.2.7"`, ""},
		{"::1", "192.0.2.7", Failure, "not IPv4", "192.0.2.7"},
	} {
		t.Run(c.listen+" as "+c.public, func(t *testing.T) {
			in := installation(t)
			in.Listen, in.Public = c.listen, c.public
			finds(t, func(ctx context.Context, found topic) {
				if host := in.checkPublic(ctx, found, in.checkListen(ctx, found)); host != c.host {
					t.Errorf("players are given %q, want %q", host, c.host)
				}
			}, c.worst, c.words)
		})
	}
}

func TestThereAreNoBootLinesForAPortThatChanges(t *testing.T) {
	in := installation(t)
	if lines := in.Examine(t.Context()).BootLines; len(lines) == 0 || lines[0] != "AUTHSERVERIP=0:127.0.0.1," {
		t.Errorf("on port 8080: %q", lines)
	}
	in.HTTPPort = 0
	if lines := in.Examine(t.Context()).BootLines; lines != nil {
		t.Errorf("on port 0: %q", lines)
	}
}

func TestDownloads(t *testing.T) {
	in := installation(t)
	downloads := func(_ context.Context, found topic) { in.checkDownloads(found, "192.0.2.7") }
	finds(t, downloads, OK, "generic icon")
	in.Downloads = true
	finds(t, downloads, OK, "from 192.0.2.7:8080")
	in.HTTPPort = 0
	finds(t, downloads, Failure, "logged out")
}
