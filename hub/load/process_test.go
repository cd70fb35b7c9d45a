//go:build linux

package load

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const (
	patience = 5 * time.Minute // a bound for a loaded machine, never a measure
	roleName = "LOAD_ROLE"
	kib      = 1 << 10
	mib      = 1 << 20
)

// TestMain lets the test binary also be the servers that the benchmarks start.
func TestMain(m *testing.M) {
	serve := map[string]func(dir string) error{"floor": serveFloor, "hub": serveProbedHub}[os.Getenv(roleName)]
	if serve == nil {
		os.Exit(m.Run())
	}
	flag.Parse()
	if err := serve(flag.Arg(0)); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// process is a server that a benchmark has started.
type process struct {
	url   string
	ready time.Duration // from its start to its first answer

	command *exec.Cmd
	input   io.Writer
	output  *bufio.Scanner
}

func inRole(role string, args ...string) *exec.Cmd {
	command := exec.Command(os.Args[0], args...)
	command.Env = append(os.Environ(), roleName+"="+role)
	return command
}

var announcement = regexp.MustCompile(`running at (http://\S+)`)

func start(tb testing.TB, command *exec.Cmd) *process {
	tb.Helper()
	input, err := command.StdinPipe()
	require.NoError(tb, err)
	output, err := command.StdoutPipe()
	require.NoError(tb, err)
	var log strings.Builder
	command.Stderr, command.SysProcAttr = &log, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	p, began := &process{command: command, input: input, output: bufio.NewScanner(output)}, time.Now()
	require.NoError(tb, command.Start())
	tb.Cleanup(func() {
		if p.end(syscall.SIGKILL); tb.Failed() {
			tb.Logf("the server's log ends:\n%s", log.String()[max(0, log.Len()-2000):])
		}
	})
	p.url = p.await(tb, announcement)[1]
	response, err := http.Get(p.url + "/healthz")
	require.NoError(tb, err)
	require.NoError(tb, response.Body.Close())
	require.Equal(tb, http.StatusOK, response.StatusCode)
	p.ready = time.Since(began)
	return p
}

// await returns the groups of the next line that the process prints and the pattern matches.
func (p *process) await(tb testing.TB, pattern *regexp.Regexp) []string {
	tb.Helper()
	defer time.AfterFunc(patience, func() { _ = p.command.Process.Kill() }).Stop()
	for p.output.Scan() {
		if found := pattern.FindStringSubmatch(p.output.Text()); found != nil {
			return found
		}
	}
	require.FailNow(tb, "the server ended before it printed "+pattern.String())
	return nil
}

func (p *process) end(signal syscall.Signal) {
	if p.command.ProcessState == nil {
		defer time.AfterFunc(patience, func() { _ = p.command.Process.Kill() }).Stop()
		_ = p.command.Process.Signal(signal)
		_ = p.command.Wait() // a signal makes it an error
	}
}

func (p *process) proc(tb testing.TB, file string) string {
	tb.Helper()
	text, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", p.command.Process.Pid, file))
	require.NoError(tb, err)
	return string(text)
}

var residentLine = regexp.MustCompile(`VmRSS:\s*(\d+) kB`)

// resident is in bytes, with the program's own pages and without the kernel's socket buffers.
func (p *process) resident(tb testing.TB) float64 {
	tb.Helper()
	return number(tb, residentLine.FindStringSubmatch(p.proc(tb, "status"))[1]) * kib
}

func (p *process) processorTime(tb testing.TB) time.Duration {
	tb.Helper()
	const user, system, tick = 11, 12, 10 * time.Millisecond
	_, afterName, _ := strings.Cut(p.proc(tb, "stat"), ") ")
	fields := strings.Fields(afterName)
	return time.Duration(number(tb, fields[user])+number(tb, fields[system])) * tick
}

func number(tb testing.TB, text string) float64 {
	tb.Helper()
	value, err := strconv.ParseFloat(text, 64)
	require.NoError(tb, err)
	return value
}

func until(tb testing.TB, what string, holds func() bool) {
	tb.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(20 * time.Millisecond) {
		require.True(tb, time.Now().Before(deadline), "gave up waiting for %s", what)
	}
}

func millis(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

// percentile is in milliseconds.
func percentile(times []time.Duration, percent int) float64 {
	return millis(slices.Sorted(slices.Values(times))[(len(times)-1)*percent/100])
}
