package risk

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/browser"
)

// A longer text speaks of many things, and only its warnings count for a button that does not refer to it.
const maxCaption = 260

// passage takes the page's main heading only for a button that has no nearer one.
func (p *press) passage() *passage {
	switch heading := cmp.Or(p.Heading, p.Title); {
	case p.told != nil:
	case p.Dialog && p.Title != "" && p.Title != heading:
		p.told = readPassage(p.Title, heading+". "+p.Text)
	default:
		p.told = readPassage(heading, p.Text)
	}
	return p.told
}

// byText judges the dialog or the section.
func (p *press) byText() Concern {
	own := p.names[0]
	isButton := p.submits || slices.Contains([]string{"button", "menuitem", "link"}, p.element.Role) || p.manner != unknown
	if !isButton || own.spares(false) || p.mentions(carts) || p.holds.onlyCoupon || p.holds.onlySearch && p.submits {
		return ""
	}
	told := p.passage()
	switch {
	case p.isNotice(told):
		return ""
	case p.orders(ends) && p.manner != saving && !p.Dialog && p.holds.settings <= 1 && endsHolding(own.whole+" "+told.all):
		return Delete
	case p.orders(acquires) && !p.mentions(pages) && (told.priced && !told.denies || p.atCheckout() || told.warns() == Pay):
		return Pay
	case stages.in(own.whole) && !p.Dialog && told.warns() != Delete, told.warns() == Pay && ends.leads(own.whole):
		return ""
	}
	switch p.manner {
	case saving, composing:
		return p.whenSaving(told)
	case leading:
		return p.whenLeading(told)
	case unknown:
		return p.whenUnknown(told)
	}
	return p.whenAgreeing(told)
}

// isCaptioned reports whether the text beside it is about it. A row's is only if it holds the button's verb, or a command.
func (p *press) isCaptioned() bool {
	if p.Row == "" {
		return len(p.Text) <= maxCaption
	}
	row := readPassage(p.Row, "")
	return row.isEchoedBy(p.names[0]) || row.announces() != ""
}

// isAnswer is true of one of a small dialog's two or three buttons, where it has nothing to fill in.
func (p *press) isAnswer() bool {
	return p.Dialog && p.Answers > 1 && p.Answers <= 3 && p.holds.settings == 0 && p.Row == "" && p.Text != ""
}

// isNotice is true of a dialog that only tells of what has happened.
func (p *press) isNotice(told *passage) bool {
	return p.Answers == 1 && len(told.questions) == 0 && p.Style == "" && !p.writes() && p.holds.fields == 0 &&
		acknowledges.is(p.names[0].whole) && told.announces() == "" && told.warns() != Pay
}

// whenCalm finds the deed behind a mild word, as in a red Archive under "This cannot be undone".
func (p *press) whenCalm() Concern {
	own := p.names[0]
	acquiring := p.orders(acquires) && !p.mentions(pages) && !looks.is(own.whole)
	if p.Style != browser.StyleDanger && !p.Dialog && !acquiring || declines.is(own.whole) || refuses.leads(own.whole) {
		return ""
	}
	switch told := p.passage(); {
	case acquiring && told.bills():
		return Pay
	case p.Style == browser.StyleDanger:
		return Gravest(told.warns(), onlyIf(p.Dialog, told.asks()))
	default:
		confirms := p.Dialog && told.isEchoedBy(own) && !told.isRoutine()
		return onlyIf(confirms, Gravest(onlyIf(told.warns() == Delete, Delete), told.asks(), onlyIf(ofReaching.in(told.all), Send)))
	}
}

func (p *press) whenSaving(told *passage) Concern {
	warned := told.warns()
	switch {
	case p.mentions(pages) && !p.Dialog:
		return ""
	case warned == Pay && told.priced, warned == Delete && (p.Dialog || p.Style != "" || told.isEchoedBy(p.names[0])):
		return warned
	case p.isAnswer() && len(told.questions) > 0 && !told.isRoutine() && Gravest(told.asks(), told.mentions()) != "":
		return Gravest(told.asks(), told.mentions())
	case p.manner == saving && p.holds.settings == 0 && p.names[0].words() > 1 && p.Row == "" && told.bills():
		return onlyIf(!p.mentions(slight) && !means.in(p.names[0].whole), Pay)
	case p.Dialog && p.manner == composing && len(told.questions) > 0, (p.Dialog || p.holds.fields == 0) && ofReaching.in(told.all):
		return Send
	}
	return ""
}

