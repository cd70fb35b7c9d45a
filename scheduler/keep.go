package scheduler

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"errand/agent"
	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tools"
	"errand/internal/failure"
)

// CodeDownload is the error code of a scheduled run whose download could not be brought to the hub.
const CodeDownload = "download"

const (
	photoTimeout = 10 * time.Second
	maxDownloads = 50
)

var (
	tooManyDownloads = failure.Define(CodeDownload, "too_many_downloads",
		"The run downloaded {count} files, and the hub keeps {limit} at most. They stay in the browser.")
	downloadLost = failure.Define(CodeDownload, "download_lost", "{cause}")
)

// Keeping is a job whose scheduled runs bring to the hub what would be lost with their tab: their downloads, or a
// picture of the page on which they failed.
type Keeping struct{ agent.Job }

// Run implements agent.Job.
func (k Keeping) Run(ctx context.Context, env *agent.Env) (agent.Result, error) {
	result, err := k.Job.Run(ctx, env)
	why, _ := errors.AsType[*failure.Failure](err)
	if env.Task.Progress.KeepDownloads && (err == nil || isPartial(why)) {
		err = cmp.Or(keepDownloads(ctx, env), err)
	}
	_, failed := errors.AsType[*failure.Failure](err)
	if failed && env.Task.ScheduleID != "" {
		photograph(ctx, env)
	}
	return result, err
}

// keepDownloads makes an action of each file.
func keepDownloads(ctx context.Context, env *agent.Env) error {
	counted, err := env.Actor.Look(ctx, env.Session(), browser.Op{Download: &browser.Download{}})
	if err != nil {
		return err
	}
	if counted.Parts > maxDownloads {
		return tooManyDownloads.New("count", counted.Parts, "limit", maxDownloads)
	}
	for number := 1; number <= counted.Parts; number++ {
		fetch := sending(env, fmt.Sprint("download", number), "keep_download", browser.Op{Download: &browser.Download{Number: number}})
		action, err := env.Actor.Do(ctx, env.Session(), fetch)
		if err != nil {
			return err
		}
		if action.State != act.Done {
			return downloadLost.New("cause", action.Why())
		}
	}
	return nil
}

// photograph may fail: the run's own failure is what gets reported, with or without a picture.
func photograph(ctx context.Context, env *agent.Env) {
	ctx, cancel := context.WithTimeout(ctx, photoTimeout)
	defer cancel()
	picture := sending(env, "failure", "take_screenshot", browser.Op{Screenshot: &browser.Empty{}})
	_, _ = env.Actor.Do(ctx, env.Session().WithoutWaiting(), picture)
}

// sending asks for an action, under a tool's name, that sends one op which changes nothing.
func sending(env *agent.Env, id, name string, op browser.Op) act.Request {
	send := func(ctx context.Context, call *tools.Call) (browser.Result, error) { return call.Send(ctx, op) }
	return act.Request{
		ID: env.Task.ID + "." + id, Tool: tools.Tool{Name: name, Risk: tools.Safe, Run: send}, Arguments: "{}", Mode: env.Task.Mode,
	}
}
