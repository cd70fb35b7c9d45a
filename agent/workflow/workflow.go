package workflow

import (
	"time"

	"errand/agent/act"
	"errand/agent/browser"
	"errand/agent/risk"
)

// DraftLife is how long a draft lasts unless somebody keeps it.
const DraftLife = 7 * 24 * time.Hour

// Workflow is a named Definition at its latest version.
type Workflow struct {
	ID         string `json:"id"`
	OwnerID    string `json:"-"`
	Name       string `json:"name"`
	Version    int    `json:"version"`
	Definition `gorm:"embedded"`
	AutoRun    *AutoRun   `json:"auto_run,omitempty" gorm:"serializer:json"`
	AutoRanAt  *time.Time `json:"auto_ran_at,omitempty"`
	ExpiresAt  *time.Time `json:"expires_at,omitempty" doc:"Set on a draft, which is removed then unless it is kept."`
	CreatedAt  time.Time  `json:"created_at"`
	UpdatedAt  time.Time  `json:"updated_at"`
}

// New makes a workflow at its first version. One that is not kept is a draft.
func New(ownerID, name string, definition Definition, kept bool) Workflow {
	saved := Workflow{ID: act.NewID(), OwnerID: ownerID, Name: name, Version: 1, Definition: definition.WithoutTokens()}
	saved.Definition = saved.WithLedgers(Definition{})
	if !kept {
		saved.ExpiresAt = new(time.Now().Add(DraftLife))
	}
	return saved
}

// Definition is all that a replay needs. Exports hold it, so its JSON may only ever gain optional fields.
// In its texts, ${name} stands for the value of a parameter, and from format 2 on ${…} holds an expression.
type Definition struct {
	Format   int         `json:"format,omitempty" minimum:"0" maximum:"2" doc:"With 2, ${…} holds an expression. Without, only a parameter's name."`
	StartURL string      `json:"start_url"`
	Params   []Parameter `json:"params" gorm:"serializer:json"`
	Steps    []Step      `json:"steps" gorm:"serializer:json"`
}

// Parameter is a value that a run may change.
type Parameter struct {
	Name    string   `json:"name"`
	Default string   `json:"default"`
	Options []string `json:"options,omitempty" doc:"What its select offered when it was recorded. Another value may be given."`
}

// Step is one step of a workflow.
type Step struct {
	Do       Kind           `json:"do"`
	Target   *Target        `json:"target,omitempty"`
	To       *Target        `json:"to,omitempty" doc:"Where a drag ends."`
	Value    string         `json:"value,omitempty"`
	Secret   string         `json:"secret,omitempty" doc:"The name of the stored secret that a fill types, in the place of a value."`
	Page     string         `json:"page,omitempty" doc:"Where that secret was typed, without the query."`
	Account  string         `json:"account,omitempty" doc:"The user's name that went with it. A secret that names no account is typed for this one alone."`
	OneTime  bool           `json:"one_time,omitempty" doc:"That secret is the code of a second factor."`
	Submit   bool           `json:"submit,omitempty" doc:"A fill then presses Enter."`
	Limit    int            `json:"limit,omitempty" doc:"The most rounds of a repeat, the most pages of an extraction, or the seconds of a wait."`
	Enough   bool           `json:"enough,omitempty" doc:"The pages within its limit are all that is wanted, so leaving the others is no failure."`
	Steps    []Step         `json:"steps,omitempty" doc:"The steps that it holds, such as those that a repeat repeats."`
	Site     string         `json:"site,omitempty" doc:"The site that it is done on."`
	OnLogin  bool           `json:"on_login,omitempty" doc:"Its page asks for a login."`
	Effect   *Effect        `json:"effect,omitempty"`
	Concerns []risk.Concern `json:"concerns,omitempty" doc:"Why the gate rated it high or critical. The gate judges every run anew."`
	Skip     bool           `json:"skip,omitempty" doc:"It is switched off."`

	Name     string   `json:"name,omitempty" doc:"What later steps call its value. Of a for, what its steps call the item."`
	Label    string   `json:"label,omitempty" doc:"Of a capture, the label beside the value. Of a call, the name of the workflow."`
	Key      string   `json:"key,omitempty" doc:"What tells the items of a for apart. Each is then done once over all runs."`
	Ledger   string   `json:"ledger,omitempty" doc:"Which list of finished items a for with a key has. The hub sets it where a workflow has several."`
	Else     []Step   `json:"else,omitempty" doc:"The steps of an if whose condition does not hold."`
	Optional bool     `json:"optional,omitempty" doc:"It is passed over when its target is not there."`
	OnError  OnError  `json:"on_error,omitempty" enum:"stop,skip,steps" doc:"Never applies to a step that was sent and not confirmed."`
	Recovery []Step   `json:"recovery,omitempty" doc:"The other steps of on_error."`
	With     []Field  `json:"with,omitempty" doc:"Its columns, fields or parameters."`
	Options  []string `json:"options,omitempty" doc:"What a classify chooses among."`
	Message  string   `json:"message,omitempty" doc:"What a check says when it fails."`
}

