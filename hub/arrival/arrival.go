// Package arrival says where a request came from, and how well it was protected on its way.
package arrival

import (
	"context"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"errand/config"
)

// Arrival describes one request.
type Arrival struct {
	// Address is the client's, as failures are counted: an IPv6 client has a whole /64 to choose from.
	Address string
	// Secure means that the client used TLS, to the hub or to a trusted proxy.
	Secure bool
	// Unencrypted means that the client used plain HTTP across a network.
	Unencrypted bool
}

// Of believes forwarding headers only from the proxies, since anyone can write them.
func Of(request *http.Request, proxies []netip.Prefix) Arrival {
	trusted := func(address netip.Addr) bool {
		return slices.ContainsFunc(proxies, func(proxy netip.Prefix) bool { return proxy.Contains(address) })
	}
	client := parse(request.RemoteAddr)
	secure := request.TLS != nil || strings.HasPrefix(request.Header.Get("Origin"), "https:") // the page knows, if a proxy does not say
	if protocol, _, _ := strings.Cut(request.Header.Get("X-Forwarded-Proto"), ","); protocol != "" && trusted(client) {
		secure = strings.EqualFold(strings.TrimSpace(protocol), "https")
	}
	// The name that was dialled tells more than the peer's address, which in a container is never loopback.
	remote := !config.IsLoopback((&url.URL{Host: request.Host}).Hostname())
	for _, written := range slices.Backward(strings.Split(strings.Join(request.Header.Values("X-Forwarded-For"), ","), ",")) {
		hop := parse(written)
		if !trusted(client) || !hop.IsValid() {
			break
		}
		client, remote = hop, remote || !hop.IsLoopback()
	}
	address := client.String()
	if client.Is6() && !client.IsLoopback() {
		address = netip.PrefixFrom(client, 64).Masked().String()
	}
	return Arrival{Address: address, Secure: secure, Unencrypted: remote && !secure}
}

// parse reads an address with or without a port.
func parse(written string) netip.Addr {
	written = strings.TrimSpace(written)
	address, err := netip.ParseAddr(written)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(written)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}

type key struct{}

// Into returns a context that carries the arrival.
func (a Arrival) Into(ctx context.Context) context.Context {
	return context.WithValue(ctx, key{}, a)
}

// From returns the arrival of the request that ctx belongs to.
func From(ctx context.Context) Arrival {
	known, _ := ctx.Value(key{}).(Arrival)
	return known
}
