package replay

import (
	"cmp"
	"slices"

	"errand/agent/gate"
	"errand/agent/tasks"
	"errand/agent/workflow"
	"errand/internal/site"
)

// Manner is how the user wants a single run done.
type Manner struct {
	Consent  *workflow.Consent // may be nil
	DryRun   bool
	Stepwise bool
	From     string       // the number of a step
	Earlier  []tasks.Task // for From: the workflow's runs, newest first
}

// NewRun is NewTask in a manner. Its error wraps workflow.ErrNoStart if the run cannot begin where it is to.
func NewRun(saved workflow.Workflow, given workflow.Values, manner Manner) (tasks.Task, error) {
	task, err := NewTask(saved, given, manner.Consent)
	if err != nil {
		return task, err
	}
	var initial state
	if err := task.ReadState(&initial); err != nil {
		return task, err
	}
	if manner.From != "" {
		if err := manner.beginLater(&task, &initial); err != nil {
			return task, err
		}
	}
	if manner.DryRun {
		initial.Progress.Rehearse()
	}
	initial.Progress.Stepwise = manner.Stepwise
	task.Replay.DryRun = manner.DryRun
	task.Replay.Stepwise = manner.Stepwise
	task.Replay.From = manner.From
	task.SetState(initial)
	return task, nil
}

func (m Manner) beginLater(task *tasks.Task, initial *state) (err error) {
	var records []workflow.Record
	for _, run := range m.Earlier {
		record, err := recordOf(run)
		if err != nil {
			return err
		}
		records = append(records, record)
		for _, outcome := range record.Steps {
			page := gate.WithoutQuery(outcome.Address)
			if !slices.ContainsFunc(initial.Read, func(known string) bool { return site.Of(known) == site.Of(page) }) {
				initial.Read = append(initial.Read, page)
			}
		}
	}
	task.StartURL, err = initial.Progress.BeginAt(m.From, records)
	return err
}

// recordOf is empty for a run that an older hub has done.
func recordOf(run tasks.Task) (workflow.Record, error) {
	var stored state
	if err := run.ReadState(&stored); err != nil {
		return workflow.Record{}, err
	}
	if stored.Progress != nil {
		return stored.Progress.Record(), nil
	}
	none := workflow.RunReport{Values: []workflow.NamedValue{}, Steps: []workflow.StepOutcome{}}
	return *cmp.Or(stored.Record, &workflow.Record{RunReport: none}), nil
}

// ReportOf is what an editor shows of a run, as far as it has got.
func ReportOf(run tasks.Task) (workflow.RunReport, error) {
	record, err := recordOf(run)
	record.Version = run.Replay.Version
	return record.RunReport, err
}
