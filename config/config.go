// Package config turns flags, environment variables and a file into one checked Config.
package config

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// EnvPrefix starts the name of each flag's environment variable.
const EnvPrefix = "ERRAND"

const (
	minTokenLength   = 16
	defaultRateLimit = 5000
	maxRateLimit     = 10_000_000
)

// Folder says where the hub keeps its data. Client commands find the hub through it.
type Folder struct {
	DataDir string `help:"The folder with the database and its key. Default: errand in your user configuration folder." placeholder:"DIR"`
}

// Path returns the data folder.
func (f Folder) Path() (string, error) {
	if f.DataDir != "" {
		return filepath.Abs(f.DataDir)
	}
	base, err := os.UserConfigDir()
	if strings.HasPrefix(base, `\\`) { // Windows has redirected it to a share, where a database is not safe
		base, err = os.UserCacheDir()
	}
	if err != nil {
		return "", fmt.Errorf("find a data folder: %w; name one with --data-dir", err)
	}
	return filepath.Join(base, "errand"), nil
}

// Config is how a hub is run.
type Config struct {
	Folder
	Listen       string        `default:"127.0.0.1:7717" help:"The address to listen on."`
	LAN          bool          `name:"lan" help:"Listen for other machines too, on the port of --listen."`
	PublicURL    string        `name:"public-url" placeholder:"URL" help:"The address at which browsers reach the hub, if not the one that it prints."`
	AllowHost    []string      `placeholder:"NAME" help:"Further host names to answer to."`
	ExtensionID  []string      `name:"extension-id" placeholder:"ID" help:"Also admit the extension under these ids, such as the one that a store gave it."`
	TLSCert      string        `name:"tls-cert" placeholder:"FILE" help:"Serve HTTPS with this certificate chain, in PEM. A renewed file is picked up."`
	TLSKey       string        `name:"tls-key" placeholder:"FILE" help:"The certificate's private key, in PEM."`
	TrustedProxy []string      `placeholder:"CIDR" help:"Reverse proxies whose X-Forwarded-For and X-Forwarded-Proto are believed. Default: loopback, with --public-url."`
	RateLimit    int           `placeholder:"N" help:"The requests a second that one person may make. Default: 5000."`
	AdminToken   string        `placeholder:"TOKEN" help:"An API token of the first admin, for scripts and containers."`
	Discover     []string      `placeholder:"URL" help:"The local model servers to try while none is set up, or 'off'. Default: the usual ports of Ollama, LM Studio and llama-server."`
	LlamaServer  string        `placeholder:"PATH" help:"The llama-server that the hub runs for a model that it gets, or 'off'. Default: the one installed."`
	FilesDir     string        `help:"The folder in which schedules save their dated files. Default: files in the data folder." placeholder:"DIR"`
	Patience     time.Duration `default:"30m" help:"How long a task waits for a browser, a backend or an answer."`
	Storage
	Retention
	Monitoring
}

// Checked returns the Config with its parts resolved, or an error that names the flag at fault.
func (c Config) Checked() (Config, error) {
	var err error
	if c.DataDir, err = c.Path(); err != nil {
		return c, err
	}
	c.FilesDir = cmp.Or(c.FilesDir, filepath.Join(c.DataDir, "files"))
	host, port, err := net.SplitHostPort(c.Listen)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return c, fmt.Errorf("--listen: %q is not a host and a port, such as 127.0.0.1:7717", c.Listen)
	}
	if c.LAN && IsLoopback(host) {
		c.Listen = net.JoinHostPort("0.0.0.0", port)
	}
	if c.PublicURL != "" {
		public, err := url.Parse(strings.TrimRight(strings.TrimSpace(c.PublicURL), "/"))
		if err != nil || public.Scheme != "http" && public.Scheme != "https" || public.Hostname() == "" || public.String() != public.Scheme+"://"+public.Host {
			return c, fmt.Errorf("--public-url: %q is not an address without a path, such as http://hub.lan:7717", c.PublicURL)
		}
		usualPort := map[string]string{"http": ":80", "https": ":443"}[public.Scheme] // a browser leaves it out of Origin
		c.PublicURL = strings.TrimSuffix(strings.ToLower(public.String()), usualPort)
	}
	for _, written := range c.TrustedProxy {
		if !parseNetwork(written).IsValid() {
			return c, fmt.Errorf("--trusted-proxy: %q is not an address or a network, such as 172.16.0.0/12", written)
		}
	}
	for _, id := range c.ExtensionID {
		if len(id) != 32 || strings.Trim(id, "abcdefghijklmnop") != "" {
			return c, fmt.Errorf("--extension-id: %q is not 32 letters from a to p; copy it from chrome://extensions", id)
		}
	}
	c.RateLimit = cmp.Or(c.RateLimit, defaultRateLimit)
	switch {
	case (c.TLSCert == "") != (c.TLSKey == ""):
		return c, errors.New("--tls-cert and --tls-key: give both, or neither")
	case c.TLSCert != "" && strings.HasPrefix(c.PublicURL, "http:"):
		return c, errors.New("--public-url: start it with https://, since the hub has a certificate")
	case c.RateLimit < 0 || c.RateLimit > maxRateLimit:
		return c, fmt.Errorf("--rate-limit: give a number from 1 to %d", maxRateLimit)
	case c.AdminToken != "" && (len(c.AdminToken) < minTokenLength || strings.ContainsAny(c.AdminToken, " \t\r\n")):
		return c, fmt.Errorf("--admin-token: use at least %d random characters, without spaces", minTokenLength)
	case len(c.Discover) > 1 && c.DiscoveryOff():
		return c, errors.New("--discover: give URLs or 'off', not both")
	case c.Patience <= 0:
		return c, errors.New("--patience: give a time above zero, such as 30m")
	}
	return c, cmp.Or(c.CheckDatabase(), c.checkDays())
}

// Proxies returns the networks whose forwarding headers are believed.
func (c Config) Proxies() (networks []netip.Prefix) {
	if len(c.TrustedProxy) == 0 && c.PublicURL != "" {
		c.TrustedProxy = []string{"127.0.0.0/8", "::1"}
	}
	for _, written := range c.TrustedProxy {
		networks = append(networks, parseNetwork(written))
	}
	return networks
}

// parseNetwork returns an invalid prefix for what is neither an address nor a network.
func parseNetwork(written string) netip.Prefix {
	if address, err := netip.ParseAddr(written); err == nil {
		return netip.PrefixFrom(address, address.BitLen())
	}
	network, _ := netip.ParsePrefix(written)
	return network
}

// DiscoveryOff reports whether the hub must not look for model servers.
func (c Config) DiscoveryOff() bool {
	return slices.Contains(c.Discover, "off")
}

// IsLoopback reports whether a host name or address can only mean this machine.
func IsLoopback(host string) bool {
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}
