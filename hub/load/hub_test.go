//go:build linux

package load

import (
	"bufio"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"errand/agent/tasks"
	"errand/config"
	"errand/hub"
	"errand/hub/api"
	"errand/hub/auth"
	"errand/hub/client"
	"errand/hub/store"
)

const (
	adminToken = "an-admin-token-for-benchmarks"
	callers    = 16
)

var (
	builtProgram = flag.String("errand", "", "the errand program to measure; without it, one is built")
	profiles     = flag.String("hub-profiles", "", "a folder for the hub's cpu.pprof and heap.pprof; the hub then runs in the test binary")
)

type object = map[string]any

// hubProcess is a hub, and a client of it.
type hubProcess struct {
	*process
	dir    string
	client *client.Client
}

func program(tb testing.TB) string {
	tb.Helper()
	if *builtProgram != "" {
		return *builtProgram
	}
	path := filepath.Join(tb.TempDir(), "errand")
	build := exec.Command("go", "build", "-trimpath", "-o", path, "errand/cmd/errand")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	output, err := build.CombinedOutput()
	require.NoError(tb, err, "%s", output)
	return path
}

func startHub(tb testing.TB, program, dir string) hubProcess {
	tb.Helper()
	if *profiles != "" {
		return startProbedHub(tb, dir)
	}
	command := exec.Command(program, "serve", "--listen", "127.0.0.1:0", "--data-dir", dir, "--admin-token", adminToken, "--discover", "off")
	command.Env = []string{} // no setting of the caller's reaches it
	return withClient(tb, start(tb, command), dir)
}

// startProbedHub runs the hub in the test binary, which can say what is live in its heap.
func startProbedHub(tb testing.TB, dir string) hubProcess {
	tb.Helper()
	return withClient(tb, start(tb, inRole("hub", "-hub-profiles", *profiles, dir)), dir)
}

func withClient(tb testing.TB, p *process, dir string) hubProcess {
	h := hubProcess{p, dir, client.New(config.Contact{URL: p.url, Token: adminToken})}
	tb.Cleanup(h.client.Close)
	return h
}

func serveProbedHub(dir string) error {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	defer stop()
	if *profiles != "" {
		file, err := os.Create(filepath.Join(*profiles, "cpu.pprof"))
		if err != nil {
			return err
		}
		if err := pprof.StartCPUProfile(file); err != nil {
			return err
		}
		defer pprof.StopCPUProfile()
	}
	running, err := hub.Start(ctx, config.Config{
		Folder: config.Folder{DataDir: dir}, Listen: "127.0.0.1:0", AdminToken: adminToken, Discover: []string{"off"}, Patience: patience,
	})
	if err != nil {
		return err
	}
	fmt.Println("running at", running.PublicURL)
	go func() {
		for asked := bufio.NewScanner(os.Stdin); asked.Scan(); {
			var memory runtime.MemStats
			runtime.GC()
			runtime.GC() // the second empties the pools
			runtime.ReadMemStats(&memory)
			fmt.Println("live", memory.HeapAlloc, runtime.NumGoroutine())
		}
	}()
	<-ctx.Done()
	return errors.Join(writeHeapProfile(), running.Close())
}

func writeHeapProfile() error {
	if *profiles == "" {
		return nil
	}
	file, err := os.Create(filepath.Join(*profiles, "heap.pprof"))
	if err != nil {
		return err
	}
	return errors.Join(pprof.WriteHeapProfile(file), file.Close())
}

var liveLine = regexp.MustCompile(`^live (\d+) (\d+)`)

// live asks a probed hub what a garbage collection leaves.
func (h hubProcess) live(tb testing.TB) (heapBytes, goroutines float64) {
	tb.Helper()
	_, err := fmt.Fprintln(h.input)
	require.NoError(tb, err)
	found := h.await(tb, liveLine)
	return number(tb, found[1]), number(tb, found[2])
}

// commits reads SQLite's own count of transactions, from the header of its WAL index.
func (h hubProcess) commits(tb testing.TB) int {
	tb.Helper()
	const counterAt = 8
	index, err := os.ReadFile(filepath.Join(h.dir, "errand.db-shm"))
	require.NoError(tb, err)
	return int(binary.NativeEndian.Uint32(index[counterAt:]))
}

