package risk

import (
	"regexp"
	"slices"
	"strings"
)

// passage is what stands around a control, as plain text.
type passage struct {
	heading   string
	questions []string
	all       string // less what it denies, as in "You won't be charged yet"
	priced    bool
	denies    bool
}

var sentence = regexp.MustCompile(`(?:[^.!?。！？]|\.\S)+[?？]?`)

func readPassage(heading, text string) passage {
	whole := plain(heading + " " + text)
	told := passage{heading: plain(heading), all: denials.without(whole), priced: priced(heading + " " + text)}
	told.denies = told.all != whole
	for _, said := range slices.Concat(sentence.FindAllString(heading, -1), sentence.FindAllString(text, -1)) {
		if strings.HasSuffix(said, "?") || strings.HasSuffix(said, "？") || asking.in(plain(said)) {
			told.questions = append(told.questions, plain(said))
		}
	}
	return told
}

// asks judges what it asks, or else what its heading announces.
func (t passage) asks() Concern {
	var concerns []Concern
	for _, question := range t.questions {
		if !t.isSlight(question) {
			concerns = append(concerns, topicOf(question, t.priced))
		}
	}
	return Gravest(append(concerns, t.announces())...)
}

// announces judges a heading that is a command, such as "Delete account".
func (t passage) announces() Concern {
	n := readName(t.heading)
	switch {
	case n.deletes(false) && !bins.is(n.whole):
		return Delete
	case n.pays(false):
		return Pay
	case n.orders(removes) && !n.spares(false):
		return Remove
	}
	return ""
}

// warns judges the statements that leave no doubt, whatever the button is called.
func (t passage) warns() Concern {
	switch {
	case ofCharging.in(t.all) && (t.priced || !t.denies) && !endsHolding(t.all):
		return Pay
	case ofLoss.in(t.all):
		return Delete
	}
	return ""
}

// mentions judges whatever it speaks of.
func (t passage) mentions() Concern {
	if t.isSlight(t.all) {
		return ""
	}
	return topicOf(t.all, t.priced)
}

func topicOf(text string, priced bool) Concern {
	switch {
	case ofDeleting.in(text), endsHolding(text), clears.in(text) && records.in(text):
		return Delete
	case ofPaying.in(text), priced && (deals.in(text) || acquires.in(text) || sends.in(text) || periods.in(text)):
		return Pay
	case ofSending.in(text):
		return Send
	case ofRemoving.in(text):
		return Remove
	}
	return ""
}

func endsHolding(text string) bool { return endings.in(text) && holdings.in(text) }

var endings = newTerm("endings")

func (t passage) isSlight(text string) bool {
	return (passing.in(text) || slight.in(text)) && !weighty(text) && !ofLoss.in(t.all) && !ofPaying.in(text)
}

// isRoutine is true of what every site asks, such as leave to set cookies.
func (t passage) isRoutine() bool {
	about := t.all
	if len(t.questions) > 0 {
		about = t.heading + " " + strings.Join(t.questions, " ")
	}
	return t.asks() == "" && (routine.in(about) || t.isSlight(about) || consents.in(t.all))
}

var consents = newTerm("consents")
