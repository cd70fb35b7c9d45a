package api

import (
	"context"
	"net/http"
	"time"

	"errand/agent/act"
	"errand/hub/auth"
	"errand/hub/store"
	"errand/internal/site"
	"errand/scheduler/timing"
)

// ActivityQuery narrows the log of actions.
type ActivityQuery struct {
	TaskID string    `query:"task_id" maxLength:"100"`
	Site   string    `query:"site" maxLength:"300" doc:"Such as example.com. A host or an address stands for its whole site."`
	Tool   string    `query:"tool" maxLength:"100"`
	State  act.State `query:"state" enum:"running,done,failed,blocked,unknown"`
}

func (q ActivityQuery) filter() (store.ActivityFilter, error) {
	filter := store.ActivityFilter{TaskID: q.TaskID, Tool: q.Tool, State: q.State}
	if q.Site == "" {
		return filter, nil
	}
	host, err := hostOf("site", q.Site)
	filter.Site = site.Address{Host: host}.Site()
	return filter, err
}

type (
	listActivity struct {
		Paging
		ActivityQuery
	}
	getUsage struct {
		Days     int    `query:"days" minimum:"1" maximum:"366" default:"30"`
		Timezone string `query:"timezone" maxLength:"64" default:"UTC" doc:"An IANA name, such as Europe/Lisbon. It says where a day ends."`
	}
)

func (s *Server) mountActivity() {
	route(s, browsers, op(http.MethodGet, "/activity", "listActivity", "List actions, newest first"),
		func(ctx context.Context, caller auth.Caller, in *listActivity) (*withBody[List[store.ActivityEntry]], error) {
			filter, err := in.filter()
			if err != nil {
				return nil, err
			}
			return list(s.Store.Activity(ctx, caller.OwnerID, filter, in.window()))
		})
	route(s, browsers, op(http.MethodGet, "/activity/filters", "getActivityFilters", "Get the sites and tools that the actions can be filtered by"),
		func(ctx context.Context, caller auth.Caller, _ *nothing) (*withBody[store.ActivityChoices], error) {
			return reply(s.Store.ActivityChoices(ctx, caller.OwnerID))
		})
	route(s, browsers, op(http.MethodGet, "/activity/export", "exportActivity", "Download all the actions that match, newest first"), s.exportActivity)
	route(s, browsers, op(http.MethodGet, "/tasks/{id}/trace", "getTrace", "Get a task with its messages, actions and approvals"),
		func(ctx context.Context, caller auth.Caller, in *byID) (*withBody[store.Trace], error) {
			return reply(s.Store.Trace(ctx, caller.OwnerID, in.ID))
		})
	route(s, browsers, op(http.MethodGet, "/usage", "getUsage", "List the tasks that ended and their tokens, by day, up to today"),
		func(ctx context.Context, caller auth.Caller, in *getUsage) (*withBody[List[store.DayUsage]], error) {
			zone, err := timing.Zone(in.Timezone)
			if err != nil {
				return nil, refusal(http.StatusUnprocessableEntity, err)
			}
			return list(s.Store.DailyUsage(ctx, caller.OwnerID, time.Now().In(zone), in.Days))
		})
}
