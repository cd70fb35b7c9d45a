package search

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
)

func FuzzArchive(f *testing.F) {
	f.Add([]byte(`{"format": "errand-memories", "version": 1, "memories": [{"type": "preference", "text": "Tea", "created_at": "2026-01-31 09:30:00+0100"}]}`))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Fuzz(func(t *testing.T, file []byte) {
		entries, err := readArchive(file)
		if err != nil {
			assert.ErrorAs(t, err, new(RefusedError))
		}
		for _, raw := range entries {
			if memory, err := readEntry(raw); err == nil {
				_, err := json.Marshal(memory)
				assert.NoError(t, err, "a memory that cannot be listed")
			}
		}
	})
}

func FuzzPageOf(f *testing.F) {
	for _, seed := range []string{"https://ada@Example.com:443/a?utm_source=x&q=1#top", "http://[::1]/#/route:~:text=a", "mailto:a@b.c"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, address string) {
		page := PageOf(address)
		assert.Equal(t, page, PageOf(page))
		assert.Equal(t, SiteOf(address), SiteOf(page))
	})
}
