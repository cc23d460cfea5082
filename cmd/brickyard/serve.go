package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"brickyard/bindings"
	"brickyard/client/bots"
	"brickyard/core"
	"brickyard/db"
	"brickyard/gateway"
	"brickyard/internal/server"
	"brickyard/net/wire"
	"brickyard/web/site"
)

const (
	defaultScripts = "scripts"
	// shutdownLimit is how long a failing store can keep the server from stopping.
	shutdownLimit = 30 * time.Second
)

type serveCommand struct {
	dataFlags
	Scripts string            `placeholder:"DIR" help:"Your scripts, laid over the built-in ones (default ./scripts, if it is there)."`
	Reload  server.ReloadMode `default:"always" enum:"always,tested,never" help:"When saved scripts go live: always, only if their specs pass (tested), or never."`
	clientFlag
	addressFlags
	KeepDays    uint16         `default:"180" placeholder:"N" help:"How many days history, the ledger and used-up models are kept; 0 for ever (default ${default})."`
	MaxPlayers  int            `placeholder:"N" help:"How many may play at once; further logins are told that the server is full (default 1000 for each core)."`
	NodeName    string         `placeholder:"NAME" help:"What the console and the log call this server, among several on one PostgreSQL (default HOST:WORLD-PORT)."`
	Lease       time.Duration  `hidden:"" help:"How long a silent node keeps its zones. Tests shorten it."`
	Pprof       bool           `help:"Serve Go's profiles under /debug/pprof/, to whoever may read /metrics."`
	Demo        bool           `help:"Add a few bots that log in, build and raise a house."`
	Downloads   bool           `help:"Send clients to the HTTP port for their models' icons. A player whose boot.cfg lacks the lines that doctor prints is logged out."`
	MetricsFrom []netip.Prefix `placeholder:"NETWORK" help:"Networks that may read /metrics beside this machine, such as 10.0.0.0/24."`
	ConsoleFrom []netip.Prefix `placeholder:"NETWORK" help:"Networks that may use the console beside this machine and your reverse proxy, such as 192.168.1.0/24. Their passwords cross the network unencrypted."`
	WebOrigin   []string       `placeholder:"URL" help:"Sites that the console and the WebSocket are reached by beside this server's own, such as your reverse proxy's https://bricks.example.org."`
	ProxyFrom   []netip.Prefix `placeholder:"NETWORK" help:"Where your reverse proxy is, such as 127.0.0.1/32. It may reach the console, and limits count the addresses in its X-Forwarded-For."`
	traceFlags
	logFlags
}

func (serveCommand) Help() string {
	return `When it is ready it prints one line on standard output:

    ready auth=HOST:PORT world=HOST:PORT http=HOST:PORT

Its log gives the console's address, or until there is an operator a one-time link that makes one.
SIGINT and SIGTERM store everything and tell the players. SIGHUP reloads the scripts.`
}

func (c *serveCommand) Validate() error {
	if c.MaxPlayers < 0 || c.MaxPlayers > gateway.MostPlayers {
		return fmt.Errorf("--max-players is from 1 to %d", gateway.MostPlayers)
	}
	for _, origin := range c.WebOrigin {
		if err := site.CheckOrigin(origin); err != nil {
			return fmt.Errorf("--web-origin: %w", err)
		}
	}
	return c.checkPublic()
}

// scriptsFolder is the folder that was named, or else the default one, which need not exist.
func scriptsFolder(named string) bindings.Folder {
	if named == "" {
		return bindings.Folder{Path: defaultScripts, Optional: true}
	}
	return bindings.Folder{Path: named}
}

