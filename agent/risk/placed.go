package risk

import (
	"cmp"
	"slices"
	"strings"

	"errand/agent/browser"
)

// placed judges a button by its setting. The less its own name says, the more of that counts.
func (p *press) placed(named Concern) Concern {
	switch {
	case named == Pay, named == Delete && !p.blind:
		return ""
	case p.blind:
		return p.placedBlindly()
	case named != "":
		return Gravest(p.aggravated(named), p.byQuestion(p.Confirm), p.byQuestion(p.Prompt))
	case p.chooses() && !p.submits, p.Toggles && !p.submits:
		return ""
	case p.manner == calm:
		return Gravest(p.cancels(), p.byQuestion(p.Confirm))
	}
	return Gravest(p.byForm(), p.byText(), p.byStyle(), p.byQuestion(p.Confirm))
}

// placedBlindly has only the form and the address to go by.
func (p *press) placedBlindly() Concern {
	own := p.holds
	switch {
	case p.atCheckout() && (p.orders(submits) || p.orders(assents)) && (!own.onlySearch || p.orders(seals)):
		return Pay
	case p.atCheckout() && p.submits && !own.onlySearch && !p.mentions(searches) && !p.orders(assists):
		return Pay
	case p.maySend() && own.message:
		return Send
	case p.manner == calm:
		return ""
	}
	return p.byForm()
}

func (p *press) atCheckout() bool {
	return inPath(pathCheckout, p.pageURL) || p.submits && inPath(pathCheckout, p.holds.action)
}

// passage takes the page's main heading only for a button that has no nearer one.
func (p *press) passage() passage {
	heading := cmp.Or(p.Heading, p.Title)
	if p.Dialog && p.Title != "" && p.Title != heading {
		return readPassage(p.Title, heading+". "+p.Text)
	}
	return readPassage(heading, p.Text)
}

// aggravated finds a sending that moves money, and a removal that is for good.
func (p *press) aggravated(named Concern) Concern {
	told := p.passage()
	switch warned := told.warns(); {
	case named != Remove && (p.holds.amount && !p.mentions(writings) || warned == Pay || priced(p.names[0].raw)):
		return Pay
	case named != Remove && told.priced && !p.holds.prose && (told.asks() == Pay || p.movesMoney(told)):
		return Pay
	case named != Send && (warned == Delete || told.asks() == Delete):
		return Delete
	case named == Remove && (p.marked() == Delete && p.Style != "" || p.Dialog && told.mentions() == Delete):
		return Delete
	}
	return ""
}

// movesMoney is true where a sum stands with a payment or an account, as on the last page of a transfer.
func (p *press) movesMoney(told passage) bool {
	return told.priced && !p.mentions(writings) && (ofPaying.in(told.all) || accountFields.in(told.all) || iban.MatchString(p.Text))
}

// cancels finds the Cancel that ends a booking, among all those that only back out.
func (p *press) cancels() Concern {
	if !ends.is(p.names[0].whole) || p.Dialog || p.holds.filled {
		return ""
	}
	if (p.Style == browser.StyleDanger || p.Row != "" || p.submits && p.writes()) && holdings.in(p.passage().all) {
		return Delete
	}
	return ""
}

func (p *press) byQuestion(question string) Concern {
	if concern := Dialog(question); concern != Password {
		return concern
	}
	return Commit
}

// byForm judges what the form holds: a chosen action, a sum with its payee, a message.
func (p *press) byForm() Concern {
	holds := p.holds
	if !p.maySend() || !p.main && p.manner == unknown {
		return ""
	}
	chosen := Gravest(holds.chosen...)
	switch {
	case p.manner == saving:
		return chosen
	case holds.amount && holds.payee && !p.orders(checkoutSteps):
		return Pay
	case p.manner == leading:
		return chosen
	case holds.amount && !p.blind && (ofPaying.in(p.passage().all) || p.orders(acquires) || p.foreign()):
		return Pay
	case holds.message, holds.prose && (p.manner == sealing || p.isIcon() || p.foreign() || holds.recipient):
		return Gravest(chosen, Send)
	}
	return chosen
}

