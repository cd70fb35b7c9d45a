package hub

import (
	"net"
	"slices"
	"strings"

	"errand/hub/link"
	"errand/internal/site"
)

// ownPages tells the gate where the hub itself answers. Behind a proxy or a container's mapped port, that is not the
// port that it listens on, so the addresses by which a person's browsers reach it count too.
func ownPages(p place, links *link.Links) func(ownerID, host string, port int) bool {
	listening, public := site.Parse(p.localURL), site.Parse(p.publicURL)
	return func(ownerID, host string, port int) bool {
		// Browsers send these to their own machine too.
		local := strings.HasSuffix(host, ".localhost") || net.ParseIP(host).IsUnspecified()
		if !local && !p.answersTo(net.JoinHostPort(host, "0")) {
			return false
		}
		if port == listening.Port || host == public.Host && port == public.Port {
			return true
		}
		return slices.ContainsFunc(links.HostsOf(ownerID), func(header string) bool {
			plain, secure := site.Parse("http://"+header), site.Parse("https://"+header)
			if plain.Port == secure.Port { // it names its port, which is mapped for every name
				return port == plain.Port
			}
			return host == plain.Host && (port == plain.Port || port == secure.Port)
		})
	}
}
