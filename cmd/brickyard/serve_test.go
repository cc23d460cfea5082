package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"

	"brickyard/internal/gamefiles/fakeclient"
)

// serve runs a server in the working folder until the test ends, and gives its login and world addresses.
func serve(t *testing.T) (auth, world string) {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	reader, writer := io.Pipe()
	status := make(chan int, 1)
	go func() {
		status <- run(&terminal{ctx, strings.NewReader(""), writer, t.Output()}, []string{"serve", "--log-level=warn"})
		_ = writer.Close()
	}()
	t.Cleanup(func() {
		interrupt()
		equal(t, "the server's exit status", <-status, 0)
	})
	var http string
	_, err := fmt.Fscanf(bufio.NewReader(reader), "ready auth=%s world=%s http=%s\n", &auth, &world, &http)
	check(t, err)
	return auth, world
}

func TestBotsBuildOnARunningServer(t *testing.T) {
	inEmptyFolder(t)
	write(t, "scripts/rules.lua", consumeBricks)
	auth, _ := serve(t)
	for range 2 { // the second time, their accounts are there already
		r := brickyard(t, "bot --count 2 --actions 4 --pace 1ms --server "+auth)
		var actions, refused, saves, bricks, cost int
		_, err := fmt.Sscanf(r.prints(0), "%d actions, %d refused; %d saves of %d bricks, which cost %d\n", &actions, &refused, &saves, &bricks, &cost)
		check(t, err)
		if actions != 8 || refused != 0 || saves < 2 || bricks < saves || cost != bricks {
			t.Errorf("the report is %q", r.out)
		}
		contains(t, r.err, "saved a build")
	}
	equal(t, "bots' accounts", strings.Count(brickyard(t, "account list").prints(0, "Bot4", "Bot5"), botPrefix), 2)
}

func TestBotsBuildInsideABoundaryThatTheSpawnIsFarFrom(t *testing.T) {
	inEmptyFolder(t)
	t.Setenv("BRICKYARD_CLIENT", fakeclient.Sample().SQLite(t))
	auth, _ := serve(t)
	brickyard(t, "bot --count 1 --actions 12 --pace 1ms --server "+auth).prints(0, "12 actions, 0 refused; 6 saves")
}

func TestABotOnAPersonsAccount(t *testing.T) {
	inEmptyFolder(t)
	auth, world := serve(t)
	piped(t, "secret", "account add ann --password-stdin").prints(0)
	const line = "bot --account ann --character Helper --password-stdin --actions 1 --pace 1ms --server "
	piped(t, "secret", line+auth).prints(0, "1 action")
	brickyard(t, "account list").prints(0, "Helper")

	piped(t, "wrong", line+auth).complains(1, "password")
	piped(t, "secret", line+world).complains(1, "wrong port")
	brickyard(t, "bot --data missing --server "+auth).complains(1, "no database in missing", "--data")
}

func TestServeNeedsTheScriptsFolderThatIsNamed(t *testing.T) {
	inEmptyFolder(t)
	brickyard(t, "serve --scripts missing").complains(1, "no scripts folder missing")
}
