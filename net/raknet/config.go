package raknet

import (
	"cmp"
	"fmt"
	"log/slog"
	"net"
	"net/netip"
	"time"
)

// GamePassword is the connection password of the retail client.
const GamePassword = "3.25 ND1"

const (
	// DefaultMaxMessage is the largest message a Listener's connections take.
	DefaultMaxMessage = 8 << 20
	// MaxSend is the largest message that can be sent, and the most that a
	// dialled connection can be set to take.
	MaxSend = 16 << 20

	defaultMaxConnections = 4096
	defaultMaxBacklog     = 64 << 20
	defaultMaxBuffered    = 512 << 20
	maxPassword           = 256
)

// Config sets up a Listener or a dialled Conn. Zero fields mean the defaults.
type Config struct {
	// Password must be the same on both sides. It crosses the network in clear.
	Password string
	// MaxConnections is how many peers a Listener holds. Default 4096.
	MaxConnections int
	// MaxMessage is the size limit for incoming messages that a connection
	// starts with. Default 8 MiB, which is also a Listener's ceiling; Dial's
	// is MaxSend.
	MaxMessage int
	// MaxBacklog is how many bytes may wait for one peer before it is
	// dropped. Default 64 MiB.
	MaxBacklog int
	// MaxBuffered is how many incoming bytes all connections together may
	// hold, unfinished or unread, before large senders have to wait.
	// Default 512 MiB.
	MaxBuffered int
	// Log hears of dropped datagrams and peers, at a limited rate. Default: nowhere.
	Log *slog.Logger
	// Clock is the source of time. Default: the system's.
	Clock Clock
}

// resolve checks the settings and fills in the defaults.
func (c Config) resolve(messageCeiling int) (Config, error) {
	if min(c.MaxConnections, c.MaxMessage, c.MaxBacklog, c.MaxBuffered) < 0 {
		return c, fmt.Errorf("a limit is negative: MaxConnections %d, MaxMessage %d, MaxBacklog %d, MaxBuffered %d",
			c.MaxConnections, c.MaxMessage, c.MaxBacklog, c.MaxBuffered)
	}
	if len(c.Password) > maxPassword {
		return c, fmt.Errorf("the connection password has %d bytes; the limit is %d", len(c.Password), maxPassword)
	}
	c.MaxConnections = cmp.Or(c.MaxConnections, defaultMaxConnections)
	c.MaxMessage = min(cmp.Or(c.MaxMessage, DefaultMaxMessage), messageCeiling)
	c.MaxBacklog = cmp.Or(c.MaxBacklog, defaultMaxBacklog)
	c.MaxBuffered = cmp.Or(c.MaxBuffered, defaultMaxBuffered)
	if c.Log == nil {
		c.Log = slog.New(slog.DiscardHandler)
	}
	if c.Clock == nil {
		c.Clock = systemClock{}
	}
	return c, nil
}

// Link carries datagrams; *net.UDPConn is one. Reads and writes happen at the
// same time, and after Close a read must fail with net.ErrClosed.
type Link interface {
	ReadFromUDPAddrPort(b []byte) (int, netip.AddrPort, error)
	WriteToUDPAddrPort(b []byte, to netip.AddrPort) (int, error)
	LocalAddr() net.Addr
	Close() error
}

// Clock tells the time and makes timers, like the functions of package time.
type Clock interface {
	Now() time.Time
	AfterFunc(d time.Duration, f func()) Timer
}

// Timer is the part of *time.Timer that a Clock has to supply.
type Timer interface {
	Reset(d time.Duration) bool
	Stop() bool
}

type systemClock struct{}

func (systemClock) Now() time.Time                            { return time.Now() }
func (systemClock) AfterFunc(d time.Duration, f func()) Timer { return time.AfterFunc(d, f) }

// An instant is the time since an endpoint started.
type instant = time.Duration

// never is far enough from overflow that a delay can be added to it.
const never instant = 1 << 62

func wireTime(now instant) uint32 { return uint32(now / time.Millisecond) }
