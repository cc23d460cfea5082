package socket

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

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

// allowsOrigin lets in programs, which name no origin, this server's own pages, and the sites that the operator named.
func (s *Server) allowsOrigin(r *http.Request) bool {
	given := r.Header.Values("Origin")
	if len(given) == 0 {
		return true
	}
	origin := parseOrigin(given[0])
	if origin == nil {
		return false
	}
	isOrigin := func(text string) bool {
		other := parseOrigin(text)
		return other != nil && *other == *origin
	}
	return slices.ContainsFunc(s.opts.Origins, isOrigin) || isOrigin(origin.Scheme+"://"+r.Host) && s.isOwnHost(origin.Hostname())
}

// isOwnHost is false for a stranger's name that has been pointed at this machine, whose pages' Origin and Host agree too.
func (s *Server) isOwnHost(host string) bool {
	_, err := netip.ParseAddr(host)
	return err == nil || host == "localhost" || slices.ContainsFunc(s.opts.Hosts, func(own string) bool { return strings.EqualFold(own, host) })
}

// addressOf is whom a request counts against: the nearest sender that is not one of the operator's proxies.
func (s *Server) addressOf(r *http.Request) netip.Addr {
	remote, _ := netip.ParseAddrPort(r.RemoteAddr)
	from := remote.Addr().Unmap()
	for _, hop := range slices.Backward(strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")) {
		earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !slices.ContainsFunc(s.opts.Proxies, func(n netip.Prefix) bool { return n.Contains(from) }) {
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
