package gateway

import (
	"cmp"
	"fmt"
	"log/slog"
	"runtime"
	"strings"
	"time"

	"brickyard/core"
	"brickyard/gateway/accounts"
	"brickyard/gateway/trace"
	"brickyard/net/raknet"
)

const (
	// MaxCharacters is how many the client's select screen has room for.
	MaxCharacters = 4
	// MaxConnections is how many peers each port holds.
	MaxConnections = 16384
	// MostPlayers leaves some of those to clients that are on their way in, or being turned away.
	MostPlayers    = 15000
	playersPerCore = 1000

	// strangerMaxMessage is ample for a LoginRequest, the largest packet before validation.
	strangerMaxMessage = 4 << 10
	maxHost            = 32
)

// Options is what a Gateway is made of. World and Accounts are required; other zero fields mean the defaults.
type Options struct {
	World    *core.World
	Accounts core.Accounts
	Log      *slog.Logger
	// Trace is told of every connection, and keeps those of its player.
	Trace *trace.Tracer
	// Manifests answers questions about downloads. Without it they only reach the rules.
	Manifests *Manifests
	// Cluster and Logins are given together, on a store that several nodes can share.
	Cluster core.Cluster
	Logins  core.SessionKeys

	// PublicHost is where players are told to find the world port. It must pass CheckPublicHost.
	// Default: the address that port is bound to, or 127.0.0.1 if it is bound to all of them.
	PublicHost string
	// PublicPort is the world port as players reach it. Default: the one that is bound.
	PublicPort uint16
	// PasswordCost is the cost of the stored hashes, which a login to an unknown account imitates.
	// Default accounts.DefaultCost.
	PasswordCost int

	// MaxPlayers is how many accounts may be connected. A GM gets in beyond it. Default 1,000 for each core.
	MaxPlayers int

	// LoginDeadline is how long a connection may last without a valid session key. Default 1 minute.
	LoginDeadline time.Duration
	// KeyLifetime is how long a session key lasts while no connection uses it. Default 1 hour.
	KeyLifetime time.Duration
	// BanInterval is how often the store is asked who is banned. Default 3 seconds.
	BanInterval time.Duration
	// HangUpDeadline is how long a client that was sent on or away may stay connected. Default 30 seconds.
	HangUpDeadline time.Duration
	// DrainDeadline is how long a closed connection's last messages may take to reach its zone.
	// Default 10 seconds.
	DrainDeadline time.Duration
	// TravelDeadline is how long a step of a login or a transfer is tried while a shared database fails. Default 45 seconds.
	TravelDeadline time.Duration
	// ArrivalGrace is how long a client that was sent here just before a hand-over has to connect. Default 1 second.
	ArrivalGrace time.Duration

	// MessagesPerSecond and MessageBurst are where a sender is slowed down. Defaults 1000 and 2000.
	MessagesPerSecond, MessageBurst int
	// MaxInFlight is how many of a connection's messages may be with its zone, unanswered. Default 256.
	MaxInFlight int
	// MaxBulkInFlight is how many of those may carry a build or be over 64 KiB. Default 2.
	MaxBulkInFlight int
	// MaxQueued is how many bytes may wait for a client before it is disconnected. Default 64 MiB.
	MaxQueued int
	// Workers is how many builds are read at once, and how many passwords are checked at once.
	// Default: one fewer than there are cores, and at least 1.
	Workers int
}

func (o Options) withDefaults() Options {
	if o.Log == nil {
		o.Log = slog.New(slog.DiscardHandler)
	}
	o.PasswordCost = cmp.Or(o.PasswordCost, accounts.DefaultCost)
	o.MaxPlayers = min(MostPlayers, cmp.Or(o.MaxPlayers, playersPerCore*runtime.GOMAXPROCS(0)))
	o.LoginDeadline = cmp.Or(o.LoginDeadline, time.Minute)
	o.KeyLifetime = cmp.Or(o.KeyLifetime, time.Hour)
	o.BanInterval = cmp.Or(o.BanInterval, 3*time.Second)
	o.HangUpDeadline = cmp.Or(o.HangUpDeadline, 30*time.Second)
	o.DrainDeadline = cmp.Or(o.DrainDeadline, 10*time.Second)
	o.TravelDeadline = cmp.Or(o.TravelDeadline, 45*time.Second)
	o.ArrivalGrace = cmp.Or(o.ArrivalGrace, time.Second)
	o.MessagesPerSecond = cmp.Or(o.MessagesPerSecond, 1000)
	o.MessageBurst = cmp.Or(o.MessageBurst, 2000)
	o.MaxInFlight = cmp.Or(o.MaxInFlight, 256)
	o.MaxBulkInFlight = cmp.Or(o.MaxBulkInFlight, 2)
	o.MaxQueued = cmp.Or(o.MaxQueued, 64<<20)
	o.Workers = cmp.Or(o.Workers, max(1, runtime.GOMAXPROCS(0)-1))
	return o
}

// TransportConfig is what both listeners should be opened with.
func TransportConfig(log *slog.Logger) raknet.Config {
	return raknet.Config{
		Password: raknet.GamePassword, MaxConnections: MaxConnections, MaxMessage: strangerMaxMessage, Log: log,
	}
}

// CheckPublicHost says why clients could not be sent to a host, if so.
func CheckPublicHost(host string) error {
	switch {
	case len(host) > maxHost:
		return fmt.Errorf("the public host %q has %d characters, and the game client takes %d at most; use a shorter name or the IPv4 address",
			host, len(host), maxHost)
	case strings.ContainsFunc(host, func(r rune) bool { return r <= ' ' || r > '~' || r == ':' || r == '/' }):
		return fmt.Errorf("the public host %q must be an IPv4 address or a host name, without a port", host)
	}
	return nil
}
