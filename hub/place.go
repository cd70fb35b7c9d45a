package hub

import (
	"cmp"
	"crypto/x509"
	"net"
	"net/netip"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"errand/config"
)

// place is where the hub can be reached, and under which names.
type place struct {
	localURL  string
	publicURL string
	names     []string
	anyIP     bool
	tls       bool
	proxies   []netip.Prefix

	extensionIDs []string // besides that of the hub's own copy
}

// placeOf takes the hub's certificate, or nil.
func placeOf(settings config.Config, bound *net.TCPAddr, cert *x509.Certificate) place {
	p := place{anyIP: !bound.IP.IsLoopback(), tls: cert != nil, names: slices.Clone(settings.AllowHost), proxies: settings.Proxies()}
	p.extensionIDs = settings.ExtensionID
	at := func(scheme, host string) string {
		return scheme + "://" + net.JoinHostPort(host, strconv.Itoa(bound.Port))
	}
	local, public := bound.IP.String(), bound.IP.String()
	hostname, _ := os.Hostname() // without one, the hub answers to addresses alone
	if bound.IP.IsUnspecified() {
		local, public = "127.0.0.1", cmp.Or(lanAddress(), hostname)
	}
	if p.anyIP && hostname != "" {
		short, _, _ := strings.Cut(hostname, ".")
		p.names = append(p.names, hostname, short, short+".local")
	}
	p.localURL, p.publicURL = at("http", local), at("http", public)
	if cert != nil {
		p.names, p.publicURL = append(p.names, cert.DNSNames...), at("https", certified(cert, public))
		if !config.IsLoopback(local) {
			p.localURL = p.publicURL
		}
	}
	if given, err := url.Parse(settings.PublicURL); err == nil && settings.PublicURL != "" {
		p.publicURL, p.names = settings.PublicURL, append(p.names, given.Hostname())
	}
	return p
}

// certified returns a name by which the certificate lets other machines reach the hub, or else its address.
func certified(cert *x509.Certificate, address string) string {
	for _, name := range cert.DNSNames {
		if !strings.HasPrefix(name, "*") && !config.IsLoopback(name) {
			return name
		}
	}
	return address
}

// answersTo keeps out DNS rebinding, which needs a name that the attacker controls. An IP address is no such name.
func (p place) answersTo(hostHeader string) bool {
	host := hostOf(hostHeader)
	return config.IsLoopback(host) || p.anyIP && net.ParseIP(host) != nil ||
		slices.ContainsFunc(p.names, func(name string) bool { return strings.EqualFold(hostOf(name), host) })
}

func hostOf(hostPort string) string {
	return strings.TrimSuffix((&url.URL{Host: hostPort}).Hostname(), ".")
}

var virtualInterface = regexp.MustCompile(`^(docker|br-|veth|virbr|vmnet|vboxnet|vEthernet|bridge|utun|tun|tap|wg|tailscale|zt)`)

// lanAddress picks the address that other machines most probably reach: a private one on a real interface.
func lanAddress() (best string) {
	interfaces, _ := net.Interfaces() // none is an answer too
	bestRank := 0
	for _, card := range interfaces {
		addresses, _ := card.Addrs()
		for _, address := range addresses {
			network, ok := address.(*net.IPNet)
			if !ok || card.Flags&net.FlagRunning == 0 || network.IP.To4() == nil || !network.IP.IsGlobalUnicast() {
				continue
			}
			rank := 1
			if network.IP.IsPrivate() {
				rank++
			}
			if !virtualInterface.MatchString(card.Name) {
				rank += 2
			}
			if rank > bestRank {
				best, bestRank = network.IP.String(), rank
			}
		}
	}
	return best
}
