package workflow

import (
	"slices"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tools"
)

// RecordedAction is one thing that worked, whether a task or a person did it.
type RecordedAction struct {
	Do       Kind              `json:"do" enum:"click,fill,select,press,upload,open,open_tab,switch_tab,close_tab,read,extract,double_click,right_click,middle_click,hover,capture,for,end_for"`
	Elements []browser.Element `json:"elements,omitempty" maxItems:"2"`
	Value    string            `json:"value,omitempty" doc:"Of a capture, the text that it had. Of a for, the condition that a row must meet."`
	Submit   bool              `json:"submit,omitempty"`
	Before   string            `json:"before" doc:"The page's address."`
	After    string            `json:"after,omitempty" doc:"The address that it led to."`
	Shows    []string          `json:"shows,omitempty" doc:"The lines that appeared."`
	Login    bool              `json:"login,omitempty" doc:"The page asked for a login."`
	Receipt  *browser.Receipt  `json:"receipt,omitempty"`
	Columns  []string          `json:"columns,omitempty" maxItems:"110" doc:"Of the table that is to be extracted."`
	Shape    string            `json:"shape,omitempty"`

	Name  string         `json:"name,omitempty" doc:"Of what a capture or an extraction reads, or of the row of a for."`
	Label string         `json:"label,omitempty" doc:"Beside the value of a capture."`
	Place string         `json:"place,omitempty" maxLength:"1000" doc:"Where a value with no label stands."`
	With  []Field        `json:"with,omitempty" maxItems:"110" doc:"The columns that were chosen."`
	Table *browser.Table `json:"table,omitempty" doc:"The first rows of a named extraction."`

	row        int    // of a For: the row that its actions are for
	onlyRow    bool   // of a For by hand: they could be for no other
	noKey      bool   // of a For: its rounds do nothing for good
	expression string // of a Set
	limit      int    // of an Extract: the most pages

	scene   *act.Scene // of a task's action: the page that it was done on, shared until that changes
	sourced bool       // what it enters has been found on a page
	inLoop  bool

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

// isMarker reports whether it names a value, or begins or ends a loop.
func (a RecordedAction) isMarker() bool {
	return a.Do == Capture || a.Do == Set || a.Do == For || a.Do == EndFor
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

// FromRecording makes a nameless Draft of what a person did. Its error says why that cannot be replayed.
func FromRecording(startURL string, actions []RecordedAction, known Known) (Draft, error) {
	d := fromHand(startURL, actions)
	definition, err := d.finishByHand(known)
	return Draft{Definition: definition, done: d.done}, err
}

func fromHand(startURL string, actions []RecordedAction, prepare ...func(*drafter)) *drafter {
	actions = slices.DeleteFunc(withoutIdleSwitches(actions), func(action RecordedAction) bool {
		return action.Do.spec().Target == Required && len(action.Elements) == 0
	})
	var list RecordedAction
	for i, action := range actions {
		actions[i].changed = len(action.Shows) > 0
		actions[i].concerns = concernsOf(action)
		switch {
		case action.Table != nil:
			list = action
		case action.Do == For && list.Table != nil:
			actions[i].row, actions[i].onlyRow = shownFor(list, actions[i+1:])
			actions[i].noKey = onlyTicks(actions[i+1:])
		}
	}
	return newDrafter(startURL, actions, prepare...)
}

// onlyTicks reports whether a round only ticks boxes, which does nothing for good until a later step uses them.
func onlyTicks(actions []RecordedAction) bool {
	end := slices.IndexFunc(actions, func(action RecordedAction) bool {
		return action.Do != Click || meaningOf(action.element()).On == nil || action.sent()
	})
	return end < 0 || actions[end].Do == EndFor
}

func (d *drafter) finishByHand(known Known) (Definition, error) {
	d.foldPages(false)
	if len(d.Steps) == 0 {
		return Definition{}, emptyRecording.New()
	}
	return d.finish(known)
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