func call[T any](tb testing.TB, h hubProcess, method, path string, body any) (reply T) {
	tb.Helper()
	require.NoError(tb, h.client.Do(tb.Context(), method, path, body, &reply), "%s %s", method, path)
	return reply
}

// each does a job for every number below count, so many at once.
func each(tb testing.TB, count, atOnce int, job func(i int) error) {
	tb.Helper()
	group, failed := errgroup.WithContext(tb.Context())
	group.SetLimit(atOnce)
	for i := 0; i < count && failed.Err() == nil; i++ {
		group.Go(func() error { return job(i) })
	}
	require.NoError(tb, group.Wait())
}

func (h hubProcess) pair(tb testing.TB, count int) []api.Paired {
	tb.Helper()
	paired := make([]api.Paired, count)
	each(tb, count, 2, func(i int) error { // as many as the client keeps connections for
		var pairing auth.Pairing
		if err := h.client.Do(tb.Context(), http.MethodPost, "/pairings", api.NewPairing{Name: fmt.Sprint("Laptop ", i)}, &pairing); err != nil {
			return err
		}
		_, secret, _ := strings.Cut(pairing.Code, "#pair=")
		return h.client.Do(tb.Context(), http.MethodPost, "/pairings/redeem", auth.Redemption{Secret: secret}, &paired[i])
	})
	return paired
}

func (h hubProcess) useModel(tb testing.TB, m *model) {
	tb.Helper()
	added := call[api.Backend](tb, h, http.MethodPost, "/backends",
		object{"name": "Scripted", "url": m.url, "model": modelName, "tool_mode": "native", "context_tokens": 32768, "concurrency": 1000})
	call[object](tb, h, http.MethodPatch, "/settings", object{"acting_backend_id": added.ID})
}

// panel follows the event stream as an open side panel does, and so learns when tasks end.
type panel struct {
	hubProcess
	mu    sync.Mutex
	ends  map[string]chan tasks.Task
	draft string // the latest
}

func (h hubProcess) openPanel(tb testing.TB) *panel {
	tb.Helper()
	request, err := http.NewRequestWithContext(tb.Context(), http.MethodGet, h.url+api.Prefix+"/events", nil)
	require.NoError(tb, err)
	request.Header.Set("Authorization", "Bearer "+adminToken)
	response, err := http.DefaultClient.Do(request) //nolint:bodyclose // the reader below does
	require.NoError(tb, err)
	require.Equal(tb, http.StatusOK, response.StatusCode)
	p := &panel{hubProcess: h, ends: map[string]chan tasks.Task{}}
	go func() {
		defer response.Body.Close()
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			p.hear(strings.TrimPrefix(lines.Text(), "data: "))
		}
	}()
	return p
}

// hear decodes as little as it can, since it shares its processors with the hub.
func (p *panel) hear(data string) {
	var event store.Event
	switch {
	case strings.HasPrefix(data, `{"draft"`):
		p.mu.Lock()
		defer p.mu.Unlock()
		p.draft = data
	case strings.Contains(data, `"task":{`) && strings.Contains(data, `"ended_at"`) && json.Unmarshal([]byte(data), &event) == nil:
		select {
		case p.endOf(event.Task.ID) <- *event.Task:
		default:
		}
	}
}

func (p *panel) hasDraftWith(text string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.Contains(p.draft, text)
}

func (p *panel) endOf(taskID string) chan tasks.Task {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.ends[taskID] == nil {
		p.ends[taskID] = make(chan tasks.Task, 1)
	}
	return p.ends[taskID]
}

// run has the scripted model see to an order, and fails unless the task is done.
func (p *panel) run(ctx context.Context, order int, browserID, startURL string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var task tasks.Task
	wish := api.NewTask{Goal: goalOf(order), BrowserID: browserID, Mode: "autonomous", StartURL: startURL}
	if err := p.client.Do(ctx, http.MethodPost, "/tasks", wish, &task); err != nil {
		return err
	}
	select {
	case task = <-p.endOf(task.ID):
	case <-ctx.Done():
	}
	if task.Status != tasks.Done {
		return fmt.Errorf("the task for order %d is %s: %s", order, task.Status, fmt.Sprint(task.Error))
	}
	return nil
}
