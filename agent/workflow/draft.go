package workflow

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"errand/agent/browser"
	"errand/agent/risk"
	"errand/internal/site"
	"errand/internal/words"
)

// Deed is one thing that worked, whether a task or a person did it.
type Deed struct {
	Do       Kind              `json:"do" enum:"click,fill,select,press,upload,open,open_tab,switch_tab,close_tab,read,extract"`
	Elements []browser.Element `json:"elements,omitempty" maxItems:"2"`
	Value    string            `json:"value,omitempty"`
	Submit   bool              `json:"submit,omitempty"`
	Before   string            `json:"before" doc:"The page's address."`
	After    string            `json:"after,omitempty" doc:"The address that it led to."`
	Shows    []string          `json:"shows,omitempty" doc:"The lines that appeared."`
	Login    bool              `json:"login,omitempty" doc:"The page asked for a login."`

	seconds  int
	dialog   bool
	changed  bool
	columns  []string
	concerns []risk.Concern
}

// longestMessage is how many new lines still read as a page's answer to a step. More are its content, which changes.
const longestMessage = 3

// drafter builds a Definition from deeds.
type drafter struct {
	Definition
	values Values
	secret []string // what was typed in secret fields
}

func newDrafter(startURL string, deeds []Deed) *drafter {
	d := &drafter{Definition: Definition{StartURL: startURL, Params: []Parameter{}}, values: Values{}}
	deeds = withoutDetours(deeds)
	for len(deeds) > 0 && (deeds[0].Do == Open || deeds[0].Do == OpenTab) && site.Of(deeds[0].Value) != "" {
		d.StartURL, deeds = deeds[0].Value, deeds[1:]
	}
	for i, deed := range deeds {
		step := d.stepOf(deed)
		// What a later step reads is the run's output, and differs from run to run.
		if isRead := i+1 < len(deeds) && deeds[i+1].Do.givesOutput(); isRead && step.Effect != nil {
			step.Effect.Shows = nil
		}
		d.Steps = append(d.Steps, step)
	}
	return d
}

// withoutDetours drops a link that was gone back from at once, and a value that the next step replaced.
func withoutDetours(deeds []Deed) (kept []Deed) {
	for _, deed := range deeds {
		if len(kept) > 0 {
			last := kept[len(kept)-1]
			followed := last.Do == Open && site.Of(last.Value) != "" || last.Do == Click && last.Elements[0].Role == "link"
			if deed.Do == Open && deed.Value == "back" && followed && len(last.concerns) == 0 && last.After != last.Before {
				kept = kept[:len(kept)-1]
				continue
			}
			sets := (deed.Do == Fill || deed.Do == Select) && last.Do == deed.Do && !last.Submit
			if sets && encode(aimAt(last.Elements[0], nil)) == encode(aimAt(deed.Elements[0], nil)) || deed.Do == Read && last.Do == Read {
				kept = kept[:len(kept)-1]
			}
		}
		kept = append(kept, deed)
	}
	return kept
}

func (d *drafter) stepOf(deed Deed) Step {
	step := Step{Do: deed.Do, Value: deed.Value, Submit: deed.Submit, Limit: deed.seconds, Site: site.Of(deed.Before), OnLogin: deed.Login, Concerns: deed.concerns}
	if len(deed.Elements) > 0 && deed.Elements[0].Role != "page" {
		step.Target = aimAt(deed.Elements[0], d.values)
		step.OnLogin = step.OnLogin || meaningOf(deed.Elements[0]).Login
		d.parameterise(&step, deed.Elements[0])
	}
	if len(deed.Elements) > 1 {
		step.To = aimAt(deed.Elements[1], d.values)
	}
	switch step.Do {
	case Find, Wait:
		step.Value = d.values.out(step.Value)
	case Open, OpenTab:
		step.Site, step.Value = cmp.Or(site.Of(step.Value), step.Site), d.values.outOfAddress(step.Value)
	case SwitchTab:
		step.Value = d.values.outOfAddress(step.Value)
	case Accept:
		if step.Value != "" && !onePlaceholder.MatchString(step.Value) {
			step.Value = d.parameter("answer", step.Value)
		}
	}
	step.Effect = d.effectOf(step, deed)
	return step
}

var onePlaceholder = regexp.MustCompile(`^\s*\{\{\s*([\w.-]+)\s*\}\}\s*$`)

