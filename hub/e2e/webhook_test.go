package e2e

import (
	"context"
	"mime"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
	"errand/scheduler"
	"errand/scheduler/webhook"
)

func TestWebhooks(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	paired := r.admin().pairByHand(t, "Approvals")
	r.browserID = paired.BrowserID
	r.admin().connect(t, paired.Token).obey(browser.Result{Text: "A page"})
	add := func(t *testing.T, v visitor, body object) string {
		path := "/webhooks/" + v.create(t, "/webhooks", body)
		t.Cleanup(func() { _ = v.open(context.Background(), t, http.MethodDelete, path, nil).Body.Close() })
		return path
	}

	t.Run("an approval and a result arrive as text", func(t *testing.T) {
		const token, answer = "tk_only_for_the_receiver", "Prêt\r\nActions: view, \"x\""
		plain, ntfy := newReceiver(r.site, "plain"), newReceiver(r.site, "secret-topic")
		add(t, r.admin(), object{"url": plain.URL})
		add(t, r.admin(), object{"url": ntfy.URL, "format": "ntfy", "token": token})
		r.backend(t, inTurn(step{Tool: "ask_user", Args: object{"question": "Which tea?"}}, answer))
		path := r.schedule(t, object{"name": "Thé\r\nClick: http://site.test", "goal": "Make tea"})
		call[object](t, r, http.MethodPost, path+"/runs", nil)

		asked := plain.take(t, 1)[0].News
		assert.Equal(t, []any{scheduler.NeedsApproval, "Which tea?"}, []any{asked.Event, asked.Message})
		assert.Equal(t, "high", ntfy.take(t, 1)[0].Get("Priority"))
		plain.status.Store(http.StatusBadGateway)
		call[object](t, r, http.MethodPost, "/approvals/"+asked.ApprovalID, object{"approve": true})

		tries := plain.take(t, 2)
		assert.Equal(t, tries[0].Body, tries[1].Body)
		assert.Equal(t, answer, tries[0].News.Message)
		pushed := ntfy.take(t, 1)[0]
		title, err := new(mime.WordDecoder).DecodeHeader(pushed.Get("Title"))
		require.NoError(t, err)
		assert.Equal(t, []string{"Thé Click: http://site.test: finished", answer, "Bearer " + token, "", ""},
			[]string{title, pushed.Body, pushed.Get("Authorization"), pushed.Get("Click"), pushed.Get("Actions")})

		kept := r.admin().expect(t, http.StatusOK, http.MethodGet, "/webhooks", nil).body
		for _, name := range []string{"errand.db", "errand.db-wal"} {
			data, err := os.ReadFile(filepath.Join(r.config.DataDir, name))
			require.NoError(t, err)
			kept += string(data)
		}
		assert.False(t, strings.Contains(kept, token) || strings.Contains(kept, "secret-topic"), "a secret can be read back")
	})

	t.Run("each gets its title and its message in its own language", func(t *testing.T) {
		english, french := newReceiver(r.site, "english"), newReceiver(r.site, "french")
		add(t, r.admin(), object{"url": english.URL})
		path := add(t, r.admin(), object{"url": french.URL, "language": "pt-BR"})
		call[object](t, r, http.MethodPost, path+"/test", nil)
		assert.Equal(t, "Isto é um teste.", french.take(t, 1)[0].News.Message)
		r.admin().expect(t, http.StatusUnprocessableEntity, http.MethodPatch, path, object{"language": "xx"})
		call[object](t, r, http.MethodPatch, path, object{"language": "fr"})

		r.backend(t, inTurn("", "", "", ""))
		call[object](t, r, http.MethodPost, r.schedule(t, object{"name": "Thé", "goal": "Make tea"})+"/runs", nil)
		plain, told := english.take(t, 1)[0].News, french.take(t, 1)[0].News
		assert.Equal(t, []string{"Thé: failed", "Thé: échec"}, []string{plain.Title, told.Title})
		assert.Contains(t, told.Message, "modèle")
		told.Title, told.Message = plain.Title, plain.Message
		assert.Equal(t, plain, told, "what a program reads")
	})

	t.Run("a redirect is not followed", func(t *testing.T) {
		moved := newReceiver(r.site, "moved")
		moved.status.Store(http.StatusTemporaryRedirect)
		path := add(t, r.admin(), object{"url": moved.URL})
		assert.Contains(t, call[webhook.Webhook](t, r, http.MethodPost, path+"/test", nil).LastError, "redirects")
		assert.Empty(t, r.site.seen())
		assert.Empty(t, call[webhook.Webhook](t, r, http.MethodPost, path+"/test", nil).LastError)
	})

	t.Run("only an admin's may lead to the hub's own machine", func(t *testing.T) {
		ada := r.join(t, "Ada").visitor
		path := add(t, ada, object{"url": r.site.OtherURL + "/hit?inward"})
		assert.Contains(t, fetch[webhook.Webhook](t, ada, http.MethodPost, path+"/test", nil).LastError, "only an admin")
		assert.Empty(t, r.site.seen())
	})

	t.Run("bad input names its field", func(t *testing.T) {
		refused := func(path string, body object, field string) {
			assert.Contains(t, r.admin().expect(t, http.StatusUnprocessableEntity, http.MethodPost, path, body).body, field)
		}
		refused("/webhooks", object{"url": "ftp://site.test"}, "url")
		refused("/webhooks", object{"url": r.site.URL, "token": "a\r\nb"}, "token")
		for field, body := range map[string]object{
			"body.at": {"goal": "x", "at": "2020-01-01T00:00:00Z"}, "body.cron": {"goal": "x", "cron": "daily"}, "goal": {"every": "1h"},
			"body.start_url": {"watch": object{}, "every": "1h"}, "body.timezone": {"goal": "x", "every": "1h", "timezone": "Lisbon"},
		} {
			body["name"], body["browser_id"] = "Bad", r.browserID
			refused("/schedules", body, field)
		}
	})
}
