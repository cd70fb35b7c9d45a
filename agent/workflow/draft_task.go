package workflow

import (
	"errors"
	"slices"
	"strings"
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/goal"
	"errand/agent/tools"
	"errand/agent/workflow/token"
	"errand/internal/site"
	"errand/internal/words"
)

// ErrNothingToReplay says that a task neither acted nor extracted.
var ErrNothingToReplay = errors.New("nothing was done that could be replayed")

// Finished is a task that has succeeded.
type Finished struct {
	Goal     string
	Began    time.Time // in the owner's time zone
	StartURL string
	Actions  []act.Action // oldest first
	Tools    tools.Set    // all that it could use
	Known    Known
	// Seek looks at the page where the task ended.
	Seek func(browser.Seek) browser.Result
	// Receipt returns an action's receipt as it stands now, or nil.
	Receipt func(actionID string) *browser.Receipt
	// Table returns a table that the task has extracted, or nil.
	Table func(fileID string) *browser.Table
}

// Draft is what a task or a recording leaves.
type Draft struct {
	Name string
	Definition
	done []doneItem
}

// DraftOf makes a draft of a task's journal. Its error says why the task leaves no workflow.
func DraftOf(task Finished) (Draft, error) {
	actions, start, err := recordedIn(task)
	if err != nil {
		return Draft{}, err
	}
	matters := func(action RecordedAction) bool { return !action.Do.spec().Passive || action.Do == Extract }
	if !slices.ContainsFunc(actions, matters) {
		return Draft{}, ErrNothingToReplay
	}
	if endsRefused(withLateSends(actions)) {
		return Draft{}, errors.New("the site refused its last submission")
	}
	asked := goal.Parse(task.Goal)
	answers := asked.WantsWords && goal.Parse(withoutEntries(task.Goal, actions)).WantsWords ||
		slices.ContainsFunc(actions, func(action RecordedAction) bool { return action.sumsUp })
	actions = withOutput(actions, answers)
	markLastLogin(actions, task.Seek)
	literally := &lesson{Finished: task, start: start, actions: actions, answers: answers}
	general := *literally
	general.generalise()
	draft, err := general.draft(asked)
	if err != nil { // such as an expression that has grown too long
		return literally.draft(asked)
	}
	return draft, nil
}

func (l *lesson) draft(asked goal.Goal) (Draft, error) {
	d := newDrafter(l.start, l.actions, l.prepare)
	d.foldPages(asked.WantsPart)
	for _, mend := range l.mends {
		mend(d)
	}
	if l.answers {
		d.Steps = append(d.Steps, Step{Do: Ask, Value: words.Shorten(d.values.out(l.Goal), maxValueRunes)})
	}
	definition, err := d.finish(l.Known)
	if err != nil {
		return Draft{}, err
	}
	definition = definition.withDatesOf(dateFinder(l.Finished, definition.optionTexts()), l.Goal)
	return Draft{words.Shorten(token.InText(d.withoutSecrets(l.Goal)), MaxNameRunes), definition, l.done}, nil
}

// withoutEntries takes from a goal what was typed, and the words that name those fields. A form's "Summary" asks for none.
func withoutEntries(text string, actions []RecordedAction) string {
	var names []string
	for _, action := range actions {
		if action.Do == Fill && tells(action.Value) {
			text = strings.ReplaceAll(text, action.Value, "x")
			names = append(names, action.element().Name)
		}
	}
	namesField := func(word string) bool {
		return !strings.Contains(word, "?") && words.Holds(strings.Join(names, " "), word)
	}
	return strings.Join(slices.DeleteFunc(strings.Fields(text), namesField), " ")
}

func endsRefused(actions []RecordedAction) bool {
	for _, action := range slices.Backward(actions) {
		loggedIn := meaningOf(action.element()).Login && action.leaves() && !action.surelyRefused()
		if action.refused() && !loggedIn && (action.sent() || action.Submit || action.element().Type == "submit") {
			return true
		}
		if action.sent() || action.commits() && action.element().Type == "submit" {
			return false
		}
	}
	return false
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
