package secret

import (
	"cmp"
	"net"
	"strconv"
	"strings"

	"errand/internal/failure"
	"errand/internal/site"
)

const below = "*."

var usualPorts = map[string]int{"http": 80, "https": 443}

// Application is an origin with a folder, such as https://example.com:8443/wiki/. A host that begins with "*." stands
// for that host and those below it.
type Application string

// ApplicationAt returns the application in a folder of an address's origin.
func ApplicationAt(address site.Address, folder string) Application {
	host := address.Host
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if address.Port != usualPorts[address.Scheme] {
		host += ":" + strconv.Itoa(address.Port)
	}
	return Application(address.Scheme + "://" + host + strings.TrimSuffix(folder, "/") + "/")
}

var notAnApplication = failure.Refusal("not_an_application", "{text} is not an application's address. Write one such as https://example.com/wiki/.")

// ParseApplication reads what a person wrote. With no scheme it takes http, which also covers https.
func ParseApplication(written string) (Application, error) {
	text := strings.TrimSpace(written)
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	address, wide := Application(text).parse()
	if _, err := site.Entry(text); err != nil || address.Host == "" {
		return "", notAnApplication.New("text", failure.Quoted(written))
	}
	if wide {
		address.Host = below + address.Host
	}
	return ApplicationAt(address, address.Path), nil
}

// NarrowedBy returns what an address that was written for a site says beside its host: a scheme, a port, and a folder
// if its path ends in a slash. It is empty for a bare host.
func NarrowedBy(written, host string) Application {
	text := strings.TrimLeft(strings.TrimSpace(written), below)
	if net.ParseIP(text) != nil || !strings.ContainsAny(strings.Trim(text, "/"), ":/") {
		return ""
	}
	if !strings.Contains(text, "://") {
		text = "http://" + text
	}
	address, _ := Application(text).parse()
	address.Host = host
	if net.ParseIP(host) == nil {
		address.Host = below + host
	}
	if !strings.HasSuffix(address.Path, "/") {
		address.Path = ""
	}
	return ApplicationAt(address, address.Path)
}

func (a Application) parse() (address site.Address, wide bool) {
	plain := strings.Replace(string(a), "://"+below, "://", 1)
	return site.Parse(plain), plain != string(a)
}

// Covers reports whether a page is the application's. One on http may have moved to https, but never the other way.
func (a Application) Covers(page string) bool {
	own, wide := a.parse()
	at := site.Parse(page)
	onHost := at.Host != "" && at.Host == own.Host || wide && site.Covers(own.Host, at.Host)
	moved := own.Scheme == "http" && at.Scheme == "https"
	onPort := at.Port == own.Port || moved && own.Port == usualPorts["http"] && at.Port == usualPorts["https"]
	return onHost && onPort && (moved || at.Scheme == own.Scheme) && strings.HasPrefix(at.Path+"/", own.Path)
}

// Where says in words where a secret may be typed.
func (s Secret) Where() string { return cmp.Or(string(s.Application), s.Site) }

// Covers reports whether a secret may be typed in a frame with that address.
func (s Secret) Covers(page string) bool {
	if s.Application == "" {
		return site.Covers(s.Site, site.Parse(page).Host)
	}
	return s.Application.Covers(page)
}

// closerFirst orders secrets that cover one page by how narrowly they do.
func closerFirst(a, b Secret) int {
	narrowness := func(s Secret) int {
		address, wide := s.Application.parse()
		if wide || s.Application == "" {
			return len(s.Site) + len(address.Path)
		}
		return len(address.Host) + len(address.Path) + 1
	}
	return narrowness(b) - narrowness(a)
}
