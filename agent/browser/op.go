package browser

// Op is one thing to do. Exactly one field is set. An op that acts on an element takes a ref that Resolve returned,
// so that it acts on what the gate judged or not at all.
type Op struct {
	Begin   *Begin     `json:"begin,omitempty"`
	End     *End       `json:"end,omitempty"`
	Receipt *ReceiptOf `json:"receipt,omitempty"`
	Release *Release   `json:"release,omitempty"`
	Resolve *Resolve   `json:"resolve,omitempty"`
	Survey  *Survey    `json:"survey,omitempty"`
	Seek    *Seek      `json:"seek,omitempty"`
	Inspect *Inspect   `json:"inspect,omitempty"`
	Mark    *On        `json:"mark,omitempty" doc:"Keep an element highlighted while its approval waits. With no ref, end that."`

	Read       *Read     `json:"read,omitempty"`
	Whole      *Whole    `json:"whole,omitempty"`
	Glance     *Empty    `json:"glance,omitempty" doc:"The page's blocks and its main table, at once. What has changed is still news to the next command."`
	Layout     *Empty    `json:"layout,omitempty" doc:"All of the page's lines and regions, at once. What has changed is still news to the next command."`
	Download   *Download `json:"download,omitempty"`
	Find       *Find     `json:"find,omitempty"`
	Extract    *Extract  `json:"extract,omitempty"`
	Console    *Empty    `json:"console,omitempty"`
	Screenshot *Empty    `json:"screenshot,omitempty"`

	Click     *Click    `json:"click,omitempty"`
	Gesture   *Gesture  `json:"gesture,omitempty"`
	Fill      *Fill     `json:"fill,omitempty"`
	Select    *Select   `json:"select,omitempty"`
	Press     *Press    `json:"press,omitempty"`
	Hover     *On       `json:"hover,omitempty"`
	Drag      *Drag     `json:"drag,omitempty"`
	Scroll    *Scroll   `json:"scroll,omitempty"`
	Upload    *Upload   `json:"upload,omitempty"`
	Dialog    *Answer   `json:"dialog,omitempty"`
	Highlight *On       `json:"highlight,omitempty"`
	Wait      *Wait     `json:"wait,omitempty"`
	Navigate  *Navigate `json:"navigate,omitempty"`
	OpenTab   *Navigate `json:"open_tab,omitempty"`
	SwitchTab *OnTab    `json:"switch_tab,omitempty"`
	CloseTab  *OnTab    `json:"close_tab,omitempty"`
	ListTabs  *Empty    `json:"list_tabs,omitempty"`
}

// Empty is the argument of an op that takes none.
type Empty struct{}

// End lets go of the session's tabs. Of those that it opened, it never closes one that the user has turned to, or one
// whose request has no answer yet.
type End struct {
	Tabs OwnTabs `json:"tabs,omitempty" enum:"close,keep" doc:"What becomes of the tabs that the session opened. Absent, Begin's close_after decides."`
}

// OwnTabs is what becomes of the tabs that a session opened.
type OwnTabs string

// What End may do with them.
const (
	CloseTabs OwnTabs = "close"
	KeepTabs  OwnTabs = "keep"
)

// Begin gives a session its tab: a new one at URL, else the last tab of the session After if that is still open, else
// the active tab. It fails as FaultBusy while another task holds that tab. It succeeds on a tab that cannot be read,
// since the task may go on to navigate. A session that already has its tab keeps it. In place of an active tab that
// shows the hub's own pages, it gets an empty one.
type Begin struct {
	URL        string `json:"url,omitempty"`
	After      string `json:"after,omitempty"`
	Reopen     string `json:"reopen,omitempty" doc:"With no URL: where to open a new tab if that of After is gone."`
	CloseAfter bool   `json:"close_after,omitempty" doc:"Close the tabs that the session opened when it ends, unless the user has turned to them. With no URL it gets an empty tab, never the user's."`
}

