package e2e

import (
	"net/http"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/act"
	"errand/agent/tasks"
	"errand/hub/store"
)

func TestTasksOutliveTheHub(t *testing.T) {
	t.Parallel()
	r := newRig(t).pair(t)
	list := r.site.page("list", shoppingList)

	t.Run("a click that was under way is collected, not repeated", func(t *testing.T) {
		var submissions atomic.Int32
		release := make(chan struct{})
		free := sync.OnceFunc(func() { close(release) })
		defer free()
		r.site.HandleFunc("/submit", func(http.ResponseWriter, *http.Request) {
			submissions.Add(1)
			<-release
		})
		// The request blocks the page, so the click has no result until the hub is gone.
		page := r.site.page("order", `<button onclick="const r = new XMLHttpRequest(); r.open('GET', '/submit', false); r.send()">Note it</button>`)
		r.backend(t, inTurn(step{Tool: "click_element", On: "Note it"}))
		id := r.task(t, "Note it", page)
		until(t, "the click", func() bool { return submissions.Load() == 1 })
		r.stop(t)
		free()
		r.start(t)

		task := r.finish(t, id)
		assert.EqualValues(t, 1, submissions.Load())
		transcript := call[store.Transcript](t, r, http.MethodGet, "/conversations/"+task.ConversationID, nil)
		assert.Equal(t, act.Done, transcript.Actions[1].State)
		assert.Len(t, transcript.Messages, 2)
	})

	t.Run("a task waits for its browser, and says so if its tab is gone", func(t *testing.T) {
		proceed := make(chan struct{})
		free := sync.OnceFunc(func() { close(proceed) })
		defer free()
		r.backend(t, func(prompt) any {
			<-proceed
			return addIt
		})
		begun := r.task(t, "Add it", list)
		until(t, "the first look", func() bool { return len(items[tasks.Message](t, r, "/tasks/"+begun+"/messages")) == 1 })
		r.chromium.Close()
		free()
		r.await(t, begun, tasks.WaitingBrowser)

		r.backend(t, inTurn(fillTea, addIt))
		fresh := r.task(t, "Put green tea on my list", list)
		r.await(t, fresh, tasks.WaitingBrowser)
		r.openBrowser(t)
		r.endsWith(t, begun, tasks.CodeNoTab)
		r.finish(t, fresh)
		r.site.expectHits(t, "green tea")
	})
}
