package e2e

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"errand/hub/store"
	"errand/scheduler"
)

// schedule adds an autonomous schedule that is due only in half a day, and returns its path.
func (r *rig) schedule(t *testing.T, fields object) string {
	t.Helper()
	cron := fmt.Sprintf("0 %d * * *", (time.Now().UTC().Hour()+12)%24)
	body := object{"name": "Errand", "browser_id": r.browserID, "mode": "autonomous", "cron": cron}
	maps.Copy(body, fields)
	path := "/schedules/" + call[scheduler.Schedule](t, r, http.MethodPost, "/schedules", body).ID
	t.Cleanup(func() { _ = r.admin().open(context.Background(), t, http.MethodDelete, path, nil).Body.Close() })
	return path
}

// lastRun waits until the latest run has ended.
func (r *rig) lastRun(t *testing.T, path string) (run scheduler.Run) {
	t.Helper()
	until(t, "a run to end", func() bool {
		if runs := items[scheduler.Run](t, r, path+"/runs"); len(runs) > 0 {
			run = runs[0]
		}
		return run.EndedAt != nil
	})
	return run
}

func (r *rig) runNow(t *testing.T, path string, wanted scheduler.State) scheduler.Run {
	t.Helper()
	call[scheduler.Run](t, r, http.MethodPost, path+"/runs", nil)
	run := r.lastRun(t, path)
	require.Equal(t, wanted, run.State, run.Text)
	return run
}

// downSince restarts the hub as if it had been down since a daily schedule's time, some days ago.
func (r *rig) downSince(t *testing.T, path string, days int) {
	t.Helper()
	id := call[scheduler.Schedule](t, r, http.MethodGet, path, nil).ID
	r.stop(t)
	rows, err := store.Location{Dir: r.config.DataDir, URL: r.config.Database}.Open(t.Context())
	require.NoError(t, err)
	hub, err := rows.EnsureHub(t.Context())
	require.NoError(t, err)
	schedule, err := rows.Schedule(t.Context(), hub.OwnerID, id)
	require.NoError(t, err)
	schedule.NextRunAt = new(schedule.NextRunAt.AddDate(0, 0, -days))
	require.NoError(t, rows.SaveStep(t.Context(), scheduler.Step{Schedule: &schedule}))
	require.NoError(t, rows.Close())
	r.start(t)
}

// members is the part of a site that needs a login.
type members struct {
	*site
	session atomic.Int64
}

func newMembers(s *site) *members {
	m := &members{site: s}
	s.page("signin", `<h1>Welcome</h1><form action="/welcome" method="post"><label>Password <input type="password"></label><button>Sign in</button></form>`)
	s.HandleFunc("/welcome", func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "member", Value: fmt.Sprint(m.session.Load()), Path: "/"})
		fmt.Fprint(w, "You are in.")
	})
	s.HandleFunc("/members/{page}", func(w http.ResponseWriter, r *http.Request) {
		if cookie, err := r.Cookie("member"); err != nil || cookie.Value != fmt.Sprint(m.session.Load()) {
			http.Redirect(w, r, "/signin", http.StatusFound)
			return
		}
		r.URL.Path = "/" + r.PathValue("page")
		s.ServeHTTP(w, r)
	})
	return m
}

func (m *members) page(name, body string) string {
	m.site.page(name, body)
	return m.URL + "/members/" + name
}

func (m *members) logIn(t *testing.T, r *rig) {
	t.Helper()
	require.True(t, r.tool(t, "navigate", object{"url": m.URL + "/welcome"}).OK)
}

func (m *members) logOut() { m.session.Add(1) }

// receiver stands for a webhook or an ntfy server.
type receiver struct {
	URL    string
	status atomic.Int32 // of the next answer; later ones are 200

	mu       sync.Mutex
	requests []delivered
}

type delivered struct {
	http.Header
	Body string
	News scheduler.News
}

func newReceiver(s *site, name string) *receiver {
	in := &receiver{URL: s.URL + "/" + name}
	s.HandleFunc("/"+name, func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		got := delivered{Header: r.Header, Body: string(body)}
		_ = json.Unmarshal(body, &got.News) // ntfy's is plain text
		in.mu.Lock()
		defer in.mu.Unlock()
		in.requests = append(in.requests, got)
		if status := in.status.Swap(0); status != 0 {
			http.Redirect(w, r, "/hit?redirected", int(status))
		}
	})
	return in
}

// take waits for that many requests, and forgets them.
func (in *receiver) take(t *testing.T, count int) (got []delivered) {
	t.Helper()
	until(t, "the webhook", func() bool {
		in.mu.Lock()
		defer in.mu.Unlock()
		if got = slices.Clone(in.requests); len(got) >= count {
			in.requests = nil
		}
		return len(got) >= count
	})
	require.Len(t, got, count)
	return got
}
