package risk

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"errand/internal/words"
)

// passage is what stands around a control, as plain text.
type passage struct {
	heading   string
	questions []string
	all       string // less what it denies, as in "You won't be charged yet"
	priced    bool
	denies    bool

	// Each is worked out once, and only if it is needed.
	asks, announces, warns, mentions func() Concern
}

var sentence = regexp.MustCompile(`(?:[^.!?。！？\n]|\.\S)+[?？]?`)

func readPassage(heading, text string) *passage {
	whole := words.Plain(heading + " " + text)
	told := &passage{heading: words.Plain(heading), all: denials.without(whole), priced: priced(heading + " " + text)}
	told.denies = told.all != whole
	for _, said := range slices.Concat(sentence.FindAllString(heading, -1), sentence.FindAllString(text, -1)) {
		if strings.HasSuffix(said, "?") || strings.HasSuffix(said, "？") || asking.in(words.Plain(said)) {
			told.questions = append(told.questions, words.Plain(said))
		}
	}
	told.announces = sync.OnceValue(told.announcement)
	told.asks = sync.OnceValue(told.question)
	told.warns = sync.OnceValue(told.warning)
	told.mentions = sync.OnceValue(told.topic)
	return told
}

// question judges what it asks, or else what its heading announces.
func (t *passage) question() Concern {
	var concerns []Concern
	for _, question := range t.questions {
		if !t.isSlight(question) {
			concerns = append(concerns, topicOf(question, t.priced))
		}
	}
	return Gravest(append(concerns, t.announces())...)
}

// announcement judges a heading that is a command, such as "Delete account".
func (t *passage) announcement() Concern {
	n := readName(t.heading)
	switch {
	case n.deletes(false) && !bins.is(n.whole):
		return Delete
	case n.pays(false):
		return Pay
	case n.orders(removes) && !n.spares(false):
		return Remove
	case n.orders(publishes) && !pages.in(n.whole):
		return Send
	}
	return ""
}

// warning judges the statements that leave no doubt, whatever the button is called.
func (t *passage) warning() Concern {
	switch {
	case ofCharging.in(t.all) && (t.priced || !t.denies) && (!endsHolding(t.all) || t.priced && ofLoss.in(t.all)):
		return Pay
	case ofLoss.in(t.all):
		return Delete
	}
	return ""
}

// topic judges whatever it speaks of.
func (t *passage) topic() Concern {
	if t.isSlight(t.all) {
		return ""
	}
	return topicOf(t.all, t.priced)
}

func topicOf(text string, priced bool) Concern {
	switch {
	case ofDeleting.in(text), ofLosing.in(text), forEver.in(text), endsHolding(text):
		return Delete
	case (clears.in(text) || ofRemoving.in(text)) && records.in(text):
		return Delete
	case ofPaying.in(text), priced && (deals.in(text) || acquires.in(text) || sends.in(text) || periods.in(text) || means.in(text)):
		return Pay
	case ofSending.in(text), ofReaching.in(text):
		return Send
	case ofRemoving.in(text):
		return Remove
	}
	return ""
}

func endsHolding(text string) bool { return endings.in(text) && holdings.in(text) }

func (t *passage) isSlight(text string) bool {
	return (passing.in(text) || slight.in(text)) && !weighty(text) && !ofLoss.in(t.all) && !ofPaying.in(text)
}

// isRoutine is true of what every site asks, such as leave to set cookies.
func (t *passage) isRoutine() bool {
	about := t.all
	if len(t.questions) > 0 {
		about = t.heading + " " + strings.Join(t.questions, " ")
	}
	return t.asks() == "" && (routine.in(about) || t.isSlight(about) || consents.in(t.all))
}

// bills is true where a sum stands with how it is paid, or how often.
func (t *passage) bills() bool {
	return t.priced && !t.denies && (means.in(t.all) || periods.in(t.all) || totals.in(t.all) || amountFields.in(t.all))
}

// isEchoedBy reports whether a button repeats the verb of the heading or the question, and so does what they announce.
func (t *passage) isEchoedBy(n name) bool {
	verb, _, _ := strings.Cut(n.whole, " ")
	stem := []rune(verb)
	if len(stem) > 5 {
		stem = stem[:len(stem)-1]
	}
	return len(verb) > 2 && strings.Contains(" "+t.heading+" "+strings.Join(t.questions, " "), " "+string(stem))
}
