package browser

// Layout is all of a page, for code that chooses what a model is shown of it.
type Layout struct {
	Lines    []LaidLine `json:"lines" nullable:"false" doc:"In the order of the page. A long line comes in pieces."`
	Regions  []Region   `json:"regions,omitempty" nullable:"false"`
	Controls []Control  `json:"controls,omitempty" nullable:"false"`
	Anchor   int        `json:"anchor,omitempty" doc:"The first line on screen."`
	Beyond   int        `json:"beyond,omitempty" doc:"How many more lines a very long page has."`
}

// LaidLine is a line of a Layout.
type LaidLine struct {
	Line    Line   `json:"line"`
	Written string `json:"written" doc:"As a reading has it."`
	Front   bool   `json:"front,omitempty" doc:"It is in an open dialog or menu."`
}

// Region is a block of the page that holds controls. Two regions are apart, or one lies within the other.
type Region struct {
	From int  `json:"from" doc:"Its first line, from 0."`
	To   int  `json:"to" doc:"The line after its last."`
	Item bool `json:"item,omitempty" doc:"It stands beside another of its kind, as a row or a card does."`
}
