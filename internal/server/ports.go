package server

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"strconv"
	"syscall"

	"brickyard/gateway"
	"brickyard/net/raknet"
)

// DefaultAuthPort is where the game client looks for its login server.
const DefaultAuthPort = 1001

func bind(config Config) (p ports, err error) {
	defer func() {
		if err != nil {
			p.close()
		}
	}()
	address := func(port uint16) string { return net.JoinHostPort(config.Listen, strconv.Itoa(int(port))) }
	transport := gateway.TransportConfig(config.Log)

	p.auth, err = raknet.Listen(address(config.AuthPort), transport)
	if errors.Is(err, fs.ErrPermission) && config.AuthPort == DefaultAuthPort {
		config.Log.Warn("port 1001, which the game client needs, takes a privilege; using a free port instead. " +
			"To grant it: sudo setcap cap_net_bind_service=+ep PATH/TO/brickyard")
		p.auth, err = raknet.Listen(address(0), transport)
	}
	if err != nil {
		return p, explain(err, "UDP", address(config.AuthPort), "--auth-port")
	}
	if p.world, err = raknet.Listen(address(config.WorldPort), transport); err != nil {
		return p, explain(err, "UDP", address(config.WorldPort), "--world-port")
	}
	if p.http, err = net.Listen("tcp4", address(config.HTTPPort)); err != nil {
		return p, explain(err, "TCP", address(config.HTTPPort), "--http-port")
	}
	return p, nil
}

// Windows has its own number for a port in use.
const windowsAddressInUse = syscall.Errno(10048)

func explain(err error, protocol, address, flag string) error {
	switch {
	case errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse):
		return fmt.Errorf("%s port %s is in use; stop the program that has it, or choose another with %s (0 picks a free one)", protocol, address, flag)
	case errors.Is(err, fs.ErrPermission):
		return fmt.Errorf("%s port %s takes a privilege; choose one above 1023 with %s", protocol, address, flag)
	default:
		return fmt.Errorf("cannot listen on %s (%w); --listen takes an IPv4 address of this machine, or 0.0.0.0 for all, and --public the address that players use", address, err)
	}
}
