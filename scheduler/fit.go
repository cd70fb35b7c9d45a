package scheduler

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/internal/failure"
)

var (
	workflowGone = failure.Define(codeNotStarted, "schedule_workflow_gone",
		"Its workflow was deleted. Edit the schedule to run something else, or remove it.")
	paramsGone = failure.Define(codeNotStarted, "schedule_params_gone",
		"Its workflow no longer takes these values: {names}. Check that it still does what you want, and resume the schedule.")
)

// FitWorkflow pauses the schedules that an edit or the removal of a workflow has left unable to run as they were saved.
func (s *Scheduler) FitWorkflow(ctx context.Context, ownerID, workflowID string) error {
	schedules, err := s.store.Schedules(ctx, ownerID)
	for _, schedule := range schedules {
		if schedule.WorkflowID != workflowID {
			continue
		}
		_, fault := s.change(ctx, ownerID, schedule.ID, func(schedule *Schedule, open *Run) ([]Run, error) {
			return s.pauseMisfit(ctx, schedule, open)
		})
		if !errors.Is(fault, tasks.ErrNotFound) {
			err = errors.Join(err, fault)
		}
	}
	return err
}

func (s *Scheduler) pauseMisfit(ctx context.Context, schedule *Schedule, open *Run) (runs []Run, err error) {
	misfit, err := s.fit(ctx, schedule)
	switch {
	case err != nil:
		return nil, err
	case misfit == nil:
		return nil, errUnchanged
	case open != nil && open.State == Waiting:
		runs = append(runs, open.missed(Withdrawn, 1, s.Now()))
	}
	s.pauseItself(schedule, Run{}, misfit)
	return runs, nil
}

// fit drops the values that a schedule's workflow no longer takes, and says why it must not go on unasked: it would
// send the workflow's own values in the place of the user's.
func (s *Scheduler) fit(ctx context.Context, schedule *Schedule) (misfit *failure.Failure, err error) {
	if schedule.WorkflowID == "" {
		return nil, nil
	}
	saved, err := s.store.Workflow(ctx, schedule.OwnerID, schedule.WorkflowID)
	if errors.Is(err, tasks.ErrNotFound) {
		return workflowGone.New(), nil
	}
	if err != nil {
		return nil, err
	}
	var dropped []string
	for _, name := range slices.Sorted(maps.Keys(schedule.Params)) {
		if !slices.ContainsFunc(saved.Params, func(param workflow.Parameter) bool { return param.Name == name }) {
			dropped = append(dropped, name)
			delete(schedule.Params, name)
		}
	}
	if dropped == nil {
		return nil, nil
	}
	return paramsGone.New("names", strings.Join(dropped, ", ")), nil
}
