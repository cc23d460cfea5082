// Package server puts the parts of a running Brickyard together, and takes them apart in order.
//
// This package is not offered to other programs.
package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"brickyard/bindings"
	"brickyard/core"
	"brickyard/db"
	"brickyard/gateway"
	"brickyard/gateway/trace"
	"brickyard/internal/cluster"
	"brickyard/internal/gamefiles"
	"brickyard/net/raknet"
	"brickyard/web/console"
	"brickyard/web/route"
	"brickyard/web/site"
	"brickyard/web/socket"
	"brickyard/web/ugc"
)

// Config is what a server is started with.
type Config struct {
	Store   *db.Store
	Scripts *Scripts
	Log     *slog.Logger
	Client  *gamefiles.Client // nil without the game client's files
	Trace   *trace.Tracer     // nil if nobody is traced

	Listen string // the local address
	Public string // the address that players are given
	// A port of 0 is any free one.
	AuthPort, WorldPort, HTTPPort uint16
	// Downloads says that every player's boot.cfg names the HTTP port, so clients may be sent there.
	Downloads bool
	// MetricsFrom are the networks that may read /metrics, beside this machine.
	MetricsFrom []netip.Prefix
	// WebOrigins are the sites whose pages may open the socket, beside this server's own.
	WebOrigins []string
	// ProxyFrom are the networks of reverse proxies, whose X-Forwarded-For is believed.
	ProxyFrom []netip.Prefix
	// ConsoleFrom are the networks that may use the console, beside this machine and the proxies.
	ConsoleFrom []netip.Prefix
	// SocketLimits and ConsoleLimits have zeros for the defaults.
	ConsoleLimits console.Limits
	SocketLimits  socket.Limits
	// Version is the program's, which the console shows.
	Version string
	// NodeName and Lease are for a shared store, and may be zero.
	NodeName string
	Lease    time.Duration
	// MaxPlayers is 0 for the default.
	MaxPlayers int
	// Pprof serves Go's profiles beside the metrics.
	Pprof bool
	// PasswordCost is that of the stored hashes, if it is not the default.
	PasswordCost int
}

func (c Config) site() site.Site {
	return site.Site{Hosts: []string{c.Listen, c.Public}, Origins: c.WebOrigins, Proxies: c.ProxyFrom}
}

// Server is a running server.
type Server struct {
	Auth, World, HTTP netip.AddrPort

	log       *slog.Logger
	world     *core.World
	member    *cluster.Member // nil on SQLite
	agreement *agreement
	gateway   *gateway.Gateway
	web       *http.Server
	mounts    map[string]http.Handler
	sockets   *socket.Server
	console   *console.Console
	files     *ugc.Files
	reloader  *bindings.Reloader
	serving   context.Context // ends when Close begins
	stopping  func()
}

