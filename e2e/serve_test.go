package e2e

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"brickyard/client"
	"brickyard/net/wire"
)

func TestTheDemoBuildsAndWorksAgainAfterARestart(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	s := f.serve("--demo")
	s.awaitLog(`saved a build.*bot=StudBot.* cost=0 `)
	s.awaitLog(`saved a build.*bot=SlopeBot`)
	s.log.awaited = 0
	s.awaitLog(`raised a house.*bot=MasonBot`)

	logins := regexp.MustCompile(`(?m)^\S+`).FindAllString(f.run("account", "list"), -1)[1:]
	equal(t, "accounts, and those of bots", []int{len(logins), strings.Count(strings.Join(logins, " "), "bot:")}, []int{4, 4})
	for i, guess := range []string{"", logins[1], "password"} {
		_, err := client.Login(patience(t), s.auth, logins[i], guess)
		equal(t, "login", errorOf[*client.LoginError](t, err).Result, wire.LoginWrongCredentials)
	}
	s.kill()

	f.write("scripts/rules.lua", consumeBricks)
	s = f.serve("--demo", "--public=127.0.0.2") // where nothing listens: the bots must not need it
	s.awaitLog(`msg=joined bot=StudBot .*models=[1-9]`)
	s.awaitLog(`saved a build.* cost=[1-9]`)
	s.signal(os.Interrupt)
	equal(t, "exit status", s.wait(), 0)
	equal(t, "errors in the log", strings.Count(s.log.String(), "level=ERROR"), 0)
}

func TestASignalStoresEverythingAndTellsThePlayers(t *testing.T) {
	t.Parallel()
	for _, signal := range []os.Signal{os.Interrupt, syscall.SIGTERM} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			f, s := serveFor(t, "Ann", "Bob")
			ann := s.join("Ann")
			choosing, err := client.Login(patience(t), s.auth, "Bob", password)
			check(t, err)
			ann.costOfBuilding(4)
			told := ann.belongings()

			s.signal(signal)
			for _, c := range []*client.Client{ann.Client, choosing} {
				_, err := client.Await[*wire.DisconnectNotify](patience(t), c)
				equal(t, "reason", errorOf[*client.DisconnectError](t, err).Reason, wire.DisconnectShutdown)
			}
			equal(t, "exit status", s.wait(), 0)
			s.awaitLog("everything is stored")
			equal(t, "standard output", s.out.String(), fmt.Sprintf("ready auth=%s world=%s http=%s\n", s.auth, s.world, s.http))
			equal(t, "after the restart", f.serve().join("Ann").belongings(), told)
		})
	}
}

func TestHealthz(t *testing.T) {
	t.Parallel()
	response, err := http.Get("http://" + newFolder(t).serve().http + "/healthz")
	check(t, err)
	defer response.Body.Close()
	equal(t, "status", response.StatusCode, http.StatusOK)
}

func TestPlayersAreGivenOnlyThePublicAddress(t *testing.T) {
	t.Parallel()
	const public = "192.0.2.7" // kept for documentation, and never dialled here
	f, s := serveFor(t, "Ann")
	character := s.join("Ann").View().ID()
	s.kill()
	s = f.serve("--listen=127.0.0.1", "--public="+public)
	s.awaitLog(`listening auth=127\.0\.0\.1:`)
	s.awaitLog(`players are sent to.*host=` + public)

	login := dial(t, s.auth).logIn("Ann")
	_, port, _ := net.SplitHostPort(s.world)
	equal(t, "after login", []string{login.WorldHost, strconv.Itoa(int(login.WorldPort))}, []string{public, port})
	equal(t, "the local address is given for chat", login.ChatHost == "127.0.0.1", false)

	world := dial(t, s.world)
	world.send(&wire.Validation{Username: "Ann", SessionKey: login.SessionKey})
	world.send(&wire.CharacterSelect{CharacterID: character})
	equal(t, "in a transfer", receive[*wire.TransferToWorld](world).Host, public)
}

// refusesToStart wants exit status 1, and one line that has all of the words.
func (f folder) refusesToStart(flags []string, words ...string) {
	f.t.Helper()
	p := f.startServing(flags...)
	contains(f.t, p.awaitLog(""), append(words, "brickyard: ")...)
	equal(f.t, "exit status", p.wait(), 1)
	equal(f.t, "lines printed", strings.Count(p.out.String()+p.log.String(), "\n"), 1)
}

func TestASecondServerOnOneDataFolderIsRefused(t *testing.T) {
	t.Parallel()
	f, s := serveFor(t, "Ann")
	ann := s.join("Ann")
	f.refusesToStart(nil, "another server is running", "stop it", "--data")
	equal(t, "cost on the first", ann.costOfBuilding(2), 0)
}

func TestAPortInUseIsExplained(t *testing.T) {
	t.Parallel()
	first := newFolder(t).serve()
	for flag, address := range map[string]string{"--auth-port": first.auth, "--world-port": first.world, "--http-port": first.http} {
		_, port, _ := net.SplitHostPort(address)
		newFolder(t).refusesToStart([]string{flag, port}, address+" is in use", "choose another with "+flag)
	}
}

func TestADataFolderThatIsAFileIsExplained(t *testing.T) {
	t.Parallel()
	f := newFolder(t)
	f.write("data", "notes")
	f.refusesToStart(nil, "is a file", "--data")
}

func TestABrokenScriptAtStartIsExplainedAndTouchesNothing(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ file, text, reload, cause, trial string }{
		{"mods/limit.lua", brokenMod, "always", "mods/limit.lua:3", "check"},
		{"mods/limit.lua", "\nerror 'first\\nsecond'", "always", "mods/limit.lua:2", "check"},
		{"rules.lua", "return { bbb = { consume_brick = true } }", "always", "the nearest is bbb.consume_bricks", "check"},
		{"mods/sum_spec.lua", "it('adds', function()\n  assert.equal(3, 1 + 1)\nend)", "tested", "mods/sum_spec.lua:2", "test"},
	} {
		f := newFolder(t)
		f.write("scripts/"+c.file, c.text)
		f.refusesToStart([]string{"--reload", c.reload}, c.file, c.cause, "mend it in scripts", "`brickyard "+c.trial+" scripts`")
		_, err := os.Stat(filepath.Join(f.path, "data"))
		equal(t, "no data folder was made", os.IsNotExist(err), true)
	}
}