// Resolve finds one element for each target, waiting briefly for it to appear, and changes nothing.
type Resolve struct {
	Targets []Target `json:"targets" nullable:"false"`
	Meaning bool     `json:"meaning,omitempty" doc:"Also give each element's Meaning, which costs a reading of the page."`
}

// Target names an element in one way. With none, it is the focused element, or else the page's body.
type Target struct {
	Ref      int    `json:"ref,omitempty"`
	Selector string `json:"selector,omitempty"`
	Text     string `json:"text,omitempty"`
	Point    *Point `json:"point,omitempty"`
	Field    bool   `json:"field,omitempty" doc:"Among matches of the text, prefer one that takes a value."`
}

// Point is a place in the top frame's viewport, as fractions of its width and height from 0 to 1, which makes it the
// same place in a screenshot at any zoom and pixel ratio.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Survey returns, at once, the Elements of those refs that are still valid and displayed. It leaves unreported changes unreported.
type Survey struct {
	Refs []int `json:"refs" nullable:"false"`
}

// On is the argument of an op that needs an element at most.
type On struct {
	Ref int `json:"ref,omitempty"`
}

// Read asks for a part of the reading, counted from 1.
type Read struct {
	Part int `json:"part"`
}

// Find searches the whole page.
type Find struct {
	Query string `json:"query"`
	Sweep bool   `json:"sweep,omitempty" doc:"Scroll through the lists that draw only what is in view, and back."`
}

// Click clicks an element, at Point if that is given.
type Click struct {
	Ref   int    `json:"ref"`
	Point *Point `json:"point,omitempty"`
}

// Gesture is a double, right or middle click. It is an op of its own, so that an extension that does not know it
// refuses it, where it would ignore a field of Click and click once.
type Gesture struct {
	Ref    int    `json:"ref"`
	Button string `json:"button" enum:"left,right,middle"`
	Count  int    `json:"count" doc:"1 or 2."`
}

// Fill sets fields of any kind in order, stopping at the first that fails. Submit then presses Enter in the last.
type Fill struct {
	Fields []Field `json:"fields" nullable:"false"`
	Submit bool    `json:"submit,omitempty"`
	Exact  bool    `json:"exact,omitempty" doc:"As in Select, for the fields that take an option."`
}

// Field is a value for an element.
type Field struct {
	Ref    int    `json:"ref"`
	Value  string `json:"value"`
	Listed bool   `json:"listed,omitempty" doc:"In a Fill's result: typing did not set it, so it was picked from the field's list."`
}

// Select picks an option of a native or ARIA select.
type Select struct {
	Ref    int    `json:"ref"`
	Option string `json:"option"`
	Exact  bool   `json:"exact,omitempty" doc:"Pick only an option of that very name, case and white space apart."`
}

// Press presses a key or a chord, such as "Enter" or "Control+a", in an element.
type Press struct {
	Ref int    `json:"ref,omitempty"`
	Key string `json:"key"`
}

// Drag drops one element on another.
type Drag struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Scroll moves the page, or the pane that holds Ref. With a Ref and no Direction it brings that element into view.
type Scroll struct {
	Ref       int    `json:"ref,omitempty"`
	Direction string `json:"direction,omitempty" enum:"up,down,left,right,top,bottom"`
}

// Upload gives a file to a file input, or to the chooser that a click on the element opens, or else drops it there.
type Upload struct {
	Ref  int  `json:"ref"`
	File File `json:"file"`
}

// Answer closes the open alert, confirm, prompt or leave-page dialog.
type Answer struct {
	Accept bool   `json:"accept"`
	Text   string `json:"text,omitempty"`
}

// Wait lasts for Seconds, or until the page shows Text.
type Wait struct {
	Seconds float64 `json:"seconds"`
	Text    string  `json:"text,omitempty"`
}

// Navigate goes to an http or https URL, or moves in the tab's history.
type Navigate struct {
	URL     string `json:"url,omitempty"`
	History string `json:"history,omitempty" enum:"back,forward,reload"`
}

// OnTab names a tab by the number that ListTabs shows. Zero is the session's own tab.
type OnTab struct {
	Tab int `json:"tab,omitempty"`
}
