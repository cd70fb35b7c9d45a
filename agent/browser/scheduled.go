package browser

// Whole asks for all of the page's text at once, or for that of the elements that a selector matches.
type Whole struct {
	Selector string `json:"selector,omitempty"`
}

// Content answers a Whole. Its lines have no refs, and do not depend on where the page is scrolled to.
type Content struct {
	Lines    []string `json:"lines" nullable:"false" doc:"The whole page, as in a reading."`
	Selected []string `json:"selected,omitempty" nullable:"false" doc:"A line for each visible match of the selector, or for each row or item in it."`
	Password bool     `json:"password,omitempty" doc:"The page shows a password field."`
	Status   int      `json:"status,omitempty" doc:"The HTTP status that the page came with."`
}

// Download asks for a file that the session has downloaded, counted from 1. Zero asks only how many there are, as Parts.
type Download struct {
	Number int `json:"number"`
}
