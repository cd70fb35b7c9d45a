package browser

// ProblemKey says what went wrong, in a form that can be put into any language.
type ProblemKey string

// The problems, each with the fields of Problem that it may have beside Target.
const (
	ProblemNotFound       ProblemKey = "not_found" // the control is not there, or no longer
	ProblemAmbiguous      ProblemKey = "ambiguous" // several controls fit
	ProblemCovered        ProblemKey = "covered"   // Detail: the cover's name or text
	ProblemDisabled       ProblemKey = "disabled"
	ProblemHidden         ProblemKey = "hidden"          // not visible, or off the screen
	ProblemNotReady       ProblemKey = "not_ready"       // it moves, or takes no clicks or keys
	ProblemNoOption       ProblemKey = "no_option"       // Value; Options: those that there are
	ProblemSeveralOptions ProblemKey = "several_options" // Value; Options: those that fit
	ProblemOptionDisabled ProblemKey = "option_disabled" // Value
	ProblemNotChosen      ProblemKey = "not_chosen"      // Value: it was clicked, and nothing shows that it was taken
	ProblemValueRefused   ProblemKey = "value_refused"   // Value; Detail: what the field holds instead
	ProblemNotAField      ProblemKey = "not_a_field"     // it takes no such value
	ProblemNotLoaded      ProblemKey = "not_loaded"      // Value: the address; Detail: the browser's error code
	ProblemSiteSlow       ProblemKey = "site_slow"       // the site has not answered
	ProblemPageFrozen     ProblemKey = "page_frozen"     // the page's scripts keep it from answering
	ProblemDialogOpen     ProblemKey = "dialog_open"     // Detail: its question
	ProblemRestricted     ProblemKey = "restricted"      // no extension may touch the page
	ProblemTabClosed      ProblemKey = "tab_closed"
	ProblemTabBusy        ProblemKey = "tab_busy"
	ProblemBlocked        ProblemKey = "blocked" // the gate refused
	ProblemStopped        ProblemKey = "stopped" // before it took effect
	ProblemUnknown        ProblemKey = "unknown" // it may or may not have happened
	ProblemOther          ProblemKey = "other"
)

// Problem is a failure for a person, as a Result's text is for a model. Its texts are the page's or the caller's own,
// and any may be absent.
type Problem struct {
	Key     ProblemKey `json:"key" enum:"not_found,ambiguous,covered,disabled,hidden,not_ready,no_option,several_options,option_disabled,not_chosen,value_refused,not_a_field,not_loaded,site_slow,page_frozen,dialog_open,restricted,tab_closed,tab_busy,blocked,stopped,unknown,other"`
	Target  string     `json:"target,omitempty" doc:"The name of the control."`
	Value   string     `json:"value,omitempty" doc:"The value, option or address that was asked for."`
	Detail  string     `json:"detail,omitempty" doc:"What was met instead: a cover, a field's content, a question, an error code."`
	Options []string   `json:"options,omitempty" nullable:"false" doc:"The first 40."`
}

var problemOfFault = map[Fault]ProblemKey{
	FaultNotFound:   ProblemNotFound,
	FaultNotReady:   ProblemNotReady,
	FaultNavigation: ProblemNotLoaded,
	FaultFill:       ProblemValueRefused,
	FaultDialog:     ProblemDialogOpen,
	FaultRestricted: ProblemRestricted,
	FaultNoTab:      ProblemTabClosed,
	FaultBusy:       ProblemTabBusy,
	FaultBlocked:    ProblemBlocked,
	FaultStopped:    ProblemStopped,
	FaultUnknown:    ProblemUnknown,
}

// Problem is all that can be said of a failure whose particulars are not known.
func (f Fault) Problem() Problem {
	if key, known := problemOfFault[f]; known {
		return Problem{Key: key}
	}
	return Problem{Key: ProblemOther}
}

// Why is the problem of a failed result, whoever made it, and nil for one that is OK.
func (r Result) Why() *Problem {
	if r.OK {
		return nil
	}
	if r.Problem != nil {
		return r.Problem
	}
	return new(r.Fault.Problem())
}
