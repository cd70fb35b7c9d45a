package ask

import (
	"errand/agent/risk"
	"errand/agent/tools"
)

// Scope is how far the approval of an action reaches.
type Scope string

// The scopes.
const (
	Once    Scope = "once"
	ForTask Scope = "task" // with its continuations and follow-up questions
	ForSite Scope = "site"
)

// Details describe an action that waits for approval.
type Details struct {
	Tool     string         `json:"tool"`
	Risk     tools.Risk     `json:"risk" enum:"safe,low,medium,high,critical"`
	Concerns []risk.Concern `json:"concerns" enum:"flow,close_tab,upload,replay,send,remove,password,secret,card,delete,pay,commit" doc:"Why it asks."`
	Site     string         `json:"site" doc:"Where it happens, or leads."`
	Address  string         `json:"address" doc:"The page where it happens, or to which it leads."`
	Target   string         `json:"target,omitempty" doc:"The element, the tab or the dialog."`
	SendsTo  string         `json:"sends_to,omitempty" doc:"Where its form or link leads, if that is another site."`
	Values   []Value        `json:"values" doc:"What it types, and what its form holds. Passwords and card details are dots."`
	Scopes   []Scope        `json:"scopes" enum:"once,task,site" doc:"The answers that may be given, the narrowest first."`
	Resend   bool           `json:"resend,omitempty" doc:"What it sends may have been sent already."`
	Held     bool           `json:"held,omitempty" doc:"The step has been done, and its request waits. The values show that."`
	Lasting  bool           `json:"lasting,omitempty" doc:"Approving also covers the step in the later runs of its schedule or batch."`
	AllItems bool           `json:"all_items,omitempty" doc:"Approving also covers the step for the other items of its loop, in this run."`
	Round    *Round         `json:"round,omitempty"`
	About    *About         `json:"about,omitempty"`
}

// About is what an action is about, in the page's own words.
type About struct {
	Row      string   `json:"row,omitempty" doc:"The row or card that holds the control."`
	Count    int      `json:"count,omitempty" doc:"How many rows are ticked or selected."`
	Selected []string `json:"selected,omitempty" nullable:"false" doc:"The first 10 of them."`
	Heading  string   `json:"heading,omitempty" doc:"Of its section, dialog or page."`
	Text     string   `json:"text,omitempty" doc:"The question that it answers, or the text beside it."`
}

// Round is the item of a list that an action is repeated for.
type Round struct {
	Number int    `json:"number" doc:"From 1."`
	Of     int    `json:"of"`
	Item   string `json:"item"`
}

// Value is a field's content, or an argument.
type Value struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}