func (c *serveCommand) Run(t *terminal) error {
	log := c.logger(t)
	spaceCollections()
	hangUps := make(chan os.Signal, 1)
	signal.Notify(hangUps, syscall.SIGHUP)
	defer signal.Stop(hangUps)

	files, err := c.openClient(log)
	if err != nil {
		return err
	}
	defer files.Close()
	scripts, err := server.LoadScripts(t.ctx, scriptsFolder(c.Scripts), c.Reload, bindings.Options{Catalog: catalogOf(files), Log: log})
	if err != nil {
		return err
	}
	tracer, stopTrace, err := c.startTrace(c.Data, log)
	if err != nil {
		return err
	}
	defer stopTrace()
	store, err := c.openToServe(t)
	if err != nil {
		return err
	}
	running, err := server.Start(server.Config{
		Store: store, Scripts: scripts, Log: log, Client: files, Trace: tracer,
		MaxPlayers: c.MaxPlayers, Pprof: c.Pprof, NodeName: c.NodeName, Lease: c.Lease,
		Listen: c.Listen, Public: c.Public, AuthPort: c.AuthPort, WorldPort: c.WorldPort, HTTPPort: c.HTTPPort,
		Downloads: c.Downloads, MetricsFrom: c.MetricsFrom, WebOrigins: c.WebOrigin, ProxyFrom: c.ProxyFrom,
		ConsoleFrom: c.ConsoleFrom, Version: version(),
	})
	if err != nil {
		return errors.Join(err, store.Close())
	}
	logConsole(t.ctx, running, log)
	fmt.Fprintf(t.out, "ready auth=%v world=%v http=%v\n", running.Auth, running.World, running.HTTP)

	var chores sync.WaitGroup
	whileServing, stopChores := context.WithCancel(t.ctx)
	chores.Go(func() { keepPruned(whileServing, store, c.KeepDays, log) })
	if !store.IsShared() { // nodes look for all posts from outside
		chores.Go(func() { announceImports(whileServing, store, running.Game(), log) })
	}
	if c.Demo {
		chores.Go(func() { c.runDemo(whileServing, store, running, log) })
		chores.Go(func() { repeatLink(whileServing, running, log) })
	}
	var outdated error
	for serving := true; serving; {
		select {
		case <-hangUps:
			go running.Reload() // which may have specs to run
		case <-running.Stopped():
			serving = false
		case <-store.Outdated():
			serving, outdated = false, db.ErrOutdated
		case <-t.ctx.Done():
			serving = false
		}
	}

	log.Info("shutting down")
	stopChores()
	ctx, cancel := context.WithTimeout(context.Background(), shutdownLimit)
	defer cancel()
	err = running.Close(ctx)
	chores.Wait()
	if err = errors.Join(outdated, err, store.Close()); err == nil {
		log.Info("everything is stored")
	}
	return err
}

// logConsole warns of the one-time link, so that a quiet log has it too.
func logConsole(ctx context.Context, running *server.Server, log *slog.Logger) {
	switch link, oneTime, err := running.Console(ctx); {
	case err != nil:
		log.Error("the accounts could not be read", "error", err)
	case oneTime:
		log.Warn("THERE IS NO OPERATOR YET: open this one-time link in a browser to become one", "link", link)
	default:
		log.Info("the console is open", "link", link)
	}
}

// repeatLink keeps the one-time link on the screen, which the demo's bots would soon scroll it off.
func repeatLink(ctx context.Context, running *server.Server, log *slog.Logger) {
	for pause := time.Second; ; pause = 5 * time.Second {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
		link, oneTime, _ := running.Console(ctx)
		if !oneTime {
			return
		}
		log.Warn("WATCH THE BOTS: open this one-time link in a browser", "link", link)
	}
}

func (c *serveCommand) runDemo(ctx context.Context, store *db.Store, running *server.Server, log *slog.Logger) {
	log.Info("try it: save this as rules.lua in the scripts folder, and watch what the next build costs",
		"folder", scriptsFolder(c.Scripts).Path, "text", "return { bbb = { consume_bricks = true } }")
	logins, err := demoLogins(ctx, store)
	if err == nil {
		auth := server.ReachedAt(running.Auth)
		_, err = bots.Run(ctx, bots.Config{
			Address: auth.String(), WorldHost: auth.Addr().String(), HTTPAddress: server.ReachedAt(running.HTTP).String(), Logins: logins, Log: log,
			Show: true,
			Give: func(ctx context.Context, character wire.ObjectID, lot wire.LOT, count int) error {
				demo := core.Author{Name: "the demo", GMLevel: core.OperatorLevel}
				_, err := running.Game().Order(ctx, core.Order{Character: character, By: demo, What: core.Give(lot, int64(count))})
				return err
			},
		})
	}
	if err != nil && ctx.Err() == nil {
		log.Error("the demo's bots have stopped", "error", err)
	}
}
