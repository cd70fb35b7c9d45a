package tools

import (
	"errors"
	"fmt"
)

// Check names every part that a tool of the set lacks. Whoever offers tools has a test that calls it.
func (s Set) Check() error {
	var problems []error
	for _, tool := range s {
		if part := tool.lacks(); part != "" {
			problems = append(problems, fmt.Errorf("the tool %q lacks %s", tool.Name, part))
		}
	}
	return errors.Join(problems...)
}

func (t Tool) lacks() string {
	switch {
	case t.Name == "" || t.Description == "" || t.Risk == "" || t.Run == nil:
		return "a Name, a Description, a Risk or a Run"
	case !t.OnlyLooks() && t.Does == nil:
		return "Does, by which the gate judges it"
	case t.Risk.AtLeast(Medium) && t.Verb == "":
		return "the Verb of its approval"
	case t.Record.Steps == nil && t.Record.Omitted == "":
		return "a Record, which may say that it is not recorded and why"
	}
	return ""
}
