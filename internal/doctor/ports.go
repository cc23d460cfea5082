package doctor

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/netip"
	"syscall"
	"time"

	"brickyard/internal/server"
	"brickyard/net/raknet"
	"brickyard/net/wire"
)

const (
	udp, tcp = "udp4", "tcp4"

	answerLimit = 2 * time.Second
	pageLimit   = 4 << 20
	// ownMetric is on the /metrics page of every Brickyard.
	ownMetric = "brickyard_script_version_info"
	// Windows has its own number for a port in use.
	windowsAddressInUse = syscall.Errno(10048)
)

type port struct {
	label, flag, protocol string
	number                uint16
	service               wire.Service // what a UDP port answers as
}

func (p port) String() string { return fmt.Sprintf("%s port %d", p.label, p.number) }

// checkPorts dials only ports of the installation that it could not bind, and only on this machine.
func (in Installation) checkPorts(ctx context.Context, found topic, local netip.Addr) {
	web := port{label: "TCP HTTP", flag: "--http-port", protocol: tcp, number: in.HTTPPort}
	auth := port{"UDP login", "--auth-port", udp, in.AuthPort, wire.ServiceAuth}
	world := port{"UDP world", "--world-port", udp, in.WorldPort, wire.ServiceWorld}
	reach := func(p port) netip.AddrPort {
		if local.IsUnspecified() {
			return netip.AddrPortFrom(loopback, p.number)
		}
		return netip.AddrPortFrom(local, p.number)
	}

	running := false // DarkflameServer answers on UDP just as Brickyard does, so HTTP comes first and tells them apart
	for _, p := range []port{web, auth, world} {
		if p.number == 0 {
			found.warn(p.flag+" is 0, so the port changes at every start", "give it a number that boot.cfg and a firewall can rely on")
			continue
		}
		err := in.Network.TryBinding(p.protocol, netip.AddrPortFrom(local, p.number))
		// A service may have been granted a port that this user is not, which hides whether it is taken.
		privileged := errors.Is(err, fs.ErrPermission)
		taken := errors.Is(err, syscall.EADDRINUSE) || errors.Is(err, windowsAddressInUse)
		another := "choose another with " + p.flag
		switch {
		case err == nil && running:
			found.warn(fmt.Sprintf("%v is free: the running Brickyard is not using it", p), "give doctor the server's flags, or see the server's log for the port it took")
		case err == nil:
			found.ok(fmt.Sprintf("%v is free", p))
		case p == web && (taken || privileged) && isBrickyard(ctx, reach(p)):
			running = true
			checkHealth(ctx, found, p, reach(p))
		case running && (taken || privileged) && answersAs(ctx, reach(p), p.service):
			found.ok(fmt.Sprintf("%v is held by the running Brickyard, which answers", p))
		case privileged && p == auth && p.number == server.DefaultAuthPort:
			found.warn(fmt.Sprintf("%v takes a privilege, so the server would use another, which the game client does not dial", p),
				"sudo setcap cap_net_bind_service=+ep PATH/TO/brickyard, or run it as the service in docs/operations.md")
		case privileged:
			found.fail(fmt.Sprintf("%v takes a privilege", p), "choose one above 1023 with "+p.flag)
		case taken && p != web && answersAs(ctx, reach(p), p.service):
			found.fail(fmt.Sprintf("%v is held by another LEGO Universe server, or by a Brickyard with another --http-port", p), "stop it, or "+another)
		case taken:
			found.fail(fmt.Sprintf("%v is in use by another program", p), "stop it, or "+another)
		default:
			found.fail(fmt.Sprintf("%v cannot be used: %v", p, err), another)
		}
	}

	if auth.number != 0 && auth.number == world.number {
		found.fail("--auth-port and --world-port are the same", "give each its own")
	}
	if auth.number != 0 && auth.number != server.DefaultAuthPort {
		found.warn(fmt.Sprintf("the game client logs in on port %d, not on %d", server.DefaultAuthPort, auth.number),
			"leave --auth-port out, or forward that UDP port to this one")
	}
}

func checkHealth(ctx context.Context, found topic, p port, address netip.AddrPort) {
	if _, err := get(ctx, address, "/healthz"); err != nil {
		found.fail(fmt.Sprintf("%v is held by a running Brickyard that is not well: %v", p, err), "see its log")
	} else {
		found.ok(fmt.Sprintf("%v is held by a running Brickyard, which is well", p))
	}
}

func isBrickyard(ctx context.Context, address netip.AddrPort) bool {
	page, err := get(ctx, address, "/metrics")
	return err == nil && bytes.Contains(page, []byte(ownMetric))
}

// get uses a bare transport, which has no proxy and follows no redirect: either would lead off this machine.
func get(ctx context.Context, address netip.AddrPort, path string) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, "http://"+address.String()+path, nil)
	if err != nil {
		return nil, err
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	page, err := io.ReadAll(io.LimitReader(response.Body, pageLimit))
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s says %.80q", path, bytes.TrimSpace(page))
	}
	return page, err
}

// answersAs shakes hands as a game client does, and goes no further.
func answersAs(ctx context.Context, address netip.AddrPort, service wire.Service) bool {
	ctx, cancel := context.WithTimeout(ctx, answerLimit)
	defer cancel()
	conn, err := raknet.Dial(ctx, address.String(), raknet.Config{Password: raknet.GamePassword})
	if err != nil {
		return errors.Is(err, raknet.ErrFull)
	}
	defer conn.Close()
	packet, err := wire.EncodeFrom(wire.FromClient, &wire.ClientHandshake{Version: wire.NetworkVersion, Service: wire.ServiceClient})
	if err == nil {
		err = conn.Send(packet)
	}
	if err == nil {
		packet, err = conn.Receive(ctx)
	}
	if err != nil {
		return false
	}
	answer, _ := wire.Decode(wire.FromServer, packet)
	handshake, ok := answer.(*wire.ServerHandshake)
	return ok && handshake.Service == service
}
