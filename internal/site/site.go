// Package site says which site an address belongs to. It parses addresses as browsers do, since a guard that reads a
// host differently from the browser guards nothing.
package site

import (
	"cmp"
	"net"
	"regexp"
	"strings"

	"github.com/nlnwa/whatwg-url/url"
	"golang.org/x/net/publicsuffix"

	"errand/internal/failure"
)

// Address is a parsed address. Only an http or https one has more than a scheme.
type Address struct {
	Scheme string
	Host   string // lower case, in punycode, without brackets or a final dot
	Port   int
	Login  string // the name and password before the host
	Path   string
	Tail   string // the query and the fragment, with their marks
}

// Parse returns the zero Address for what is no address. A blob belongs to the page that made it.
func Parse(address string) Address {
	parsed, err := url.Parse(strings.TrimPrefix(address, "blob:"))
	if err != nil {
		return Address{}
	}
	if parsed.Scheme() != "http" && parsed.Scheme() != "https" {
		return Address{Scheme: parsed.Scheme()}
	}
	a := Address{
		Scheme: parsed.Scheme(), Host: strings.TrimRight(strings.Trim(parsed.Hostname(), "[]"), "."), Port: parsed.DecodedPort(),
		Path: parsed.Pathname(), Tail: parsed.Search() + parsed.Hash(),
	}
	a.Login = strings.TrimSpace(parsed.Username() + " " + parsed.Password())
	return a
}

// Site is the registrable domain, or else the bare host.
func (a Address) Site() string {
	if net.ParseIP(a.Host) != nil {
		return a.Host
	}
	domain, _ := publicsuffix.EffectiveTLDPlusOne(a.Host) // a host such as localhost has none
	return cmp.Or(domain, a.Host)
}

// Of returns an address's site, or "" if it is not on the web.
func Of(address string) string { return Parse(address).Site() }

// Covers reports whether a host is an entry's own or lies below it.
func Covers(entry, host string) bool {
	return host != "" && (host == entry || strings.HasSuffix(host, "."+entry))
}

// Listed reports whether any of the entries covers a host.
func Listed(entries []string, host string) bool { return Covering(entries, host) != "" }

// Covering returns the first of the entries that covers a host, or "".
func Covering(entries []string, host string) string {
	for _, entry := range entries {
		if Covers(entry, host) {
			return entry
		}
	}
	return ""
}

var notASite = failure.Refusal("not_a_site", "{text} is not a site. Write one such as example.com.")

var hostName = regexp.MustCompile(`^[a-z0-9_-]+(\.[a-z0-9_-]+)*$`)

// Entry turns what a person wrote for a site, such as "https://www.Example.com/a" or "*.example.com", into a host.
func Entry(written string) (string, error) {
	text := strings.TrimLeft(strings.TrimSpace(written), "*.")
	if ip := net.ParseIP(text); ip != nil {
		return ip.String(), nil
	}
	if !strings.Contains(text, "://") {
		text = "https://" + text
	}
	address := Parse(strings.Replace(text, "://*.", "://", 1))
	// Without its final dots, a name such as "1.." would be read as an IP address.
	named := hostName.MatchString(address.Host) && Parse("https://"+address.Host).Host == address.Host
	if address.Login != "" || !named && net.ParseIP(address.Host) == nil {
		return "", notASite.New("text", failure.Quoted(written))
	}
	if address.Host == "www."+address.Site() {
		return address.Site(), nil
	}
	return address.Host, nil
}

// Shared reports whether anybody can get a site below a host, as below com or github.io.
func Shared(host string) bool {
	suffix, icann := publicsuffix.PublicSuffix(host)
	return suffix == host && net.ParseIP(host) == nil && (icann || strings.Contains(host, "."))
}

// Name is what people call a site: "johnlewis" for john-lewis.co.uk.
func Name(site string) string {
	label, _, _ := strings.Cut(site, ".")
	return strings.ReplaceAll(label, "-", "")
}
