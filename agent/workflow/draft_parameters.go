package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errand/agent/risk"
	"errand/agent/secret"
	"errand/agent/workflow/formula"
	"errand/internal/site"
	"errand/internal/words"
)

// draftValue makes a parameter of what a step enters or picks.
func (d *drafter) draftValue(step *Step, action RecordedAction) {
	field := action.element()
	if action.byClick && step.Target.varies() {
		return // the parameter in its row says which box is meant
	}
	step.Value = d.parameter(field.Name, step.Value)
	if at := d.paramAt(strings.Trim(step.Value, "${}")); at >= 0 && len(field.Options) > 0 {
		d.Params[at].Options = field.Options
	}
}

// draftFill makes a secret of a password or a one-time code, and a parameter of anything else.
func (d *drafter) draftFill(step *Step, action RecordedAction) {
	field := action.Elements[0]
	password := slices.Contains(step.Concerns, risk.Password) && !step.Submit
	stored, isPlaceholder := secret.ReferenceIn(step.Value)
	if d.typesCode(action) {
		draftCode(step)
	} else if !isPlaceholder && !meaningOf(field).Secret && !password && !slices.Contains(step.Concerns, risk.Card) {
		d.draftValue(step, action)
		return
	}
	step.Page = pageOf(action)
	step.Secret = stored.Name
	if !isPlaceholder {
		step.Secret = secretName(*step, field)
		d.madeUp = append(d.madeUp, step.Secret)
		d.secret = append(d.secret, step.Value)
	}
	step.Value = ""
}

func (d *drafter) draftAnswer(step *Step, _ RecordedAction) {
	if _, isPlaceholder := secret.ReferenceIn(step.Value); step.Value != "" && !isPlaceholder {
		step.Value = d.parameter("answer", step.Value)
	}
}

func (d *drafter) draftWords(step *Step, _ RecordedAction) { step.Value = d.values.out(step.Value) }

func (d *drafter) draftAddress(step *Step, _ RecordedAction) {
	if written, ok := d.carryInAddress(step.Value); ok {
		step.Value = written
		return
	}
	step.Value = d.addressOf(step.Value)
}

func (d *drafter) draftVisit(step *Step, action RecordedAction) {
	step.Site = cmp.Or(site.Of(step.Value), step.Site)
	d.draftAddress(step, action)
}

// distinctive is the length from which a value is unlikely to be in another site's path by chance.
const distinctive = 6

// addressOf puts a reference in the place of a value where a part of an address plainly is that value: not the name of
// the account, not what an address held before it was typed, and no short word in another site's path.
func (d *drafter) addressOf(address string) string {
	return d.values.outOfAddress(address, func(name string, inPath bool) bool {
		value, before := d.values[name], d.visited[:d.typedAt[name]]
		held := slices.ContainsFunc(before, func(earlier string) bool { return words.Holds(words.Unescape(site.Parse(earlier).Path), value) })
		if accountIn(d.Steps) == "${"+name+"}" || inPath && held {
			return false
		}
		return !inPath || len(value) >= distinctive || originOf(before[len(before)-1]) == originOf(address)
	})
}

// parameter returns the reference to a new parameter. A long value that is typed again, as when an address has to be
// confirmed, is the same parameter. A value that was read from a page needs none.
func (d *drafter) parameter(label, value string) string {
	if written, ok := d.carry(value, formula.Literal); ok {
		return written
	}
	parts := words.Split(words.Fold(label))
	base := cmp.Or(fmt.Sprintf("%.30s", strings.Join(parts[:min(len(parts), 4)], "_")), "value")
	for _, param := range d.Params {
		if param.Default == value && (strings.Contains(value, "@") || param.Name == base && len(value) > len("false")) {
			return "${" + param.Name + "}"
		}
	}
	name := base
	for n := 2; d.isTaken(name); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	d.Params = append(d.Params, Parameter{Name: name, Default: value})
	d.values[name] = value
	d.typedAt[name] = len(d.visited)
	return "${" + name + "}"
}
