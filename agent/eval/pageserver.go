package eval

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"os"
	"regexp"
	"sync/atomic"
	"time"
)

const maxReportBytes = 16 << 10

// pageServer serves one seeded task at a time on loopback, and hears its goal and its reward from the page.
type pageServer struct {
	source  Source
	url     string
	server  *http.Server
	current atomic.Pointer[staging]
}

// staging is one showing of a page. Each channel keeps the first thing that it is sent.
type staging struct {
	id      string
	page    string
	seed    int
	goal    chan string
	reward  chan float64
	problem chan string

	application *application // if set, it is served in place of a page
}

func startPageServer(source Source) (*pageServer, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("start the page server: %w", err)
	}
	s := &pageServer{source: source, url: "http://" + listener.Addr().String()}
	s.current.Store(&staging{})
	routes := http.NewServeMux()
	routes.HandleFunc("POST /report", s.hear)
	routes.HandleFunc("/", s.serve)
	s.server = &http.Server{Handler: routes, ReadTimeout: 10 * time.Second}
	go func() { _ = s.server.Serve(listener) }() // it ends with Close
	return s, nil
}

// stage puts a task's page up in place of the last one, and returns its address.
func (s *pageServer) stage(task string, seed int) (*staging, string) {
	staged := &staging{id: rand.Text(), seed: seed, goal: make(chan string, 1), reward: make(chan float64, 1), problem: make(chan string, 1)}
	if all := s.source.applications; all != nil {
		staged.application = &application{files: os.DirFS(all.tasks[task].folder), loaded: staged.goal}
	} else {
		staged.page = s.source.page(task)
	}
	s.current.Store(staged)
	return staged, s.url + "/" + staged.page
}

var afterDoctype = regexp.MustCompile(`(?i)^\s*(<!doctype[^>]*>)?`)

func (s *pageServer) serve(w http.ResponseWriter, r *http.Request) {
	staged, name := s.current.Load(), r.URL.Path[1:]
	if "http://"+r.Host != s.url {
		http.NotFound(w, r)
		return
	}
	if staged.application != nil {
		staged.application.ServeHTTP(w, r)
		return
	}
	if staged.page == "" || !isFile(s.source.files, name) {
		http.NotFound(w, r)
		return
	}
	if name != staged.page {
		http.ServeFileFS(w, r, s.source.files, name)
		return
	}
	page, err := fs.ReadFile(s.source.files, name)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	common, _ := pages.ReadFile("pages/episode.js") // both are embedded
	driver, _ := pages.ReadFile("pages/" + s.source.name + ".js")
	at := len(afterDoctype.Find(page))
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "no-store")
	_, _ = fmt.Fprintf(w, "%s<script>const EPISODE = {id: %q, seed: %d};\n%s%s</script>%s", page[:at], staged.id, staged.seed, common, driver, page[at:])
}

func isFile(files fs.FS, name string) bool {
	file, err := fs.Stat(files, name)
	return err == nil && !file.IsDir()
}

func (s *pageServer) hear(w http.ResponseWriter, r *http.Request) {
	var report struct {
		ID          string
		Goal, Error *string
		Reward      *float64
	}
	staged := s.current.Load()
	if json.NewDecoder(http.MaxBytesReader(w, r.Body, maxReportBytes)).Decode(&report) != nil || report.ID != staged.id {
		http.Error(w, "This is no report of the episode under way.", http.StatusBadRequest)
		return
	}
	offer(staged.goal, report.Goal)
	offer(staged.reward, report.Reward)
	offer(staged.problem, report.Error)
}

func offer[T any](channel chan T, value *T) {
	if value == nil {
		return
	}
	select {
	case channel <- *value:
	default:
	}
}
