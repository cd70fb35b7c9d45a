package e2e

import (
	"bytes"
	"net/http"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"

	"errand/agent/tasks"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRunAndDoctor(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	list := r.site.page("list", shoppingList)
	// The commands find the hub through its data folder.
	errand := func(t *testing.T, args ...string) (command *exec.Cmd, stdout, stderr *bytes.Buffer) {
		command, stdout, stderr = exec.CommandContext(t.Context(), binary(t), args...), &bytes.Buffer{}, &bytes.Buffer{}
		command.Env, command.Stdout, command.Stderr = []string{"ERRAND_DATA_DIR=" + r.config.DataDir}, stdout, stderr
		return command, stdout, stderr
	}

	t.Run("with no model, both say what to do", func(t *testing.T) {
		run, _, steps := errand(t, "run", "Put tea on my list")
		require.Error(t, run.Run())
		assert.Contains(t, steps.String(), "No model is set up")
		doctor, report, _ := errand(t, "doctor")
		require.Error(t, doctor.Run())
		assert.Contains(t, report.String(), "FAIL No model is set up")
	})

	t.Run("doctor names the cause of a dead tunnel", func(t *testing.T) {
		r.backend(t, always(tunnelOffline)).answerSideRequests(always(tunnelOffline))
		doctor, report, _ := errand(t, "doctor")
		require.Error(t, doctor.Run())
		assert.Contains(t, report.String(), `FAIL Backend "scripted" (tunnel_offline)`)
	})

	t.Run("run shows the steps, and the answer alone on its output", func(t *testing.T) {
		r.backend(t, inTurn(fillTea, addIt, "Added\x1b[2J it."))
		run, answer, steps := errand(t, "run", "--start-url", list, "Put", "green tea on my list")
		require.NoError(t, run.Run(), steps.String())
		r.site.expectHits(t, "green tea")
		assert.Equal(t, "Added[2J it.\n", answer.String())
		assert.Regexp(t, `(?s)→ fill_input textbox "Item".*→ click_element button "Add to list".*done: 3 model calls`, steps.String())
	})

	t.Run("an answer that cannot be written fails the command", func(t *testing.T) {
		r.backend(t, inTurn("A list."))
		run, _, steps := errand(t, "run", "--start-url", list, "What is this?")
		readOnly, err := os.Open(os.DevNull) // it takes no more than a full disk does
		require.NoError(t, err)
		defer readOnly.Close()
		run.Stdout = readOnly
		require.Error(t, run.Run())
		assert.Contains(t, steps.String(), "write the answer")
	})

	t.Run("a failed task fails the command", func(t *testing.T) {
		r.backend(t, always(refusal(http.StatusUnauthorized, `{"error": {"message": "bad key"}}`)))
		run, _, steps := errand(t, "run", "--start-url", list, "What is this?")
		require.Error(t, run.Run())
		assert.Contains(t, steps.String(), "(auth)")
	})

	t.Run("an interrupt stops the task", func(t *testing.T) {
		var hungUp atomic.Bool
		model := r.backend(t, inTurn(hangsAfter("Let me think", &hungUp)))
		run, _, _ := errand(t, "run", "--start-url", list, "What is this?")
		require.NoError(t, run.Start())
		until(t, "the request", func() bool {
			turns, _ := model.requests()
			return len(turns) > 0
		})
		require.NoError(t, run.Process.Signal(os.Interrupt))
		require.Error(t, run.Wait())
		assert.Equal(t, tasks.Stopped, items[tasks.Task](t, r, "/tasks")[0].Status)
	})
}
