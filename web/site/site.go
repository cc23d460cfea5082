// Package site says where a request comes from, and whether it is meant for this server.
//
// This package is not offered to other programs.
package site

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// Site is what the operator has said of how the HTTP port is reached.
type Site struct {
	// Hosts are the names of this machine, beside localhost and its addresses.
	Hosts []string
	// Origins are other sites whose pages may use this server, such as a reverse proxy. Each must pass CheckOrigin.
	Origins []string
	// Proxies are the networks whose X-Forwarded-For and X-Forwarded-Proto are believed.
	Proxies []netip.Prefix
}

// CheckOrigin says why text is not the origin of a site, if so.
func CheckOrigin(text string) error {
	if parseOrigin(text) == nil {
		return fmt.Errorf("%q is not an origin, which is a scheme, a host and perhaps a port, such as https://bricks.example.org", text)
	}
	return nil
}

// parseOrigin gives an origin as a browser writes it, or nil.
func parseOrigin(text string) *url.URL {
	text = strings.TrimSuffix(strings.ToLower(text), "/")
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || text != u.Scheme+"://"+u.Host || strings.Contains(u.Host, "*") {
		return nil
	}
	usualPort, known := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	if !known {
		return nil
	}
	u.Host = strings.TrimSuffix(u.Host, usualPort)
	return u
}

func sameOrigin(a, b *url.URL) bool { return a != nil && b != nil && *a == *b }

func (s Site) names(origin *url.URL) bool {
	return slices.ContainsFunc(s.Origins, func(named string) bool { return sameOrigin(parseOrigin(named), origin) })
}

// AllowsOrigin lets in programs, which name no origin, this server's own pages, and the sites that the operator named.
func (s Site) AllowsOrigin(r *http.Request) bool {
	given := r.Header.Values("Origin")
	if len(given) == 0 {
		return slices.Contains([]string{"", "same-origin", "none"}, r.Header.Get("Sec-Fetch-Site"))
	}
	origin := parseOrigin(given[0])
	if origin == nil {
		return false
	}
	if s.names(origin) {
		return true
	}
	if origin.Scheme == "http" && s.IsHTTPS(r) { // anybody on the way can write the plain twin of an encrypted site
		return false
	}
	return sameOrigin(parseOrigin(origin.Scheme+"://"+r.Host), origin) && s.isOwnHost(origin.Hostname())
}

// AllowsHost is false for a stranger's name that has been pointed at this machine, whose pages a browser would let read the answers.
func (s Site) AllowsHost(r *http.Request) bool {
	asked := parseOrigin("http://" + r.Host)
	return asked != nil && (s.isOwnHost(asked.Hostname()) || slices.ContainsFunc(s.Origins, func(named string) bool {
		origin := parseOrigin(named)
		return origin != nil && origin.Hostname() == asked.Hostname()
	}))
}

func (s Site) isOwnHost(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil || host == "localhost" || slices.ContainsFunc(s.Hosts, func(own string) bool { return strings.EqualFold(own, host) })
}

// IsHTTPS says whether the caller's end of the connection is encrypted, by its own word, a proxy's or the operator's.
func (s Site) IsHTTPS(r *http.Request) bool {
	return strings.HasPrefix(r.Header.Get("Origin"), "https://") ||
		IsFrom(r, s.Proxies) && r.Header.Get("X-Forwarded-Proto") == "https" ||
		s.names(parseOrigin("https://"+r.Host)) && !s.names(parseOrigin("http://"+r.Host))
}

// AddressOf is whom a request counts against: the nearest sender that is not one of the operator's proxies.
func (s Site) AddressOf(r *http.Request) netip.Addr {
	from := Peer(r)
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		earlier, err := parseHop(strings.TrimSpace(hop))
		if err != nil || !within(from, s.Proxies) {
			break
		}
		from = earlier.Unmap()
	}
	if from.Is6() { // one subscriber has a whole network of these
		network, _ := from.Prefix(64)
		return network.Addr()
	}
	return from
}

// parseHop allows for the proxies that add the sender's port.
func parseHop(text string) (netip.Addr, error) {
	if withPort, err := netip.ParseAddrPort(text); err == nil {
		return withPort.Addr(), nil
	}
	return netip.ParseAddr(text)
}

// IsFrom says whether the connection itself comes from one of the networks.
func IsFrom(r *http.Request, networks []netip.Prefix) bool { return within(Peer(r), networks) }

var proxyMarks = []string{"Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Real-IP"}

// IsLocal says whether a request comes from this machine. It is false for what a proxy there says it has passed on.
func IsLocal(r *http.Request) bool {
	if slices.ContainsFunc(proxyMarks, func(name string) bool { return r.Header.Get(name) != "" }) {
		return false
	}
	own, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return Peer(r).IsLoopback() || ok && own.AddrPort().Addr().Unmap() == Peer(r)
}

// Peer is the other end of the connection.
func Peer(r *http.Request) netip.Addr {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr) // the zero address is in no network
	return remote.Addr().Unmap()
}

func within(address netip.Addr, networks []netip.Prefix) bool {
	return slices.ContainsFunc(networks, func(n netip.Prefix) bool { return n.Contains(address) })
}
