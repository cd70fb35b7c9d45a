package workflow

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"errand/agent/risk"
	"errand/internal/site"
	"errand/internal/words"
)

var onePlaceholder = regexp.MustCompile(`^\s*\{\{\s*([\w.-]+)\s*\}\}\s*$`)

// draftValue makes a parameter of what a step enters or picks.
func (d *drafter) draftValue(step *Step, action RecordedAction) {
	step.Value = d.parameter(action.Elements[0].Name, step.Value)
}

// draftFill makes a secret of a password, and a parameter of anything else.
func (d *drafter) draftFill(step *Step, action RecordedAction) {
	field := action.Elements[0]
	password := slices.Contains(step.Concerns, risk.Password) && !step.Submit
	switch {
	case onePlaceholder.MatchString(step.Value):
		step.Secret = onePlaceholder.FindStringSubmatch(step.Value)[1]
		step.Value = ""
	case meaningOf(field).Secret || password || slices.Contains(step.Concerns, risk.Card):
		d.secret = append(d.secret, step.Value)
		label := words.Fold(site.Name(step.Site) + " " + cmp.Or(field.Name, "password"))
		name := strings.Join(asciiWord.FindAllString(label, -1), "_")
		step.Secret = fmt.Sprintf("%.40s", cmp.Or(name, "password"))
		step.Value = ""
	default:
		d.draftValue(step, action)
	}
}

// draftClick makes a parameter of a click that chooses or ticks.
func (d *drafter) draftClick(step *Step, action RecordedAction) {
	element := action.Elements[0]
	meaning := meaningOf(element)
	switch {
	case step.Target == nil || step.Target.varies():
	case element.Role == "radio" || element.Role == "option":
		label := cmp.Or(meaning.Marks["name"], "choice")
		if last := len(d.Steps) - 1; element.Role == "option" && last >= 0 && d.Steps[last].Target != nil {
			label = d.Steps[last].Target.Name + " choice"
		}
		step.Target.Name = d.parameter(label, element.Name)
		step.Target.Marks = nil
		step.Target.Row = nil
	case meaning.On != nil:
		step.Do = Fill
		step.Value = d.parameter(element.Name, strconv.FormatBool(!*meaning.On))
	}
}

func (d *drafter) draftAnswer(step *Step, _ RecordedAction) {
	if step.Value != "" && !onePlaceholder.MatchString(step.Value) {
		step.Value = d.parameter("answer", step.Value)
	}
}

func (d *drafter) draftWords(step *Step, _ RecordedAction) { step.Value = d.values.out(step.Value) }

func (d *drafter) draftAddress(step *Step, _ RecordedAction) {
	step.Value = d.values.outOfAddress(step.Value)
}

func (d *drafter) draftVisit(step *Step, action RecordedAction) {
	step.Site = cmp.Or(site.Of(step.Value), step.Site)
	d.draftAddress(step, action)
}

var asciiWord = regexp.MustCompile(`[a-z0-9]+`)

// parameter returns the reference to a new parameter. A long value that is typed again, as when an address has to be
// confirmed, is the same parameter.
func (d *drafter) parameter(label, value string) string {
	parts := words.Split(words.Fold(label))
	base := cmp.Or(fmt.Sprintf("%.30s", strings.Join(parts[:min(len(parts), 4)], "_")), "value")
	for _, param := range d.Params {
		if param.Default == value && (strings.Contains(value, "@") || param.Name == base && len(value) > len("false")) {
			return "${" + param.Name + "}"
		}
	}
	name := base
	for n := 2; slices.ContainsFunc(d.Params, func(param Parameter) bool { return param.Name == name }); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	d.Params, d.values[name] = append(d.Params, Parameter{Name: name, Default: value}), value
	return "${" + name + "}"
}
