package workflow

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/internal/site"
)

// Verb is what an Amendment does.
type Verb string

// The verbs.
const (
	OnlyIf       Verb = "only_if"
	ForEach      Verb = "for_each"
	SetValue     Verb = "set_value"
	SetKey       Verb = "set_key"
	SetName      Verb = "set_name"
	SetDefault   Verb = "set_default"
	MakeOptional Verb = "make_optional"
	SkipOnError  Verb = "skip_item_on_error"
	Remove       Verb = "remove"
	AddBefore    Verb = "add_before"
	AddAfter     Verb = "add_after"
)

// Verbs lists them all.
var Verbs = []Verb{OnlyIf, ForEach, SetValue, SetKey, SetName, SetDefault, MakeOptional, SkipOnError, Remove, AddBefore, AddAfter}

// Amendment is a small edit. It has no way to touch a recorded target, an effect, a concern or a secret.
type Amendment struct {
	Verb     Verb    `json:"edit"`
	Step     string  `json:"step,omitempty"`    // its number before any of the amendments
	Through  string  `json:"through,omitempty"` // the last of the steps that an if or a for is to hold
	Value    string  `json:"value,omitempty"`
	Name     string  `json:"name,omitempty"`
	Do       Kind    `json:"do,omitempty"` // of an added step, as is the rest
	Role     string  `json:"role,omitempty"`
	Label    string  `json:"label,omitempty"` // of its control, or beside its value
	Optional bool    `json:"optional,omitempty"`
	Columns  []Field `json:"columns,omitempty"`
	When     string  `json:"when,omitempty"` // a condition for it
	Each     string  `json:"each,omitempty"` // a list, for each row of which it is done
}

// AddableInWords are the kinds of step that an Amendment may add.
var AddableInWords = []Kind{Click, Fill, Select, Open, Wait, Extract, Capture, Set, Verify, Notify, Append}

// Amended returns the definition with the amendments made. The result has not been checked.
func (d Definition) Amended(amendments []Amendment) (Definition, error) {
	d = clone(d)
	numbers := map[string]bool{}
	for number := range Numbered(d.Steps) {
		numbers[number] = true
	}
	for _, amendment := range amendments {
		switch at := d.paramAt(amendment.Name); {
		case !slices.Contains(Verbs, amendment.Verb):
			return d, fmt.Errorf("%.40q is no edit; there are %q", amendment.Verb, Verbs)
		case amendment.Verb == SetDefault && at >= 0:
			d.Params[at].Default = amendment.Value
		case amendment.Verb == SetDefault:
			d.Params = append(d.Params, Parameter{Name: amendment.Name, Default: amendment.Value})
		case !numbers[amendment.Step]:
			return d, fmt.Errorf("there is no step %.40q", amendment.Step)
		}
	}
	var err error
	d.Steps, err = amendSteps(d.Steps, "", amendments)
	return d, err
}

// slot is what has become of a step, with the steps that were added around it.
type slot struct {
	before, own, after []Step
}

func amendSteps(steps []Step, within string, amendments []Amendment) (amended []Step, err error) {
	slots := make([]slot, len(steps))
	var wraps []wrap
	for i, step := range steps {
		number := fmt.Sprint(within, i+1)
		if err := step.amendHeld(number, amendments); err != nil {
			return nil, err
		}
		slots[i].own = []Step{step}
		for _, amendment := range amendments {
			if amendment.Step != number || amendment.Verb == SetDefault {
				continue
			}
			if amendment.wraps(step) {
				wraps = append(wraps, wrap{amendment, i, lastHeld(amendment, within, len(steps))})
			} else if err := slots[i].amend(amendment); err != nil {
				return nil, fmt.Errorf("step %s %w", number, err)
			}
		}
	}
	if err := wrapSlots(slots, wraps); err != nil {
		return nil, err
	}
	for _, slot := range slots {
		amended = slices.Concat(amended, slot.before, slot.own, slot.after)
	}
	return amended, nil
}

func (s *Step) amendHeld(number string, amendments []Amendment) error {
	var errs [3]error
	s.Steps, errs[0] = amendSteps(s.Steps, number+".", amendments)
	s.Else, errs[1] = amendSteps(s.Else, number+"."+elseBranch+".", amendments)
	s.Recovery, errs[2] = amendSteps(s.Recovery, number+"."+errorBranch+".", amendments)
	return errors.Join(errs[:]...)
}

func (s *slot) amend(amendment Amendment) error {
	if len(s.own) == 0 {
		return errors.New("is removed, so its other edits must come before that")
	}
	step := &s.own[0]
	switch amendment.Verb {
	case AddBefore, AddAfter:
		return s.add(amendment)
	case Remove:
		s.own = nil
	case MakeOptional:
		step.Optional = true
	case SkipOnError:
		step.OnError = SkipItem
	case SetKey:
		step.Key = amendment.Value
	case SetName:
		step.Name = amendment.Name
	case OnlyIf: // of a loop's items
		step.Steps = []Step{{Do: If, Value: amendment.Value, Steps: step.Steps}}
	case SetValue:
		if step.Do.spec().Value == "" || step.Secret != "" || step.Do == Call {
			return errors.New("has no value that can be changed")
		}
		step.setValue(amendment.Value)
	}
	return nil
}

func (s *slot) add(amendment Amendment) error {
	if !slices.Contains(AddableInWords, amendment.Do) {
		return fmt.Errorf("cannot be given a step that does %.40q; a new step does one of %q", amendment.Do, AddableInWords)
	}
	step := amendment.newStep()
	if amendment.When != "" {
		step = Step{Do: If, Value: amendment.When, Steps: []Step{step}}
	}
	if amendment.Each != "" {
		step = Step{Do: For, Name: "row", Value: amendment.Each, Steps: []Step{step}}
	}
	if amendment.Verb == AddBefore {
		s.before = append(s.before, step)
	} else {
		s.after = append(s.after, step)
	}
	return nil
}

// setValue has an address name its site, for a consent to show.
func (s *Step) setValue(value string) {
	s.Value = value
	if s.Do.spec().address {
		s.Site = cmp.Or(site.Of(value), s.Site)
	}
}

// newStep has the concerns that the gate foresees, so that a consent must show it.
func (a Amendment) newStep() Step {
	step := Step{Do: a.Do, Optional: a.Optional}
	step.setValue(a.Value)
	spec := a.Do.spec()
	if spec.Name != "" {
		step.Name = a.Name
	}
	if spec.With != "" {
		step.With = a.Columns
	}
	if spec.Target != Required {
		step.Label = a.Label
		return step
	}
	step.Target = &Target{Role: strings.ToLower(a.Role), Name: a.Label}
	control := browser.Element{Role: step.Target.Role, Name: a.Label}
	step.Concerns = concernsOf(RecordedAction{Do: a.Do, Value: a.Value, Elements: []browser.Element{control}})
	return step
}
