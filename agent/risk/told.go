package risk

import (
	"cmp"
	"slices"

	"errand/internal/site"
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
	if !isButton || p.onlyLooks() || p.mentions(carts) || p.holds.onlyCoupon || p.holds.onlySearch && p.submits {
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
	return Gravest(p.reaches(told), p.byManner(told))
}

// onlyLooks is true of a button for something slight, and of a form that is sent to a search or a preview.
func (p *press) onlyLooks() bool {
	if p.Declared != nil {
		if path := nouns(site.Parse(p.Declared.URL).Path); len(path) > 0 && pathLooks.is(path[len(path)-1]) && p.manner != assenting {
			return true
		}
	}
	return p.says(func(n name) bool { return n.spares(false) })
}

// reaches finds the mild button that ends a sharing, an application or a grant of access.
func (p *press) reaches(told *passage) Concern {
	if !p.main && !p.Dialog && p.manner == unknown || p.mentions(pages) || p.manner == composing {
		return ""
	}
	toSomebody := p.holds.email || mailbox.MatchString(p.Text)
	switch {
	case ofGranting.in(told.all) && (p.manner != saving || p.holds.role), p.holds.empowers:
		return Commit
	case toSomebody && (composes.leads(told.heading) || ofReaching.in(told.all) || p.holds.role && !p.orders(keeps)):
		return Send
	case p.manner != leading && !p.orders(keeps) && applications.in(told.all) && (p.writes() || p.holds.fields > 0):
		return Send
	}
	return ""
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
