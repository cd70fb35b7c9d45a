package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/act"
	"errand/agent/workflow"
	"errand/scheduler"
)

const (
	tabsNow   = `chrome.tabs.query({}).then((tabs) => tabs.map((tab) => [tab.id, tab.active, tab.url]).join(" "))`
	badgeText = `chrome.action.getBadgeText({})`
)

func (m *members) orders() (first string) {
	for page := 3; page > 0; page-- {
		next := ""
		if page < 3 {
			next = fmt.Sprintf(`<a href="orders%d">Next</a>`, page+1)
		}
		first = m.page(fmt.Sprint("orders", page), fmt.Sprintf(`<table><caption>../Orders</caption><tr><th>Order<th>Note`+
			`<tr><td>A%[1]d<td>tea<tr><td>B%[1]d<td>=1+1</table>%s`, page, next))
	}
	return first
}

func TestSchedules(t *testing.T) {
	t.Parallel()
	r := engineRig(t)
	shop := newMembers(r.site)
	shop.logIn(t, r)
	tabsBefore := r.inWorker(t, tabsNow)
	tabsAsBefore := func(t *testing.T) {
		until(t, "the run's tabs to close", func() bool { return r.inWorker(t, tabsNow) == tabsBefore })
	}

	t.Run("a goal works out of sight, and says how it ended", func(t *testing.T) {
		model := r.backend(t, inTurn(step{Tool: "ask_user", Args: object{"question": "Which tea?"}}, "Tea is made."))
		path := r.schedule(t, object{"name": "Tea", "goal": "Make tea"})
		question := r.approval(t, call[scheduler.Run](t, r, http.MethodPost, path+"/runs", nil).TaskID)
		assert.NotContains(t, model.lastTurn().text(), "You are in.", "it took the user's tab")
		assert.Equal(t, "false", r.inWorker(t,
			`chrome.tabGroups.query({title: "Errand"}).then(([{id}]) => chrome.tabs.query({groupId: id})).then((tabs) => tabs.map((tab) => tab.active).join())`))
		r.admin().expect(t, http.StatusConflict, http.MethodPost, path+"/runs", nil)
		r.inWorker(t, `(globalThis.shown = [], chrome.notifications.create = async (_, {title, message}) => shown.push(title + "/" + message), 0)`)
		call[object](t, r, http.MethodPost, "/approvals/"+question.ID, object{"approve": true, "answer": "Green"})

		assert.Equal(t, "Tea is made.", r.lastRun(t, path).Text)
		tabsAsBefore(t)
		until(t, "the notification", func() bool { return r.inWorker(t, `shown.join()`) == "Tea: finished/Tea is made." })
		r.restart(t)
		r.awaitOnline(t)
		until(t, "the badge", func() bool { return r.inWorker(t, badgeText) == "1" })
		call[object](t, r, http.MethodPost, path+"/seen", nil)
		until(t, "the badge to go", func() bool { return r.inWorker(t, badgeText) == "" })
		assert.EqualValues(t, 1, r.inWorker(t, `shown.length`))
	})

	t.Run("a failure leaves a screenshot", func(t *testing.T) {
		r.backend(t, inTurn(refusal(http.StatusUnauthorized, `{"error": {"message": "Bad key"}}`)))
		run := r.runNow(t, r.schedule(t, object{"goal": "Count the orders", "start_url": shop.orders()}), scheduler.Failed)
		require.Len(t, run.Files, 1)
		assert.Equal(t, act.Screenshot, run.Files[0].Kind)
		assert.Equal(t, "image/jpeg", http.DetectContentType([]byte(r.admin().expect(t, http.StatusOK, http.MethodGet, "/files/"+run.Files[0].ID, nil).body)))
		tabsAsBefore(t)
	})

	t.Run("a daily pull of a table of several pages behind a login", func(t *testing.T) {
		extract, next := step{Tool: "extract_data"}, step{Tool: "click_element", Args: object{"text": "Next"}}
		r.backend(t, inTurn(extract, next, extract, next, extract))
		path := r.schedule(t, object{"name": "../../Orders", "goal": "Save the orders", "start_url": shop.orders(), "save_files": true})
		r.downSince(t, path, 3)

		var run scheduler.Run
		until(t, "the catch-up run", func() bool { run = r.lastRun(t, path); return run.TaskID != "" })
		require.Equal(t, scheduler.Done, run.State, run.Text)
		runs := items[scheduler.Run](t, r, path+"/runs")
		require.Len(t, runs, 2)
		assert.Equal(t, []any{scheduler.HubDown, 2}, []any{runs[1].Reason, runs[1].Times})
		require.Len(t, run.Saved, 3)
		for i, name := range run.Saved {
			assert.Regexp(t, fmt.Sprintf(`^orders-\w{8}/%s0000Z_%d_orders\.csv$`, run.DueAt.UTC().Format("2006-01-02T15"), i+1), name)
			saved, err := os.ReadFile(filepath.Join(r.config.DataDir, "files", name))
			require.NoError(t, err)
			assert.Equal(t, fmt.Sprintf("\uFEFFOrder,Note\nA%[1]d,tea\nB%[1]d,'=1+1\n", i+1), string(saved))
			assert.Equal(t, string(saved), r.admin().expect(t, http.StatusOK, http.MethodGet, "/files/"+run.Files[i].ID, nil).body)
		}
		tabsAsBefore(t)
	})

	t.Run("a daily workflow logs in and pulls every page, under one approval and with no model", func(t *testing.T) {
		books := newLedger(r.site)
		login, _ := r.teach(t, "Log in as ada with "+ledgerPassword, r.site.URL+"/enter", fills("User", "ada"), fills("Password", ledgerPassword), clicks("Log in"))
		pull, _ := r.teach(t, "Pull the ledger", r.site.URL+"/ledger", step{Tool: "extract_data"}, clicks("Next"), step{Tool: "extract_data"})
		call[object](t, r, http.MethodPost, "/secrets", object{"name": login.Steps[1].Secret, "site": r.site.URL, "value": ledgerPassword})
		call[object](t, r, http.MethodPatch, "/workflows/"+login.ID, object{})
		consent := call[workflow.Consent](t, r, http.MethodGet, "/workflows/"+pull.ID+"/consent", nil)
		path := r.schedule(t, object{"name": "Ledger", "workflow_id": pull.ID, "consent": consent.Digest, "save_files": true})
		books.pages.Store(3)
		books.loggedIn.Store(false)
		r.downSince(t, path, 1)

		run := r.lastRun(t, path)
		require.Equal(t, scheduler.Done, run.State, run.Text)
		assert.Zero(t, r.finish(t, run.TaskID).Usage.ModelCalls)
		assert.EqualValues(t, 2, books.logins.Load())
		require.Len(t, run.Saved, 1)
		saved, err := os.ReadFile(filepath.Join(r.config.DataDir, "files", run.Saved[0]))
		require.NoError(t, err)
		assert.Equal(t, "\uFEFFEntry,Sum\na0,1\nb0,2\na1,1\nb1,2\na2,1\nb2,2\n", string(saved))
	})

	t.Run("downloads are kept as they came, and the site is asked once", func(t *testing.T) {
		var exports atomic.Int32
		r.site.HandleFunc("POST /export", func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Disposition", `attachment; filename="Report #1 100%.PDF"`)
			fmt.Fprint(w, "\xff\x00 export ", exports.Add(1))
		})
		page := shop.page("reports", `<form method="post" action="/export"><button>Report</button></form>`+
			`<a download="made.txt" href="" onclick="this.href = window.URL.createObjectURL(new Blob(['made here']))">Notes</a>`)
		r.backend(t, inTurn(step{Tool: "click_element", On: "Report"}, step{Tool: "click_element", On: "Notes"}))
		run := r.runNow(t, r.schedule(t, object{"goal": "Get the reports", "start_url": page, "save_files": true}), scheduler.Done)
		require.Len(t, run.Saved, 2)
		for i, wanted := range [][2]string{{"_1_report-1-100.pdf", "\xff\x00 export 1"}, {"_2_made.txt", "made here"}} {
			assert.True(t, strings.HasSuffix(run.Saved[i], wanted[0]), run.Saved[i])
			saved, err := os.ReadFile(filepath.Join(r.config.DataDir, "files", run.Saved[i]))
			require.NoError(t, err)
			assert.Equal(t, wanted[1], string(saved))
		}
		assert.EqualValues(t, 1, exports.Load())
	})
}
