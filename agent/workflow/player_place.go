package workflow

import (
	"strconv"
	"strings"

	"errand/internal/failure"
)

// place is a step as a message names it.
type place struct {
	number string // empty in a saved login
	step   Step   // with the run's values
}

func (p *Player) place() place {
	var numbers []string
	var step Step
	for _, frame := range p.Stack {
		if frame.Index >= len(frame.Steps) || frame.Implied {
			continue
		}
		step = frame.Steps[frame.Index]
		if frame.Login {
			numbers = nil
			break
		}
		if frame.Branch != "" {
			numbers = append(numbers, frame.Branch)
		}
		numbers = append(numbers, strconv.Itoa(frame.Index+1))
	}
	shown := Step{Do: step.Do, Value: step.Value, Secret: step.Secret, Name: step.Name, Label: step.Label}
	if step.Do.spec().ValueIs == "" {
		shown.Value = p.in(step.Value)
	}
	shown.Target = p.current(step.Target).inWords()
	shown.To = p.current(step.To).inWords()
	return place{strings.Join(numbers, "."), shown}
}

func (at place) stop(cause *failure.Failure) *Stop {
	kind := atStep
	if at.number == "" {
		kind = atLogin
	}
	return stop(kind, "number", at.number, "step", at.step, "step_json", encode(at.step), "cause", cause)
}