// Start binds the ports and serves. It has let go of all of them again if it fails.
func Start(config Config) (*Server, error) {
	ports, err := bind(config)
	if err != nil {
		return nil, err
	}
	s := &Server{Auth: ports.auth.Addr(), World: ports.world.Addr(), HTTP: ports.http.Addr().(*net.TCPAddr).AddrPort(), log: config.Log}
	if s.member, err = join(config, ports); err != nil {
		ports.close()
		return nil, err
	}
	engine := bindings.NewEngine(config.Scripts.set)
	measured := newMetrics()
	var others core.Cluster
	var logins core.SessionKeys
	if s.member != nil {
		others, logins = s.member, config.Store
	}
	world, err := core.NewWorld(core.Options{
		Store: config.Store, Rules: engine, Catalog: config.Scripts.options.Catalog, Log: config.Log, Observer: measured, Cluster: others,
	})
	if err == nil && s.member != nil {
		err = s.attach(world, engine)
	}
	if err != nil {
		s.leave(context.Background())
		ports.close()
		return nil, err
	}

	s.world, s.agreement = world, &agreement{nodes: s.nodes, log: config.Log}
	s.serving, s.stopping = context.WithCancel(context.Background())
	s.watch(config.Scripts, engine)
	s.files = ugc.NewFiles(ugc.Options{Store: config.Store, Shapes: config.Client, Log: config.Log})
	var manifests *gateway.Manifests
	if config.Downloads {
		manifests = gateway.NewManifests(s.files)
	}
	s.gateway = gateway.New(gateway.Options{
		World: world, Accounts: config.Store, Log: config.Log, Trace: config.Trace, Manifests: manifests,
		PublicHost: config.Public, MaxPlayers: config.MaxPlayers, PasswordCost: config.PasswordCost, Cluster: others, Logins: logins,
	}, ports.auth, ports.world)
	if s.member != nil {
		go s.agreement.watch(s.serving)
	}
	s.console = s.newConsole(config, engine, measured)
	s.sockets = socket.New(socket.Options{
		World: world, Gateway: s.gateway, Directory: config.Store, Log: config.Log, Limits: config.SocketLimits,
		Site: config.site(), Sessions: s.console,
	})
	measured.watch(world, engine, s.agreement)
	go measured.recent.Run(s.serving, world.Stats)
	s.mounts = mounts(world, measured, config, s.sockets, s.console)
	s.web = &http.Server{
		Handler:        routes(s.mounts, ugc.Handler(s.files, s.gateway)),
		MaxHeaderBytes: 64 << 10, ReadTimeout: 10 * time.Second, WriteTimeout: 2 * time.Minute, IdleTimeout: time.Minute,
	}
	go func() {
		if err := s.web.Serve(ports.http); !errors.Is(err, http.ErrServerClosed) {
			s.log.Error("the HTTP port has stopped serving", "error", err)
		}
	}()

	host, port := s.gateway.PublicAddress()
	s.log.Info("listening", "auth", s.Auth, "world", s.World, "http", s.HTTP)
	s.log.Info("after logging in, players are sent to", "host", host, "port", port)
	if config.Downloads {
		s.log.Info("downloads are on; a player is logged out unless their boot.cfg has these lines and they can reach that port",
			"lines", strings.Join(ugc.BootLines(host, s.HTTP.Port()), " "))
	}
	if s.World.Addr().IsUnspecified() && config.Public == "" {
		s.log.Warn("only players on this machine can get past the login; give the address that others reach it by with --public")
	}
	return s, nil
}

// Reload reads the scripts folder now, as SIGHUP asks.
func (s *Server) Reload() {
	if s.reloader == nil {
		s.log.Warn("not reloading: the server was started with --reload never")
		return
	}
	s.reloader.Reload()
}

// Console is the address to open in a browser on this machine. While there is no operator, it is the one-time link
// that makes one, which ends in its token.
func (s *Server) Console(ctx context.Context) (link string, oneTime bool, err error) {
	link = "http://" + ReachedAt(s.HTTP).String() + "/"
	token, err := s.console.SetupToken(ctx)
	if token == "" {
		return link, false, err
	}
	return link + "#/welcome/" + token, true, nil
}

// ReachedAt is how this machine reaches a port that it has bound.
func ReachedAt(bound netip.AddrPort) netip.AddrPort {
	address := bound.Addr().Unmap()
	if address.IsUnspecified() {
		address = netip.AddrFrom4([4]byte{127, 0, 0, 1})
	}
	return netip.AddrPortFrom(address, bound.Port())
}

// Routes are all of the JSON API.
func (s *Server) Routes() []route.Route { return s.console.Routes() }

// Game is the running game.
func (s *Server) Game() *core.World { return s.world }

// Stopped is closed if a script has stopped the game. The caller should then Close.
func (s *Server) Stopped() <-chan struct{} { return s.world.Stopped() }

// Close stores everything, tells the players or hands them on, and lets go of the ports. It does not close the store.
func (s *Server) Close(ctx context.Context) error {
	s.stopping()
	s.sockets.Stop()
	defer s.leave(ctx)
	defer s.files.Close()
	stored := s.emptyWorld(ctx)
	s.sockets.Close(ctx)
	return errors.Join(stored, s.gateway.Close(ctx), s.closeWeb(ctx))
}

// closeWeb gives the requests under way a moment, so that whoever ordered a change hears what became of it.
func (s *Server) closeWeb(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	if s.web.Shutdown(ctx) == nil {
		return nil
	}
	return s.web.Close()
}

type ports struct {
	auth, world *raknet.Listener
	http        net.Listener
}

func (p ports) close() {
	for _, listener := range []*raknet.Listener{p.auth, p.world} {
		if listener != nil {
			_ = listener.Close()
		}
	}
	if p.http != nil {
		_ = p.http.Close()
	}
}
