package play

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// maxBodyBytes is room for the longest game that the page takes, in any format.
const maxBodyBytes = 2 << 20

const contentPolicy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard lets only the page itself use the server. A page on another site can
// make a browser send requests here: they bear that site's Origin, or, if the
// site points its own name at this machine, its Host.
func guard(next http.Handler, hosts []string) http.Handler {
	limited := http.MaxBytesHandler(next, maxBodyBytes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		switch {
		case !knownHost(r, hosts):
			http.Error(w, "kreski does not answer to this host name: --allow-host adds one", http.StatusForbidden)
		case !sameOrigin(r):
			http.Error(w, "kreski answers only its own page", http.StatusForbidden)
		default:
			limited.ServeHTTP(w, r)
		}
	})
}

// knownHost ignores the port, which a tunnel changes and which no site can use to its gain.
func knownHost(r *http.Request, hosts []string) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	if ip, err := netip.ParseAddr(name); err == nil {
		local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
		if ip.IsLoopback() || local != nil && local.AddrPort().Addr().Unmap() == ip {
			return true
		}
	}
	same := func(host string) bool { return name != "" && strings.EqualFold(host, name) }
	return same("localhost") || slices.ContainsFunc(hosts, same)
}

// sameOrigin passes a request without an Origin: it is a plain visit, or not a browser's.
func sameOrigin(r *http.Request) bool {
	origin := r.Header.Get("Origin")
	return origin == "" || strings.EqualFold(origin, "http://"+r.Host)
}
