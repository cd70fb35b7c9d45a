package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"errand/hub/auth"
	"errand/hub/store"
	"errand/scheduler"
	"errand/scheduler/phrase"
	"errand/scheduler/timing"
)

const previewed = 5

// ScheduleWish makes a schedule, or replaces all that the user said about one.
type ScheduleWish struct {
	scheduler.Wish
}

// ScheduleStanding is a schedule with its latest run.
type ScheduleStanding struct {
	scheduler.Schedule
	LastRun *scheduler.Run `json:"last_run,omitempty" doc:"Without its difference."`
}

// SchedulePreview asks when a rule would run.
type SchedulePreview struct {
	timing.Rule
	After time.Time `json:"after,omitzero" doc:"Default: now."`
	Count int       `json:"count,omitempty" minimum:"1" maximum:"1000" doc:"Default: 5."`
}

// WatchTrial asks what a watch would look at.
type WatchTrial struct {
	BrowserID string          `json:"browser_id"`
	StartURL  string          `json:"start_url" maxLength:"8000"`
	Watch     scheduler.Watch `json:"watch"`
}

// ScheduleWords is what the user typed.
type ScheduleWords struct {
	Text     string `json:"text" maxLength:"50000"`
	Timezone string `json:"timezone,omitempty" maxLength:"80"`
}

func (s *Server) mountSchedules() {
	route(s, browsers, op(http.MethodGet, "/schedules", "listSchedules", "List schedules and watches"), s.listSchedules)
	route(s, browsers, creates("/schedules", "addSchedule", "Add a schedule or a watch"),
		func(ctx context.Context, caller auth.Caller, in *withBody[ScheduleWish]) (*withBody[scheduler.Schedule], error) {
			if err := s.checkJob(ctx, caller, &in.Body.Job); err != nil {
				return nil, err
			}
			return scheduleReply(s.Scheduler.Create(ctx, caller.OwnerID, in.Body.Wish))
		})
	route(s, browsers, op(http.MethodPost, "/schedules/preview", "previewSchedule", "List the next times of a rule"), previewSchedule)
	route(s, browsers, op(http.MethodPost, "/schedules/watch-preview", "previewWatch",
		"Read a page in a tab of its own, and show what a watch would look at; nothing is stored"), s.previewWatch)
	route(s, browsers, op(http.MethodPost, "/schedules/propose", "proposeSchedule", "List the schedule that the user's words ask for, if any; nothing is stored"), proposeSchedule)
	route(s, browsers, op(http.MethodGet, "/schedules/{id}", "getSchedule", "Get a schedule"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*withBody[scheduler.Schedule], error) {
			return reply(s.Store.Schedule(ctx, caller.OwnerID, in.ID))
		})
	route(s, browsers, op(http.MethodPut, "/schedules/{id}", "replaceSchedule", "Edit a schedule, and keep its history"),
		func(ctx context.Context, caller auth.Caller, in *idAndBody[ScheduleWish]) (*withBody[scheduler.Schedule], error) {
			if err := s.maySteer(ctx, caller, in.ID); err != nil {
				return nil, err
			}
			if err := s.checkJob(ctx, caller, &in.Body.Job); err != nil {
				return nil, err
			}
			return scheduleReply(s.Scheduler.Replace(ctx, caller.OwnerID, in.ID, in.Body.Wish))
		})
	route(s, browsers, op(http.MethodDelete, "/schedules/{id}", "removeSchedule", "Remove a schedule and its history"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*nothing, error) {
			if err := s.maySteer(ctx, caller, in.ID); err != nil {
				return nil, err
			}
			return nil, s.Scheduler.Remove(ctx, caller.OwnerID, in.ID)
		})
	s.steerRoute("pause", "Pause a schedule", (*scheduler.Scheduler).Pause)
	s.steerRoute("resume", "Resume a schedule from now on", (*scheduler.Scheduler).Resume)
	route(s, browsers, op(http.MethodPost, "/schedules/{id}/seen", "seeSchedule", "Withdraw a schedule's news, and its notification"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*withBody[scheduler.Schedule], error) {
			return reply(s.Scheduler.Seen(ctx, caller.OwnerID, in.ID))
		})
	route(s, browsers, creates("/schedules/{id}/runs", "runSchedule", "Run a schedule now"), s.runSchedule)
	route(s, browsers, op(http.MethodGet, "/schedules/{id}/runs", "listScheduleRuns", "List a schedule's runs, newest first"),
		func(ctx context.Context, caller auth.Caller, in *pagedByID) (*withBody[List[scheduler.Run]], error) {
			if _, err := s.Store.Schedule(ctx, caller.OwnerID, in.ID); err != nil {
				return nil, err
			}
			return list(s.Store.ScheduleRuns(ctx, caller.OwnerID, in.ID, in.window()))
		})
}

func (s *Server) steerRoute(verb, summary string, steer func(*scheduler.Scheduler, context.Context, string, string) (scheduler.Schedule, error)) {
	route(s, browsers, op(http.MethodPost, "/schedules/{id}/"+verb, verb+"Schedule", summary),
		func(ctx context.Context, caller auth.Caller, in *byID) (*withBody[scheduler.Schedule], error) {
			if err := s.maySteer(ctx, caller, in.ID); err != nil {
				return nil, err
			}
			return scheduleReply(steer(s.Scheduler, ctx, caller.OwnerID, in.ID))
		})
}

