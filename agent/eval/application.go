package eval

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"path"
	"slices"
	"sync/atomic"
)

const (
	startPage     = "index.html"
	maxStateBytes = 32 << 20
)

// unserved are the endings of the files that hold an application's tasks, their checkers and their solutions.
var unserved = []string{".py", ".json", ".md"}

// application serves one episode of a WebArena-Infinity application, whose own server listens on every interface. The
// page keeps its state itself, and sends a copy after each change, which is what a checker reads.
type application struct {
	files  fs.FS
	loaded chan string // is told whenever the page is fetched
	begun  atomic.Bool
	state  atomic.Pointer[[]byte]
}

func (a *application) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store") // the next episode's application has the same addresses
	switch name := cmp.Or(r.URL.Path[1:], startPage); {
	case name == "api/state":
		a.serveState(w, r)
	case name == "api/events":
		w.WriteHeader(http.StatusNoContent) // which tells an EventSource not to try again
	case name == startPage:
		a.serveStart(w)
	case slices.Contains(unserved, path.Ext(name)) || !isFile(a.files, name):
		http.NotFound(w, r)
	default:
		http.ServeFileFS(w, r, a.files, name)
	}
}

func (a *application) serveState(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	if r.Method == http.MethodGet {
		_, _ = w.Write(*cmp.Or(a.state.Load(), new([]byte("{}"))))
		return
	}
	state, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxStateBytes))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	a.state.Store(&state)
	_, _ = io.WriteString(w, "{}")
}

// serveStart has the episode's first page forget what an earlier episode stored in the browser.
func (a *application) serveStart(w http.ResponseWriter) {
	page, err := fs.ReadFile(a.files, startPage)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	forget := ""
	if !a.begun.Swap(true) {
		forget = "<script>localStorage.clear()</script>"
	}
	offer(a.loaded, new(""))
	at := len(afterDoctype.Find(page))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	_, _ = fmt.Fprintf(w, "%s%s%s", page[:at], forget, page[at:])
}
