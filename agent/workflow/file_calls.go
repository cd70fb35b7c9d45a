package workflow

import "slices"

// CalledFile is a workflow that an exported one calls.
type CalledFile struct {
	ID   string `json:"id"` // as the file's calls have it
	Name string `json:"name"`
	Definition
}

// Among returns the workflows that importing a file adds to an owner's kept ones, each after those that it calls, and
// so the file's own last. A called workflow that the owner already has, with the same name and steps, is not added
// again. A call that the file does not hold means the kept workflow with its id, or else the only one with its label.
func (f File) Among(ownerID string, kept []Workflow) ([]Workflow, error) {
	if len(f.Called) > maxCallees {
		return nil, tooManyCallees.New("count", maxCallees)
	}
	in := &importing{ownerID: ownerID, kept: slices.Clip(kept), waiting: slices.Clone(f.Called), ids: map[string]string{}}
	own := New(ownerID, f.Name, in.linked(f.Definition), true)
	if err := own.CheckCalls(own.ID, in.kept); err != nil {
		return nil, err
	}
	return append(in.kept[len(kept):], own), nil
}

type importing struct {
	ownerID string
	kept    []Workflow // and those that have been added
	waiting []CalledFile
	ids     map[string]string // the file's, and what they have become
}

func (in *importing) linked(definition Definition) Definition {
	definition.Steps = clone(definition.Steps)
	walk(definition.Steps, func(step *Step) {
		if step.Do == Call {
			step.Value = in.idFor(*step)
		}
	})
	return definition
}

func (in *importing) idFor(call Step) string {
	if at := slices.IndexFunc(in.waiting, func(called CalledFile) bool { return called.ID == call.Value }); at >= 0 {
		called := in.waiting[at]
		in.waiting = slices.Delete(in.waiting, at, at+1)
		in.ids[called.ID] = in.add(New(in.ownerID, called.Name, in.linked(called.Definition), true))
	}
	if id := in.ids[call.Value]; id != "" {
		return id
	}
	labelled := slices.DeleteFunc(slices.Clone(in.kept), func(saved Workflow) bool { return saved.Name != call.Label })
	if len(labelled) == 1 && withID(in.kept, call.Value) == nil {
		return labelled[0].ID
	}
	return call.Value
}

func (in *importing) add(called Workflow) (id string) {
	for _, saved := range in.kept {
		if saved.Name == called.Name && encode(saved.Definition) == encode(called.Definition) {
			return saved.ID
		}
	}
	in.kept = append(in.kept, called)
	return called.ID
}
