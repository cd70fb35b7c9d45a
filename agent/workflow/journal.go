package workflow

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/goal"
	"errand/agent/risk"
	"errand/agent/tools"
	"errand/internal/site"
	"errand/internal/words"
)

// ErrNothingToReplay says that a task neither acted nor extracted.
var ErrNothingToReplay = errors.New("nothing was done that could be replayed")

// Finished is a task that has succeeded.
type Finished struct {
	Goal     string
	StartURL string
	Actions  []act.Action // oldest first
	Tools    tools.Set    // all that it could use
	// Seek looks at the page where the task ended.
	Seek func(browser.Seek) browser.Result
}

// FromTask is DraftOf for a caller that does not ask why there is none.
func FromTask(task Finished) (name string, definition Definition, ok bool) {
	name, definition, err := DraftOf(task)
	return name, definition, err == nil
}

// DraftOf makes a name and a Definition of a task's journal. Its error says why the task leaves no workflow.
func DraftOf(task Finished) (name string, definition Definition, err error) {
	actions, start, err := recordedIn(task)
	if err != nil {
		return "", definition, err
	}
	matters := func(action RecordedAction) bool { return !action.Do.spec().Passive || action.Do == Extract }
	if !slices.ContainsFunc(actions, matters) {
		return "", definition, ErrNothingToReplay
	}
	answers := goal.Parse(task.Goal).WantsWords ||
		slices.ContainsFunc(actions, func(action RecordedAction) bool { return action.sumsUp })
	actions = withOutput(actions, answers)
	markLastLogin(actions, task.Seek)
	d := newDrafter(start, actions)
	d.foldPagesOf(task)
	if answers {
		d.Steps = append(d.Steps, Step{Do: Ask, Value: words.Shorten(d.values.out(task.Goal), maxValueRunes)})
	}
	definition, err = d.finish()
	return words.Shorten(d.withoutSecrets(task.Goal), MaxNameRunes), definition, err
}

// withOutput drops the readings by which a model found its way. Only where its answer is the point are the last ones output.
func withOutput(actions []RecordedAction, answers bool) (kept []RecordedAction) {
	lastActed := -1
	for i, action := range actions {
		if !action.Do.spec().Passive {
			lastActed = i
		}
	}
	for i, action := range actions {
		reads := action.Do.spec().Output && action.Do != Extract
		if !reads || answers && i > lastActed {
			kept = append(kept, action)
		}
	}
	if last := kept[len(kept)-1]; answers && !last.Do.spec().Output {
		kept = append(kept, RecordedAction{Do: Read, Before: last.After})
	}
	return kept
}

// markLastLogin asks the page whether it is a login page, where the last action has no element that would tell.
func markLastLogin(actions []RecordedAction, seek func(browser.Seek) browser.Result) {
	last := actions[len(actions)-1]
	if len(last.Elements) > 0 || !seek(browser.Seek{}).Login {
		return
	}
	for i, action := range actions {
		actions[i].Login = site.Parse(action.Before).Path == site.Parse(last.After).Path
	}
}

// recordedIn leaves out every action that failed.
func recordedIn(task Finished) (recorded []RecordedAction, start string, err error) {
	start = task.StartURL
	at := start
	seen := map[string]bool{}
	for _, action := range task.Actions {
		if start == "" && action.Page != nil {
			start = action.Page.URL
			at = start
		}
		before := at
		if action.Page != nil {
			at = action.Page.URL
		}
		shows := freshLines(action.Text, seen)
		if action.State != act.Done || strings.HasSuffix(action.ID, ".on") { // a redirect, which its navigation follows again
			continue
		}
		steps, err := stepsIn(action, task.Tools)
		if err != nil {
			return nil, "", fmt.Errorf("its call of %s cannot be replayed: %w", action.Tool, err)
		}
		for i, step := range steps {
			made := RecordedAction{
				Do: Kind(step.Kind), Elements: step.Elements, Value: step.Value, Submit: step.Submit, Before: before, After: at,
				seconds: step.Seconds, sumsUp: step.SumsUp, concerns: action.Concerns,
			}
			if len(step.Elements) > 0 {
				made.Before = meaningOf(step.Elements[0]).Page
			}
			if i == len(steps)-1 {
				made.Shows = shows
				made.changed = action.Changed
				made.dialog = action.Page != nil && action.Page.Dialog
			}
			if lines := strings.Split(action.Text, "\n"); made.Do == Extract && len(lines) > 1 {
				made.columns = strings.Split(lines[1], " | ")
			}
			if len(steps) > 1 && !meaningOf(step.Elements[0]).Secret && !step.Submit {
				made.concerns = slices.DeleteFunc(slices.Clone(made.concerns), isAboutSecrets)
			}
			recorded = append(recorded, made)
		}
	}
	return recorded, start, nil
}

func isAboutSecrets(concern risk.Concern) bool {
	return concern == risk.Password || concern == risk.Card
}

// stepsIn asks an action's tool how it is recorded. Only what changed nothing may be left out without its word.
func stepsIn(action act.Action, set tools.Set) ([]tools.Step, error) {
	tool, _ := set.Find(action.Tool)
	if tool.Record.Steps == nil {
		if tool.Record.Omitted != "" || action.Risk == tools.Safe && !action.Changed {
			return nil, nil
		}
		return nil, errors.New("the tool does not say how it is recorded")
	}
	if slices.ContainsFunc(action.Elements, func(element browser.Element) bool { return element.Meaning == nil }) {
		return nil, errors.New("nothing is known of its element")
	}
	args, err := tool.Parse(action.Arguments)
	if err != nil {
		return nil, err
	}
	return tool.Record.Steps(tools.Done{Args: args, Elements: action.Elements, Page: action.Page})
}

var (
	control    = regexp.MustCompile(`\[\d+\] [\w-]+ "([^"\n]*)"`)
	engineLine = regexp.MustCompile(`^(Gone( \(\d+ lines\))?: |Now shown:$|Since the last reply:$|Nothing changed on the page\.$|\(.*\)$)|\) part \d+ of \d+$`)
)

// freshLines returns the lines of page text in a reply that no reply has held before. Its first line is the engine's.
func freshLines(reply string, seen map[string]bool) (fresh []string) {
	for _, line := range strings.Split(reply, "\n")[1:] {
		line = strings.TrimLeft(line, "# ")
		if !seen[line] && !engineLine.MatchString(line) && !control.MatchString(line) {
			fresh = append(fresh, line)
		}
		seen[line] = true
	}
	return fresh
}
