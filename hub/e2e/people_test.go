package e2e

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
	"errand/agent/tasks"
	"errand/hub/api"
	"errand/hub/auth"
	"errand/hub/store"
)

func TestInvitations(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	invitation := fetch[api.Invitation](t, r.admin(), http.MethodPost, "/people", object{"name": " Zoë  Ng "})
	assert.False(t, invitation.Joined)
	r.admin().expect(t, http.StatusConflict, http.MethodPost, "/people", object{"name": "zoë ng"})
	r.admin().expect(t, http.StatusUnprocessableEntity, http.MethodPost, "/people", object{"name": "a\x1b[2Jb"})
	r.guest().expect(t, http.StatusUnauthorized, http.MethodPost, "/login", object{"name": "Zoë Ng", "password": ""})

	owner := fetch[api.LinkOwner](t, r.guest(), http.MethodPost, "/setup/owner", object{"secret": secretOf(invitation.Link.URL)})
	assert.Equal(t, "Zoë Ng", owner.Name)

	setup := object{"secret": secretOf(invitation.Link.URL), "name": "Admin", "password": goodPassword}
	r.guest().expect(t, http.StatusConflict, http.MethodPost, "/setup", setup)
	me := fetch[api.Me](t, r.useLink(t, invitation.Link.URL), http.MethodGet, "/me", nil)
	assert.Equal(t, "Zoë Ng", me.Name, "a taken name does not spend the link")
	assert.False(t, me.Admin)
	r.guest().expect(t, http.StatusUnauthorized, http.MethodPost, "/setup", setup)

	for _, typed := range []string{" Zoë  Ng ", "ZOË NG", "zoe\u0308 ng"} {
		r.guest().expect(t, http.StatusNoContent, http.MethodPost, "/login", object{"name": typed, "password": goodPassword})
		r.admin().expect(t, http.StatusConflict, http.MethodPost, "/people", object{"name": typed})
	}
}

func TestOnlyAnInvitationLastsAWeek(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	first := fetch[api.Me](t, r.admin(), http.MethodGet, "/me", nil)
	invited := fetch[api.Invitation](t, r.admin(), http.MethodPost, "/people", object{"name": "Ada"})
	for id, life := range map[string]time.Duration{first.ID: auth.SetupLife, invited.ID: auth.InvitationLife} {
		link := fetch[auth.Link](t, r.admin(), http.MethodPost, "/people/"+id+"/link", nil)
		assert.WithinDuration(t, time.Now().Add(life), link.ExpiresAt, life/2)
	}
}

func TestPasswordsAndTokens(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	ada := r.join(t, "Ada")
	logIn := func(status int, password string) httpReply {
		return r.guest().expect(t, status, http.MethodPost, "/login", object{"name": "Ada", "password": password})
	}
	phone := r.guest().loggedIn(t, logIn(http.StatusNoContent, goodPassword))
	token := fetch[api.Token](t, ada.visitor, http.MethodPost, "/tokens", object{"name": "script", "days": 7})
	require.NotNil(t, token.ExpiresAt)

	t.Run("a new password ends the other logins", func(t *testing.T) {
		ada.expect(t, http.StatusUnprocessableEntity, http.MethodPost, "/me/password", object{"current": "a guess", "password": "another password"})
		ada.expect(t, http.StatusNoContent, http.MethodPost, "/me/password", object{"current": goodPassword, "password": "another password"})
		phone.expect(t, http.StatusUnauthorized, http.MethodGet, "/me", nil)
		logIn(http.StatusUnauthorized, goodPassword)
		logIn(http.StatusNoContent, "another password")
	})
	t.Run("a token is shown once, and revoking it ends its stream", func(t *testing.T) {
		listed := ada.expect(t, http.StatusOK, http.MethodGet, "/tokens", nil).body
		assert.Contains(t, listed, token.ID)
		assert.NotContains(t, listed, token.Token)
		stream := r.bearer(token.Token).follow(t, "")
		ada.expect(t, http.StatusNoContent, http.MethodDelete, "/tokens/"+token.ID, nil)
		stream.upTo(t, nil)
		r.bearer(token.Token).expect(t, http.StatusUnauthorized, http.MethodGet, "/me", nil)
	})
	t.Run("an admin's link replaces a forgotten password", func(t *testing.T) {
		r.useLink(t, fetch[auth.Link](t, r.admin(), http.MethodPost, "/people/"+ada.id+"/link", nil).URL)
		ada.expect(t, http.StatusUnauthorized, http.MethodGet, "/me", nil)
		logIn(http.StatusNoContent, goodPassword)
	})
}

func TestRemovingAPersonEndsAllThatIsTheirs(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	asked, dropped := make(chan struct{}), make(chan struct{})
	r.backend(t, inTurn(http.HandlerFunc(func(_ http.ResponseWriter, request *http.Request) {
		close(asked)
		<-request.Context().Done()
		close(dropped)
	})))
	ada := r.join(t, "Ada")
	paired, code := ada.pairByHand(t, ""), ada.pairingSecret(t)
	closed := r.guest().connect(t, paired.Token).obey(browser.Result{})
	stream := ada.follow(t, "")
	ada.create(t, "/tasks", object{"goal": "Think", "browser_id": paired.BrowserID, "mode": "autonomous"})
	received(t, asked)

	r.admin().expect(t, http.StatusNoContent, http.MethodDelete, "/people/"+ada.id, nil)
	received(t, dropped)
	assert.EqualValues(t, browser.CloseUnpaired, received(t, closed))
	stream.upTo(t, nil)
	ada.expect(t, http.StatusUnauthorized, http.MethodGet, "/me", nil)
	r.guest().expect(t, http.StatusUnauthorized, http.MethodPost, "/pairings/redeem", object{"secret": code})
	r.guest().expect(t, http.StatusUnauthorized, http.MethodPost, "/login", object{"name": "Ada", "password": goodPassword})
	assert.JSONEq(t, `{"items": []}`, r.join(t, "Ada").send(t, http.MethodGet, "/tasks", nil).body, "the name is free, and brings nothing with it")
}

