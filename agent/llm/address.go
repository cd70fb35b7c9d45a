package llm

import (
	"net"
	"net/url"
	"slices"
	"strings"

	"errand/internal/failure"
)

const maxURLLength = 2048

var (
	notAServer    = failure.Refusal("not_a_server", "This is not a server's address. It should look like http://localhost:11434 or https://example.com/v1.")
	addressScheme = failure.Refusal("address_scheme", "The address must start with http:// or https://.")
	addressLogin  = failure.Refusal("address_login", "The address holds a name or password. Take it out, and give the key in its own field.")
)

// NormalizeURL turns an address as people paste it into the base URL of an OpenAI-compatible API.
func NormalizeURL(pasted string) (string, error) {
	text := strings.Trim(strings.Join(strings.Fields(pasted), ""), "\"'`<>\u200b\ufeff")
	hasScheme := strings.Contains(text, "://")
	if !hasScheme {
		text = "https://" + text
	}
	u, err := url.Parse(text)
	switch {
	case err != nil || u.Hostname() == "" || len(text) > maxURLLength:
		return "", notAServer.New()
	case u.Scheme != "http" && u.Scheme != "https":
		return "", addressScheme.New()
	case u.User != nil:
		return "", addressLogin.New()
	}
	u.Host = strings.ToLower(u.Host)
	if preset := hosted(u.String()); preset.URL != "" {
		return preset.URL, nil
	}
	if !hasScheme && usuallyPlain(u) {
		u.Scheme = "http"
	}
	return (&url.URL{Scheme: u.Scheme, Host: u.Host, Path: basePath(u.Path)}).String(), nil
}

func usuallyPlain(u *url.URL) bool {
	if u.Port() != "" {
		return u.Port() != "443" && u.Port() != "8443"
	}
	return localName(u.Hostname())
}

func localName(host string) bool {
	return net.ParseIP(host) != nil || !strings.Contains(host, ".") ||
		slices.ContainsFunc([]string{".local", ".lan", ".internal", ".localhost"}, func(end string) bool { return strings.HasSuffix(host, end) })
}

func basePath(path string) string {
	path = strings.TrimRight(path, "/")
	if slices.Contains([]string{"/api/chat", "/api/generate", "/api/tags"}, path) { // Ollama's own routes
		return "/v1"
	}
	for _, route := range []string{"/chat/completions", "/completions", "/models"} {
		path = strings.TrimSuffix(path, route)
	}
	if path == "" {
		return "/v1"
	}
	return path
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return parsed.Host
}

func isTunnel(address string) bool {
	host := hostOf(address)
	return strings.HasSuffix(host, ".trycloudflare.com") || strings.Contains(host, ".ngrok")
}

// Remote reports whether an address is that of a service on the internet, rather than of the user's own machine.
func Remote(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "https" || isTunnel(address) {
		return false
	}
	return !localName(u.Hostname()) && !strings.HasSuffix(u.Hostname(), ".ts.net")
}

// AssumedContext is the context to count on where neither the server nor the user names one. A service refuses a
// prompt that is too long, which corrects a guess that was too high. A local server may cut it silently.
func AssumedContext(address string) int {
	switch {
	case hosted(address).ID != "":
		return 128_000
	case Remote(address):
		return 32_768
	}
	return smallestDefaultContext
}
