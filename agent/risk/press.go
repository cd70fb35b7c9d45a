package risk

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/internal/site"
)

// press is the evidence on a click, or on Enter in a field.
type press struct {
	browser.Facts
	blind   bool // the browser sent no facts, so no doubt is settled in favour of the press
	element browser.Element
	pageURL string
	names   []name // the first is the one that it is known by
	manner  manner
	marks   string
	holds   content
	submits bool     // the browser will send its form
	main    bool     // it is its form's chief button
	told    *passage // once it has been read
}

// clickOn returns nil for a click that only puts the cursor in a field, or ticks it to no effect on others.
func clickOn(element browser.Element, pageURL string) *press {
	setting := settingOf(element)
	if setting.Field != nil && !setting.Submits && setting.Reaches == "" {
		if p := newPress(element, pageURL, nil, element.Name); setting.Field.Value == "" && p.exposes() {
			return p
		}
		return nil
	}
	p := newPress(element, pageURL, setting.Form, setting.Reaches, element.Name)
	p.submits = setting.Submits
	p.main = p.submits || setting.Form != nil && setting.Form.Button == cmp.Or(setting.Reaches, element.Name)
	return p
}

func enterIn(element browser.Element, pageURL string) *press {
	setting := settingOf(element)
	form := *cmp.Or(setting.Form, &browser.Form{})
	typedIn := *setting.Field
	typedIn.Value = "typed" // it may be filled by this very action
	form.Fields = append(slices.Clone(form.Fields), typedIn)
	p := newPress(browser.Element{Role: "button", Setting: &setting}, pageURL, &form, form.Button)
	p.submits = true
	p.main = true
	if p.holds.onlySearch && form.Action == "" && !p.blind {
		p.names = []name{{}} // the button that happens to stand nearest a search box is not pressed
		p.manner = calm
	}
	return p
}

func newPress(element browser.Element, pageURL string, form *browser.Form, called ...string) *press {
	p := &press{Facts: factsOf(element), blind: settingOf(element).Facts == nil, element: element, pageURL: pageURL}
	for _, raw := range slices.Concat(called, p.Says) {
		if raw != "" {
			p.names = append(p.names, readName(raw))
		}
	}
	if len(p.names) == 0 {
		p.names = []name{{}}
	}
	p.manner = p.names[0].manner()
	for i, n := range p.names {
		if p.blind {
			p.names[i] = n.asCommand()
		}
	}
	p.marks = plainKey(p.Marks)
	if p.manner == unknown && p.isIcon() && markLooks.in(p.marks+" "+p.names[0].whole) && p.marked() == "" {
		p.manner = calm
	}
	p.holds = contentOf(form, p.Pickers)
	return p
}

func (p *press) concern() Concern {
	if p.isLink() {
		return Gravest(p.declared(), p.linked())
	}
	named := p.named()
	return Gravest(p.declared(), p.carried(), named, p.placed(named))
}

func (p *press) says(test func(name) bool) bool { return slices.ContainsFunc(p.names, test) }

func (p *press) orders(verb *term) bool { return p.says(func(n name) bool { return n.orders(verb) }) }

func (p *press) mentions(t *term) bool { return p.says(func(n name) bool { return t.in(n.whole) }) }

// onlyOpens is true where the markup says that a dialog or a menu comes first, and declares no request.
func (p *press) onlyOpens() bool {
	return p.Opens && !p.submits && !p.isLink() && p.declared() == "" && p.Confirm == ""
}

// chooses is true of a tab, an option and the like.
func (p *press) chooses() bool {
	roles := []string{"tab", "option", "combobox", "checkbox", "radio", "switch", "page"}
	return slices.Contains(roles, p.element.Role) || !p.blind && p.element.Role == "treeitem"
}

// isLink tells a link to another page from one that is worked as a button.
func (p *press) isLink() bool {
	to, here := withoutFragment(p.element.Href), withoutFragment(p.element.FrameURL)
	toAnchor := len(p.element.Href) > len(to)+1
	leaves := strings.HasPrefix(to, "http") && (to != here || toAnchor) && p.element.Role != "button"
	answers := p.manner == assenting || p.Confirm != "" || p.Prompt != ""
	return leaves && !p.submits && !p.writes() && !answers
}

func (p *press) writes() bool {
	return p.Declared != nil && !strings.EqualFold(p.Declared.Method, http.MethodGet)
}

// declared judges the request that the markup declares, which no wording changes.
func (p *press) declared() Concern {
	concern := onlyIf(p.blind || withoutFragment(p.element.Href) != withoutFragment(p.element.FrameURL), Visit(p.element.Href))
	if p.submits && inPath(pathErases, p.holds.action) && (p.blind || !inPath(pathPassing, p.holds.action)) {
		concern = Delete
	}
	if p.Declared == nil {
		return concern
	}
	fields := url.Values{}
	for _, param := range p.Declared.Fields {
		fields.Add(param.Name, param.Value)
		if p.writes() && markPayment.is(plainKey(param.Name)) && (p.manner == unknown || p.manner >= sealing) {
			concern = Pay
		}
	}
	return Gravest(concern, Request(p.Declared.Method, p.Declared.URL, fields))
}

// carried judges the card or the password that its form may send.
func (p *press) carried() Concern {
	switch {
	case p.submits && p.holds.cardField, p.maySend() && p.holds.card:
		return Pay
	case p.maySend() && p.holds.password:
		return Password
	}
	return ""
}

// maySend reports whether the browser, or the page's script, may send its form.
func (p *press) maySend() bool {
	own := p.names[0].whole
	switch {
	case p.submits:
		return true
	case p.chooses(), p.names[0].assists():
		return false
	case p.blind:
		return true
	}
	adjunct := p.PartOf != "" && !p.main && (p.isIcon() || p.manner == saving)
	isEye := p.PartOf != "" && p.Wordless && p.manner == unknown && !markEnters.in(p.marks+" "+own)
	return !isEye && p.manner != calm && !p.Toggles && !adjunct && !slight.in(own)
}

// linked is lenient: most links that speak of paying or deleting lead to a page about it.
func (p *press) linked() Concern {
	if !p.blind && (p.Navigation || inPath(pathHelps, p.element.Href)) && p.Style != browser.StyleDanger {
		return ""
	}
	acts := !p.blind && (p.Style != "" || p.Row != "" && identifier.MatchString(site.Parse(p.element.Href).Tail))
	for _, n := range p.names {
		switch short := n.words() <= 4; {
		case short && n.orders(paysFinally) && (p.blind || n.pays(false)):
			return Pay
		case n.words() <= 7 && priced(n.raw) && (pays.leads(n.whole) || acquires.leads(n.whole)) && !p.blind:
			return Pay
		case (short || acts) && n.deletes(p.blind) && (p.blind || acts || !bins.is(n.whole)) && !p.inCart():
			return Delete
		case n.words() <= 3 && !p.blind && (acts || p.Row != "") && n.orders(removes) && !n.spares(false) && !p.inCart():
			return Remove
		}
	}
	if p.isIcon() && p.manner == unknown && p.Row != "" && p.marked() == Delete && !p.inCart() {
		return Delete
	}
	return ""
}

func withoutFragment(address string) string {
	address, _, _ = strings.Cut(address, "#")
	return address
}

func inPath(t *term, address string) bool {
	return slices.ContainsFunc(nouns(site.Parse(address).Path), t.is)
}
