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

func TestNamedIn(t *testing.T) {
	for _, c := range []struct {
		text     string
		has, not []string
	}{
		{"compare kettles on amazon, ebay and john lewis", []string{"amazon.com", "ebay.co.uk", "johnlewis.com"}, []string{"amazon.xyz", "amazon.tk", "ebay.github.io", "lewis.com"}},
		{"Is it cheaper than Best Buy's or Macy's?", []string{"bestbuy.com", "macys.com"}, []string{"cheaper.com"}},
		{"Procure no Mercado Livre e na americanas", []string{"mercadolivre.com.br", "americanas.com.br"}, nil},
		{"Lis les titres sur Le Monde", []string{"lemonde.fr"}, []string{"titres.fr"}},
		{"See https://docs.example.org/a, then shop.example.xyz.", []string{"example.org", "example.xyz"}, []string{"docs.com"}},
		{"Summarise what is on this page. Write to ada@mail.com", nil, []string{"summarise.com", "this.com", "page.com", "thispage.com", "write.com", "mail.com", ""}},
	} {
		named := NamedIn(c.text)
		for _, site := range c.has {
			assert.True(t, named.Has(site), "%q names %s", c.text, site)
		}
		for _, site := range c.not {
			assert.False(t, named.Has(site), "%q does not name %s", c.text, site)
		}
	}
}
