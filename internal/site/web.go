package site

import (
	"errors"
	"net"
	"net/url"
	"regexp"
	"strings"
)

// Why WebAddress refuses a text.
var (
	ErrScheme     = errors.New("not an http or https address")
	ErrNotAddress = errors.New("not a web address")
)

var (
	startsWithScheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	startsWithPort   = regexp.MustCompile(`^[^/:]+:\d+([/?#]|$)`)
)

// WebAddress parses an http or https address. One without a scheme gets https, or http if it names a local machine.
func WebAddress(text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	bare := !startsWithScheme.MatchString(text) || startsWithPort.MatchString(text)
	if bare {
		text = "https://" + strings.TrimPrefix(text, "//")
	}
	address, err := url.Parse(text)
	if err != nil {
		return nil, ErrNotAddress
	}
	if address.Scheme != "http" && address.Scheme != "https" {
		return nil, ErrScheme
	}
	host := address.Hostname()
	mereWord := bare && !strings.ContainsAny(address.Host, ".:") && address.Host != "localhost"
	if host == "" || Of(address.String()) == "" || mereWord {
		return nil, ErrNotAddress
	}
	if bare && (host == "localhost" || net.ParseIP(host) != nil) {
		address.Scheme = "http"
	}
	return address, nil
}
