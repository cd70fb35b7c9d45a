// Package goal reads a user's words by rules, with no model. All that it says is a guess from lists of words, which
// are in the folder words, one file for each language.
package goal

import (
	"slices"
	"strings"

	"errand/internal/words"
)

// Goal is all that is read from a user's words.
type Goal struct {
	Text string
	Job  string // the same without its Place

	Clauses     []Clause
	PlainOrder  bool         // its grammar shows an order, as in "Delete the spam". "Order status" only begins like one
	Quotes      []string     // the texts dictated in quotation marks, unless another quotation may be for a field too
	NeedsPlan   bool         // it is long, or has several parts
	Destination *Destination // nil unless it may ask for nothing but to open a site
	Place       string       // the whole address that it says to go to, or to work at, if it has only one
	Sites       Sites

	WantsWords   bool // an answer that a model writes is the point, or part of it
	WantsSummary bool
	WantsPart    bool // of a list, as in "the first two pages"
	OnlyAsks     bool // a page's text can answer it, with no need of the controls
	LogsIn       bool // so it may hold a password in any shape

	AsksWhatWasDone bool // by the agent itself, as in "Did you save it?"

	Statements []Statement
	Lasting    []string // the user's own sentences that make sense with no page in view

	Language string // in English, such as "French"; empty if the words do not show it
	Terse    bool   // too short to show a language, known or not
	leansTo  string // a language that has its words, though none of them is that language's alone
}

// Parse reads a goal, or anything else that the user has said.
func Parse(text string) Goal {
	folded := words.Fold(text)
	prose := strings.TrimSpace(WithoutAddresses(folded))
	g := Goal{
		Text:         text,
		Clauses:      clausesIn(folded),
		Quotes:       quotesIn(text),
		Destination:  destinationOf(text),
		Place:        placeIn(text),
		Sites:        SitesIn(text),
		WantsWords:   wantsWords.MatchString(prose),
		WantsSummary: wantsSummary.MatchString(prose),
		WantsPart:    wantsPart.MatchString(prose) && !wantsAll.MatchString(prose),
		LogsIn:       login.MatchString(folded),
		Statements:   statementsIn(text),
		Lasting:      lastingSentences(text),
	}
	g.PlainOrder = plainOrder(g.Orders())
	g.OnlyAsks = onlyAsks(prose, g.WantsSummary)
	g.AsksWhatWasDone = len(g.Clauses) == 0 && asksWhatWasDone(prose)
	g.leaveOutPlace()
	g.NeedsPlan = needsPlan(text, len(g.Clauses))
	g.readLanguage()
	return g
}

// Orders returns the clauses that cannot be done by looking alone.
func (g Goal) Orders() []Clause {
	return slices.DeleteFunc(slices.Clone(g.Clauses), func(clause Clause) bool { return !clause.Acts })
}

// Commonplace returns the words that are in goals of every sort, so that sharing one says nothing.
func Commonplace() string {
	return strings.Join(anyLanguage["commonplace"], " ")
}
