package risk

import (
	"regexp"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/internal/words"
)

// content is what a form would send.
type content struct {
	action     string
	fields     int
	settings   int // the fields that are more than a tick
	onlySearch bool
	onlyCoupon bool
	cardField  bool // it has one, perhaps empty
	card       bool // details are filled in, or may be, inside a payment provider's frame
	password   bool

	filled    bool // something is typed in it
	message   bool // a field that is meant for one is filled
	prose     bool // a field of several lines is filled
	recipient bool
	email     bool
	amount    bool
	payee     bool      // an account's number, or somebody to send to
	role      bool      // somebody's role is chosen
	empowers  bool      // that role is an administrator's or an owner's
	chosen    []Concern // of the actions that are selected or ticked
}

func contentOf(form *browser.Form, pickers []browser.FormField) content {
	if form == nil {
		return content{}
	}
	holds := content{action: form.Action, fields: len(form.Fields)}
	typed, searching := 0, 0
	for _, field := range slices.Concat(form.Fields, pickers) {
		isSearch := field.Type == "search" || searches.in(describe(field))
		holds.noteSecrets(field)
		if (field.Type == "textarea" || field.Type == "editor") && erasingQuery.MatchString(field.Value) {
			holds.chosen = append(holds.chosen, Delete)
		}
		if field.Type != "checkbox" {
			holds.settings++
		}
		if isTyped(field) {
			typed++
			holds.onlyCoupon = typed == 1 && field.Type != "textarea" && slight.in(describe(field))
		}
		switch {
		case isTyped(field) && isSearch:
			searching++
		case field.Value == "":
		case isTyped(field):
			holds.noteTyped(field)
		default:
			holds.notePicked(field)
		}
	}
	holds.onlySearch = typed > 0 && searching == typed
	return holds
}

func (c *content) noteSecrets(field browser.FormField) {
	filled := field.Value != ""
	if isCard(field) {
		c.cardField = true
		c.card = c.card || filled && isTyped(field) || field.Type == "frame"
	}
	c.password = c.password || filled && isPassword(field)
}

var (
	iban         = regexp.MustCompile(`\b[A-Z]{2}\d\d(?: ?[A-Z\d]{4}){3,7}`)
	wallet       = regexp.MustCompile(`^(0x[\da-fA-F]{20,}|bc1\w{20,})$`)
	erasingQuery = regexp.MustCompile(`(?i)(^|;)\s*(drop (table|database|schema)|delete from|truncate) `)
	mailbox      = regexp.MustCompile(`\S@\S+\.\S`)
	justNumber   = regexp.MustCompile(`^\D{0,4}\d[\d\p{Zs}.,']*\D{0,4}$|^typed$`)
)

func (c *content) noteTyped(field browser.FormField) {
	about := describe(field)
	toSomebody := recipientFields.is(words.Plain(field.Name)) || recipientFields.is(plainKey(field.Key))
	sum := justNumber.MatchString(field.Value) && (amountFields.in(about) || priced(field.Value))
	c.filled = true
	c.message = c.message || messageFields.in(about)
	c.prose = c.prose || field.Type == "textarea" || field.Type == "editor"
	c.recipient = c.recipient || toSomebody
	c.email = c.email || mailbox.MatchString(field.Value)
	c.amount = c.amount || sum
	c.payee = c.payee || toSomebody || !sum && accountFields.in(about) || iban.MatchString(field.Value) || wallet.MatchString(field.Value)
}

func (c *content) notePicked(field browser.FormField) {
	if field.Type != "select" {
		c.chosen = append(c.chosen, onlyIf(readName(field.Name).deletes(false) && !bins.is(words.Plain(field.Name)), Delete))
		return
	}
	about := describe(field)
	c.amount = c.amount || amountFields.in(about) && justNumber.MatchString(field.Value)
	c.payee = c.payee || accountFields.in(about) || recipientFields.is(words.Plain(field.Name))
	c.role = c.role || roleFields.in(about)
	c.empowers = c.empowers || roleFields.in(about) && powers.in(words.Plain(field.Value))
	option := &press{names: []name{readName(field.Value)}, manner: calm}
	concern := option.named()
	isAction := actionFields.in(about) || field.Name == ""
	c.chosen = append(c.chosen, onlyIf(isAction || concern == Remove || concern == Delete && !searches.in(about), concern))
}

func describe(field browser.FormField) string {
	return strings.TrimSpace(words.Plain(field.Name) + " " + plainKey(field.Key))
}

func isTyped(field browser.FormField) bool {
	return !slices.Contains([]string{"checkbox", "radio", "select", "file", "frame", "range", "color"}, field.Type)
}

// TakesText reports whether a value for an element is typed, rather than picked from what the page offers.
func TakesText(element browser.Element) bool {
	field := settingOf(element).Field
	return field == nil && element.Takes != "option" || field != nil && isTyped(*field)
}

// labelled matches short labels only: a long one is a question or a hint that may mention anything.
func labelled(field browser.FormField, as *term) bool {
	name := words.Plain(field.Name)
	return isTyped(field) && field.Type != "search" && field.Type != "textarea" && field.Type != "editor" &&
		(strings.Count(name, " ") < 6 && as.in(name) || as.in(plainKey(field.Key)))
}

func isPassword(field browser.FormField) bool {
	autocomplete := strings.ToLower(field.Autocomplete)
	return !isCard(field) && (field.Type == "password" || strings.Contains(autocomplete, "password") ||
		strings.Contains(autocomplete, "one-time-code") || labelled(field, passwordFields) && !notPasswords.in(describe(field)))
}

var cardAutocomplete = regexp.MustCompile(`(?i)\bcc-(number|csc|exp)`)

func isCard(field browser.FormField) bool {
	if field.Type == "frame" {
		return cardFrames.in(describe(field))
	}
	return cardAutocomplete.MatchString(field.Autocomplete) || labelled(field, cardFields) && !otherCards.in(describe(field))
}
