package workflow

import (
	"slices"
	"strings"

	"errand/agent/workflow/token"
	"errand/internal/site"
	"errand/internal/words"
)

// drafter builds a Definition from what was recorded.
type drafter struct {
	Definition
	values  Values
	typedAt map[string]int // how many addresses had been visited when each parameter was made
	visited []string
	secret  []string // what was typed in secret fields
	madeUp  []string // the names that those were given

	behind, ahead []RecordedAction // of the action at hand
	entered       bool             // something has been typed or chosen since the last submission
	chose         bool             // the action at hand is a choice
	choiceLabel   string           // of the choices just before it

	given   func(text string) bool // the user has said it, so it stays a parameter though a page shows it
	taken   []string               // names beside its own
	carried []carried
	list    *sample  // the latest that was named
	example *example // of the loop that is being drafted
	loops   []loop
	done    []doneItem // the examples that were carried through
}

func newDrafter(startURL string, actions []RecordedAction, prepare ...func(*drafter)) *drafter {
	d := &drafter{
		Definition: Definition{StartURL: startURL, Params: []Parameter{}}, values: Values{}, typedAt: map[string]int{},
	}
	for _, change := range prepare {
		change(d)
	}
	actions = tidied(actions)
	for len(actions) > 0 && actions[0].Do.spec().address && actions[0].Do != SwitchTab && site.Of(actions[0].Value) != "" {
		if token.HasBlanks(token.Blanked(actions[0].Value)) && originOf(actions[0].Value) == originOf(d.StartURL) {
			break // the page before it has the token
		}
		d.StartURL = actions[0].Value
		actions = actions[1:]
	}
	for i, action := range actions {
		d.behind, d.ahead = actions[:i], actions[i+1:]
		d.visited = append(d.visited, action.Before)
		d.chose = false
		step := d.stepOf(action)
		d.Steps = append(d.Steps, step)
		if !d.chose {
			d.choiceLabel = ""
		}
		d.entered = (d.entered || d.chose || step.Do.spec().enters) && !action.sent()
	}
	return d
}

func (d *drafter) stepOf(action RecordedAction) Step {
	if action.Do == EndFor {
		d.endLoop()
	}
	step := Step{
		Do: action.Do, Value: action.Value, Submit: action.Submit, Limit: action.seconds,
		Site: site.Of(action.Before), OnLogin: action.Login, Concerns: action.concerns,
	}
	if len(action.Elements) > 0 && action.element().Role != "page" {
		step.Target = d.targetFor(action.element(), action)
		step.OnLogin = step.OnLogin || meaningOf(action.element()).Login
	}
	if len(action.Elements) > 1 {
		step.To = d.targetFor(action.Elements[1], action)
	}
	if draft := step.Do.spec().draft; draft != nil {
		draft(d, &step, action)
	}
	d.extendLogin(&step, action)
	step.Effect = d.effectOf(step, action)
	d.noteExampleDone(step, action)
	return step
}

// withoutSecrets masks what was typed in secret fields, wherever a goal or a page has repeated it.
func (d *drafter) withoutSecrets(text string) string {
	for _, value := range d.secret {
		if len(value) >= shortestTelling {
			text = strings.ReplaceAll(text, value, "…")
		}
	}
	return text
}

// finish fails if what is left could not be replayed.
func (d *drafter) finish(known Known) (Definition, error) {
	d.nestLoops()
	walk(d.Steps, func(step *Step) {
		step.Target = step.Target.mapTexts(d.withoutSecrets)
		step.To = step.To.mapTexts(d.withoutSecrets)
		step.Value = d.withoutSecrets(step.Value)
		if step.Effect == nil {
			return
		}
		tells := func(text string) bool { return d.withoutSecrets(text) != text }
		step.Effect.Shows = slices.DeleteFunc(step.Effect.Shows, tells)
		step.Effect.Warns = slices.DeleteFunc(step.Effect.Warns, tells)
		if tells(words.Unescape(step.Effect.Landing)) {
			step.Effect.Landing = ""
		}
	})
	for i := range d.Params {
		d.Params[i].Default = d.withoutSecrets(d.Params[i].Default)
	}
	d.placeSecrets(known)
	return d.WithoutTokens(), d.Check()
}
