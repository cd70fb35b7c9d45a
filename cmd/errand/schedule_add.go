package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"errand/hub/client"
	"errand/scheduler"
	"errand/scheduler/timing"
)

type addSchedule struct {
	Name string `arg:"" help:"What it is called."`

	At       string `env:"-" group:"When" placeholder:"TIME" help:"Once, as in '2030-01-31 08:00'. With --every, the first time."`
	Every    string `env:"-" group:"When" placeholder:"PERIOD" help:"An interval, such as 15m, 1h30m or 2d."`
	Cron     string `env:"-" group:"When" placeholder:"RULE" help:"Minute, hour, day, month and weekday. It needs --timezone."`
	Timezone string `group:"When" placeholder:"ZONE" help:"An IANA name, such as Europe/Lisbon. Default for --at: this machine's."`

	Goal           string `env:"-" group:"What" xor:"job" required:"" placeholder:"TEXT" help:"A goal for the model."`
	Workflow       string `env:"-" group:"What" xor:"job" required:"" placeholder:"NAME" help:"A workflow to replay."`
	Watch          string `env:"-" group:"What" xor:"job,start" required:"" placeholder:"URL" help:"A page to watch for changes."`
	StartURL       string `env:"-" group:"What" xor:"start" name:"start-url" placeholder:"URL" help:"Where a goal starts. Default: an empty tab."`
	workflowParams `group:"What"`
	Yes            bool   `env:"-" group:"What" help:"Approve the workflow's high and critical steps for every run. Without it, each run asks."`
	Selector       string `env:"-" group:"What" placeholder:"CSS" help:"Watch only the elements that match."`
	Part           string `env:"-" group:"What" placeholder:"WORDS" help:"Watch only the value beside this label, or the column or section that it heads."`
	Condition      string `env:"-" group:"What" placeholder:"TEXT" help:"Tell of a change only if this holds."`

	placement
	Backend    string `placeholder:"NAME" help:"The backend to use. Default: the one chosen when a run starts."`
	SkipMissed bool   `env:"-" help:"Make no catch-up run after the hub was down or the browser away."`
	Quiet      bool   `env:"-" help:"Tell only of failures."`
	SaveFiles  bool   `env:"-" help:"Write each run's tables and downloads to the hub's folder of saved files."`
}

func (c addSchedule) Run(ctx context.Context, hub *client.Client, remote Remote) (err error) {
	wish := scheduler.Wish{Name: c.Name, SkipMissed: c.SkipMissed, Quiet: c.Quiet, SaveFiles: c.SaveFiles}
	if wish.Rule, err = c.rule(); err != nil {
		return err
	}
	if wish.Job, err = c.job(ctx, hub, remote); err != nil {
		return err
	}
	var schedule scheduler.Schedule
	if err := hub.Do(ctx, http.MethodPost, "/schedules", wish, &schedule); err != nil {
		return err
	}
	return printSchedule(remote.Output, schedule)
}

func (c addSchedule) rule() (rule timing.Rule, err error) {
	rule = timing.Rule{Every: c.Every, Cron: c.Cron, Timezone: c.Timezone}
	// The hub would take UTC, and not every system can name its own zone.
	if c.Cron != "" && c.Timezone == "" {
		return rule, errors.New("--cron needs --timezone, such as Europe/Lisbon or UTC")
	}
	if c.At == "" {
		return rule, nil
	}
	zone := time.Local
	if c.Timezone != "" {
		if zone, err = timing.Zone(c.Timezone); err != nil {
			return rule, err
		}
	}
	for _, layout := range []string{time.RFC3339, time.DateTime, "2006-01-02 15:04", "2006-01-02T15:04:05", "2006-01-02T15:04"} {
		if at, err := time.ParseInLocation(layout, c.At, zone); err == nil {
			rule.At = &at
			return rule, nil
		}
	}
	return rule, fmt.Errorf("--at: %q is not a date and a time, such as '2030-01-31 08:00'", c.At)
}

func (c addSchedule) job(ctx context.Context, hub *client.Client, remote Remote) (job scheduler.Job, err error) {
	job = scheduler.Job{Goal: c.Goal, StartURL: c.StartURL, Mode: c.Mode, Params: c.Param}
	switch watch := (scheduler.Watch{Selector: c.Selector, Part: c.Part, Condition: c.Condition}); {
	case c.Watch != "":
		job.Watch, job.StartURL = &watch, c.Watch
	case watch != scheduler.Watch{}:
		return job, errors.New("--selector, --part and --condition need --watch")
	}
	if c.Workflow == "" && (len(c.Param) > 0 || c.Yes) {
		return job, errors.New("--param and --yes need --workflow")
	}
	browser, err := hub.PickBrowser(ctx, c.Browser)
	if err != nil {
		return job, err
	}
	job.BrowserID = browser.ID
	if job.BackendID, err = hub.PickBackend(ctx, c.Backend); err != nil || c.Workflow == "" {
		return job, err
	}
	saved, err := hub.PickWorkflow(ctx, c.Workflow)
	job.WorkflowID = saved.ID
	if err != nil || !c.Yes {
		return job, err
	}
	consent, err := showConsent(ctx, hub, remote.terminal(), saved, "Each run")
	job.Consent = consent.Digest
	return job, err
}