// parameterise makes a parameter of what a step enters or picks, and a secret of a password.
func (d *drafter) parameterise(step *Step, element browser.Element) {
	meaning := meaningOf(element)
	switch {
	case step.Do == Fill && onePlaceholder.MatchString(step.Value):
		step.Secret, step.Value = onePlaceholder.FindStringSubmatch(step.Value)[1], ""
	case step.Do == Fill && (meaning.Secret || slices.Contains(step.Concerns, risk.Password) && !step.Submit || slices.Contains(step.Concerns, risk.Card)):
		d.secret = append(d.secret, step.Value)
		name := strings.Join(asciiWord.FindAllString(words.Fold(site.Name(step.Site)+" "+cmp.Or(element.Name, "password")), -1), "_")
		step.Secret, step.Value = fmt.Sprintf("%.40s", cmp.Or(name, "password")), ""
	case step.Do == Fill, step.Do == Select, step.Do == Upload:
		step.Value = d.parameter(element.Name, step.Value)
	case step.Do != Click || step.Target.varies():
	case element.Role == "radio" || element.Role == "option":
		label := cmp.Or(meaning.Marks["name"], "choice")
		if last := len(d.Steps) - 1; element.Role == "option" && last >= 0 && d.Steps[last].Target != nil {
			label = d.Steps[last].Target.Name + " choice"
		}
		step.Target.Name, step.Target.Marks, step.Target.Row = d.parameter(label, element.Name), nil, nil
	case meaning.On != nil:
		step.Do, step.Value = Fill, d.parameter(element.Name, strconv.FormatBool(!*meaning.On))
	}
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

func (d *drafter) effectOf(step Step, deed Deed) *Effect {
	effect := Effect{Dialog: deed.dialog, Columns: deed.columns}
	presses := step.Submit || slices.Contains([]Kind{Click, Press, Drag, Accept}, step.Do)
	switch after := addressPattern(deed.After, d.values); {
	case !presses || deed.dialog:
	case after != "" && after != addressPattern(deed.Before, d.values):
		if effect.Address = after; step.Target.varies() && !strings.HasSuffix(after, "/") {
			effect.Address = after[:strings.LastIndex(after, "/")] + "/*"
		}
	default:
		effect.Changes = deed.changed
		for _, line := range deed.Shows {
			if len(deed.Shows) <= longestMessage && len(words.Split(withoutNumbers(line))) > 0 && len(line) <= 200 {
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

// finish returns false if nothing is left that could be replayed.
func (d *drafter) finish() (Definition, bool) {
	walk(d.Steps, func(step *Step) {
		step.Target, step.To = step.Target.mapTexts(d.withoutSecrets), step.To.mapTexts(d.withoutSecrets)
		if step.Value = d.withoutSecrets(step.Value); step.Effect != nil {
			step.Effect.Shows = slices.DeleteFunc(step.Effect.Shows, func(line string) bool { return d.withoutSecrets(line) != line })
		}
	})
	for i := range d.Params {
		d.Params[i].Default = d.withoutSecrets(d.Params[i].Default)
	}
	return d.Definition, d.Check() == nil
}

// paging finds a table that was extracted again after each click on one control. It returns where those steps begin
// and end, or two zeros.
func paging(steps []Step) (from, to int) {
	for from = range steps {
		for to = from + 1; to+1 < len(steps) && steps[from].Do == Extract; to += 2 {
			turn, again := steps[to], steps[to+1]
			sameTable := again.Do == Extract && encode(again.Effect) == encode(steps[from].Effect)
			if turn.Do != Click || !sameTable || turn.Target.Name != steps[from+1].Target.Name {
				break
			}
		}
		if to > from+1 {
			return from, to
		}
	}
	return 0, 0
}

// foldPages makes one repeat of a table that was pulled page by page. hasMore says whether pages were left unread.
func (d *drafter) foldPages(hasMore func(next *Target) bool) {
	from, to := paging(d.Steps)
	if to == 0 {
		return
	}
	next := d.Steps[from+1]
	next.Target.onEveryPage()
	table := d.Steps[from]
	table.Target = nil // a control in the table is on one page only
	repeat := Step{Do: Pages, Target: next.Target, Site: next.Site, OnLogin: next.OnLogin, Steps: []Step{table}}
	if hasMore(next.Target) {
		repeat.Limit = (to - from + 1) / 2
	}
	d.Steps = slices.Replace(d.Steps, from, to, repeat)
}

// FromRecording makes a Definition of what a person did. It reports false if that holds no step.
func FromRecording(startURL string, deeds []Deed) (Definition, bool) {
	deeds = slices.DeleteFunc(slices.Clone(deeds), func(deed Deed) bool { return needsTarget(deed.Do) && len(deed.Elements) == 0 })
	for i := range deeds {
		deed := &deeds[i]
		deed.changed, deed.concerns = len(deed.Shows) > 0, concernsOf(*deed)
	}
	d := newDrafter(startURL, deeds)
	d.foldPages(func(*Target) bool { return false })
	return d.finish()
}

// concernsOf foresees what the gate will say of a deed that never passed it.
func concernsOf(deed Deed) []risk.Concern {
	var concerns []risk.Concern
	switch {
	case len(deed.Elements) == 0:
	case deed.Do == Click:
		concerns = append(concerns, risk.Click(deed.Elements[0], deed.Before))
	case deed.Do == Press:
		concern, _ := risk.Key(deed.Value, deed.Elements[0], deed.Before)
		concerns = append(concerns, concern)
	case deed.Do == Upload:
		concerns = append(concerns, risk.Upload)
	default:
		concerns = append(concerns, risk.Typing(deed.Elements[0], deed.Value))
	}
	if deed.Submit && len(deed.Elements) > 0 {
		concerns = append(concerns, risk.Enter(deed.Elements[0], deed.Before))
	}
	return slices.Compact(slices.DeleteFunc(concerns, func(concern risk.Concern) bool { return concern == "" }))
}
