package llm

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A saved address goes through it again at each edit of its backend, and must not drift.
func FuzzNormalizeURL(f *testing.F) {
	for _, seed := range []string{"localhost:11434", " <https://A.ngrok.app/v1/chat/completions/> ", "[::1]:8080/api/chat", "openrouter.ai", "http://a:b@c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, pasted string) {
		address, err := NormalizeURL(pasted)
		if err != nil {
			return
		}
		assert.Regexp(t, `^https?://[^@/?#]+/[^?#]*$`, address)
		again, err := NormalizeURL(address)
		require.NoError(t, err)
		assert.Equal(t, address, again)
	})
}
