package tools

import (
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/internal/site"
)

// Destination is the address that navigate or open_tab goes to, or "" for a move in the tab's history.
func Destination(args Args) (string, error) {
	if historyMove(args) != "" {
		return "", nil
	}
	to, err := WebAddress(args.String("url"))
	if err != nil {
		return "", err
	}
	return to.String(), nil
}

func historyMove(args Args) string {
	word := strings.ToLower(strings.TrimSpace(args.String("url")))
	if slices.Contains([]string{"back", "forward", "reload"}, word) {
		return word
	}
	return ""
}

var (
	hasScheme = regexp.MustCompile(`^[a-zA-Z][a-zA-Z0-9+.-]*:`)
	hasPort   = regexp.MustCompile(`^[^/:]+:\d+([/?#]|$)`)
)

// WebAddress parses an http or https address. One without a scheme gets https, or http if it names a local machine.
func WebAddress(text string) (*url.URL, error) {
	text = strings.TrimSpace(text)
	bare := !hasScheme.MatchString(text) || hasPort.MatchString(text)
	written := text
	if bare {
		written = "https://" + strings.TrimPrefix(text, "//")
	}
	address, err := url.Parse(written)
	if err == nil && address.Scheme != "http" && address.Scheme != "https" {
		return nil, Fail(browser.FaultNavigation, "Only http and https addresses can be opened, not %.80q.", text)
	}
	if err != nil || !namesHost(address, bare) {
		return nil, Fail(browser.FaultNavigation,
			"%.80q is not a web address. Give a whole one, such as https://example.com/page.", text)
	}
	if host := address.Hostname(); bare && (host == "localhost" || net.ParseIP(host) != nil) {
		address.Scheme = "http"
	}
	return address, nil
}

// namesHost takes a single word for a host only where a scheme says that it is one.
func namesHost(address *url.URL, bare bool) bool {
	if address.Hostname() == "" || site.Of(address.String()) == "" {
		return false
	}
	return !bare || strings.ContainsAny(address.Host, ".:") || address.Host == "localhost"
}
