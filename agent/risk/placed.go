package risk

import (
	"strings"

	"errand/agent/browser"
	"errand/internal/words"
)

// placed judges a button by its setting. The less its own name says, the more of that counts.
func (p *press) placed(named Concern) Concern {
	switch {
	case named == Pay, named == Delete && !p.blind:
		return ""
	case p.blind:
		return p.placedBlindly()
	case named != "":
		return Gravest(p.aggravated(named), onlyIf(named == Commit, p.stated()), p.byQuestion(p.Confirm), p.byQuestion(p.Prompt))
	case p.chooses() && !p.submits, p.Toggles && !p.submits:
		return onlyIf(p.exposes(), Send)
	case p.manner == calm:
		return Gravest(p.cancels(), p.whenCalm(), p.stated(), p.byQuestion(p.Confirm))
	}
	return Gravest(p.byForm(), p.byText(), p.stated(), p.byStyle(), p.byQuestion(p.Confirm))
}

// placedBlindly has only the form and the address to go by.
func (p *press) placedBlindly() Concern {
	own := p.holds
	switch {
	case p.atCheckout() && (p.orders(submits) || p.orders(assents)) && (!own.onlySearch || p.orders(seals)):
		return Pay
	case p.atCheckout() && p.submits && !own.onlySearch && !p.mentions(searches) && !p.says(name.assists):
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

// aggravated finds a sending that moves money, and a removal that is for good.
func (p *press) aggravated(named Concern) Concern {
	told := p.passage()
	switch warned := told.warns(); {
	case named != Remove && (p.holds.amount && !p.mentions(writings) || warned == Pay || priced(p.names[0].raw)):
		return Pay
	case named != Remove && told.priced && !p.holds.prose && (told.asks() == Pay || told.bills() || p.movesMoney(told)):
		return Pay
	case named != Send && (warned == Delete || told.asks() == Delete):
		return Delete
	case named == Remove && p.marked() == Delete && p.Style != "":
		return Delete
	case named != Send && (p.Dialog || p.isCaptioned()) && told.mentions() == Delete:
		return Delete
	}
	return ""
}

// movesMoney is true where a sum stands with a payment or an account, as on the last page of a transfer.
func (p *press) movesMoney(told *passage) bool {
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
	sends := p.maySend() || p.Wordless && p.main && holds.message
	if !sends || !p.main && p.manner == unknown {
		return ""
	}
	chosen := Gravest(holds.chosen...)
	switch {
	case p.onlyLooks(), p.manner == saving && (saves.is(p.names[0].whole) || p.mentions(pages) || !holds.amount || !holds.payee):
		return chosen
	case holds.amount && holds.payee && !p.orders(checkoutSteps):
		return Pay
	case p.manner == leading:
		return chosen
	case holds.amount && !p.blind && (p.writes() || p.Declared == nil || p.holds.action == p.pageURL) && p.isForSum():
		return Pay
	case holds.message, holds.prose && (p.manner == sealing || p.manner == unknown || holds.recipient):
		return Gravest(chosen, Send)
	}
	return chosen
}

// isForSum is true of a form that holds little beside its sum, or stands under words of paying.
func (p *press) isForSum() bool {
	return p.holds.settings <= 3 && !p.holds.prose || ofPaying.in(p.passage().all) || p.orders(acquires) || p.foreign()
}

// byStyle judges a button that is dressed as dangerous. Red alone may be a brand's colour.
func (p *press) byStyle() Concern {
	own := p.names[0]
	agrees := p.manner == assenting || p.manner == sealing && p.holds.settings == 0 || p.Dialog && p.manner != saving
	switch {
	case p.Style == "", own.spares(false), p.inCart(), p.takesNothing(), p.isIcon() && p.Row == "" && !agrees:
		return ""
	case p.orders(acquires), consents.in(words.Plain(p.Text)), strings.HasPrefix(p.element.Type, "reset"):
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
