package workflow

import (
	"slices"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tools"
)

// RecordedAction is one thing that worked, whether a task or a person did it.
type RecordedAction struct {
	Do       Kind              `json:"do" enum:"click,fill,select,press,upload,open,open_tab,switch_tab,close_tab,read,extract,double_click,right_click,middle_click"`
	Elements []browser.Element `json:"elements,omitempty" maxItems:"2"`
	Value    string            `json:"value,omitempty"`
	Submit   bool              `json:"submit,omitempty"`
	Before   string            `json:"before" doc:"The page's address."`
	After    string            `json:"after,omitempty" doc:"The address that it led to."`
	Shows    []string          `json:"shows,omitempty" doc:"The lines that appeared."`
	Login    bool              `json:"login,omitempty" doc:"The page asked for a login."`
	Receipt  *browser.Receipt  `json:"receipt,omitempty"`
	Columns  []string          `json:"columns,omitempty" maxItems:"110" doc:"Of the table that is to be extracted."`
	Shape    string            `json:"shape,omitempty"`

	byClick  bool // a checkbox was set by a click
	unseen   bool // its tool could not see that it had worked
	sumsUp   bool
	seconds  int
	dialog   bool
	changed  bool
	concerns []risk.Concern
}

// element is the first, or an empty one.
func (a RecordedAction) element() browser.Element {
	if len(a.Elements) == 0 {
		return browser.Element{}
	}
	return a.Elements[0]
}

func (a RecordedAction) commits() bool { return a.Submit || a.Do.spec().Commits }

func (a RecordedAction) sent() bool { return len(ownRequests(a.Receipt, a.Before)) > 0 }

func (a RecordedAction) leaves() bool { return a.After != "" && !samePage(a.Before, a.After) }

// refused reports whether a submission may have been refused. An error message may also be about something else.
func (a RecordedAction) refused() bool {
	return a.surelyRefused() || (a.commits() || a.sent()) && len(a.Receipt.Errors()) > 0
}

func (a RecordedAction) surelyRefused() bool {
	if requests := ownRequests(a.Receipt, a.Before); len(requests) > 0 && requests[len(requests)-1].Refused() {
		return true
	}
	aboutField := func(message browser.PageMessage) bool { return message.Field != "" || message.Invalid }
	return a.commits() && (a.sent() || a.Submit || a.element().Type == "submit") && slices.ContainsFunc(a.Receipt.Errors(), aboutField)
}

// FromRecording makes a Definition of what a person did. It reports false if that holds no step.
func FromRecording(startURL string, actions []RecordedAction, known Known) (Definition, bool) {
	actions = slices.DeleteFunc(slices.Clone(actions), func(action RecordedAction) bool {
		return action.Do.spec().Target == Required && len(action.Elements) == 0
	})
	for i, action := range actions {
		actions[i].changed = len(action.Shows) > 0
		actions[i].concerns = concernsOf(action)
	}
	d := newDrafter(startURL, actions)
	d.foldPages(false)
	definition, err := d.finish(known)
	return definition, err == nil
}

// concernsOf foresees what the gate will say of an action that never passed it.
func concernsOf(action RecordedAction) []risk.Concern {
	if len(action.Elements) == 0 {
		return nil
	}
	spec := action.Do.spec()
	tool, _ := tools.Browser(nil).Find(spec.tool)
	args := tools.Args{spec.valueArg: action.Value, "submit": action.Submit}
	return gate.Foresee(tool, args, action.Elements, action.Before)
}
