package workflow

import (
	"iter"
	"strconv"
	"strings"
)

// The parts of a number such as 3.else.1 or 3.error.1.
const (
	elseBranch  = "else"
	errorBranch = "error"
)

// Numbered yields every step with its number, each before the steps that it holds.
func Numbered(steps []Step) iter.Seq2[string, *Step] {
	return func(yield func(string, *Step) bool) { yieldNumbered(steps, "", yield) }
}

func yieldNumbered(steps []Step, within string, yield func(string, *Step) bool) bool {
	for i := range steps {
		step, number := &steps[i], within+strconv.Itoa(i+1)
		goesOn := yield(number, step) &&
			yieldNumbered(step.Steps, number+".", yield) &&
			yieldNumbered(step.Else, number+"."+elseBranch+".", yield) &&
			yieldNumbered(step.Recovery, number+"."+errorBranch+".", yield)
		if !goesOn {
			return false
		}
	}
	return true
}

// walk visits every step, each before the steps that it holds.
func walk(steps []Step, visit func(*Step)) {
	for _, step := range Numbered(steps) {
		visit(step)
	}
}

// alone is a step without the steps that it holds.
func (s Step) alone() Step {
	s.Steps = nil
	s.Else = nil
	s.Recovery = nil
	return s
}

func flat(steps []Step) (all []Step) {
	walk(steps, func(step *Step) { all = append(all, step.alone()) })
	return all
}

// switchedOn is Numbered without the steps that are switched off, and those that they hold.
func switchedOn(steps []Step) iter.Seq2[string, *Step] {
	return func(yield func(string, *Step) bool) {
		off := "-"
		for number, step := range Numbered(steps) {
			switch {
			case strings.HasPrefix(number, off):
			case step.Skip:
				off = number + "."
			case !yield(number, step):
				return
			}
		}
	}
}
