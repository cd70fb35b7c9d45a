package main

import (
	"cmp"
	"context"
	"net/http"
	"strings"

	"errand/hub/api"
	"errand/hub/client"
	"errand/scheduler"
)

type scheduleCommand struct {
	Remote
	List   listSchedules  `cmd:"" help:"List schedules and watches, with their next and last runs."`
	Add    addSchedule    `cmd:"" help:"Add a schedule for a goal or a workflow, or a watch on a page."`
	Runs   listRuns       `cmd:"" help:"List a schedule's runs, newest first."`
	Run    runSchedule    `cmd:"" help:"Start a run now."`
	Pause  pauseSchedule  `cmd:"" help:"Pause a schedule."`
	Resume resumeSchedule `cmd:"" help:"Resume a schedule from now on."`
	Remove removeSchedule `cmd:"" help:"Remove a schedule and its history."`
}

type listSchedules struct{}

func (listSchedules) Run(ctx context.Context, hub *client.Client, out Output) error {
	return printList(ctx, hub, out, "/schedules", "ID NAME WHEN NEXT LAST", func(s api.ScheduleStanding) []any {
		when, next, last := cmp.Or(s.Cron, "once"), any(s.NextRunAt), cmp.Or(s.LastRun, &scheduler.Run{})
		if s.Cron != "" {
			when += " " + cmp.Or(s.Timezone, "UTC")
		} else if s.Every != "" {
			when = "every " + s.Every
		}
		if s.Paused {
			next = strings.TrimSuffix("paused: "+s.PausedFor, ": ")
		}
		return []any{s.ID, s.Name, when, next, last.State}
	})
}

type namedSchedule struct {
	Schedule string `arg:"" help:"Its name or its id."`
}

func (c namedSchedule) find(ctx context.Context, hub *client.Client) (scheduler.Schedule, error) {
	return client.Pick(ctx, hub, "/schedules", "schedule", c.Schedule, func(s scheduler.Schedule) (id, name string) { return s.ID, s.Name })
}

func (c namedSchedule) post(ctx context.Context, hub *client.Client, action string, reply any) error {
	schedule, err := c.find(ctx, hub)
	if err != nil {
		return err
	}
	return hub.Do(ctx, http.MethodPost, "/schedules/"+schedule.ID+action, nil, reply)
}

func (c namedSchedule) steer(ctx context.Context, hub *client.Client, out Output, action string) error {
	var schedule scheduler.Schedule
	if err := c.post(ctx, hub, action, &schedule); err != nil {
		return err
	}
	return printSchedule(out, schedule)
}

func printSchedule(out Output, schedule scheduler.Schedule) error {
	switch {
	case schedule.Paused:
		return out.print(schedule, "Schedule %q is paused.", schedule.Name)
	case schedule.NextRunAt == nil:
		return out.print(schedule, "Schedule %q has no more runs.", schedule.Name)
	}
	return out.print(schedule, "Schedule %q runs next on %s.", schedule.Name, schedule.NextRunAt.Local().Format("Mon 2 Jan 2006 at 15:04 MST"))
}

type listRuns struct {
	namedSchedule
	Limited
}

func (c listRuns) Run(ctx context.Context, hub *client.Client, out Output) error {
	schedule, err := c.find(ctx, hub)
	if err != nil {
		return err
	}
	return printList(ctx, hub, out, "/schedules/"+schedule.ID+"/runs"+c.query(), "DUE STATE TASK RESULT", func(run scheduler.Run) []any {
		return []any{run.DueAt, run.State, run.TaskID, cmp.Or(run.Text, string(run.Reason))}
	})
}

type runSchedule struct{ namedSchedule }

func (c runSchedule) Run(ctx context.Context, hub *client.Client, out Output) error {
	var run scheduler.Run
	if err := c.post(ctx, hub, "/runs", &run); err != nil {
		return err
	}
	return out.print(run, "The run is %s. `errand schedule runs` shows how it ends.", run.State)
}

type pauseSchedule struct{ namedSchedule }

func (c pauseSchedule) Run(ctx context.Context, hub *client.Client, out Output) error {
	return c.steer(ctx, hub, out, "/pause")
}

type resumeSchedule struct{ namedSchedule }

func (c resumeSchedule) Run(ctx context.Context, hub *client.Client, out Output) error {
	return c.steer(ctx, hub, out, "/resume")
}

type removeSchedule struct{ namedSchedule }

func (c removeSchedule) Run(ctx context.Context, hub *client.Client, out Output) error {
	schedule, err := c.find(ctx, hub)
	if err != nil {
		return err
	}
	return remove(ctx, hub, out, "/schedules", schedule.ID, "Schedule %q is removed.", schedule.Name)
}
