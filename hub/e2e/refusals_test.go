package e2e

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/hub/api"
	"errand/hub/client"
	"errand/scheduler/webhook"
)

func TestRefusalsAreWordedForAPerson(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	for _, wrong := range []struct {
		method, path string
		body         any
		key, message string
	}{
		{http.MethodPost, "/tokens", object{"name": " "}, "field_empty", "“name” cannot be empty."},
		{http.MethodPost, "/people", object{"name": strings.Repeat("a", 65)}, "field_long", "“name” takes 64 characters at most."},
		{http.MethodPatch, "/settings", object{"step_limit": 0}, "field_low", "“step_limit” must be 1 or more."},
		{http.MethodPatch, "/settings", object{"step_limit": 1.5}, "field_fraction", "“step_limit” must be a whole number."},
		{http.MethodPost, "/webhooks", object{"url": "https://a.test", "token": "é"}, "field_unfit", "“token” does not take that value."},
		{http.MethodPost, "/files?name=empty.csv", []byte{}, "request_empty_file", "The file is empty."},
		{http.MethodPost, "/backends", object{"name": "a", "url": "ftp://a.test", "model": "m"}, "address_scheme", "The address must start with"},
		{http.MethodPatch, "/policy", object{"block": []string{"a b"}}, "not_a_site", `"a b" is not a site.`},
		{http.MethodPost, "/memory/import", []byte("{,"), "memory_not_imported", "line 1 is not valid JSON at column 2"},
		{http.MethodPost, "/people", object{"name": "ADMIN"}, "name_taken", `Someone is already called "ADMIN".`},
	} {
		err := r.client.Do(t.Context(), wrong.method, wrong.path, wrong.body, nil)
		var refused *client.Error
		require.ErrorAs(t, err, &refused)
		assert.Contains(t, refused.Message, wrong.message, "on the command line")
		assert.NotContains(t, refused.Message, "expected")

		caller := r.admin().with("Content-Type", "application/json")
		if _, isFile := wrong.body.([]byte); isFile {
			caller = caller.with("Content-Type", "application/octet-stream")
		}
		var problem api.ErrorModel
		require.NoError(t, json.Unmarshal([]byte(caller.send(t, wrong.method, wrong.path, wrong.body).body), &problem))
		require.NotNil(t, problem.Failure, wrong.path)
		assert.Equal(t, wrong.key, problem.Failure.Key)
	}
}

func TestWebhooksOnOneHostDiffer(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	for _, topic := range []string{"errands-of-ada-x7k2", "home"} {
		r.admin().create(t, "/webhooks", object{"url": "https://ntfy.test/" + topic})
	}
	hooks := items[webhook.Webhook](t, r, "/webhooks")
	assert.Equal(t, []string{"x7k2", "e"}, []string{hooks[0].Ending, hooks[1].Ending})
}
