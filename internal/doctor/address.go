package doctor

import (
	"context"
	"errors"
	"fmt"
	"net/netip"
	"time"

	"brickyard/gateway"
)

const (
	resolveLimit = 5 * time.Second
	givePublic   = "give --public the IPv4 address that players reach this machine by"
)

func (in Installation) resolve(ctx context.Context, host string) (netip.Addr, error) {
	address, err := netip.ParseAddr(host)
	if err != nil {
		ctx, cancel := context.WithTimeout(ctx, resolveLimit)
		defer cancel()
		found, err := in.Network.Resolve(ctx, host)
		if err != nil {
			return netip.Addr{}, err
		} else if len(found) == 0 {
			return netip.Addr{}, errors.New("it has no IPv4 address")
		}
		address = found[0]
	}
	if address = address.Unmap(); !address.Is4() {
		return netip.Addr{}, errors.New("it is not IPv4")
	}
	return address, nil
}

// checkListen gives the local address, which is not valid if the server could not use it.
func (in Installation) checkListen(ctx context.Context, found topic) netip.Addr {
	local, err := netip.IPv4Unspecified(), error(nil)
	if in.Listen != "" {
		local, err = in.resolve(ctx, in.Listen)
	}
	if err == nil {
		err = in.Network.TryBinding(udp, netip.AddrPortFrom(local, 0))
	}
	if err != nil {
		found.fail(fmt.Sprintf("the server cannot listen on %q: %v", in.Listen, err),
			"give --listen an IPv4 address of this machine, or 0.0.0.0 for all, and --public the address that players use")
		return netip.Addr{}
	}
	return local
}

// checkPublic gives the host that the server would hand to players, or "" if there is none that could work.
func (in Installation) checkPublic(ctx context.Context, found topic, local netip.Addr) string {
	if err := gateway.CheckPublicHost(in.Public); err != nil {
		found.failWith(err, givePublic)
		return ""
	}
	host, public := in.Public, local
	switch {
	case host != "":
		var err error
		if public, err = in.resolve(ctx, host); err != nil {
			found.fail(fmt.Sprintf("the public name %q does not resolve: %v", host, err), "correct it or its DNS record, or "+givePublic)
			return ""
		}
		if public.IsUnspecified() {
			found.fail("players cannot be sent to 0.0.0.0", "give that to --listen, and "+givePublic)
			return ""
		}
		if host != public.String() {
			found.warn(fmt.Sprintf("%s is %v, but whether the game client takes a name after its login is unconfirmed", host, public),
				"if players stop before character select, "+givePublic)
		}
	case !local.IsValid():
		return ""
	case local.IsUnspecified():
		public, host = loopback, loopback.String()
	default:
		host = local.String()
	}
	if local.IsValid() {
		in.checkRoute(found, local, public, host)
	}
	return host
}

// checkRoute asks whether what players dial leads to where the server listens.
func (in Installation) checkRoute(found topic, local, public netip.Addr, host string) {
	sent := fmt.Sprintf("the server listens on %v, and players are sent to %s", local, host)
	elsewhere := local != public && !local.IsUnspecified()
	switch {
	case elsewhere && (public.IsLoopback() || in.Network.Owns(public)):
		found.fail(sent+", where it does not listen", "use --listen 0.0.0.0, or give both flags the same address")
	case public.IsLoopback() && local.IsUnspecified():
		found.warn(sent+": only those on this machine get past the login", givePublic)
	case public.IsLoopback():
		found.ok(sent + ": only this machine can play; for others, use --listen 0.0.0.0 and --public")
	case local.IsLoopback():
		found.warn(sent+": they can reach neither the game nor its downloads", "use --listen 0.0.0.0, unless a tunnel carries all three ports")
	case local != public && !in.Network.Owns(public):
		found.ok(fmt.Sprintf("%s, which is not this machine's own: forward UDP %d, UDP %d and TCP %d from it, under the same numbers",
			sent, in.AuthPort, in.WorldPort, in.HTTPPort))
	case public.IsPrivate():
		found.ok(sent + ", which only your own network can reach")
	default:
		found.ok(sent)
	}
}

// checkDownloads is strict, because a client that cannot connect for a download logs out.
func (in Installation) checkDownloads(found topic, host string) {
	switch {
	case !in.Downloads:
		found.ok("builds have a generic icon; once every player has the boot.cfg lines, --downloads gives them their own")
	case in.HTTPPort == 0:
		found.fail("no boot.cfg can name an HTTP port that changes, so players would be logged out", "give --http-port a number, or leave --downloads out")
	case host != "":
		found.ok(fmt.Sprintf("players fetch icons from %s:%d; one who lacks the boot.cfg lines or cannot reach that port is logged out", host, in.HTTPPort))
	}
}
