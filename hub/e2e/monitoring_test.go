package e2e

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/llm"
)

// Whatever a person, a page or a model says here holds the word, in the ways that succeed and in those that fail.
func TestMetricsAndLogsHoldNoTextAndNoSecret(t *testing.T) {
	t.Parallel()
	const word = "zebrafinch"
	dir := t.TempDir()
	p := launch(t, dir, []string{"ERRAND_ADMIN_TOKEN=" + adminToken}, "serve", "--log-format=json", "--log-level=debug", "--metrics-listen=127.0.0.1:0")
	r := served(t, p, dir)
	admin := r.admin()
	paired := admin.pairByHand(t, word)
	r.browserID = paired.BrowserID
	r.standInFor(t, paired.Token, "The page says "+word)
	admin.create(t, "/secrets", object{"name": word, "site": word + ".test", "value": "secret-" + word})
	admin.create(t, "/memories", object{"type": "conversation", "text": word})
	r.backend(t, inTurn(
		step{Tool: "read_page"}, step{Tool: "find_in_page", Args: object{"query": word}}, step{Tool: word}, "It says "+word,
		refusal(http.StatusUnauthorized, `{"error": {"message": "no `+word+`", "code": "`+word+`"}}`),
	), object{"name": word, "api_key": "key-" + word})
	assert.Contains(t, r.finish(t, r.task(t, "Find "+word, "")).Answer, word)
	r.endsWith(t, r.task(t, "Find "+word+" again", ""), string(llm.CodeAuth))
	admin.send(t, http.MethodPost, "/browsers/"+r.browserID+"/tools/"+word, object{})
	admin.send(t, http.MethodGet, "/memories?q="+word, nil)
	admin.send(t, http.MethodGet, "/tasks/"+word, nil)
	admin.send(t, word, "^/"+word, nil)
	r.bearer(word).send(t, http.MethodGet, "/me", nil)
	r.guest().send(t, http.MethodPost, "/login", object{"name": word, "password": word})

	scraper := r.guest()
	scraper.base = strings.TrimSuffix(p.says(t, `http://[\d.:]+/metrics`), "/metrics")
	figures := scraper.expect(t, http.StatusOK, http.MethodGet, "^/metrics", nil).body
	for _, line := range []string{
		`errand_tasks_total{code="",kind="goal",status="done"} 1`, `errand_tasks_total{code="auth",kind="goal",status="error"} 1`,
		`errand_actions_total{state="done",tool="find_in_page"} 1`, `errand_task_duration_seconds_count 2`, `errand_browsers_online 1`,
		`errand_http_requests_total{route="GET /api/v1/tasks/:id",status="404"} 1`,
	} {
		assert.Contains(t, figures, "\n"+line+"\n")
	}
	scraper.expect(t, http.StatusNotFound, http.MethodGet, "/me", nil)

	p.stop()
	var messages []string
	for line := range strings.Lines(p.output.String()) {
		if strings.HasPrefix(line, "{") { // the rest is the greeting, on standard output
			var record struct{ Msg string }
			require.NoError(t, json.Unmarshal([]byte(line), &record))
			messages = append(messages, record.Msg)
		}
	}
	assert.Subset(t, messages, []string{"a task ended", "an action ended", "a request was answered"})
	for _, private := range []string{word, paired.Token, adminToken, r.hub.Contact.Token} {
		assert.NotContains(t, strings.ToLower(figures+p.output.String()), strings.ToLower(private))
	}
}
