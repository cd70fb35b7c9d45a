package workflow

// RunReport is what an editor shows of a run.
type RunReport struct {
	Version int           `json:"version" doc:"Of the workflow, whose numbers its steps have."`
	At      string        `json:"at,omitempty" doc:"The number of the step that it stands at, unless it has reached its end."`
	Values  []NamedValue  `json:"values" doc:"The last value of each name."`
	Steps   []StepOutcome `json:"steps" doc:"Those that it came to."`
	Preview *DryRun       `json:"preview,omitempty" doc:"Of a dry run."`
}

// NamedValue is a value as a person reads it.
type NamedValue struct {
	Name    string     `json:"name"`
	Text    string     `json:"text" doc:"Shortened."`
	Rows    *int       `json:"rows,omitempty" doc:"Of a list, how many items it has."`
	Columns []string   `json:"columns,omitempty" doc:"Of a row, or a list of rows."`
	Sample  [][]string `json:"sample,omitempty" doc:"Its first rows."`
}

// Outcome is what came of a step.
type Outcome string

// The outcomes.
const (
	StepDone        Outcome = "done"
	StepPassed      Outcome = "passed" // over: it is switched off, or was not needed
	StepFailed      Outcome = "failed"
	StepUnconfirmed Outcome = "unconfirmed"
	StepWithheld    Outcome = "withheld"   // a dry run has listed it
	StepUnforeseen  Outcome = "unforeseen" // a dry run cannot tell what would come of it
)

// StepOutcome is what came of a step the last time that a run came to it.
type StepOutcome struct {
	Number  string  `json:"number"`
	Outcome Outcome `json:"outcome" enum:"done,passed,failed,unconfirmed,withheld,unforeseen"`
	Times   int     `json:"times" doc:"How often the run came to it."`
	Held    int     `json:"held,omitempty" doc:"Of an if, how often its condition held."`
	Value   string  `json:"value,omitempty" doc:"What it entered, opened or named, shortened. Never that of a login."`
	Address string  `json:"address,omitempty" doc:"The page that it began on."`
	Digest  string  `json:"digest" doc:"Finds the step again once it has been moved."`
}

// DryRun is what a dry run has found that a run would do.
type DryRun struct {
	Entries []DryRunEntry `json:"entries" doc:"The steps that may change something, and those that fill in their forms."`
	Items   []DryRunItem  `json:"items" doc:"Of its loops."`
	More    int           `json:"more,omitempty" doc:"How many entries and items are left out, for their number."`
}

// DryRunEntry is a step that a dry run has left undone.
type DryRunEntry struct {
	Number string `json:"number"`
	Item   string `json:"item,omitempty" doc:"That of the innermost loop."`
	Step   Step   `json:"step" doc:"With its values put in, as far as they are known."`
	Unsure bool   `json:"unsure,omitempty" doc:"Whether it is done, or with what, depends on what cannot be known without acting."`
}

// Prospect is what a run would do with an item.
type Prospect string

// The prospects.
const (
	ToDo          Prospect = "to_do"
	NothingToDo   Prospect = "nothing"
	DoneBefore    Prospect = "finished"
	WaitsForUser  Prospect = "waiting"
	InAnotherRun  Prospect = "busy"
	WithoutOwnKey Prospect = "bad_key"
)

// DryRunItem is an item of a loop.
type DryRunItem struct {
	Item  string   `json:"item" doc:"Its key, or else its first words."`
	State Prospect `json:"state" enum:"to_do,nothing,finished,waiting,busy,bad_key"`
}