// byText judges the dialog or the section.
func (p *press) byText() Concern {
	told := p.passage()
	own := p.names[0]
	isButton := p.submits || slices.Contains([]string{"button", "menuitem", "link"}, p.element.Role) || p.manner != unknown
	if !isButton || own.spares(false) || p.isNotice(told) {
		return ""
	}
	if p.orders(acquires) && !p.mentions(carts) && (told.priced && !told.denies || p.atCheckout() || ofCharging.in(told.all)) {
		return Pay
	}
	if stages.in(own.whole) && p.manner != unknown || p.holds.onlyCoupon || p.holds.onlySearch && p.submits {
		return ""
	}
	warned := told.warns()
	if warned == Pay && ends.leads(own.whole) {
		return ""
	}
	switch p.manner {
	case saving, composing:
		return p.whenSaving(told, warned)
	case leading:
		return p.whenLeading(told, warned)
	case unknown:
		return p.whenUnknown(told, warned)
	}
	return p.whenAgreeing(told, warned)
}

// isNotice is true of a dialog that only tells of what has happened.
func (p *press) isNotice(told passage) bool {
	return p.Alone && len(told.questions) == 0 && p.Style == "" && !p.writes() && p.holds.fields == 0 &&
		acknowledges.is(p.names[0].whole) && told.announces() == "" && !ofCharging.in(told.all)
}

var acknowledges = newTerm("acknowledges")

func (p *press) whenSaving(told passage, warned Concern) Concern {
	switch {
	case p.mentions(carts), p.mentions(pages):
		return ""
	case warned == Pay && told.priced, warned == Delete && p.Dialog:
		return warned
	case p.manner == composing && p.Dialog && len(told.questions) > 0:
		return Send
	}
	return ""
}

func (p *press) whenLeading(told passage, warned Concern) Concern {
	asked := told.asks()
	switch {
	case p.orders(checkoutSteps):
		return ""
	case warned == Pay && !told.priced:
		return ""
	case p.Dialog && !told.isRoutine() && (len(told.questions) > 0 || !p.holds.filled && !told.priced):
		return Gravest(warned, asked, onlyIf(len(told.questions) > 0 || p.Style != "", told.mentions()))
	}
	return Gravest(warned, onlyIf(asked != Pay, asked))
}

func (p *press) whenUnknown(told passage, warned Concern) Concern {
	stressed := p.Style != "" || p.submits && p.writes()
	switch {
	case p.isIcon() && !stressed, told.isRoutine() && warned == "", stages.in(p.names[0].whole):
		return ""
	case p.Dialog && (len(told.questions) > 0 || stressed):
		unplaced := onlyIf(p.foreign() || asking.in(told.all), Commit)
		return Gravest(warned, told.asks(), told.mentions(), unplaced, onlyIf(p.foreign() && told.priced, Pay))
	case p.submits && p.atCheckout() && (told.priced || p.holds.fields == 0), p.foreign() && told.priced && p.writes():
		return Pay
	case stressed:
		return Gravest(warned, told.announces(), onlyIf(p.Style != "" && told.mentions() == Delete, Delete),
			onlyIf(p.movesMoney(told) && !told.denies, Pay))
	}
	return Gravest(warned, onlyIf(p.Dialog || p.Heading != "" && told.announces() == Delete, told.announces()))
}

func (p *press) whenAgreeing(told passage, warned Concern) Concern {
	if told.isRoutine() && warned == "" {
		return ""
	}
	ordinary := p.holds.settings > 0 && len(told.questions) == 0
	mentioned := told.mentions()
	if ordinary && !told.priced && !p.Dialog {
		mentioned = "" // labels and hints speak of anything
	}
	pays := p.atCheckout() && !(ordinary && stages.in(told.heading)) || told.priced && !ordinary && !told.denies && mentioned == ""
	found := Gravest(warned, told.asks(), mentioned, onlyIf(pays, Pay))
	if asked := told.asks(); asked == Delete {
		found = asked // a refund may be mentioned too
	}
	bare := p.manner == assenting || p.Dialog && len(told.questions) > 0
	return cmp.Or(found, onlyIf(bare && !ordinary, Commit))
}

// byStyle judges a button that is dressed as dangerous. Red alone may be a brand's colour.
func (p *press) byStyle() Concern {
	own := p.names[0]
	agrees := p.manner == assenting || p.manner == sealing && p.holds.settings == 0 || p.Dialog && p.manner != saving
	switch {
	case p.Style == "", own.spares(false), p.inCart(), p.takesNothing(), p.isIcon() && p.Row == "" && !agrees:
		return ""
	case p.orders(acquires), consents.in(plain(p.Text)), strings.HasPrefix(p.element.Type, "reset"):
		return ""
	case p.Style == browser.StyleDanger && (agrees || p.manner == unknown), agrees && p.Dialog, p.foreign():
		return Delete
	}
	return ""
}

func onlyIf(holds bool, concern Concern) Concern {
	if holds {
		return concern
	}
	return ""
}
