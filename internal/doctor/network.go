package doctor

import (
	"context"
	"net"
	"net/netip"
)

// Network is what the checks ask of the machine.
type Network interface {
	// Resolve gives a name's IPv4 addresses.
	Resolve(ctx context.Context, name string) ([]netip.Addr, error)
	// TryBinding takes a "udp4" or "tcp4" port and lets go of it.
	TryBinding(protocol string, address netip.AddrPort) error
	// Owns says that an address is one of this machine's.
	Owns(address netip.Addr) bool
}

// ThisMachine is the real [Network].
type ThisMachine struct{}

func (ThisMachine) Resolve(ctx context.Context, name string) ([]netip.Addr, error) {
	return net.DefaultResolver.LookupNetIP(ctx, "ip4", name)
}

func (ThisMachine) TryBinding(protocol string, address netip.AddrPort) error {
	if protocol == udp {
		socket, err := net.ListenPacket(protocol, address.String())
		if err != nil {
			return err
		}
		return socket.Close()
	}
	listener, err := net.Listen(protocol, address.String())
	if err != nil {
		return err
	}
	return listener.Close()
}

func (ThisMachine) Owns(address netip.Addr) bool {
	own, _ := net.InterfaceAddrs() // without them the operator is only told of forwarding that may not be needed
	for _, candidate := range own {
		if network, ok := candidate.(*net.IPNet); ok && network.IP.Equal(address.AsSlice()) {
			return true
		}
	}
	return false
}

var loopback = netip.AddrFrom4([4]byte{127, 0, 0, 1})
