package site

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func FuzzAddress(f *testing.F) {
	for _, seed := range []string{
		"https://www.Example.com./a?b#c", "http://ada:pw@[::1]:8080", "*.münchen.de", "blob:https://a.github.io/1", `http:\\0x7f.1\x`, "see a.co.uk, or b@c.org",
		"000..",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		if address := Parse(written); address.Host != "" {
			assert.True(t, Covers(address.Site(), address.Host), "a host lies outside its own site")
		}
		if entry, err := Entry(written); err == nil {
			again, err := Entry(entry)
			require.NoError(t, err, "a saved entry cannot be saved again")
			assert.Equal(t, entry, again)
		}
	})
}
