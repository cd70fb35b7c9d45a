package goal

import (
	"regexp"
	"slices"
	"strings"

	"errand/internal/words"
)

var (
	wholeAddress = regexp.MustCompile(`(?i)https?://[^\s"<>“”«»]+`)
	anyAddress   = regexp.MustCompile(`(?i)[\w.-]+(?:://|\.[a-z]+/|:\d+/)(?:[^\s"”»]*[^\s"”».,;:!?)])?`)
	beforePlace  = compile(`(?i)(^|\s)({go_to}|{at_place}):? +$`)
	onlyGoing    = compile(`(?i)^\W*({before_order} )?{go_to}\W*({then}|{between_orders})?\W*$`)
)

// WithoutAddresses leaves out web addresses, whose words and question marks say nothing of what is wanted.
func WithoutAddresses(text string) string { return anyAddress.ReplaceAllString(text, "") }

// placeIn passes over an address that is only spoken of, as in "Send https://… to Ana", since opening one can do things.
func placeIn(text string) string {
	found := wholeAddress.FindAllStringIndex(text, -1)
	if len(found) != 1 {
		return ""
	}
	before := text[:found[0][0]]
	if !beforePlace.MatchString(before) || negation.MatchString(words.Fold(before)) {
		return ""
	}
	return strings.TrimRight(text[found[0][0]:found[0][1]], ".,;:!?)'")
}

// leaveOutPlace keeps the address from being taken for a job on the page: its words name no control, and opening it
// is no step there.
func (g *Goal) leaveOutPlace() {
	g.Job = g.Text
	if g.Place == "" {
		return
	}
	g.Job = strings.Replace(g.Text, g.Place, "", 1)
	for i, clause := range g.Clauses {
		g.Clauses[i].Text = strings.Replace(clause.Text, words.Fold(g.Place), "", 1)
	}
	g.Clauses = slices.DeleteFunc(g.Clauses, func(clause Clause) bool { return onlyGoing.MatchString(clause.Text) })
}
