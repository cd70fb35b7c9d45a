package e2e

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/secret"
	"errand/agent/workflow"
)

func TestSecretsOfOneNameAreKeptApart(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	store := func(status int, place object) string {
		t.Helper()
		place["name"], place["value"] = "word", "plum-stone-42"
		return r.admin().expect(t, status, http.MethodPost, "/secrets", place).body
	}
	for range 2 { // the second time, each replaces itself
		store(http.StatusCreated, object{"site": "wiki.test"})
		store(http.StatusCreated, object{"site": "shop.test"})
		store(http.StatusCreated, object{"site": "http://wiki.test:81/login"})
		store(http.StatusCreated, object{"application": "https://wiki.test/a", "account": "ada"})
		store(http.StatusCreated, object{"application": "https://wiki.test/a", "account": "eve"})
	}
	before := items[secret.Secret](t, r, "/secrets")
	var places []string
	for _, stored := range before {
		places = append(places, stored.Account+"@"+stored.Where())
	}
	assert.ElementsMatch(t, []string{
		"@wiki.test", "@shop.test", "@http://*.wiki.test:81/", "ada@https://wiki.test/a/", "eve@https://wiki.test/a/",
	}, places)

	store(http.StatusPreconditionFailed, object{"application": "https://WIKI.test:443/a/", "account": " Ada", "only_new": true})
	for cause, place := range map[string]object{
		"is not a site":       {},
		"either":              {"site": "wiki.test", "application": "https://wiki.test/"},
		"application's addre": {"application": "ftp://wiki.test/"},
		"Anybody":             {"application": "https://*.github.io/"},
		"braces":              {"site": "wiki.test", "account": "{{word}}"},
	} {
		assert.Contains(t, store(http.StatusUnprocessableEntity, place), cause)
	}
	r.restart(t)
	assert.Equal(t, before, items[secret.Secret](t, r, "/secrets"))

	id := r.admin().create(t, "/workflows/import", []byte(`{"kind": "errand-workflow", "format": 1, "name": "Log in",
		"start_url": "https://wiki.test/a/login", "params": [{"name": "user", "default": "ops"}], "steps": [
		{"do": "fill", "on_login": true, "target": {"role": "textbox", "name": "User"}, "value": "${user}"},
		{"do": "fill", "on_login": true, "target": {"role": "textbox", "name": "Password"}, "secret": "word"}]}`))
	needs := items[workflow.SecretNeed](t, r, "/workflows/"+id+"/secrets")
	require.Len(t, needs, 1)
	var accounts []string
	for _, stored := range needs[0].Stored {
		accounts = append(accounts, stored.Account)
	}
	assert.ElementsMatch(t, []string{"ops", "ada", "eve"}, accounts)
}
