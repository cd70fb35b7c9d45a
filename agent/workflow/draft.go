package workflow

import (
	"slices"
	"strings"

	"errand/internal/site"
	"errand/internal/words"
)

// longestMessage is how many new lines still read as a page's answer to a step. More are its content, which changes.
const longestMessage = 3

// drafter builds a Definition from actions.
type drafter struct {
	Definition
	values Values
	secret []string // what was typed in secret fields
}

func newDrafter(startURL string, actions []RecordedAction) *drafter {
	d := &drafter{Definition: Definition{StartURL: startURL, Params: []Parameter{}}, values: Values{}}
	actions = withoutDetours(actions)
	for len(actions) > 0 && (actions[0].Do == Open || actions[0].Do == OpenTab) && site.Of(actions[0].Value) != "" {
		d.StartURL, actions = actions[0].Value, actions[1:]
	}
	for i, action := range actions {
		step := d.stepOf(action)
		// What a later step reads is the run's output, and differs from run to run.
		if isRead := i+1 < len(actions) && actions[i+1].Do.spec().Output; isRead && step.Effect != nil {
			step.Effect.Shows = nil
		}
		d.Steps = append(d.Steps, step)
	}
	return d
}

// withoutDetours drops a link that was gone back from at once, and a value that the next step replaced.
func withoutDetours(actions []RecordedAction) (kept []RecordedAction) {
	for _, action := range actions {
		if len(kept) > 0 {
			last := kept[len(kept)-1]
			followed := last.Do == Open && site.Of(last.Value) != "" || last.Do == Click && last.Elements[0].Role == "link"
			if action.Do == Open && action.Value == "back" && followed && len(last.concerns) == 0 && last.After != last.Before {
				kept = kept[:len(kept)-1]
				continue
			}
			sets := (action.Do == Fill || action.Do == Select) && last.Do == action.Do && !last.Submit
			if sets && encode(targetOf(last.Elements[0], nil)) == encode(targetOf(action.Elements[0], nil)) || action.Do == Read && last.Do == Read {
				kept = kept[:len(kept)-1]
			}
		}
		kept = append(kept, action)
	}
	return kept
}

func (d *drafter) stepOf(action RecordedAction) Step {
	step := Step{Do: action.Do, Value: action.Value, Submit: action.Submit, Limit: action.seconds, Site: site.Of(action.Before), OnLogin: action.Login, Concerns: action.concerns}
	if len(action.Elements) > 0 && action.Elements[0].Role != "page" {
		step.Target = targetOf(action.Elements[0], d.values)
		step.OnLogin = step.OnLogin || meaningOf(action.Elements[0]).Login
	}
	if len(action.Elements) > 1 {
		step.To = targetOf(action.Elements[1], d.values)
	}
	if draft := step.Do.spec().draft; draft != nil {
		draft(d, &step, action)
	}
	step.Effect = d.effectOf(step, action)
	return step
}

func (d *drafter) effectOf(step Step, action RecordedAction) *Effect {
	effect := Effect{Dialog: action.dialog, Columns: action.columns}
	switch after := addressPattern(action.After, d.values); {
	case !step.commits() || action.dialog:
	case after != "" && after != addressPattern(action.Before, d.values):
		if effect.Address = after; step.Target.varies() && !strings.HasSuffix(after, "/") {
			effect.Address = after[:strings.LastIndex(after, "/")] + "/*"
		}
	default:
		effect.Changes = action.changed
		for _, line := range action.Shows {
			if len(action.Shows) <= longestMessage && len(words.Split(withoutNumbers(line))) > 0 && len(line) <= 200 {
				effect.Shows = append(effect.Shows, d.values.out(line))
			}
		}
	}
	if encode(effect) == "{}" {
		return nil
	}
	return &effect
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
func (d *drafter) finish() (Definition, error) {
	walk(d.Steps, func(step *Step) {
		step.Target, step.To = step.Target.mapTexts(d.withoutSecrets), step.To.mapTexts(d.withoutSecrets)
		if step.Value = d.withoutSecrets(step.Value); step.Effect != nil {
			step.Effect.Shows = slices.DeleteFunc(step.Effect.Shows, func(line string) bool { return d.withoutSecrets(line) != line })
		}
	})
	for i := range d.Params {
		d.Params[i].Default = d.withoutSecrets(d.Params[i].Default)
	}
	return d.Definition, d.Check()
}
