package workflow

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"errand/agent/workflow/formula"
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
	if problem := c.problemIn(d.StartURL); problem != "" {
		return fmt.Errorf("the start address %s", problem)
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
	if problem := c.problemOf(step); problem != "" {
		return &Mistake{Step: number, Problem: problem}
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
	if problem := c.problemIn(step.Key); problem != "" {
		return &Mistake{Step: number, Problem: problem}
	}
	if step.Key != "" && !slices.Contains(formula.Names(step.Key), step.Name) {
		problem := fmt.Sprintf("has a key that is the same for every item; make it of the item, as in ${%s.No}", step.Name)
		return &Mistake{Step: number, Problem: problem}
	}
	return c.checkAll(step.Steps, number+".")
}

func (c *nameChecker) problemOf(step Step) string {
	switch {
	case step.Name != "" && (!paramName.MatchString(step.Name) || !formula.IsName(step.Name)):
		return fmt.Sprintf("cannot name a value %.60q; use up to 40 letters, digits and underscores, "+
			"begin with a letter, and take no word of the expressions", step.Name)
	case slices.Contains(c.items, step.Name):
		return fmt.Sprintf("names a value %q, which is the item of a loop around it; take another name", step.Name)
	case step.Do == For && c.known[step.Name]:
		return fmt.Sprintf("calls its item %q, which is already the name of a value; take another name", step.Name)
	}
	step.Key = "" // it is read with the item
	for _, text := range step.texts() {
		if problem := c.problemIn(text); problem != "" {
			return problem
		}
	}
	return ""
}

func (c *nameChecker) problemIn(text string) string {
	for _, name := range formula.Names(text) {
		number := c.givenBy[name]
		switch giver := c.steps[number]; {
		case c.known[name] || number == "":
		case giver.Do == For:
			return fmt.Sprintf("uses %q outside the loop of step %s, whose item it is", name, number)
		case giver.Skip:
			return fmt.Sprintf("uses %q, but step %s, which names it, is switched off", name, number)
		default:
			return fmt.Sprintf("uses %q before step %s has named it", name, number)
		}
	}
	if err := formula.Check(text, slices.Sorted(maps.Keys(c.known))); err != nil {
		return "has a mistake: " + strings.TrimSuffix(err.Error(), ".")
	}
	return ""
}
