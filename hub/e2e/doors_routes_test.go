package e2e

import (
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/browser"
	"errand/hub/api"
	"errand/hub/store"
)

// private is in everything of Ada's, and must reach nobody else.
const private = "adas-private-words"

type rank int

const (
	anyone rank = iota
	aBrowser
	aPerson
	anAdmin
)

// household is a hub with an admin, Ada and Bob.
type household struct {
	*rig
	model            *model
	ada, bob         visitor
	adasBrowser      api.Paired
	bobsBrowserToken string
}

func newHousehold(t *testing.T) *household {
	t.Helper()
	h := &household{rig: newRig(t)}
	h.model = h.backend(t, func(prompt) any { return step{Tool: "ask_user", Args: object{"question": private}} })
	withToken := func(name string) visitor {
		return h.bearer(fetch[api.Token](t, h.join(t, name).visitor, http.MethodPost, "/tokens", object{"name": "test"}).Token)
	}
	h.ada, h.bob = withToken("Ada"), withToken("Bob")
	h.bobsBrowserToken = h.bob.pairByHand(t, "Bob's").Token
	h.renewAdasBrowser(t)
	for _, makeOne := range adasThings {
		makeOne(t, h)
	}
	return h
}

func (h *household) renewAdasBrowser(t *testing.T) {
	t.Helper()
	h.adasBrowser = h.ada.pairByHand(t, private)
	h.guest().connect(t, h.adasBrowser.Token).obey(browser.Result{Text: private})
}

var placeholder = regexp.MustCompile(`\{[a-z_-]+\}`)

// request fills a route's placeholders with new things, and reports whether any is Ada's.
func (h *household) request(t *testing.T, route string) (method, path string, body any, adas bool) {
	t.Helper()
	h.renewAdasBrowser(t)
	fill := func(text string) string {
		return placeholder.ReplaceAllStringFunc(text, func(written string) string {
			name := strings.Trim(written, "{}")
			if makeOne := hubsThings[name]; makeOne != nil {
				return makeOne(t, h)
			}
			require.Contains(t, adasThings, name, "say in adasThings how to make one")
			adas = true
			return adasThings[name](t, h)
		})
	}
	method, path, _ = strings.Cut(route, " ")
	path = fill(regexp.MustCompile(`([a-z_-]+)/\{id\}`).ReplaceAllString(path, "$1/{$1}") + doors[route].query)
	if path == "/healthz" {
		path = "^" + path
	}
	if body = doors[route].body; body != nil {
		if _, raw := body.([]byte); !raw {
			body = []byte(fill(encode(body)))
		}
	}
	return method, path, body, adas
}

func TestEveryRouteHasARow(t *testing.T) {
	t.Parallel()
	var described []string
	for path, methods := range fetch[struct {
		Paths map[string]map[string]struct{ Security *[]any }
	}](t, newRig(t).guest(), http.MethodGet, "/openapi.json", nil).Paths {
		for method, operation := range methods {
			route := strings.ToUpper(method) + " " + strings.TrimPrefix(path, api.Prefix)
			described = append(described, route)
			row, listed := doors[route]
			require.NotNil(t, operation.Security, route)
			assert.True(t, listed, "add %q to doors", route)
			assert.True(t, !listed || (row.least == anyone) == (len(*operation.Security) == 0), "the security of %s", route)
		}
	}
	assert.Subset(t, described, slices.Collect(maps.Keys(doors)))
}

func TestEveryRouteAsEveryCaller(t *testing.T) {
	t.Parallel()
	h := newHousehold(t)
	for _, route := range slices.Sorted(maps.Keys(doors)) {
		t.Run(route, func(t *testing.T) {
			row := doors[route]
			method, path, body, adas := h.request(t, route)
			try := func(who string, v visitor, has rank, isAda bool) {
				reply := v.send(t, method, path, body)
				if !isAda {
					assert.NotContains(t, reply.body, private, who)
				}
				var wanted []int
				switch {
				case has < row.least && has == anyone, row.status == http.StatusUnauthorized:
					wanted = []int{http.StatusUnauthorized, http.StatusTooManyRequests}
				case has < row.least:
					wanted = []int{http.StatusForbidden}
				case adas && !isAda && has == aBrowser:
					wanted = []int{http.StatusForbidden, http.StatusNotFound}
				case adas && !isAda:
					wanted = []int{http.StatusNotFound}
				case row.status != 0:
					wanted = []int{row.status}
				default:
					wanted = []int{http.StatusOK, http.StatusCreated, http.StatusAccepted, http.StatusNoContent}
				}
				assert.Contains(t, wanted, reply.status, "%s: %.300s", who, reply.body)
			}
			try("a guest", h.guest(), anyone, false)
			try("a guest from the extension's origin", h.guest().with("Origin", extensionOrigin), anyone, false)
			try("Bob's browser", h.bearer(h.bobsBrowserToken), aBrowser, false)
			try("Bob", h.bob, aPerson, false)
			try("the admin", h.admin(), anAdmin, false)
			try("Ada's browser", h.bearer(h.adasBrowser.Token), aBrowser, true)
			method, path, body, _ = h.request(t, route) // her browser may have used the things up
			try("Ada", h.ada, aPerson, true)
		})
	}
}

func TestEventsReachTheirOwnerAlone(t *testing.T) {
	t.Parallel()
	h := newHousehold(t)
	streams := map[string]eventStream{}
	for who, v := range map[string]visitor{
		"Ada": h.ada, "Ada's browser": h.bearer(h.adasBrowser.Token), "Bob": h.bob, "Bob's browser": h.bearer(h.bobsBrowserToken), "the admin": h.admin(),
	} {
		streams[who] = v.follow(t, "?after=0")
	}
	taskID := h.question(t).TaskID
	streams["Bob, on her task"] = h.bob.follow(t, "?after=0&task_id="+taskID)
	streams["Bob, on her task"].upTo(t, func(store.Event) bool { return true })
	for who, stream := range streams {
		if strings.HasPrefix(who, "Ada") {
			heard := stream.upTo(t, func(event store.Event) bool { return event.Approval != nil && event.Approval.TaskID == taskID })
			assert.Contains(t, encode(heard), private, who)
			delete(streams, who)
		}
	}
	h.stop(t) // ends the streams, so that all they ever held is read
	for who, stream := range streams {
		heard := encode(stream.upTo(t, nil))
		assert.NotContains(t, heard, private, who)
		assert.NotContains(t, heard, taskID, who)
	}
}
