package config

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestABadSettingIsNamed(t *testing.T) {
	for _, c := range []struct {
		flag  string
		spoil func(*Config)
	}{
		{"--listen", func(c *Config) { c.Listen = "7717" }},
		{"--listen", func(c *Config) { c.Listen = "localhost:70000" }},
		{"--public-url", func(c *Config) { c.PublicURL = "hub.test" }},
		{"--public-url", func(c *Config) { c.PublicURL = "https://hub.test/errand" }},
		{"--public-url", func(c *Config) { c.PublicURL, c.TLSCert, c.TLSKey = "http://hub.test", "cert", "key" }},
		{"--tls-key", func(c *Config) { c.TLSCert = "cert" }},
		{"--trusted-proxy", func(c *Config) { c.TrustedProxy = []string{"proxy.test"} }},
		{"--extension-id", func(c *Config) { c.ExtensionID = []string{"*"} }},
		{"--rate-limit", func(c *Config) { c.RateLimit = -1 }},
		{"--admin-token", func(c *Config) { c.AdminToken = "short" }},
		{"--discover", func(c *Config) { c.Discover = []string{"off", "localhost:1"} }},
		{"--patience", func(c *Config) { c.Patience = 0 }},
	} {
		settings := Config{Folder: Folder{"data"}, Listen: "127.0.0.1:7717", Patience: time.Minute}
		c.spoil(&settings)
		_, err := settings.Checked()
		assert.ErrorContains(t, err, c.flag)
	}
}

func TestAPublicURLIsWrittenAsABrowserWritesItsOrigin(t *testing.T) {
	for written, wanted := range map[string]string{"HTTPS://Hub.test:443/": "https://hub.test", "http://hub.test:80": "http://hub.test", "http://hub.test:443": "http://hub.test:443"} {
		settings, err := Config{Folder: Folder{"data"}, Listen: ":1", Patience: time.Minute, PublicURL: written}.Checked()
		require.NoError(t, err)
		assert.Equal(t, wanted, settings.PublicURL)
	}
}

func TestTheFoldersTokenGoesToItsOwnHubAlone(t *testing.T) {
	folder, own := Folder{t.TempDir()}, Contact{URL: "http://127.0.0.1:1", Token: "secret"}
	require.NoError(t, own.Leave(folder.DataDir))
	found, err := Client{Folder: folder, URL: own.URL + "/"}.Contact()
	require.NoError(t, err)
	assert.Equal(t, own, found)
	_, err = Client{Folder: folder, URL: "http://other.test"}.Contact()
	assert.ErrorContains(t, err, "needs --token")
}
