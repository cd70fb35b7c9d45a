package workflow

import (
	"slices"

	"errand/internal/failure"
)

const (
	maxCallDepth = 4
	maxCallees   = 20
)

// calls lists the steps that call a workflow, but for those that are switched off.
func (d Definition) calls() (calls []numbered) {
	for number, step := range switchedOn(d.Steps) {
		if step.Do == Call {
			calls = append(calls, numbered{number, *step})
		}
	}
	return calls
}

type numbered struct {
	number string
	Step
}

// Calls reports whether a step calls the workflow with that id, even one that is switched off.
func (d Definition) Calls(id string) bool {
	return slices.ContainsFunc(flat(d.Steps), func(step Step) bool { return step.Do == Call && step.Value == id })
}

func withID(workflows []Workflow, id string) *Workflow {
	at := slices.IndexFunc(workflows, func(saved Workflow) bool { return saved.ID == id })
	if at < 0 {
		return nil
	}
	return &workflows[at]
}

// Callees lists those of the kept workflows that a definition calls, itself or through others.
func (d Definition) Callees(kept []Workflow) (callees []Workflow) {
	add := func(caller Definition) {
		for _, call := range caller.calls() {
			if saved := withID(kept, call.Value); saved != nil && withID(callees, saved.ID) == nil {
				callees = append(callees, *saved)
			}
		}
	}
	add(d)
	for i := 0; i < len(callees); i++ {
		add(callees[i].Definition)
	}
	return callees
}

// CheckCalls returns a *Mistake for a call that could not be run. id is the definition's own, if it has one.
func (d Definition) CheckCalls(id string, kept []Workflow) error {
	if len(d.Callees(kept)) > maxCallees {
		return tooManyCallees.New("count", maxCallees)
	}
	return d.checkCalls([]string{id}, kept)
}

func (d Definition) checkCalls(callers []string, kept []Workflow) error {
	var sound []string
	for _, call := range d.calls() {
		if problem := call.callProblem(callers, kept); problem != nil {
			return mistakeAt(call.number, problem)
		}
		if slices.Contains(sound, call.Value) {
			continue
		}
		callee := withID(kept, call.Value)
		if err := callee.checkCalls(append(slices.Clip(callers), callee.ID), kept); err != nil {
			return mistakeAt(call.number, inCallee.New("name", failure.Quoted(callee.Name), "cause", err))
		}
		sound = append(sound, call.Value)
	}
	return nil
}

func (s Step) callProblem(callers []string, kept []Workflow) *failure.Failure {
	callee := withID(kept, s.Value)
	switch {
	case slices.Contains(callers, s.Value):
		return endlessCall.New()
	case callee == nil:
		return noSuchCallee.New("workflow", s.calleeName())
	case len(callers) > maxCallDepth:
		return deepCall.New("count", maxCallDepth)
	}
	for _, field := range s.With {
		if callee.paramAt(field.Name) < 0 {
			return strayArgument.New("workflow", failure.Quoted(callee.Name), "name", failure.Quoted(field.Name))
		}
	}
	return nil
}
