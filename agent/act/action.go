package act

import (
	"strings"
	"time"

	"errand/agent/browser"
	"errand/agent/gate"
	"errand/agent/risk"
	"errand/agent/tools"
	"errand/internal/failure"
	"errand/internal/site"
	"errand/internal/words"
)

// State is how far an action has come.
type State string

// The states. Only Running is not final.
const (
	Running State = "running"
	Done    State = "done"
	Failed  State = "failed"
	Blocked State = "blocked"
	Unknown State = "unknown"
)

// Action is a row of the journal, which is also the activity log.
type Action struct {
	ID        string            `json:"id"`
	OwnerID   string            `json:"-"`
	BrowserID string            `json:"browser_id"`
	TaskID    string            `json:"task_id" doc:"Empty for a direct call."`
	Tool      string            `json:"tool"`
	Arguments string            `json:"arguments" doc:"As the caller gave them."`
	Target    string            `json:"target" doc:"The element or address that it was aimed at, in words."`
	Site      string            `json:"site,omitempty" doc:"Where it was done, or where a navigation was to go."`
	Risk      tools.Risk        `json:"risk" enum:"safe,low,medium,high,critical" doc:"As the gate judged it."`
	Concerns  []risk.Concern    `json:"concerns,omitempty" gorm:"serializer:json" doc:"What raised its risk."`
	State     State             `json:"state" enum:"running,done,failed,blocked,unknown"`
	Text      string            `json:"text" doc:"The result, in the words that a model gets."`
	Fault     browser.Fault     `json:"fault,omitempty"`
	Page      *browser.Page     `json:"page,omitempty" gorm:"serializer:json" doc:"Where the tab was afterwards."`
	Changed   bool              `json:"changed"`
	Navigated bool              `json:"navigated"`
	Receipt   *browser.Receipt  `json:"receipt,omitempty" gorm:"serializer:json" doc:"What it sent and what the site said, when it ended."`
	Problem   *browser.Problem  `json:"problem,omitempty" gorm:"serializer:json" doc:"Why it failed."`
	Reason    *failure.Failure  `json:"reason,omitempty" gorm:"serializer:json" doc:"Why the gate refused it."`
	Wording   *failure.Failure  `json:"wording,omitempty" gorm:"serializer:json" doc:"What came of it, for a person: the hub's words, or the start of what newly showed on the page."`
	Lines     browser.Lines     `json:"-" gorm:"serializer:json"`
	Controls  []browser.Control `json:"-" gorm:"serializer:json"`
	Chosen    []browser.Field   `json:"-" gorm:"serializer:json"`
	Part      int               `json:"-"`
	Parts     int               `json:"-"`
	Columns   []string          `json:"-" gorm:"serializer:json"` // of the table that it extracted
	Shape     string            `json:"-"`                        // likewise
	Files     []FileInfo        `json:"files,omitempty" gorm:"serializer:json" doc:"Tables and screenshots that it made."`
	Scene     *Scene            `json:"-" gorm:"serializer:json"` // the page before it, if that was asked for
	Targets   []browser.Target  `json:"-" gorm:"serializer:json"`
	Elements  []browser.Element `json:"-" gorm:"serializer:json"`
	Footprint *gate.Footprint   `json:"-" gorm:"serializer:json"` // of an action that acts, once it is resolved
	Tabs      []browser.Tab     `json:"-" gorm:"-"`               // for the caller alone
	Lead      string            `json:"-" gorm:"-"`               // likewise
	Hint      string            `json:"-" gorm:"-"`               // the hub's own words for a model
	CreatedAt time.Time         `json:"created_at"`
	EndedAt   *time.Time        `json:"ended_at,omitempty"`
}

// take writes a result into the action, which ends it.
func (a *Action) take(result browser.Result) {
	switch {
	case result.OK:
		a.State = Done
	case result.Fault == browser.FaultBlocked:
		a.State = Blocked
	case result.Fault == browser.FaultUnknown:
		a.State = Unknown
	default:
		a.State = Failed
	}
	a.Text = result.Text
	a.Fault = result.Fault
	a.Page = result.Page
	a.Changed = result.Changed
	a.Navigated = result.Navigated
	a.Receipt = result.Receipt
	a.Problem = result.Why()
	a.Reason = result.Reason
	a.Wording = wordingOf(result)
	a.Lines = result.Lines
	a.Controls = result.Controls
	a.Tabs = result.Tabs
	a.Lead = result.Lead
	a.Chosen = result.Chosen
	a.Part = result.Part
	a.Parts = result.Parts
	if result.Table != nil {
		a.Columns = result.Table.Columns
		a.Shape = result.Table.Shape
	}
	if a.Site == "" && result.Page != nil {
		a.Site = site.Of(result.Page.URL)
	}
	a.EndedAt = new(time.Now())
}

const wordingRunes = 200

func wordingOf(result browser.Result) *failure.Failure {
	if result.Wording != nil || !result.Changed || result.Navigated {
		return result.Wording
	}
	if shown := words.Shorten(strings.Join(result.Lines.Appeared(), " "), wordingRunes); shown != "" {
		return failure.Text(shown, nil)
	}
	return nil
}

// result is the action as the result of another that it has finished.
func (a *Action) result() browser.Result {
	return browser.Result{
		OK: a.State == Done, Text: a.Text, Fault: a.Fault, Page: a.Page, Changed: a.Changed, Navigated: a.Navigated,
		Receipt: a.Receipt, Problem: a.Problem, Reason: a.Reason, Lines: a.Lines, Controls: a.Controls, Part: a.Part, Parts: a.Parts,
	}
}