func (p *press) whenLeading(told *passage) Concern {
	warned, asked := told.warns(), told.asks()
	switch {
	case p.orders(checkoutSteps), warned == Pay && !told.priced:
		return ""
	case p.Dialog && (len(told.questions) > 0 || p.Style != "") && !told.isRoutine():
		return Gravest(warned, asked, told.mentions(), onlyIf(asking.in(told.all), Commit))
	case p.holds.settings == 0 && (ofLosing.in(told.all) || forEver.in(told.all) || p.Dialog && endsHolding(told.all)) && !told.isRoutine():
		return Delete
	case p.Dialog && !p.holds.filled:
		return Gravest(warned, asked, onlyIf(ofReaching.in(told.all), Send))
	}
	return Gravest(warned, onlyIf(asked == Delete, asked))
}

func (p *press) whenUnknown(told *passage) Concern {
	stressed := p.Style != "" || p.submits && p.writes()
	if p.isIcon() && !stressed || p.Navigation {
		return ""
	}
	warned := told.warns()
	switch {
	case p.Dialog && (len(told.questions) > 0 || stressed || told.isEchoedBy(p.names[0]) || p.foreign() || p.isAnswer()):
		unplaced := onlyIf(p.foreign() && p.holds.settings == 0 || len(told.questions) > 0 || p.isAnswer(), Commit)
		found := Gravest(told.asks(), told.mentions(), unplaced, onlyIf(unplaced != "" && told.priced && !told.denies, Pay))
		return Gravest(warned, onlyIf(!told.isRoutine(), found))
	case p.submits && p.atCheckout() && (told.priced || p.holds.fields == 0), p.foreign() && told.priced && p.writes():
		return Pay
	case warned != "":
		return warned
	case !stressed && !p.isCaptioned(), p.holds.settings > 0 && !p.main:
		return ""
	}
	isNoun := p.names[0].words() == 1 && strings.HasSuffix(p.names[0].whole, "s") // as "Statements" is
	if isNoun && !stressed {
		return ""
	}
	bare := p.submits && p.writes() && p.holds.fields == 0 && !p.isIcon() // a form that is nothing but its button
	found := Gravest(onlyIf(p.movesMoney(told) && !told.denies || told.bills(), Pay), onlyIf(ofReaching.in(told.all), Send), onlyIf(bare, Commit))
	if p.Heading != "" || p.Dialog || stressed {
		found = Gravest(found, told.announces())
	}
	if mentioned := told.mentions(); p.holds.settings == 0 && (mentioned == Delete || mentioned == Remove) {
		found = Gravest(found, mentioned)
	}
	return onlyIf(found != "" && !told.isRoutine(), found)
}

func (p *press) whenAgreeing(told *passage) Concern {
	warned := told.warns()
	if warned == "" && told.isRoutine() {
		return ""
	}
	if told.asks() == Delete {
		return Delete // though a fee or a refund may be mentioned
	}
	ordinary := (p.holds.settings > 0 || p.holds.fields > 1) && len(told.questions) == 0
	mentioned := told.mentions()
	if ordinary && !told.priced && !p.Dialog {
		mentioned = onlyIf(ofReaching.in(told.all), Send) // labels and hints speak of anything
	}
	atTill := p.atCheckout() && (!ordinary || !stages.in(told.heading))
	forSum := told.priced && !told.denies && (!ordinary && mentioned == "" || p.movesMoney(told) || told.bills())
	found := Gravest(warned, told.asks(), mentioned, onlyIf(atTill || forSum, Pay))
	bare := p.manner == assenting || p.Dialog && len(told.questions) > 0 || p.isAnswer() && !stages.in(p.names[0].whole)
	return cmp.Or(found, onlyIf(bare && !ordinary, Commit))
}
