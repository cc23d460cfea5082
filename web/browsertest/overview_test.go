package browsertest

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"brickyard/client/bots"
	"brickyard/internal/browser"
	"brickyard/internal/testserver"
)

// putOnAShow has bots build as the demo's do, until the test ends.
func putOnAShow(t *testing.T, server *testserver.Server, names ...string) {
	config := bots.Config{Address: server.Auth, Show: true}
	for _, name := range names {
		config.Logins = append(config.Logins, bots.Login{User: name, Password: server.AddAccount(name, 0), Character: name})
	}
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { _, _ = bots.Run(ctx, config) })
	t.Cleanup(func() { stop(); running.Wait() })
}

func TestANewcomerWatchesBotsAndBecomesTheOperator(t *testing.T) {
	server := testserver.Start(t)
	putOnAShow(t, server, "Ada", "Ben")
	link, _, err := server.Running().Console(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	site, welcome, _ := strings.Cut(link, "/#")
	tab := browser.Open(t, site)
	tab.Go(welcome)
	tab.Until(`document.querySelector(".showcase [data-bricks]")?.dataset.bricks > 0`)
	tab.Screenshot("welcome")

	tab.Type(`input[name=account]`, "Ada")
	tab.Type(`input[name=password]`, "a long enough password\r")
	tab.Wait(`form [role=alert]`, "taken")
	tab.Type(`input[name=account]`, "Olive\r")
	tab.Wait(`.figure`, "Players2")
	tab.Wait(`.figure`, "Commit time", " ms")
	tab.Wait(`.entries a.badge`, "Ben")
	tab.Until(`document.querySelector(".showcase [data-bricks]")?.dataset.bricks > 0`)
	tab.Screenshot("overview")

	if err := os.WriteFile(filepath.Join(server.Scripts, "rules.lua"), []byte("return {"), 0o600); err != nil {
		t.Fatal(err)
	}
	tab.Wait(`.figure.alarm`, "the last edit was refused")

	tab.Click(`button[aria-label="Log out"]`)
	tab.Wait(`form`, "Log in")
	tab.Go(welcome)
	tab.Reload()
	tab.Wait(`form`, "Log in", "Use your game account")
}

func TestAPlayerLogsInAndNamesACharacter(t *testing.T) {
	server := testserver.Start(t)
	password := server.AddAccount("pat", 0)
	tab := browser.Open(t, "http://"+server.HTTP)
	tab.Go("/overview")
	tab.Type(`input[name=account]`, "pat")
	tab.Type(`input[name=password]`, "not it\r")
	tab.Wait(`form [role=alert]`, "Wrong")
	tab.Screenshot("login")
	tab.Type(`input[name=password]`, password+"\r")
	tab.Type(`input[name=name]`, "Patricia\r")

	tab.Wait(`main`, "This page is for operators.")
	if links := tab.Text(`nav`); strings.Contains(links, "Scripts") || !strings.Contains(links, "Patricia") {
		t.Errorf("a player's bar reads %q", links)
	}
	tab.Go("/nowhere")
	tab.Wait(`main`, "There is no such page.")
	tab.Go("/properties")
	tab.Wait(`main`, "Patricia")
}
