package e2e

import (
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"errand/agent/browser"
	"errand/agent/tasks"
)

// fillDisk makes every write of the program to a file fail, until free is called.
func (p *program) fillDisk(t *testing.T) (free func()) {
	t.Helper()
	var before unix.Rlimit
	require.NoError(t, unix.Prlimit(p.process.Pid, unix.RLIMIT_FSIZE, nil, &before))
	require.NoError(t, unix.Prlimit(p.process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Max: before.Max}, nil))
	return func() { require.NoError(t, unix.Prlimit(p.process.Pid, unix.RLIMIT_FSIZE, &before, nil)) }
}

func TestAFullDisk(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	serving := launch(t, dir, nil, "serve", "--admin-token", adminToken)
	r := served(t, serving, dir)
	asked, proceed := make(chan struct{}, 64), make(chan struct{})
	answer := sync.OnceFunc(func() { close(proceed) })
	defer answer()
	r.backend(t, func(prompt) any {
		asked <- struct{}{}
		<-proceed
		return "Hello."
	}, object{"concurrency": 2})
	paired := r.admin().pairByHand(t, "")
	r.guest().connect(t, paired.Token).obey(browser.Result{})
	r.browserID = paired.BrowserID
	patient, stopped := r.task(t, "Say hello", ""), r.task(t, "Say hello", "")
	received(t, asked)
	received(t, asked)

	free := serving.fillDisk(t)
	refused := r.admin().expect(t, http.StatusInsufficientStorage, http.MethodPost, "/tasks", object{"goal": "More", "browser_id": r.browserID})
	assert.Contains(t, refused.body, "Free some space")
	assert.Len(t, items[tasks.Task](t, r, "/tasks"), 2)
	r.admin().expect(t, http.StatusServiceUnavailable, http.MethodPost, "/tasks/"+stopped+"/stop", nil)

	socket := r.guest().connect(t, paired.Token)
	answer()
	notice := socket.hear(t).Notice
	require.NotNil(t, notice)
	assert.Equal(t, patient, notice.TaskID)
	assert.Contains(t, notice.Text, "Free some space")
	socket.obey(browser.Result{})

	free()
	assert.Equal(t, "Hello.", r.finish(t, patient).Answer)
	r.await(t, stopped, tasks.Stopped)
}