// maySteer keeps a browser's token to the schedules of that browser.
func (s *Server) maySteer(ctx context.Context, caller auth.Caller, id string) error {
	schedule, err := s.Store.Schedule(ctx, caller.OwnerID, id)
	return cmp.Or(err, mayUse(caller, schedule.BrowserID))
}

// checkJob also takes the values of secrets out of the goal, which is stored.
func (s *Server) checkJob(ctx context.Context, caller auth.Caller, job *scheduler.Job) (err error) {
	if err := s.needBrowser(ctx, caller, job.BrowserID); err != nil {
		return err
	}
	job.Goal, err = s.Gate.Redact(ctx, caller.OwnerID, job.Goal)
	if err != nil {
		return err
	}
	if job.WorkflowID != "" {
		if err := s.checkWorkflowJob(ctx, caller.OwnerID, job); err != nil {
			return err
		}
	}
	if job.Goal != "" || job.BackendID != "" || job.Watch != nil && job.Watch.Condition != "" {
		return s.needBackend(ctx, caller.OwnerID, job.BackendID)
	}
	return nil
}

// checkWorkflowJob gives the job its grant, and keeps its workflow, since a draft would expire.
func (s *Server) checkWorkflowJob(ctx context.Context, ownerID string, job *scheduler.Job) error {
	saved, err := s.Store.Workflow(ctx, ownerID, job.WorkflowID)
	if err != nil {
		return err
	}
	for name, value := range job.Params {
		job.Params[name], err = s.Gate.Redact(ctx, ownerID, value)
		if err != nil {
			return err
		}
	}
	if _, err := saved.Values(job.Params); err != nil {
		return invalid("params", err)
	}
	job.Granted, err = s.approved(ctx, saved, job.Consent)
	if err != nil {
		return err
	}
	_, err = s.Store.KeepWorkflow(ctx, ownerID, saved.ID)
	return err
}

func scheduleReply(schedule scheduler.Schedule, err error) (*withBody[scheduler.Schedule], error) {
	return reply(schedule, unfit(err))
}

// unfit makes a fault in a wish a 422. Its type is the key of its sentence.
func unfit(err error) error {
	fault, is := errors.AsType[scheduler.InvalidError](err)
	if !is {
		return err
	}
	made := refusal(http.StatusUnprocessableEntity, fault.Why, &huma.ErrorDetail{Location: "body." + fault.Field, Message: fault.Why.Message})
	made.Type = "urn:errand:" + fault.Why.Key
	return made
}

func (s *Server) previewWatch(ctx context.Context, caller auth.Caller, in *withBody[WatchTrial]) (*withBody[scheduler.WatchPreview], error) {
	job := scheduler.Job{BrowserID: in.Body.BrowserID, StartURL: in.Body.StartURL, Watch: &in.Body.Watch}
	job.Watch.Condition = "" // no model is asked, so none need be there
	if err := s.checkJob(ctx, caller, &job); err != nil {
		return nil, err
	}
	preview, err := s.Scheduler.Preview(ctx, caller.OwnerID, job)
	return reply(preview, unfit(err))
}

func (s *Server) listSchedules(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[List[ScheduleStanding]], error) {
	schedules, err := s.Store.Schedules(ctx, caller.OwnerID)
	standings := make([]ScheduleStanding, len(schedules))
	for i, schedule := range schedules {
		runs, err := s.Store.ScheduleRuns(ctx, caller.OwnerID, schedule.ID, store.Window{Limit: 1})
		if err != nil {
			return nil, err
		}
		standings[i].Schedule = schedule
		if len(runs) > 0 {
			runs[0].Difference = ""
			standings[i].LastRun = &runs[0]
		}
	}
	return list(standings, err)
}

func (s *Server) runSchedule(ctx context.Context, caller auth.Caller, in *byID) (*withBody[scheduler.Run], error) {
	if err := s.maySteer(ctx, caller, in.ID); err != nil {
		return nil, err
	}
	id, err := s.Scheduler.RunNow(ctx, caller.OwnerID, in.ID)
	if errors.Is(err, scheduler.ErrRunning) {
		err = refusal(http.StatusConflict, runUnderWay.New())
	}
	if err != nil {
		return nil, err
	}
	return reply(s.Store.ScheduleRun(ctx, caller.OwnerID, id))
}

func previewSchedule(_ context.Context, _ auth.Caller, in *withBody[SchedulePreview]) (*withBody[List[time.Time]], error) {
	after := cmp.Or(in.Body.After, time.Now())
	if after.Year() < 1970 || after.Year() > 2200 {
		return nil, invalid("after", timeUnfit.New())
	}
	times, err := in.Body.Parse(after)
	if err != nil {
		return nil, unfit(err)
	}
	var next []time.Time
	for moment := range times.After(after) {
		next = append(next, moment)
		if len(next) == cmp.Or(in.Body.Count, previewed) || moment.Year() > 2200 {
			break
		}
	}
	return list(next, nil)
}

func proposeSchedule(_ context.Context, _ auth.Caller, in *withBody[ScheduleWords]) (*withBody[List[phrase.Proposal]], error) {
	zone, err := timing.Zone(in.Body.Timezone)
	if err != nil {
		return nil, unfit(err)
	}
	if proposal, asked := phrase.Read(in.Body.Text, time.Now().In(zone)); asked {
		return list([]phrase.Proposal{proposal}, nil)
	}
	return list[phrase.Proposal](nil, nil)
}
