package doctor

import (
	"context"
	"fmt"
	"io/fs"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"

	"brickyard/bindings"
	"brickyard/db"
	"brickyard/internal/server"
)

// realPorts binds for real, and resolves no name.
type realPorts struct{ fakeNetwork }

func (realPorts) TryBinding(protocol string, address netip.AddrPort) error {
	return ThisMachine{}.TryBinding(protocol, address)
}

func (in Installation) loopbackPorts(ctx context.Context, found topic) {
	in.checkPorts(ctx, found, loopback)
}

// serving starts a server, and gives an installation with its ports. Not being 1001, they always earn a warning.
func serving(t *testing.T) Installation {
	in := installation(t)
	log := slog.New(slog.DiscardHandler)
	scripts, err := server.LoadScripts(t.Context(), in.Scripts, server.ReloadNever, bindings.Options{Log: log})
	check(t, err)
	store, err := db.Open(t.Context(), db.Config{Dir: t.TempDir()})
	check(t, err)
	t.Cleanup(func() { check(t, store.Close()) })
	s, err := server.Start(server.Config{Store: store, Scripts: scripts, Log: log, Listen: in.Listen})
	check(t, err)
	t.Cleanup(func() { check(t, s.Close(context.Background())) })
	in.AuthPort, in.WorldPort, in.HTTPPort, in.Network = s.Auth.Port(), s.World.Port(), s.HTTP.Port(), realPorts{}
	return in
}

func webServer(t *testing.T, handler http.HandlerFunc) uint16 {
	s := httptest.NewServer(handler)
	t.Cleanup(s.Close)
	return s.Listener.Addr().(*net.TCPAddr).AddrPort().Port()
}

func TestFreePorts(t *testing.T) {
	in := installation(t)
	finds(t, in.loopbackPorts, OK, "port 1001 is free", "port 2005 is free", "port 8080 is free")
	in.HTTPPort = 0
	finds(t, in.loopbackPorts, Warning, "--http-port is 0")
	in.HTTPPort, in.AuthPort = 8080, 1002
	finds(t, in.loopbackPorts, Warning, "logs in on port 1001, not on 1002")
	in.AuthPort = in.WorldPort
	finds(t, in.loopbackPorts, Failure, "are the same")
}

func TestPrivilegedPorts(t *testing.T) {
	in := installation(t)
	in.Network = fakeNetwork{map[uint16]error{1001: fs.ErrPermission, 900: fs.ErrPermission}}
	finds(t, in.loopbackPorts, Warning, "port 1001 takes a privilege", "setcap")
	in.WorldPort = 900
	finds(t, in.loopbackPorts, Failure, "port 900 takes a privilege", "above 1023 with --world-port")
}

func TestARunningBrickyardIsAskedOverItsOwnPorts(t *testing.T) {
	t.Parallel()
	in := serving(t)
	answers := []string{
		fmt.Sprintf("%d is held by a running Brickyard, which is well", in.HTTPPort),
		fmt.Sprintf("%d is held by the running Brickyard, which answers", in.AuthPort),
		fmt.Sprintf("%d is held by the running Brickyard, which answers", in.WorldPort),
	}
	finds(t, in.loopbackPorts, Warning, answers...)

	service := in // which has a privilege that doctor's user lacks
	service.Network = fakeNetwork{map[uint16]error{in.AuthPort: fs.ErrPermission, in.WorldPort: fs.ErrPermission, in.HTTPPort: fs.ErrPermission}}
	finds(t, service.loopbackPorts, Warning, answers...)

	service.WorldPort = 2005 // free, so never dialled
	finds(t, service.loopbackPorts, Warning, "the running Brickyard is not using it")

	in.AuthPort, in.WorldPort = in.WorldPort, in.AuthPort
	finds(t, in.loopbackPorts, Failure, "choose another with --auth-port", "choose another with --world-port")
}

func TestPortsThatOthersHold(t *testing.T) {
	t.Parallel()
	in := serving(t)
	silent, err := net.ListenPacket("udp4", "127.0.0.1:0")
	check(t, err)
	defer silent.Close()
	in.WorldPort = silent.LocalAddr().(*net.UDPAddr).AddrPort().Port()
	brickyard := fmt.Sprintf("http://127.0.0.1:%d", in.HTTPPort)
	in.HTTPPort = webServer(t, func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, brickyard+r.URL.Path, http.StatusFound)
	})
	finds(t, in.loopbackPorts, Failure,
		fmt.Sprintf("%d is in use by another program", in.HTTPPort),
		fmt.Sprintf("%d is in use by another program", in.WorldPort),
		fmt.Sprintf("%d is held by another LEGO Universe server", in.AuthPort))
}

func TestABrickyardWhoseCommitsFail(t *testing.T) {
	in := installation(t)
	in.Network, in.AuthPort, in.WorldPort = realPorts{}, 0, 0
	in.HTTPPort = webServer(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/healthz" {
			http.Error(w, "commits are failing", http.StatusServiceUnavailable)
		} else {
			fmt.Fprintln(w, ownMetric)
		}
	})
	finds(t, in.loopbackPorts, Failure, "not well", "commits are failing")
}
