// Package eval scores a model on browser tasks. It is a client of the hub's REST API, so it measures the real loop and
// the real extension. Each page seeds itself, states its goal and gives its own reward; an application's task has a checker.
package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"errand/agent/tasks"
)

// Options describe a run.
type Options struct {
	Source    Source
	Tasks     []string // none means all
	Seeds     []int
	Backend   tasks.Backend
	BrowserID string         // of a browser on this machine
	ToolMode  tasks.ToolMode // empty means the backend's own
	Turns     int
	Timeout   time.Duration // for one episode
	Folder    string        // results that are already there are not run again
	TraceAll  bool          // keep the traces of successes too
	Progress  io.Writer
}

// Run plays every task with every seed. A fault of the set-up, such as a backend that is down, ends the run with an
// error instead of counting against the model; the same options then resume it.
func Run(ctx context.Context, hub Hub, options Options) (Report, error) {
	episodes, err := options.episodes()
	if err != nil {
		return Report{}, err
	}
	r := &runner{hub: hub, Options: options, tabs: map[int]bool{}}
	setup := Setup{r.Source.origin, r.Backend.Model, string(cmp.Or(r.ToolMode, r.Backend.ToolMode)), r.Backend.ContextTokens, r.Turns}
	ledger, err := openLedger(options.Folder, setup)
	if err != nil {
		return Report{}, err
	}
	if r.pages, err = startPageServer(options.Source); err != nil {
		return Report{}, err
	}
	defer r.pages.server.Close()

	report := Report{Setup: setup}
	fmt.Fprintf(options.Progress, "%s. Results go to %s\n", setup, options.Folder)
	for _, episode := range episodes {
		result, resumed := ledger.done[episode]
		if !resumed {
			var trace string
			if result, trace, err = r.play(ctx, episode); err != nil {
				if ctx.Err() != nil {
					err = errors.New("interrupted")
				}
				return report, fmt.Errorf("%s, seed %d: %w (to go on from here, run it again with --out %s)", episode.task, episode.seed, err, options.Folder)
			}
			result.Setup = setup
			if err := ledger.add(result, trace); err != nil {
				return report, fmt.Errorf("save the result: %w", err)
			}
		}
		report.Results = append(report.Results, result)
		line := report.progressLine(len(episodes))
		if resumed {
			line += " (from an earlier run)"
		}
		fmt.Fprintln(options.Progress, line)
	}
	return report, os.WriteFile(filepath.Join(options.Folder, "report.txt"), []byte(report.String()), 0o600)
}

// episodes lists every task for one seed before the next, so that half a run is a fair sample.
func (o Options) episodes() ([]episodeKey, error) {
	if len(o.Seeds) == 0 || o.Turns < 1 || o.Timeout <= 0 {
		return nil, errors.New("a run needs a seed, at least one turn, and some time for each episode")
	}
	tasks, err := o.Source.choose(o.Tasks)
	var episodes []episodeKey
	for _, seed := range o.Seeds {
		for _, task := range tasks {
			if episode := (episodeKey{task, seed}); !slices.Contains(episodes, episode) {
				episodes = append(episodes, episode)
			}
		}
	}
	return episodes, err
}
