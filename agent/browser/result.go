package browser

import (
	"fmt"

	"errand/internal/failure"
)

// MaxReadingChars is the most text that any result holds.
const MaxReadingChars = 6000

// Fault is the kind of a failure.
type Fault string

// The kinds of failure.
const (
	FaultNotFound   Fault = "not_found"  // no such element, or a stale ref
	FaultNotReady   Fault = "not_ready"  // covered, disabled, hidden or moving
	FaultNavigation Fault = "navigation" // a bad address, or a page that did not load
	FaultFill       Fault = "fill"       // the field did not take the value
	FaultDialog     Fault = "dialog"     // an open dialog must be answered first
	FaultRestricted Fault = "restricted" // a page that no extension may touch
	FaultNoTab      Fault = "no_tab"     // the session's tab is closed, or the browser has restarted
	FaultBusy       Fault = "busy"       // another task holds the tab
	FaultArguments  Fault = "arguments"  // the call itself is wrong
	FaultBlocked    Fault = "blocked"    // the gate refused
	FaultStopped    Fault = "stopped"    // cancelled before it took effect
	FaultUnknown    Fault = "unknown"    // it may or may not have happened
	FaultOther      Fault = "other"
)

// Result is the outcome of a command.
type Result struct {
	OK         bool        `json:"ok"`
	Text       string      `json:"text" doc:"The words that a model gets."`
	Fault      Fault       `json:"fault,omitempty" enum:"not_found,not_ready,navigation,fill,dialog,restricted,no_tab,busy,arguments,blocked,stopped,unknown,other"`
	Page       *Page       `json:"page,omitempty" doc:"The session's tab afterwards."`
	Changed    bool        `json:"changed,omitempty" doc:"Something changed: content, a value, the scroll position, an address, a tab, a dialog or a download."`
	Navigated  bool        `json:"navigated,omitempty" doc:"The session is now on another document or tab, so earlier refs are void."`
	Parts      int         `json:"parts,omitempty" doc:"How many parts the reading has, when the text holds one."`
	Elements   []Element   `json:"elements,omitempty" nullable:"false"`
	Login      bool        `json:"login,omitempty" doc:"Answers a Seek: the page asks for a login."`
	InRows     bool        `json:"in_rows,omitempty" doc:"Answers a Seek: it has looked for the rows of lists."`
	Captured   *Captured   `json:"captured,omitempty"`
	Inspection *Inspection `json:"inspection,omitempty"`
	Redirect   string      `json:"redirect,omitempty" doc:"Where a fenced navigation would have gone on to."`
	Held       []Held      `json:"held,omitempty" nullable:"false" doc:"The requests that wait in the session's tabs, whichever action caused them."`
	Content    *Content    `json:"content,omitempty"`
	Layout     *Layout     `json:"layout,omitempty"`
	File       *File       `json:"file,omitempty"`
	Table      *Table      `json:"table,omitempty"`
	Pager      *Pager      `json:"pager,omitempty" doc:"Comes with a Table, unless the extension is too old to look for one."`
	Image      *Image      `json:"image,omitempty"`

	// What the text holds, for code to read.
	Lead     string    `json:"lead,omitempty" doc:"Its first line, if that says what was done and not what the page shows."`
	Part     int       `json:"part,omitempty" doc:"Which part of the reading, from 1."`
	Lines    Lines     `json:"lines,omitempty" nullable:"false"`
	Controls []Control `json:"controls,omitempty" nullable:"false" doc:"Each once, also those in the engine's own sentences."`
	Chosen   []Field   `json:"chosen,omitempty" nullable:"false" doc:"The options that a Select or a Fill picked, by their own names."`
	Tabs     []Tab     `json:"tabs,omitempty" nullable:"false" doc:"Answers ListTabs."`
	Problem  *Problem  `json:"problem,omitempty" doc:"The particulars of a failure, where there are more than its fault tells."`
	Receipt  *Receipt  `json:"receipt,omitempty" doc:"Of an op that acts on a page, whether it worked or not, and in answer to ReceiptOf."`

	// Reason is the gate's refusal, for a person. It never crosses the socket.
	Reason *failure.Failure `json:"-"`
	// Wording is the Text where the hub has written that for a person. Nor does it cross the socket.
	Wording *failure.Failure `json:"-"`
}

// Failure makes a failed Result.
func Failure(fault Fault, format string, args ...any) Result {
	return Result{Fault: fault, Text: fmt.Sprintf(format, args...)}
}

// Page is where a tab is.
type Page struct {
	URL         string `json:"url"`
	Title       string `json:"title"`
	Fingerprint string `json:"fingerprint,omitempty" doc:"With a reading: equal for as long as the whole page's content is."`
	Dialog      bool   `json:"dialog,omitempty" doc:"A dialog waits for its answer."`
	Question    string `json:"question,omitempty" doc:"What that dialog says."`
}

// Element describes a resolved element, without its value.
type Element struct {
	Ref          int      `json:"ref"`
	Role         string   `json:"role"`
	Name         string   `json:"name"`
	Takes        string   `json:"takes,omitempty" enum:"text,option,file" doc:"The kind of value that it accepts."`
	Type         string   `json:"type,omitempty" doc:"An input's or a button's type."`
	Autocomplete string   `json:"autocomplete,omitempty"`
	Href         string   `json:"href,omitempty"`
	Within       string   `json:"within,omitempty" doc:"How its row or card begins, if other controls have its role and name."`
	State        string   `json:"state,omitempty" doc:"The state words of its reading, such as \"checked disabled\"."`
	Filled       bool     `json:"filled,omitempty" doc:"It holds a value."`
	Options      []string `json:"options,omitempty" nullable:"false" doc:"The first 40 options of a native select."`
	FrameURL     string   `json:"frame_url,omitempty"`
	Meaning      *Meaning `json:"meaning,omitempty" doc:"Given by Seek, and by Resolve on request."`
	Setting      *Setting `json:"setting,omitempty" doc:"Given by Resolve alone."`
}

// String writes the element as a reading does, without the ref.
func (e Element) String() string {
	return e.Role + ` "` + e.Name + `"`
}

// Image is a JPEG of the viewport.
type Image struct {
	Data   []byte `json:"data"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// File is a file's name, type and content.
type File struct {
	Name string `json:"name"`
	MIME string `json:"mime"`
	Data []byte `json:"data"`
}
