package e2e

import (
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"errand/agent/ask"
	"errand/agent/workflow"
)

var batchRows = flag.Int("batch-rows", 10, "how many rows TestBatches interrupts halfway")

// batchPoll is slow, since looking takes the processor from the rows.
const batchPoll = 300 * time.Millisecond

func (r *rig) startBatch(t *testing.T, workflowID string, body object) string {
	t.Helper()
	body["browser_id"], body["mode"] = r.browserID, "supervised"
	return call[workflow.Batch](t, r, http.MethodPost, "/workflows/"+workflowID+"/batches", body).ID
}

// awaitRows waits until that many rows have ended, or none is left to run. Nothing may ask meanwhile, and the rig's
// patience starts again with every action.
func (r *rig) awaitRows(t *testing.T, id string, wanted int) {
	t.Helper()
	latest := func() string { return encode(items[object](t, r, "/activity?limit=1")) }
	for reached := false; !reached; {
		before := latest()
		until(t, "the batch's next action", func() bool {
			time.Sleep(batchPoll)
			require.Empty(t, items[ask.Approval](t, r, "/approvals"))
			counts := call[workflow.Batch](t, r, http.MethodGet, "/batches/"+id, nil).Counts
			reached = counts[workflow.RowDone]+counts[workflow.RowFailed] >= wanted || counts[workflow.Queued]+counts[workflow.RowRunning] == 0
			return reached || latest() != before
		})
	}
}

func (r *rig) finishBatch(t *testing.T, id string) []workflow.BatchRow {
	t.Helper()
	r.awaitRows(t, id, 1<<30)
	return items[workflow.BatchRow](t, r, "/batches/"+id+"/rows")
}

const inviteForm = `<label>Name <input id="who"></label><label>Team <select id="team"><option>Red<option>Green<option>Blue</select></label>
	<button onclick="hit(who.value + ' ' + team.value); this.after('Published')">Publish</button>`

func TestBatches(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	invite, _ := r.teach(t, "List Ada", r.site.page("invite", inviteForm),
		fills("Name", "Ada"), step{Tool: "select_option", On: "Team", Args: object{"option": "Green"}}, clicks("Publish"))
	r.site.expectHits(t, "Ada Green")
	r.removeBackends(t)
	consent := call[workflow.Consent](t, r, http.MethodGet, "/workflows/"+invite.ID+"/consent", nil)
	require.Equal(t, []string{`click button "Publish"`}, inWords(consent.Steps))

	shell := func(t *testing.T, args ...string) (string, error) {
		command := exec.CommandContext(t.Context(), binary(t), args...)
		command.Env = append(os.Environ(), "ERRAND_URL="+r.hub.Contact.URL, "ERRAND_TOKEN="+adminToken)
		output, err := command.CombinedOutput()
		return string(output), err
	}

	t.Run("the command line runs it once, and for a table", func(t *testing.T) {
		errand := func(args ...string) (string, error) {
			return shell(t, append([]string{"workflow", "run", "list ada", "--mode", "autonomous"}, args...)...)
		}
		output, err := errand("--param", "name=Bo; Ek")
		require.NoError(t, err, output)
		table := filepath.Join(t.TempDir(), "guests.csv")
		require.NoError(t, os.WriteFile(table, []byte("Guest;TEAM\r\nZo\xeb;Blue\r\n"), 0o600))
		output, _ = errand("--table", table, "--yes")
		assert.Contains(t, output, `no column is named "name"`)
		output, err = errand("--table", table, "--column", "name=Guest", "--yes")
		require.NoError(t, err, output)
		r.site.expectHits(t, "Bo; Ek Green", "Zoë Blue")
	})

	t.Run("the command line corrects a held row, and resumes", func(t *testing.T) {
		id := r.startBatch(t, invite.ID, object{"rows": []object{{"name": "Di"}, {"name": "Edd"}}, "consent": consent.Digest, "try_first": true})
		r.finishBatch(t, id)
		output, err := shell(t, "batch", "correct", id, "2", "--param", "name=Ed")
		require.NoError(t, err, output)
		output, err = shell(t, "batch", "resume", id)
		require.NoError(t, err, output)
		assert.Contains(t, output, "2 done")
		r.site.expectHits(t, "Di Green", "Ed Green")
	})

	t.Run("many rows with a dropdown take one approval, and a restart halfway repeats none", func(t *testing.T) {
		var rows []workflow.Values
		var wanted []string
		for i := range *batchRows {
			rows = append(rows, workflow.Values{"name": fmt.Sprint("Guest ", i), "team": []string{"Red", "Green", "Blue"}[i%3]})
			wanted = append(wanted, rows[i]["name"]+" "+rows[i]["team"])
		}
		id := r.startBatch(t, invite.ID, object{"rows": rows, "consent": consent.Digest, "try_first": true})
		assert.Equal(t, workflow.Held, r.finishBatch(t, id)[1].State)
		call[object](t, r, http.MethodPost, "/batches/"+id+"/resume", nil)
		r.awaitRows(t, id, *batchRows/2)
		r.restart(t)
		for _, row := range r.finishBatch(t, id) {
			assert.Equal(t, workflow.RowDone, row.State, row.Result)
		}
		r.site.expectHits(t, wanted...)
	})

	t.Run("a failed row is rerun alone", func(t *testing.T) {
		id := r.startBatch(t, invite.ID, object{"rows": []object{{"name": "=1+1", "team": "Gold"}, {"name": "Cy"}}, "consent": consent.Digest})
		assert.Contains(t, r.finishBatch(t, id)[0].Result, `Step 2 (choose "Gold" in select "Team")`)
		r.site.page("invite", strings.Replace(inviteForm, "Red", "Gold", 1))
		call[object](t, r, http.MethodPost, "/batches/"+id+"/rerun", nil)
		r.finishBatch(t, id)
		r.site.expectHits(t, "Cy Green", "=1+1 Gold")
		assert.Contains(t, r.admin().send(t, http.MethodGet, "/batches/"+id+"/export", nil).body, "1,'=1+1,Gold,done")
	})

	t.Run("the consent covers no step that has changed since", func(t *testing.T) {
		id := r.startBatch(t, invite.ID, object{"rows": []object{{}, {}}, "consent": consent.Digest, "try_first": true})
		r.finishBatch(t, id)
		r.site.page("invite", strings.Replace(inviteForm, ">Publish<", ">Publish now<", 1))
		invite.Steps[2].Target.Name = "Publish now"
		r.revise(t, invite)
		call[object](t, r, http.MethodPost, "/batches/"+id+"/resume", nil)
		until(t, "a question", func() bool { return len(items[ask.Approval](t, r, "/approvals")) == 1 })
		r.site.expectHits(t, "Ada Green")
		stale := object{"browser_id": r.browserID, "rows": []object{{}}, "consent": consent.Digest}
		assert.ErrorContains(t, r.client.Do(t.Context(), http.MethodPost, "/workflows/"+invite.ID+"/batches", stale, nil), "has changed")
	})
}
