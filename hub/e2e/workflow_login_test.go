package e2e

import (
	"fmt"
	"net/http"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/ask"
	"errand/agent/tasks"
	"errand/agent/workflow"
)

const ledgerPassword = "plum-stone-42"

// ledger is a table of several pages at /ledger, behind a login at /enter.
type ledger struct {
	loggedIn      atomic.Bool
	pages, logins atomic.Int32
}

func newLedger(s *site) *ledger {
	l := &ledger{}
	l.pages.Store(2)
	s.HandleFunc("/enter", func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("user") == "ada" && r.FormValue("word") == ledgerPassword {
			l.loggedIn.Store(true)
			l.logins.Add(1)
		}
		if l.loggedIn.Load() {
			http.Redirect(w, r, "/ledger", http.StatusSeeOther)
			return
		}
		fmt.Fprint(w, `<!doctype html><form method="post"><label>User <input name="user"></label>
			<label>Password <input type="password" name="word"></label><button>Log in</button></form>`)
	})
	s.HandleFunc("/ledger", func(w http.ResponseWriter, r *http.Request) {
		if !l.loggedIn.Load() {
			http.Redirect(w, r, "/enter", http.StatusSeeOther)
			return
		}
		page, _ := strconv.Atoi(r.FormValue("page"))
		w.Header().Set("Cache-Control", "no-store")
		fmt.Fprintf(w, `<!doctype html><table><tr><th>Entry<th>Sum<tr><td>a%d<td>1<tr><td>b%[1]d<td>2</table>`, page)
		if page+1 < int(l.pages.Load()) {
			fmt.Fprintf(w, `<a href="?page=%d">Next</a>`, page+1)
		} else {
			fmt.Fprint(w, `<a href="#" aria-disabled="true">Next</a>`)
		}
	})
	return l
}

func TestWorkflowsBehindALogin(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	books := newLedger(r.site)
	login, _ := r.teach(t, "Log in as ada with "+ledgerPassword, r.site.URL+"/enter", fills("User", "ada"), fills("Password", ledgerPassword), clicks("Log in"))
	pull, model := r.teach(t, "Pull the ledger", r.site.URL+"/ledger", step{Tool: "extract_data"}, clicks("Next"), step{Tool: "extract_data"})
	books.pages.Store(3)
	pulledAll := func(t *testing.T, task tasks.Task) {
		t.Helper()
		assert.Zero(t, task.Usage.ModelCalls)
		require.Len(t, task.Replay.Tables, 1)
		rows := call[[]map[string]string](t, r, http.MethodGet, "/files/"+task.Replay.Tables[0]+"?format=json", nil)
		require.Len(t, rows, 6)
		assert.Equal(t, "b2", rows[5]["Entry"])
	}

	t.Run("a password becomes the name of a secret", func(t *testing.T) {
		assert.NotContains(t, encode(login), ledgerPassword)
		books.loggedIn.Store(false)
		assert.Equal(t, workflow.CodeNoSecret, r.await(t, r.startReplay(t, login.ID, nil), tasks.Failed).Error.Code)
		call[object](t, r, http.MethodPost, "/secrets", object{"name": login.Steps[1].Secret, "site": r.site.URL, "value": ledgerPassword})
	})

	t.Run("with no saved login it waits as logged out, and asks no model", func(t *testing.T) {
		id := r.startReplay(t, pull.ID, nil)
		waiting := r.approval(t, id)
		assert.Equal(t, ask.Handover, waiting.Kind)
		assert.Contains(t, waiting.Summary, "Logged out")
		books.loggedIn.Store(true)
		call[object](t, r, http.MethodPost, "/approvals/"+waiting.ID, object{"approve": true})
		pulledAll(t, r.finish(t, id))
		_, sides := model.requests()
		assert.NotContains(t, encode(sides), "Log in")
	})

	t.Run("a login is passed over while the session holds", func(t *testing.T) {
		r.replayFree(t, login.ID, nil)
		assert.EqualValues(t, 1, books.logins.Load())
	})

	t.Run("the saved login runs, under the one consent", func(t *testing.T) {
		call[object](t, r, http.MethodPatch, "/workflows/"+login.ID, object{})
		consent := call[workflow.Consent](t, r, http.MethodGet, "/workflows/"+pull.ID+"/consent", nil)
		assert.Equal(t, inWords(login.Steps[1:]), inWords(consent.Steps))
		books.loggedIn.Store(false)
		rows := r.finishBatch(t, r.startBatch(t, pull.ID, object{"rows": []object{{}}, "consent": consent.Digest}))
		pulledAll(t, r.finish(t, rows[0].TaskID))
		assert.EqualValues(t, 2, books.logins.Load())
	})

	t.Run("the same application at another port is not sent that login", func(t *testing.T) {
		other := newSite(t)
		otherBooks := newLedger(other)
		id := r.admin().create(t, "/workflows/import", object{
			"kind": "errand-workflow", "format": 1, "name": "Other ledger", "start_url": other.URL + "/ledger", "steps": []object{{"do": "extract"}},
		})
		run := r.startReplay(t, id, nil)
		waiting := r.approval(t, run)
		assert.Equal(t, ask.Handover, waiting.Kind)
		call[object](t, r, http.MethodPost, "/approvals/"+waiting.ID, object{"approve": false})
		r.await(t, run, tasks.Failed)
		assert.Zero(t, otherBooks.logins.Load())
	})

	t.Run("a link and an opened address get the present token, and none is kept", func(t *testing.T) {
		var session, taken atomic.Int32
		token := func() string { return fmt.Sprint("9f86d081884c7d65", session.Load()) }
		r.site.HandleFunc("/notes", func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("id") == "7" && r.FormValue("_guard") == token() {
				taken.Add(1)
			}
			fmt.Fprintf(w, `<!doctype html><a href="?id=7&_guard=%s">Show</a>`, token())
		})
		visit := step{Tool: "navigate", Args: object{"url": r.site.URL + "/notes?id=7&_guard=" + token()}}
		notes, _ := r.teach(t, "Show the note", r.site.URL+"/notes", visit, clicks("Show"))
		assert.NotContains(t, r.admin().send(t, http.MethodGet, "/workflows/"+notes.ID+"/export", nil).body, token())
		session.Add(1)
		taken.Store(0)
		r.replayFree(t, notes.ID, nil)
		assert.EqualValues(t, 2, taken.Load())
	})
}