func TestTheLastAdminStays(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	first := "/people/" + fetch[api.Me](t, r.admin(), http.MethodGet, "/me", nil).ID
	m := r.backend(t, inTurn())
	hubID := fetch[api.HubHealth](t, r.guest(), http.MethodGet, "^/healthz", nil).HubID
	invitation := fetch[api.Invitation](t, r.admin(), http.MethodPost, "/people", object{"name": "Ada", "admin": true})
	r.admin().expect(t, http.StatusConflict, http.MethodDelete, first, nil) // Ada cannot log in yet
	r.admin().expect(t, http.StatusConflict, http.MethodPatch, first, object{"admin": false})

	ada := r.useLink(t, invitation.Link.URL)
	ada.expect(t, http.StatusNoContent, http.MethodDelete, first, nil)
	ada.expect(t, http.StatusConflict, http.MethodDelete, "/people/"+invitation.ID, nil)
	assert.Equal(t, "Ada", fetch[api.Me](t, r.bearer(r.hub.Contact.Token), http.MethodGet, "/me", nil).Name, "the command line still works")

	r.restart(t)
	assert.Empty(t, r.hub.SetupURL)
	assert.Equal(t, hubID, fetch[api.HubHealth](t, r.guest(), http.MethodGet, "^/healthz", nil).HubID)
	assert.Equal(t, m.id, r.hub.Default.ID)
}

func TestBackendsBelongToTheHub(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	ada := r.join(t, "Ada")
	stream := ada.follow(t, "")
	local, hosted := r.backend(t, inTurn()), r.backend(t, inTurn("From the admin's model."), object{"api_key": "sk-for-admins"})
	stream.upTo(t, func(event store.Event) bool { return event.Changed == store.BackendList })
	paired := ada.pairByHand(t, "")
	r.guest().connect(t, paired.Token).obey(browser.Result{})
	change := func(v visitor, edit object) { v.expect(t, http.StatusOK, http.MethodPatch, "/settings", edit) }
	settings := func(v visitor) tasks.Settings { return fetch[tasks.Settings](t, v, http.MethodGet, "/settings", nil) }
	start := func(t *testing.T) string {
		return "/tasks/" + ada.create(t, "/tasks", object{"goal": "Answer", "browser_id": paired.BrowserID, "mode": "autonomous"})
	}
	await := func(t *testing.T, path string, status tasks.Status) (task tasks.Task) {
		until(t, "the task to be "+string(status), func() bool {
			task = fetch[tasks.Task](t, ada.visitor, http.MethodGet, path, nil)
			return task.Status == status
		})
		return task
	}

	t.Run("her tasks use the admin's default", func(t *testing.T) {
		assert.Equal(t, "From the admin's model.", await(t, start(t), tasks.Done).Answer)
	})
	t.Run("she follows the admin's roles until she chooses her own", func(t *testing.T) {
		change(ada.visitor, object{"step_limit": 5})
		change(r.admin(), object{"vision_backend_id": local.id, "fallback_backend_ids": []string{local.id}})
		assert.Equal(t, []string{hosted.id, local.id, local.id}, settings(ada.visitor).BackendIDs())
		assert.Equal(t, 30, settings(r.admin()).StepLimit)

		change(ada.visitor, object{"acting_backend_id": local.id, "fallback_backend_ids": []string{}})
		change(r.admin(), object{"vision_backend_id": hosted.id})
		assert.Equal(t, []string{local.id, local.id}, settings(ada.visitor).BackendIDs())
		assert.Equal(t, hosted.id, settings(r.admin()).ActingBackendID)

		r.admin().expect(t, http.StatusNoContent, http.MethodDelete, "/backends/"+local.id, nil)
		assert.Empty(t, settings(ada.visitor).BackendIDs(), "nothing takes the place of her choice unasked")
		ada.expect(t, http.StatusNoContent, http.MethodDelete, "/settings/backends", nil)
		assert.Equal(t, []string{hosted.id, hosted.id}, settings(ada.visitor).BackendIDs())
	})
	t.Run("she never sees an address, even in a failure", func(t *testing.T) {
		hosted.Handle("/down/", http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }))
		r.admin().expect(t, http.StatusOK, http.MethodPatch, "/backends/"+hosted.id, object{"url": hosted.server.URL + "/down/v1"})
		path := start(t)
		seen := encode(await(t, path, tasks.WaitingBackend)) + ada.send(t, http.MethodGet, "/backends", nil).body
		assert.NotContains(t, seen, strings.TrimPrefix(hosted.server.URL, "http://"))
		assert.NotContains(t, seen, "sk-for-admins")
		ada.expect(t, http.StatusOK, http.MethodPost, path+"/stop", nil)
	})
	t.Run("the admin's edit wakes her waiting task", func(t *testing.T) {
		busy := newModel(t, func(prompt) any {
			return refusal(http.StatusTooManyRequests, `{"error": {"message": "Slow down"}}`, "Retry-After", "600")
		})
		r.config.Patience *= 100
		r.restart(t)
		r.guest().connect(t, paired.Token).obey(browser.Result{})
		r.admin().expect(t, http.StatusOK, http.MethodPatch, "/backends/"+hosted.id, object{"url": busy.server.URL})
		path := start(t)
		await(t, path, tasks.WaitingBackend)
		r.admin().expect(t, http.StatusOK, http.MethodPatch, "/backends/"+hosted.id, object{"url": hosted.server.URL})
		await(t, path, tasks.Done)
	})
}
