package workflow

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/risk"
	"errand/agent/tools"
)

// recordedIn turns a task's journal into what it did, and returns the address at which it began.
func recordedIn(task Finished) (recorded []RecordedAction, start string, err error) {
	start = task.StartURL
	at := start
	seen := map[string]bool{}
	var scene *act.Scene
	for i, action := range task.Actions {
		if start == "" && action.Page != nil {
			start = action.Page.URL
			at = start
		}
		before := at
		if action.Page != nil {
			at = action.Page.URL
		}
		scene = cmp.Or(action.Scene, scene)
		shows := unseenLines(action.Lines, seen)
		steps, err := stepsIn(action, task.Tools)
		if err != nil {
			return nil, "", fmt.Errorf("its call of %s cannot be replayed: %w", action.Tool, err)
		}
		steps = whatHappened(steps, action, task.Actions[i+1:])
		for j, step := range steps {
			made := recordedStep(step, action, len(steps) > 1)
			made.Before = cmp.Or(meaningOf(made.element()).Page, before)
			made.After = at
			switch {
			case made.Do == Extract:
				made.scene = task.sceneExtracted(i)
			case scene != nil && !made.Do.spec().Passive && samePage(scene.URL, made.Before):
				made.scene = scene
			}
			if j == len(steps)-1 {
				made.Shows = shows
				made.takeOutcome(action, task)
			}
			recorded = append(recorded, made)
		}
	}
	return recorded, start, nil
}

// sceneExtracted returns a scene with the table that an action extracted: the next action's, if that is its main one.
func (task Finished) sceneExtracted(at int) *act.Scene {
	action := task.Actions[at]
	if action.Page == nil || len(action.Files) == 0 {
		return nil
	}
	next := slices.IndexFunc(task.Actions[at:], func(later act.Action) bool { return later.Scene != nil })
	if next >= 0 {
		scene := task.Actions[at+next].Scene
		isMain := scene.Table != nil && slices.Equal(scene.Table.Columns[:min(len(scene.Table.Columns), len(action.Columns))], action.Columns)
		if isMain && scene.URL == action.Page.URL {
			return scene
		}
	}
	table := task.Table(action.Files[0].ID)
	if table == nil || len(table.Rows) > maxRounds {
		return nil
	}
	return &act.Scene{URL: action.Page.URL, Title: action.Page.Title, Table: table}
}

func recordedStep(step tools.Step, action act.Action, amongOthers bool) RecordedAction {
	made := RecordedAction{
		Do: Kind(step.Kind), Elements: step.Elements, Value: step.Value, Submit: step.Submit,
		seconds: step.Seconds, sumsUp: step.SumsUp, concerns: action.Concerns,
	}
	for _, chosen := range action.Chosen { // a model may name an option loosely, and a replay may not
		if chosen.Ref != made.element().Ref {
			continue
		}
		made.Value = chosen.Value
		if chosen.Listed { // a replayed Fill only types
			made.Do = Select
		}
	}
	if amongOthers && !meaningOf(made.element()).Secret && !step.Submit {
		made.concerns = slices.DeleteFunc(slices.Clone(made.concerns), func(concern risk.Concern) bool {
			return concern == risk.Password || concern == risk.Card
		})
	}
	return made
}

func (a *RecordedAction) takeOutcome(action act.Action, task Finished) {
	a.changed = action.Changed
	a.dialog = action.Page != nil && action.Page.Dialog
	a.Columns = action.Columns
	a.Shape = action.Shape
	a.unseen = action.Problem != nil && action.Problem.Key == browser.ProblemNotChosen
	a.Receipt = action.Receipt
	// The receipt of a dialog's opener goes on to hold what the answer sends.
	if a.commits() && !a.dialog && task.Receipt != nil {
		a.Receipt = cmp.Or(task.Receipt(action.ID), a.Receipt)
	}
	for _, request := range ownRequests(a.Receipt, a.Before) {
		if request.Form && request.Then != "" && action.Receipt.Pending() {
			a.After = request.Then
		}
	}
}

