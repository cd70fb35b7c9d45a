package e2e

import (
	"encoding/json"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"errand/hub/api"
	"errand/hub/store"
	"errand/search"
)

func (v visitor) memories(t *testing.T, query string) []search.Hit {
	t.Helper()
	return fetch[api.List[search.Hit]](t, v, http.MethodGet, "/memories"+query, nil).Items
}

func (v visitor) remembered(t *testing.T, query string) (texts []string) {
	t.Helper()
	for _, hit := range v.memories(t, query) {
		texts = append(texts, hit.Text)
	}
	return texts
}

func (v visitor) remember(t *testing.T, kind search.Type, text, address string) string {
	t.Helper()
	return v.create(t, "/memories", object{"type": kind, "text": text, "url": address})
}

func TestMemoryRoutes(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	person := func(t *testing.T) visitor { return r.join(t, t.Name()[len("TestMemoryRoutes/"):]).visitor }

	t.Run("search and filters", func(t *testing.T) {
		v := person(t)
		id := v.remember(t, search.ExtractedData, "Sencha is a green tea", "https://www.shop.example/a")
		v.remember(t, search.Conversation, "Assam tea", "https://eu.shop.example/b")
		v.remember(t, search.Conversation, "Oolong tea", "https://myshop.example/")
		assert.Equal(t, []search.Span{{Text: "Sencha is a "}, {Text: "green", Match: true}, {Text: " "}, {Text: "tea", Match: true}}, v.memories(t, "?q=green+teas")[0].Snippet)
		assert.Len(t, v.memories(t, "?q=tea&offset=2"), 1)
		for _, q := range []string{"", "tea"} {
			assert.Len(t, v.memories(t, "?site=shop.example&q="+q), 2)
			assert.Equal(t, []string{"Assam tea"}, v.remembered(t, "?site=shop.example&type=conversation&q="+q))
		}
		assert.Empty(t, r.admin().remembered(t, "?q=tea"))

		v.expect(t, http.StatusOK, http.MethodPatch, "/memories/"+id, object{"text": "Sencha is sold out", "pinned": true})
		assert.Empty(t, v.remembered(t, "?q=green"))
		assert.True(t, v.memories(t, "?q=sold")[0].Pinned)
		v.expect(t, http.StatusOK, http.MethodPatch, "/memory/settings", object{"capture_sites": []string{"https://EU.shop.example/x", "myshop.example"}})
		counted := func() (memories int) {
			for _, listed := range fetch[api.List[store.MemorySite]](t, v, http.MethodGet, "/memory/sites", nil).Items {
				if require.Positive(t, listed.Memories); strings.HasSuffix("."+listed.Site, ".shop.example") {
					memories += listed.Memories
				}
			}
			return memories
		}
		assert.Equal(t, 2, counted())
		assert.Equal(t, 2, fetch[api.Forgotten](t, v, http.MethodDelete, "/memory/sites/shop.example", nil).Removed)
		assert.Zero(t, counted())
		assert.Equal(t, []string{"Oolong tea"}, v.remembered(t, "?q=tea+sencha&limit=1"))
		assert.Equal(t, []string{"myshop.example"}, fetch[search.MemorySettings](t, v, http.MethodGet, "/memory/settings", nil).CaptureSites)
		v.expect(t, http.StatusNotFound, http.MethodDelete, "/memories/"+id, nil)
	})

	t.Run("repeats and contradictions", func(t *testing.T) {
		v := person(t)
		assert.Equal(t, v.remember(t, search.Conversation, "The café opens at 9.", ""), v.remember(t, search.Conversation, "cafe opens at 9", ""))
		v.remember(t, search.Conversation, "cafe opens at 10", "")
		v.remember(t, search.Preference, "I prefer window seats", "")
		v.remember(t, search.Preference, "I prefer aisle seats", "")
		assert.Equal(t, []string{"I prefer aisle seats", "cafe opens at 10", "cafe opens at 9"}, v.remembered(t, ""))
		newer := v.memories(t, "?q=seats")[0]
		assert.Equal(t, "I prefer window seats", newer.Replaces)

		v.remember(t, search.Conversation, "A window seat costs 9 euros", "")
		v.expect(t, http.StatusNoContent, http.MethodPost, "/memories/"+newer.ID+"/undo", nil)
		assert.Equal(t, []string{"I prefer window seats"}, v.remembered(t, "?type=preference"))
		assert.Equal(t, []string{"A window seat costs 9 euros"}, v.remembered(t, "?q=euros&for_model=true"))
		v.expect(t, http.StatusNoContent, http.MethodDelete, "/memories/"+v.memories(t, "?type=preference")[0].ID, nil)
		assert.Equal(t, []string{"A […] costs 9 euros"}, v.remembered(t, "?q=euros&for_model=true"))
		assert.Empty(t, v.remembered(t, "?q=window&for_model=true"))
		assert.Equal(t, []string{"A window seat costs 9 euros"}, v.remembered(t, "?q=window"))
	})

	t.Run("bad memories", func(t *testing.T) {
		v := person(t)
		for _, body := range []object{
			{"type": "conversation", "text": " \n"}, {"type": "note", "text": "x"}, {"type": "conversation", "text": "x", "url": "javascript:alert(1)"},
		} {
			v.expect(t, http.StatusUnprocessableEntity, http.MethodPost, "/memories", body)
		}
		assert.Empty(t, v.memories(t, ""))
	})

	t.Run("secrets", func(t *testing.T) {
		v := person(t)
		v.remember(t, search.Conversation, "before: zebrafinch", "")
		v.create(t, "/secrets", object{"name": "bank", "site": "bank.example", "value": "zebrafinch"})
		v.remember(t, search.Conversation, "posted: zebrafinch", "")
		file := `{"format": "errand-memories", "version": 1, "memories": [{"type": "conversation", "text": "imported: zebrafinch"}]}`
		assert.Equal(t, search.Imported{Added: 1, Redacted: 1}, fetch[search.Imported](t, v, http.MethodPost, "/memory/import", []byte(file)))
		v.expect(t, http.StatusOK, http.MethodPatch, "/memory/settings", object{"capture_sites": []string{"bank.example"}})
		v.expect(t, http.StatusOK, http.MethodPost, "/memory/captures", api.Capture{URL: "https://bank.example/", Text: "captured: zebrafinch"})
		assert.Empty(t, v.memories(t, "?q=zebrafinch"))
		assert.ElementsMatch(t, []string{"before: {{bank}}", "posted: {{bank}}", "imported: {{bank}}", "captured: {{bank}}"}, v.remembered(t, ""))
	})

	t.Run("export and import", func(t *testing.T) {
		v := person(t)
		file, err := os.ReadFile("testdata/memories-v1.json")
		require.NoError(t, err)
		for cause, broken := range map[string]string{
			"line 8 is not valid JSON":               strings.Replace(string(file), "false,", "no,", 1),
			"update Errand":                          strings.Replace(string(file), `"version": 1`, `"version": 2`, 1),
			`memory 2 of 2: unknown field \"print\"`: strings.Replace(string(file), "fingerprint", "print", 1),
			"memory 2 of 2: created_at":              strings.Replace(string(file), "2021-01-02T03:04:05Z", "02/01/2021", 1),
			"only the user's own words":              strings.Replace(string(file), "page_summary", "preference", 1),
			"not UTF-8":                              strings.Replace(string(file), "é", "\xe9", 1),
			"no export of memories":                  "[]",
		} {
			assert.Contains(t, v.expect(t, http.StatusUnprocessableEntity, http.MethodPost, "/memory/import", []byte(broken)).body, cause)
		}
		require.Empty(t, v.memories(t, ""))

		assert.Equal(t, search.Imported{Added: 2}, fetch[search.Imported](t, v, http.MethodPost, "/memory/import", file))
		fromWindows, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(file)
		require.NoError(t, err)
		assert.Equal(t, search.Imported{Known: 2}, fetch[search.Imported](t, v, http.MethodPost, "/memory/import", fromWindows))
		v.expect(t, http.StatusOK, http.MethodPatch, "/memory/settings", object{"keep_days": search.KeepDays{PageSummary: 1}})
		assert.Equal(t, string(file), v.expect(t, http.StatusOK, http.MethodGet, "/memory/export", nil).body)
		assert.Len(t, v.memories(t, "?q=绿茶"), 1)
	})

	t.Run("an embeddings backend", func(t *testing.T) {
		v, m := r.admin(), r.backend(t, inTurn())
		m.HandleFunc("POST /v1/embeddings", func(w http.ResponseWriter, request *http.Request) {
			var asked struct{ Input []string }
			assert.NoError(t, json.NewDecoder(request.Body).Decode(&asked))
			var data []object
			for i, text := range asked.Input { // in reverse, as some servers answer
				vector := map[bool][]float64{true: {1, 0}, false: {0, 1}}[text == "sencha" || text == "drink"]
				data = append([]object{{"index": i, "embedding": vector}}, data...)
			}
			assert.NoError(t, json.NewEncoder(w).Encode(object{"data": data}))
		})
		v.remember(t, search.Conversation, "sencha", "")
		v.remember(t, search.Conversation, "bicycle", "")
		assert.Empty(t, v.memories(t, "?q=drink"))
		v.expect(t, http.StatusOK, http.MethodPatch, "/settings", object{"embeddings_backend_id": m.id})
		status := func() search.MemoryStatus {
			return fetch[search.MemoryStatus](t, v, http.MethodGet, "/memory/status", nil)
		}
		until(t, "the vectors", func() bool { return !status().Embedding })
		assert.Equal(t, []string{"sencha"}, v.remembered(t, "?q=drink"))
		m.close()
		assert.Equal(t, []string{"bicycle"}, v.remembered(t, "?q=bicycles"))
		assert.NotEmpty(t, status().EmbeddingsError)
	})
}
