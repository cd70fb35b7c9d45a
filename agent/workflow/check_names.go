package workflow

import (
	"maps"
	"slices"
	"strconv"

	"errand/agent/workflow/formula"
	"errand/internal/failure"
)

// nameChecker follows the steps in their order, knowing which names may have a value by then.
type nameChecker struct {
	known   map[string]bool
	items   []string          // the names of the loops around the step
	givenBy map[string]string // the number of the first step that gives each name
	steps   map[string]Step   // by number
}

// checkNames refuses an expression that cannot be read, or that uses a name which no earlier step has given.
func (d Definition) checkNames() error {
	c := nameChecker{known: map[string]bool{}, givenBy: map[string]string{}, steps: map[string]Step{}}
	for _, param := range d.Params {
		c.known[param.Name] = true
	}
	for number, step := range Numbered(d.Steps) {
		c.steps[number] = *step
		if c.givenBy[step.Name] == "" {
			c.givenBy[step.Name] = number
		}
	}
	if problem := c.problemIn(d.StartURL); problem != nil {
		return startHas.New("cause", problem)
	}
	return c.checkAll(d.Steps, "")
}

func (c *nameChecker) checkAll(steps []Step, within string) error {
	for i, step := range steps {
		if step.Skip {
			continue
		}
		if err := c.check(step, within+strconv.Itoa(i+1)); err != nil {
			return err
		}
	}
	return nil
}

func (c *nameChecker) check(step Step, number string) error {
	if problem := c.problemOf(step); problem != nil {
		return mistakeAt(number, problem)
	}
	before := maps.Clone(c.known)
	if err := c.checkHeld(step, number); err != nil {
		return err
	}
	for branch, steps := range [][]Step{step.Else, step.Recovery} {
		other := nameChecker{known: maps.Clone(before), items: c.items, givenBy: c.givenBy, steps: c.steps}
		if err := other.checkAll(steps, number+"."+[]string{elseBranch, errorBranch}[branch]+"."); err != nil {
			return err
		}
		maps.Copy(c.known, other.known)
	}
	if step.Name != "" && step.Do != For {
		c.known[step.Name] = true
	}
	return nil
}

func (c *nameChecker) checkHeld(step Step, number string) error {
	if step.Do != For {
		return c.checkAll(step.Steps, number+".")
	}
	c.known[step.Name] = true
	c.items = append(slices.Clip(c.items), step.Name)
	defer func() {
		delete(c.known, step.Name)
		c.items = c.items[:len(c.items)-1]
	}()
	if problem := c.problemIn(step.Key); problem != nil {
		return mistakeAt(number, problem)
	}
	if step.Key != "" && !slices.Contains(formula.Names(step.Key), step.Name) {
		problem := constantKey.New("example", "${"+step.Name+".No}")
		return mistakeAt(number, problem)
	}
	return c.checkAll(step.Steps, number+".")
}

func (c *nameChecker) problemOf(step Step) *failure.Failure {
	switch {
	case step.Name != "" && (!paramName.MatchString(step.Name) || !formula.IsName(step.Name)):
		return badValueName.New("name", failure.Quoted(step.Name))
	case slices.Contains(c.items, step.Name):
		return nameOfItem.New("name", failure.Quoted(step.Name))
	case step.Do == For && c.known[step.Name]:
		return nameOfValue.New("name", failure.Quoted(step.Name))
	}
	step.Key = "" // it is read with the item
	for _, text := range step.texts() {
		if problem := c.problemIn(text); problem != nil {
			return problem
		}
	}
	return nil
}

func (c *nameChecker) problemIn(text string) *failure.Failure {
	for _, name := range formula.Names(text) {
		number := c.givenBy[name]
		switch giver := c.steps[number]; {
		case c.known[name] || number == "":
		case giver.Do == For:
			return usedOutsideLoop.New("name", failure.Quoted(name), "number", number)
		case giver.Skip:
			return namedBySkipped.New("name", failure.Quoted(name), "number", number)
		default:
			return usedTooEarly.New("name", failure.Quoted(name), "number", number)
		}
	}
	if err := formula.Check(text, slices.Sorted(maps.Keys(c.known))); err != nil {
		return hasMistake.New("cause", err)
	}
	return nil
}
