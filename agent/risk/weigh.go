package risk

import (
	"cmp"
	"strings"

	"errand/agent/browser"
)

// byManner judges the text by as much as the kind of name leaves open.
func (p *press) byManner(told *passage) Concern {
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

// whenCalm finds the deed behind a mild word, as in a red Archive under "This cannot be undone".
func (p *press) whenCalm() Concern {
	own := p.names[0]
	acquiring := p.orders(acquires) && !p.mentions(pages) && !looks.is(own.whole)
	if p.Style != browser.StyleDanger && !p.Dialog && !acquiring || own.backsOut() {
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
	case p.Dialog && p.manner == composing && len(told.questions) > 0:
		return Send
	case (p.Dialog || p.holds.fields == 0) && ofReaching.in(told.all):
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
	isLink := p.element.Role == "link" && !stressed                       // as those to statements and receipts are
	pays := !isLink && !clears.leads(p.names[0].whole) && (p.movesMoney(told) && !told.denies || told.bills())
	found := Gravest(onlyIf(pays, Pay), onlyIf(ofReaching.in(told.all), Send), onlyIf(bare, Commit))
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
	if ordinary && stages.in(told.heading) && !p.Dialog {
		return warned
	}
	atTill := p.atCheckout()
	forSum := told.priced && !told.denies && (!ordinary && mentioned == "" || p.movesMoney(told) || told.bills())
	found := Gravest(warned, told.asks(), mentioned, onlyIf(atTill || forSum, Pay))
	bare := p.manner == assenting || p.Dialog && len(told.questions) > 0 || p.isAnswer() && !stages.in(p.names[0].whole)
	return cmp.Or(found, onlyIf(bare && !ordinary, Commit))
}
