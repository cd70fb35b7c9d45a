package secret

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAnApplicationCoversItsOwnPages(t *testing.T) {
	for written, pages := range map[string]map[string]bool{
		"https://Example.com/wiki": {
			"https://example.com/wiki": true, "https://example.com/wiki/a?b": true, "https://example.com/wikis": false,
			"https://example.com/wiki/../mail/": false, "http://example.com/wiki/": false, "https://example.com:8443/wiki/": false,
			"https://a.example.com/wiki/": false, "about:blank": false,
		},
		"example.com/":          {"http://example.com/a": true, "https://example.com/a": true, "http://example.com:443/": false},
		"localhost:3000":        {"http://localhost:3000/": true, "https://localhost:3000/": true, "http://localhost:3001/": false},
		"https://*.example.com": {"https://example.com/": true, "https://a.example.com/": true, "https://notexample.com/": false},
		"http://[::1]:81":       {"http://[::1]:81/a": true, "http://[::1]/a": false},
	} {
		application, err := ParseApplication(written)
		require.NoError(t, err)
		for page, covered := range pages {
			assert.Equal(t, covered, application.Covers(page), "%s %s", application, page)
		}
	}
	for _, written := range []string{"", "a b/", "file:///a", "https://ada:word@example.com/", "https://example.com:99999/"} {
		_, err := ParseApplication(written)
		assert.Error(t, err, written)
	}
}

func TestAnAddressNarrowsASite(t *testing.T) {
	for written, want := range map[string]Application{
		"example.com": "", "*.example.com": "", "example.com/": "",
		"https://www.example.com/login?next=a": "https://*.example.com/",
		"example.com:8443":                     "http://*.example.com:8443/",
		"https://example.com/wiki/":            "https://*.example.com/wiki/",
	} {
		assert.Equal(t, want, NarrowedBy(written, "example.com"), written)
	}
	assert.Empty(t, NarrowedBy("::1", "::1"))
}

func TestAValueInThePlaceOfAnAccountIsRedacted(t *testing.T) {
	vault := NewVault([]Secret{{Name: "word", Account: "ada", Value: "plum-stone-42"}})
	assert.Equal(t, "{{word:ada}} {{word:{{word}}}}", vault.Redact("{{word:ada}} {{word:plum-stone-42}}"))
}
