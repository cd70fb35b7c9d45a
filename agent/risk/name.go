package risk

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"errand/internal/words"
)

// name is what a control is called, as the commands that it holds: "I understand, delete it" has two.
type name struct {
	raw, whole string
	clauses    []string // the whole, then its parts, less those that refuse
}

// A longer name is a card's text, whose later parts are no commands.
const maxCommandWords = 14

var clauseBreak = regexp.MustCompile(`[,;:!&+(–—·|、，。！（：]|[.-] `)

func readName(raw string) name {
	n := name{raw: raw, whole: words.Plain(raw)}
	if n.words() > 3 && strings.ContainsAny(raw, "?？") && !asking.in(n.whole) {
		return n // a question, as in a list of them, commands nothing
	}
	n.clauses = []string{n.whole}
	if n.words() <= maxCommandWords {
		for _, part := range clauseBreak.Split(raw, -1) {
			for _, clause := range joined(words.Plain(part)) {
				if clause != "" && !slices.Contains(n.clauses, clause) {
					n.clauses = append(n.clauses, clause)
				}
			}
		}
	}
	n.clauses = slices.DeleteFunc(n.clauses, refuses.leads)
	return n
}

// asCommand takes a name for a command even if it refuses or asks.
func (n name) asCommand() name {
	n.clauses = append([]string{n.whole}, n.clauses...)
	return n
}

// backsOut is true of a declining answer, such as "Cancel" or "No, leave it".
func (n name) backsOut() bool {
	if declines.is(n.whole) || refuses.leads(n.whole) {
		return true
	}
	parts := clauseBreak.Split(n.raw, 2)
	if len(parts) < 2 || !refuses.is(words.Plain(parts[0])) {
		return false
	}
	rest := words.Plain(parts[1]) // "No, cancel my plan" turns down an offer, and acts
	return refuses.leads(rest) || declines.is(rest) || mannerOf(rest) == calm
}

// assists is true of the buttons of a form that do not send it.
func (n name) assists() bool { return assists.leads(n.whole) && !heads.leads(n.whole) }

// joined splits at "and". A first word is never that: "I" means it in Polish alone.
func joined(text string) (parts []string) {
	from := 0
	for _, at := range joins.anywhere(text).FindAllStringIndex(text, -1) {
		if at[0] > 0 {
			parts = append(parts, text[from:at[0]])
			from = at[1]
		}
	}
	return append(parts, text[from:])
}

// words counts three characters as a word where a script has no spaces.
func (n name) words() int {
	unspaced := 0
	for _, r := range n.whole {
		if unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) {
			unspaced++
		}
	}
	return strings.Count(n.whole, " ") + max(1, unspaced/3)
}

func (n name) orders(verb *term) bool { return slices.ContainsFunc(n.clauses, verb.leads) }

// does reports whether a command has a verb, and an object that is more than a page about it.
func (n name) does(verb, object *term) bool {
	return slices.ContainsFunc(n.clauses, func(clause string) bool {
		return verb.leads(clause) && object.in(clause) && !pages.in(clause)
	})
}

// pays is told whether the browser sent no facts. Nothing later would then catch a step that only seems to lead on.
func (n name) pays(blind bool) bool {
	switch {
	case blind && (n.orders(paysFinally) || (n.orders(pays) || n.orders(checkoutSteps)) && !notPaying.in(n.whole)):
		return true
	case notPaying.in(n.whole), deletions.in(n.whole):
		return false
	case checkoutSteps.is(n.whole), checkoutSteps.leads(n.whole) && !n.orders(paysFinally) && !n.orders(pays):
		return false
	case len(n.clauses) > 2 && assents.is(n.clauses[1]) && n.orders(acquires):
		return true // "Agree and subscribe"
	case proceeds.leads(n.whole) && deals.in(n.whole):
		return priced(n.raw)
	}
	return n.does(seals, deals) || slices.ContainsFunc(n.clauses, func(clause string) bool {
		return (paysFinally.leads(clause) || pays.leads(clause)) && (!pages.in(clause) || priced(n.raw))
	})
}

func (n name) deletes(blind bool) bool {
	if n.spares(blind) {
		return false
	}
	return n.orders(deletes) || bins.leads(n.whole) && (blind || bins.is(n.whole)) ||
		n.does(ends, holdings) || n.does(seals, deletions) ||
		slices.ContainsFunc(n.clauses, func(clause string) bool {
			return clears.leads(clause) && (records.in(clause) || bins.in(clause))
		})
}

// sendsOutright is true of a name that publishes, or that adds a Send to another command.
func (n name) sendsOutright() bool {
	return n.orders(publishes) && !pages.in(n.whole) || len(n.clauses) > 2 && sends.is(n.clauses[len(n.clauses)-1])
}

// spares reports whether what it would take away is no loss, as a filter is none.
func (n name) spares(blind bool) bool {
	rest := passing.without(n.whole)
	if !blind && !n.orders(deletesOnly) {
		rest = slight.without(rest)
	}
	return rest != n.whole && !weighty(rest)
}

func weighty(text string) bool { return holdings.in(text) || ofLoss.in(text) || lasting.in(text) }
