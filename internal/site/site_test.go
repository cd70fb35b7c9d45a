package site

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The extension's tests read the same table. An address is listed if the entry example.com covers it.
func TestAddresses(t *testing.T) {
	data, err := os.ReadFile("testdata/addresses.json")
	require.NoError(t, err)
	var cases []struct {
		Address, Host, Site string
		Listed              bool
	}
	require.NoError(t, json.Unmarshal(data, &cases))
	require.NotEmpty(t, cases)
	for _, c := range cases {
		parsed := Parse(c.Address)
		assert.Equal(t, c.Host, parsed.Host, c.Address)
		assert.Equal(t, c.Site, parsed.Site(), c.Address)
		assert.Equal(t, c.Listed, Covers("example.com", parsed.Host), c.Address)
	}
}

func TestEntry(t *testing.T) {
	for written, host := range map[string]string{
		" Example.com ": "example.com", "*.example.com": "example.com", "https://www.example.com/a?b": "example.com",
		"https://*.example.com/*": "example.com", "mail.example.com:8443": "mail.example.com", "bücher.de": "xn--bcher-kva.de",
		"::1": "::1", "[::1]:80": "::1", "localhost": "localhost",
		"": "", "a b": "", "ada@example.com": "", "ex*.com": "", "file:///a": "",
	} {
		got, err := Entry(written)
		assert.Equal(t, host, got, written)
		assert.Equal(t, host == "", err != nil, written)
	}
}
