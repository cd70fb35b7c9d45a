package workflow

import (
	"context"
	"slices"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/tools"
	"errand/internal/failure"
)

// Kind is what a step does. The table in kinds.go defines each.
type Kind string

// Need says whether a step has a part. It is empty where the step has no use for one.
type Need string

// The needs.
const (
	Optional Need = "optional"
	Required Need = "required"
)

// KindInfo is what an editor must know of a kind of step.
type KindInfo struct {
	Kind Kind `json:"kind"`
	// Words say what the step does, with {target}, {to}, {value}, {name} and {label}.
	Words   string `json:"words"`
	Target  Need   `json:"target,omitempty"`
	To      Need   `json:"to,omitempty"`
	Value   Need   `json:"value,omitempty"`
	Limit   string `json:"limit,omitempty"`   // what its limit counts: "rounds" or "seconds"
	Holds   bool   `json:"holds,omitempty"`   // it has steps of its own
	Repeats bool   `json:"repeats,omitempty"` // and runs them more than once
	Commits bool   `json:"commits,omitempty"` // it may do something for good, so a run never goes back past it
	Output  bool   `json:"output,omitempty"`  // its result is part of the run's answer
	Passive bool   `json:"passive,omitempty"` // it leaves the page as it is
	Last    bool   `json:"last,omitempty"`    // it may only be a workflow's last step
	Addable bool   `json:"addable,omitempty"` // it can be written with no page at hand

	Format   int     `json:"format,omitempty"` // the first that has it, where that is not 1
	ValueIs  ValueIs `json:"value_is,omitempty"`
	Name     Need    `json:"name,omitempty"`
	Label    Need    `json:"label,omitempty"`
	Key      Need    `json:"key,omitempty"`
	Else     Need    `json:"else,omitempty"`
	With     Need    `json:"with,omitempty"`
	WithIs   WithIs  `json:"with_is,omitempty"`
	Options  Need    `json:"options,omitempty"`
	Message  Need    `json:"message,omitempty"`
	Delivers bool    `json:"delivers,omitempty"` // it sends a result out of the run, though to no page
	Model    bool    `json:"model,omitempty"`    // it asks a model
}

// ValueIs says what a step's Value is, where that is not just a text.
type ValueIs string

// What a value can be. The first three are best written as a lone ${…}, which keeps its type.
const (
	AnyValue    ValueIs = "any"
	Condition   ValueIs = "condition"
	List        ValueIs = "list"
	WorkflowID  ValueIs = "workflow" // never evaluated
	FileName    ValueIs = "file"
	WebhookName ValueIs = "webhook" // never evaluated
)

// WithIs says what the values of a step's With are.
type WithIs string

// What they can be. Only Texts are evaluated.
const (
	Texts        WithIs = "texts"
	Headings     WithIs = "headings"
	Descriptions WithIs = "descriptions"
)

// kindSpec is all that the player, the drafter and the check on import know of a kind.
type kindSpec struct {
	KindInfo

	// A step is one call of a tool,
	tool      string
	valueArg  string                                                                 // the argument that takes its value
	enters    bool                                                                   // that value is typed or chosen
	address   bool                                                                   // that value is an address
	waits     bool                                                                   // without a target, it waits for its page
	arguments func(p *Player, ctx context.Context, step Step, args tools.Args) error // adds any others
	run       func(context.Context, *tools.Call, Step) (browser.Result, error)       // replaces the tool's own

	// or it steers the run, or both. begin moves past it or pushes a Frame, and end is called when that Frame's steps are done.
	begin func(p *Player, ctx context.Context, step Step) error
	end   func(p *Player, ctx context.Context) error

	// computes says that begin and end only move the Progress, and would do the same again after a restart.
	computes bool

	// yields gives the value that a step's Name is for, once its tool has worked.
	yields func(p *Player, ctx context.Context, step Step, action act.Action) (any, error)
	// check says what is wrong with a step that is saved, in words that follow "step 3".
	check func(Step) *failure.Failure

	// draft turns what was recorded into parameters and references.
	draft func(d *drafter, step *Step, action RecordedAction)
}

var kinds []kindSpec

// The table is filled here because its functions refer back to it.
func init() { kinds = slices.Concat(pageKinds(), captureKinds(), flowKinds(), resultKinds()) }

// Kinds lists every kind of step.
func Kinds() []KindInfo {
	infos := make([]KindInfo, len(kinds))
	for i, spec := range kinds {
		infos[i] = spec.KindInfo
	}
	return infos
}

// spec is empty for a kind that does not exist.
func (k Kind) spec() kindSpec {
	at := slices.IndexFunc(kinds, func(spec kindSpec) bool { return spec.Kind == k })
	if at < 0 {
		return kindSpec{}
	}
	return kinds[at]
}
