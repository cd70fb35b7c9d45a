package tools

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/internal/site"
)

// The gate reads an address as the browser does, so it must find a web address wherever the tool does.
func FuzzWebAddress(f *testing.F) {
	for _, seed := range []string{"example.com/a b?c#d", "localhost:3000", "//[::1]/", "HTTP://ada@münchen.de", "javascript:alert(1)", `https://a.com\@b.com`, ".0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, written string) {
		address, err := WebAddress(written)
		if err != nil {
			return
		}
		again, err := WebAddress(address.String())
		require.NoError(t, err)
		assert.Equal(t, address.String(), again.String())
		assert.NotEmpty(t, site.Of(address.String()), "%q has no site to be judged by", address)
	})
}
