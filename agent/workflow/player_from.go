package workflow

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"errand/internal/failure"
)

// ErrNoStart is wrapped by an error that says why a run cannot begin at a step.
var ErrNoStart = cannotBegin.New()

// BeginAt moves a new run to a step, with the page and the values that the latest of some earlier runs to get there had.
// It returns the address of its tab.
func (p *Progress) BeginAt(number string, earlier []Record) (string, error) {
	stack, err := framesTo(p.Definition.Steps, number)
	if err != nil {
		return "", fmt.Errorf("%w: %w", ErrNoStart, err)
	}
	if number == "1" {
		return p.Address, nil
	}
	before, rest := p.Definition.split(number)
	needed := namesNeeded(before, rest)
	lack := fmt.Errorf("%w: %w", ErrNoStart, neverReached.New("number", number))
	for _, record := range earlier {
		address := record.addressOf(rest)
		missing := slices.IndexFunc(needed, func(name string) bool { return record.Named[name] == "" })
		if address != "" && missing >= 0 {
			lack = fmt.Errorf("%w: %w", ErrNoStart, neverNamed.New("name", failure.Quoted(needed[missing])))
		}
		if address == "" || missing >= 0 {
			continue
		}
		p.Stack = stack
		p.Named = record.namesFrom(before)
		p.Pool = record.Pool
		p.Address = address
		p.Loaded = Loaded{Address: address}
		p.From = number
		p.setCheckpoint(false)
		return address, nil
	}
	return "", lack
}

// framesTo returns the frames of a run that stands at a step.
func framesTo(steps []Step, number string) (stack []Frame, err error) {
	none := noSuchStep.New("number", failure.Quoted(number))
	frame := Frame{Steps: clone(steps)}
	for parts := strings.Split(number, "."); ; {
		place, err := strconv.Atoi(parts[0])
		if err != nil || place < 1 || place > len(frame.Steps) || strconv.Itoa(place) != parts[0] {
			return nil, none
		}
		frame.Index = place - 1
		stack = append(stack, frame)
		holder, here := frame.step(), strings.TrimSuffix(number, "."+strings.Join(parts[1:], "."))
		parts = parts[1:]
		switch {
		case len(parts) == 0:
			return stack, nil
		case parts[0] == errorBranch:
			return nil, beginsInRecovery.New("number", number, "outer", here)
		case holder.Do.spec().Repeats:
			return nil, beginsInLoop.New("number", number, "outer", here)
		case parts[0] == elseBranch && len(parts) > 1:
			frame = Frame{Steps: holder.Else, Branch: elseBranch}
			parts = parts[1:]
		default:
			frame = Frame{Steps: holder.Steps}
		}
	}
}

// split returns the steps before one, and the others.
func (d Definition) split(number string) (before, rest []numbered) {
	for at, step := range Numbered(d.Steps) {
		if at == number || rest != nil {
			rest = append(rest, numbered{at, *step})
		} else {
			before = append(before, numbered{at, *step})
		}
	}
	return before, rest
}

// namesNeeded are those that the steps before have given, and that the others use before they give them anew.
func namesNeeded(before, rest []numbered) (needed []string) {
	var given []string
	for _, step := range rest {
		for _, name := range namesIn(step.texts()) {
			gives := func(other numbered) bool { return other.Name == name && other.Do != For && !other.Skip }
			if !step.Skip && slices.ContainsFunc(before, gives) && !slices.Contains(given, name) {
				needed = append(needed, name)
			}
		}
		given = append(given, step.Name)
	}
	return needed
}

func (r Record) namesFrom(steps []numbered) (names Names) {
	for _, step := range steps {
		if ref := r.Named[step.Name]; ref != "" && step.Do != For {
			names = names.with(step.Name, ref)
		}
	}
	return names
}

// addressOf returns where the run came to the first of some steps. A step that is new since begins where the next did.
func (r Record) addressOf(steps []numbered) string {
	for _, step := range steps {
		var moved, replaced string
		for _, outcome := range r.Steps {
			same := outcome.Digest == stepDigest(step.Step)
			switch {
			case same && outcome.Number == step.number:
				return outcome.Address
			case same:
				moved = cmp.Or(moved, outcome.Address)
			case outcome.Number == step.number:
				replaced = outcome.Address
			}
		}
		if address := cmp.Or(moved, replaced); address != "" {
			return address
		}
	}
	return r.End
}
