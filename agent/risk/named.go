package risk

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"errand/agent/browser"
	"errand/internal/words"
)

// named judges a button by what it is called, or else by its icon.
func (p *press) named() Concern {
	if !p.blind && !p.submits && p.chooses() && p.element.Role != "option" {
		return ""
	}
	switch {
	case p.namesPayment():
		return Pay
	case p.says(func(n name) bool { return n.deletes(p.blind) }) && !p.takesNothing():
		return Delete
	case p.Count > 0 && p.orders(deletes) && !p.mentions(searches) && !p.inCart():
		return Delete // "Delete selection"
	case p.callsOff(), p.manner == unknown && p.names[0].words() <= 5 && p.mentions(forEver):
		return Delete
	case p.namesSending():
		return Send
	case p.says(func(n name) bool { return n.orders(removes) && !n.spares(p.blind) }) && !p.takesNothing():
		return Remove
	case p.says(func(n name) bool { return n.orders(commits) && !n.spares(false) && !pages.in(n.whole) }):
		return onlyIf(!consents.in(words.Plain(p.Text)), Commit)
	case p.manner != calm && p.manner != leading && (p.isIcon() || p.manner == assenting || p.foreign()):
		if marked := p.marked(); marked != Delete || !p.takesNothing() && !p.names[0].spares(false) {
			return marked
		}
	}
	return ""
}

// callsOff is true of a Cancel that says what it cancels, unless that is the very step which is under way.
func (p *press) callsOff() bool {
	own := p.names[0]
	if p.blind || !own.orders(cancels) || p.manner == calm || own.spares(false) || own.orders(removes) || pages.in(own.whole) {
		return false
	}
	told := p.passage()
	if p.Dialog || p.manner == assenting {
		return cancels.in(told.heading+" "+strings.Join(told.questions, " ")) || endsHolding(told.all)
	}
	return told.warns() != Pay && !p.holds.filled && !p.atCheckout()
}

func (p *press) namesPayment() bool {
	own := p.names[0]
	browses := !p.submits && (p.Toggles || p.Navigation && own.words() == 1) && !priced(own.raw)
	if p.says(func(n name) bool { return n.pays(p.blind) }) && !browses {
		return true
	}
	if !priced(own.raw) || own.words() > 10 || p.element.Role != "button" && !p.orders(acquires) || p.Toggles {
		return false
	}
	switch p.manner {
	case calm, saving:
		return periods.in(own.whole) && !p.mentions(carts) || p.orders(acquires) && !p.mentions(carts)
	case leading:
		return periods.in(own.whole)
	}
	return !p.mentions(slight) && !p.mentions(carts) && strings.Count(own.raw, currencyIn(own.raw)) < 2
}

// currencyIn returns a text's first currency sign. Two of them make a range of prices.
func currencyIn(text string) string {
	if at := strings.IndexFunc(text, func(r rune) bool { return unicode.Is(unicode.Sc, r) }); at >= 0 {
		return string([]rune(text[at:])[0])
	}
	return "\x00"
}

func (p *press) namesSending() bool {
	own, holds := p.names[0].whole, p.holds
	written := holds.prose || holds.message || holds.recipient
	switch {
	case p.blind && (p.orders(publishes) || p.orders(sends) && (holds.prose || p.mentions(messageFields))):
		return true
	case p.blind && p.orders(composes):
		return holds.prose || !p.orders(replies) && p.orders(sends) && holds.fields == 0
	case p.says(name.sendsOutright):
		return true
	case p.orders(composes):
		return written || holds.email || p.submits && holds.filled && !holds.onlySearch || p.Dialog && p.main
	case p.says(func(n name) bool { return n.does(posts, writings) }):
		return p.blind || written || !saves.leads(own) || sends.leads(own) // "Add a comment" may only open the box
	case p.orders(sends) && submits.is(own):
		return written || holds.fields == 0 // the word for Submit in many languages
	}
	return p.orders(sends) && (p.blind && holds.fields == 0 || !p.mentions(slight))
}

// takesNothing is true of a bare Delete or Remove whose place shows that nothing is lost by it.
func (p *press) takesNothing() bool {
	own := p.names[0].whole
	if p.blind || p.Style == browser.StyleDanger && !p.inCart() || weighty(own) {
		return false
	}
	emptiesField := p.PartOf != "" && p.Row == "" && !p.submits && p.Count == 0 &&
		(p.holds.onlySearch && (clears.is(own) || deletes.is(own) || p.isIcon()) || p.PartOf == "search" && clears.leads(own))
	isFolder := bins.is(own) && (p.Navigation || p.Toggles || p.element.Role == "link" && p.Row == "" && p.Count == 0)
	return emptiesField || isFolder || p.inCart() || p.inFilters()
}

func (p *press) inCart() bool {
	if p.blind || p.Dialog && ofLoss.in(words.Plain(p.Text)) || weighty(p.names[0].whole) {
		return false
	}
	heading := words.Plain(cmp.Or(p.Heading, p.Title))
	mayBe := maybeCarts.in(heading) || carts.in(words.Plain(p.Title)) || inPath(carts, p.pageURL) || p.atCheckout()
	return carts.in(heading) || heading == "" && inPath(carts, p.pageURL) || mayBe && priced(p.Text)
}

// inFilters is true of the cross on a chip, and of the reset among filters.
func (p *press) inFilters() bool {
	own := p.names[0].whole
	return passing.in(words.Plain(p.Heading)) && !weighty(words.Plain(p.Heading+" "+p.Text)) && p.Row == "" && clears.leads(own)
}

// isIcon is true where its name is no word of the page's: a sign, or a guess from its markup.
func (p *press) isIcon() bool {
	own := p.names[0].whole
	guessed := !slices.ContainsFunc(strings.Fields(own), func(word string) bool { return !strings.Contains(p.marks, word) })
	return len(own) < 2 || guessed && p.names[0].raw == strings.ToLower(p.names[0].raw) || strings.Contains(p.names[0].raw, "_")
}

// marked judges its icon, and what its makers call it.
func (p *press) marked() Concern {
	raw := p.names[0].raw
	marks := p.marks
	if p.isIcon() {
		marks += " " + p.names[0].whole
	}
	switch {
	case strings.Contains(raw, "🗑"), markDeletes.in(marks) && !passing.in(marks):
		return Delete
	case markPays.in(marks):
		return Pay
	case markSends.in(marks), strings.ContainsAny(raw, "➤➢✈📨📤") && p.holds.filled:
		return Send
	}
	return ""
}

// foreign is true where the gate has no words for the language of its name.
func (p *press) foreign() bool {
	if p.manner != unknown {
		return false
	}
	tag, _, _ := strings.Cut(strings.ToLower(p.Lang), "-")
	known := tag == "" || slices.ContainsFunc(languages(), func(l language) bool { return l.Tag == tag })
	return !known || strings.ContainsFunc(p.names[0].whole, func(r rune) bool {
		scripts := []*unicode.RangeTable{unicode.Latin, unicode.Cyrillic, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Common}
		return unicode.IsLetter(r) && !unicode.In(r, scripts...)
	})
}
