package goal

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSites(t *testing.T) {
	for _, c := range []struct {
		text     string
		has, not []string
	}{
		{"compare kettles on amazon, ebay and john lewis",
			[]string{"amazon.com", "ebay.co.uk", "johnlewis.com"},
			[]string{"amazon.xyz", "amazon.tk", "ebay.github.io", "lewis.com"}},
		{"Is it cheaper than Best Buy's or Macy's?", []string{"bestbuy.com", "macys.com"}, []string{"cheaper.com"}},
		{"Procure no Mercado Livre e na americanas", []string{"mercadolivre.com.br", "americanas.com.br"}, nil},
		{"Lis les titres sur Le Monde", []string{"lemonde.fr"}, []string{"titres.fr"}},
		{"See https://docs.example.org/a, then shop.example.xyz.",
			[]string{"example.org", "example.xyz"}, []string{"docs.com"}},
		{"Summarise what is on this page. Write to ada@mail.com", nil,
			[]string{"summarise.com", "this.com", "page.com", "thispage.com", "write.com", "mail.com", ""}},
	} {
		named := Parse(c.text).Sites
		for _, site := range c.has {
			assert.True(t, named.Has(site), "%q names %s", c.text, site)
		}
		for _, site := range c.not {
			assert.False(t, named.Has(site), "%q does not name %s", c.text, site)
		}
	}
}
