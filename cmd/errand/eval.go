package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"errand/agent/eval"
	"errand/agent/tasks"
	"errand/config"
	"errand/hub/api"
	"errand/hub/client"
)

type evalCommand struct {
	config.Client
	throwAway
	Browser   string         `env:"ERRAND_USE_BROWSER" placeholder:"NAME" help:"The browser to use, which must be on this machine. Default: the only one online."`
	Backend   string         `placeholder:"NAME" help:"The backend to score. Default: the one chosen on the admin page."`
	ToolMode  tasks.ToolMode `enum:",auto,native,json" default:"" placeholder:"MODE" help:"auto, native or json. Default: the backend's."`
	MiniWoB   string         `name:"miniwob" xor:"source" type:"path" placeholder:"DIR" help:"Run MiniWoB++ from this folder, instead of Errand's own suite."`
	WebArena  string         `name:"webarena" xor:"source" type:"path" placeholder:"DIR" help:"Run WebArena-Infinity from this folder, instead of Errand's own suite. Its checkers are run as programs."`
	Python    string         `default:"python3" placeholder:"PATH" help:"With --webarena: the Python that runs the checkers."`
	Tasks     []string       `placeholder:"NAME" help:"The tasks to run, or patterns such as 'gmail.e*'. Default: all."`
	TasksFile string         `type:"path" placeholder:"FILE" help:"A file with the names of tasks to run."`
	Seeds     []int          `default:"1" help:"Each task is run once with each seed."`
	Turns     int            `default:"10" help:"The most model turns in an episode."`
	Timeout   time.Duration  `default:"15m" help:"The most time for an episode."`
	Out       string         `type:"path" placeholder:"DIR" help:"Where results go. A run that is already there is resumed. Default: a new folder in ./errand-eval."`
	TraceAll  bool           `help:"Keep the traces of successes too."`
}

func (c evalCommand) Run(ctx context.Context) error {
	options, err := c.options(ctx)
	if err != nil {
		return err
	}
	score := func(hub *client.Client) error {
		report, err := c.score(ctx, hub, options)
		if err == nil {
			fmt.Printf("\n%s", printable(report.String()))
		}
		return err
	}
	if c.ModelURL != "" {
		return c.withHub(ctx, score)
	}
	hub, err := connect(c.Client)
	if err != nil {
		return fmt.Errorf("%w; or score a server without a hub, with --model-url", err)
	}
	return score(hub)
}

func (c evalCommand) options(ctx context.Context) (options eval.Options, err error) {
	options = eval.Options{
		Source: eval.Suite(), Tasks: c.Tasks, Seeds: c.Seeds, ToolMode: c.ToolMode, Turns: c.Turns, Timeout: c.Timeout,
		Folder: c.Out, TraceAll: c.TraceAll, Progress: os.Stderr,
	}
	if c.Out == "" {
		options.Folder = filepath.Join("errand-eval", time.Now().Format("2006-01-02-150405"))
	}
	if c.MiniWoB != "" {
		options.Source, err = eval.MiniWoB(c.MiniWoB)
	}
	if c.WebArena != "" {
		options.Source, err = eval.WebArena(ctx, c.WebArena, c.Python)
	}
	if c.TasksFile != "" && err == nil {
		var listed []string
		listed, err = eval.ReadTasks(c.TasksFile)
		options.Tasks = append(options.Tasks, listed...)
	}
	return options, err
}

func (c evalCommand) score(ctx context.Context, hub *client.Client, options eval.Options) (eval.Report, error) {
	browser, err := hub.PickBrowser(ctx, c.Browser)
	if err != nil {
		return eval.Report{}, err
	}
	id, err := hub.PickBackend(ctx, c.Backend)
	if err != nil {
		return eval.Report{}, err
	}
	backends, err := client.List[api.Backend](ctx, hub, "/backends")
	if err != nil {
		return eval.Report{}, err
	}
	for _, backend := range backends {
		if backend.ID == id || id == "" && backend.Default {
			options.Backend, options.BrowserID = backend.Backend, browser.ID
			return eval.Run(ctx, hub, options)
		}
	}
	return eval.Report{}, errors.New("the hub has no default backend; choose one on the admin page, or name one with --backend")
}
