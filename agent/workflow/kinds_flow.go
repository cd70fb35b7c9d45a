package workflow

// The kinds of step that name values and steer the run.
const (
	Set    Kind = "set"   // what is named
	If     Kind = "if"    // the condition
	For    Kind = "for"   // the list
	Verify Kind = "check" // the condition
	Call   Kind = "call"  // the id of the workflow
)

func flowKinds() []kindSpec {
	return []kindSpec{{
		KindInfo: KindInfo{
			Kind: Set, Words: "set {name} to {value}", Format: 2, Passive: true,
			Name: Required, Value: Optional, ValueIs: AnyValue,
		},
		begin: (*Player).beginSet, computes: true, draft: (*drafter).draftSet,
	}, {
		KindInfo: KindInfo{
			Kind: If, Words: "if {value}", Format: 2, Holds: true, Value: Required, ValueIs: Condition, Else: Optional,
		},
		begin: (*Player).beginIf, end: (*Player).endBranch, computes: true,
	}, {
		KindInfo: KindInfo{
			Kind: For, Words: "for each {name} of {value}", Format: 2, Holds: true, Repeats: true, Limit: "rounds",
			Name: Required, Value: Required, ValueIs: List, Key: Optional,
		},
		begin: (*Player).beginFor, end: (*Player).endFor, computes: true, draft: (*drafter).draftFor,
	}, {
		KindInfo: KindInfo{
			Kind: Verify, Words: "check that {value}", Format: 2, Passive: true,
			Value: Required, ValueIs: Condition, Message: Optional,
		},
		begin: (*Player).beginCheck, computes: true,
	}, {
		KindInfo: KindInfo{
			Kind: Call, Words: "run the workflow {label}", Format: 2,
			Value: Required, ValueIs: WorkflowID, Name: Optional, Label: Optional, With: Optional, WithIs: Texts,
		},
		begin: (*Player).beginCall, end: (*Player).endCall, computes: true,
	}}
}