// OnError is what a run does when a step fails. Without one, it stops.
type OnError string

// The ways to meet an error.
const (
	StopRun    OnError = "stop"
	SkipItem   OnError = "skip"  // of the innermost loop
	OtherSteps OnError = "steps" // the step's Recovery, and then the step after it
)

// Field is one of a step's ordered pairs.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Where chooses the row of a target by what one of its cells holds.
type Where struct {
	Column string `json:"column,omitempty" doc:"Without it, any cell of the row."`
	Holds  string `json:"holds,omitempty"`
	Pick   string `json:"pick,omitempty" enum:"first,last,newest,oldest" doc:"Without it, only one row may fit."`
}

// Target is what a step's target means. Everything but Marks, Shape and Identity must hold for an element to be it.
type Target struct {
	Role    string            `json:"role"`
	Name    string            `json:"name"`
	Naming  int               `json:"naming,omitempty" doc:"The edition of the rules that gave the name. Without it, the names of Errand 0.1.0 are tried first."`
	Section string            `json:"section,omitempty" doc:"The heading, legend or label over it."`
	Row     []string          `json:"row,omitempty" doc:"Texts of its row."`
	RowHas  []string          `json:"row_has,omitempty" doc:"Words within the texts of its row."`
	Frame   string            `json:"frame,omitempty" doc:"The address of its frame, unless that is the page."`
	Marks   map[string]string `json:"marks,omitempty" doc:"Attributes, which only choose among elements that all mean the same."`
	Shape   string            `json:"shape,omitempty" doc:"What the items of its list share, where their names differ."`
	Where   *Where            `json:"where,omitempty"`

	Identity *browser.Identity `json:"identity,omitempty" doc:"What finds it once it has been renamed."`
}

// Effect is what followed when a step worked.
type Effect struct {
	Address string   `json:"address,omitempty" doc:"Where it led. A * stands for any one part of the path."`
	Dialog  bool     `json:"dialog,omitempty"`
	Shows   []string `json:"shows,omitempty" doc:"Texts that appeared. One is enough, and its numbers may differ."`
	Changes bool     `json:"changes,omitempty" doc:"Something on the page changed."`
	Columns []string `json:"columns,omitempty" doc:"Of the extracted table."`
	Shape   string   `json:"shape,omitempty" doc:"The markup around that table, if it has no headings."`
	Title   string   `json:"title,omitempty" doc:"The heading over that table, which tells it from others like it."`
	Places  []Field  `json:"places,omitempty" doc:"Of a list of cards: each column's name as it was, and its place in a card."`

	Sends        []Sending `json:"sends,omitempty" doc:"The requests that it must send again, and the site must accept."`
	Warns        []string  `json:"warns,omitempty" doc:"Error messages that showed although it worked."`
	Status       int       `json:"status,omitempty" doc:"The error status that its page came with although it worked."`
	Downloads    bool      `json:"downloads,omitempty" doc:"It began a download."`
	Unseen       bool      `json:"unseen,omitempty" doc:"The page does not show that the option was chosen."`
	Landing      string    `json:"landing,omitempty" doc:"The whole address that a login led to."`
	NamesAccount bool      `json:"names_account,omitempty" doc:"That page showed the name of the account."`
}

// Sending is a request that a step sent when it worked.
type Sending struct {
	Method     string `json:"method"`
	Address    string `json:"address" doc:"A * stands for any one part of the path."`
	Redirects  bool   `json:"redirects,omitempty" doc:"The site answered by leading to another page."`
	Unanswered bool   `json:"unanswered,omitempty" doc:"The page did not wait for the answer."`
}

// Origin is how a version came about.
type Origin string

// The origins.
const (
	FromGoal    Origin = "task"
	ByHand      Origin = "recorded"
	Imported    Origin = "imported"
	Edited      Origin = "edited"
	AfterMend   Origin = "mended"
	AfterRename Origin = "renamed" // a target was found under a new name, with no model
)

// Version is a Definition as it once was.
type Version struct {
	WorkflowID   string `json:"-"`
	OwnerID      string `json:"-"`
	Number       int    `json:"number"`
	Origin       Origin `json:"origin" enum:"task,recorded,imported,edited,mended,renamed"`
	Definition   `gorm:"embedded"`
	Changes      []StepChange  `json:"changes" gorm:"-" doc:"How its steps differ from those of the version before."`
	ValueChanges []ValueChange `json:"value_changes,omitempty" gorm:"-" doc:"How its defaults and its start address differ."`
	CreatedAt    time.Time     `json:"created_at"`
}