// unseenLines returns the lines that have appeared, less those that the task has had before.
func unseenLines(lines browser.Lines, seen map[string]bool) []string {
	fresh := slices.DeleteFunc(lines.Appeared(), func(text string) bool { return seen[text] })
	for _, line := range lines {
		seen[line.Text] = true
	}
	return fresh
}

// mayHaveChanged reports whether an action did something, whatever its tool reported.
func mayHaveChanged(action act.Action) bool {
	switch {
	case strings.HasSuffix(action.ID, ".on"): // a redirect, which its navigation follows again
		return false
	case action.State == act.Done:
		return true
	case action.State == act.Blocked, action.Receipt != nil && action.Receipt.NoInput:
		return false
	}
	key := cmp.Or(action.Problem, &browser.Problem{}).Key
	doubted := slices.Contains([]browser.ProblemKey{browser.ProblemNotChosen, browser.ProblemUnknown}, key) && len(action.Elements) > 0
	partly := len(action.Elements) > 1 && action.Problem != nil && action.Problem.Target != ""
	return doubted || partly || action.Changed || action.Receipt != nil && len(action.Receipt.Requests) > 0
}

// stepsIn asks an action's tool how it is recorded. Only what changed nothing may be left out without its word.
func stepsIn(action act.Action, set tools.Set) ([]tools.Step, error) {
	tool, _ := set.Find(action.Tool)
	switch {
	case !mayHaveChanged(action), tool.Record.Omitted != "":
		return nil, nil
	case tool.Record.Steps == nil && action.Risk == tools.Safe && !action.Changed:
		return nil, nil
	case tool.Record.Steps == nil:
		return nil, errors.New("the tool does not say how it is recorded")
	case len(action.Elements) < len(action.Targets):
		return nil, nil // it failed before it had an element, so what changed was the page's own doing
	case slices.ContainsFunc(action.Elements, func(element browser.Element) bool { return element.Meaning == nil }):
		return nil, errors.New("nothing is known of its element")
	}
	args, err := tool.Parse(action.Arguments)
	if err != nil {
		return nil, err
	}
	return tool.Record.Steps(tools.Done{Args: args, Elements: action.Elements, Page: action.Page})
}

// notDone are the problems that rule out that an action did what it was for.
var notDone = []browser.ProblemKey{
	browser.ProblemNotFound, browser.ProblemAmbiguous, browser.ProblemCovered, browser.ProblemDisabled,
	browser.ProblemHidden, browser.ProblemNotReady, browser.ProblemNoOption, browser.ProblemSeveralOptions,
	browser.ProblemOptionDisabled, browser.ProblemNotAField, browser.ProblemDialogOpen, browser.ProblemNotLoaded,
}

// whatHappened keeps, of an action that surely failed, what it did before that: the fields that came first, or the
// opening of a list in which the model then clicked.
func whatHappened(steps []tools.Step, action act.Action, later []act.Action) []tools.Step {
	if len(steps) == 0 || action.State != act.Failed || action.Problem == nil {
		return steps
	}
	failed := slices.IndexFunc(steps, func(step tools.Step) bool {
		return len(step.Elements) > 0 && step.Elements[0].Name == action.Problem.Target
	})
	if !slices.Contains(notDone, action.Problem.Key) {
		if failed >= 0 {
			return steps[:failed+1]
		}
		return steps
	}
	next := slices.IndexFunc(later, func(other act.Action) bool { return other.State == act.Done && len(other.Elements) > 0 })
	opened := len(steps) == 1 && Kind(steps[0].Kind) == Select && action.Changed && action.Elements[0].Role != "select"
	if opened && next >= 0 && later[next].Tool == Click.spec().tool && later[next].Elements[0].Ref != action.Elements[0].Ref {
		return []tools.Step{{Kind: string(Click), Elements: action.Elements}}
	}
	return steps[:max(failed, 0)]
}
