package browser

import "time"

// Whole asks for all of the page's text at once, or for that of the elements that a selector matches.
type Whole struct {
	Selector string `json:"selector,omitempty"`
}

// Content answers a Whole. Its lines have no refs, and do not depend on where the page is scrolled to.
type Content struct {
	Blocks       []Block   `json:"blocks,omitempty" nullable:"false" doc:"The page, or the selector's matches, as a person reads it."`
	Login        LoginForm `json:"login,omitempty" enum:"box,page"`
	LoginAddress bool      `json:"login_address,omitempty" doc:"The address is worded like that of a login."`
	Derived      bool      `json:"-"` // by the hub, from the Lines of extension 0.1.0

	Lines    []string `json:"lines" nullable:"false" doc:"The whole page, as in a reading."`
	Selected []string `json:"selected,omitempty" nullable:"false" doc:"A line for each visible match of the selector, or for each row or item in it."`
	Password bool     `json:"password,omitempty" doc:"The page shows a password field."`
	Status   int      `json:"status,omitempty" doc:"The HTTP status that the page came with."`
}

// LoginForm says what place a form for logging in has on its page.
type LoginForm string

// The places.
const (
	LoginBox  LoginForm = "box"  // beside what the page is about
	LoginPage LoginForm = "page" // the page is there for it
)

// Block is a paragraph, a heading, a table's row, or a field as "name: value".
type Block struct {
	Text    string   `json:"text"`
	Lead    string   `json:"lead,omitempty" doc:"The start of the text, if that is an element of its own, as a label in bold is."`
	Heading int      `json:"heading,omitempty" doc:"A heading's level."`
	Cells   []string `json:"cells,omitempty" nullable:"false" doc:"Of a row, one for each column."`
	Header  bool     `json:"header,omitempty" doc:"The cells name the columns."`
	Term    bool     `json:"term,omitempty" doc:"A term of a description list. The blocks After it describe it."`
	Control bool     `json:"control,omitempty" doc:"All of it is links or buttons."`
	Footer  bool     `json:"footer,omitempty"`
	Before  int      `json:"before,omitempty" doc:"How many blocks precede it in the smallest element that holds it and another."`
	After   int      `json:"after,omitempty" doc:"How many follow it there."`
	Stamps  []Stamp  `json:"stamps,omitempty" nullable:"false"`
}

// Stamp is a piece of a Block's text that the markup ties to a moment, as a time element does.
type Stamp struct {
	Text string    `json:"text"`
	At   time.Time `json:"at"`
}

// Download asks for a file that the session has downloaded, counted from 1. Zero asks only how many there are, as Parts.
type Download struct {
	Number int `json:"number"`
}
