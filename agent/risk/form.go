package risk

import (
	"regexp"
	"slices"
	"strings"

	"errand/agent/browser"
)

// content is what a form would send.
type content struct {
	action     string
	fields     int
	onlySearch bool
	cardField  bool // it has one, perhaps empty
	card       bool // details are filled in, or may be, inside a payment provider's frame
	password   bool
	message    bool // a field that is meant for one is filled
	prose      bool // a field of several lines is filled
}

func contentOf(form *browser.Form) content {
	if form == nil {
		return content{}
	}
	holds := content{action: form.Action, fields: len(form.Fields), onlySearch: len(form.Fields) > 0}
	for _, field := range form.Fields {
		filled, search := field.Value != "", field.Type == "search" || searchWords.MatchString(describe(field))
		holds.onlySearch = holds.onlySearch && (search || !isTyped(field))
		holds.cardField = holds.cardField || isCard(field)
		holds.card = holds.card || isCard(field) && (filled && isTyped(field) || field.Type == "frame")
		holds.password = holds.password || filled && isPassword(field)
		if filled && !search && isTyped(field) {
			holds.message = holds.message || messageWords.MatchString(describe(field))
			holds.prose = holds.prose || field.Type == "textarea" || field.Type == "editor"
		}
	}
	holds.onlySearch = holds.onlySearch && slices.ContainsFunc(form.Fields, isTyped)
	return holds
}

func describe(field browser.FormField) string { return plain(field.Name) + " " + plainKey(field.Key) }

func isTyped(field browser.FormField) bool {
	return !slices.Contains([]string{"checkbox", "radio", "select", "file", "frame", "range", "color"}, field.Type)
}

// TakesText reports whether a value for an element is typed, rather than picked from what the page offers.
func TakesText(element browser.Element) bool {
	field := settingOf(element).Field
	return field == nil && element.Takes != "option" || field != nil && isTyped(*field)
}

// labelled matches short labels only: a long one is a question or a hint that may mention anything.
func labelled(field browser.FormField, pattern *regexp.Regexp) bool {
	name := plain(field.Name)
	return isTyped(field) && field.Type != "search" && field.Type != "textarea" && field.Type != "editor" &&
		(strings.Count(name, " ") < 6 && pattern.MatchString(name) || pattern.MatchString(plainKey(field.Key)))
}

var postalCode = anywhere(`pin ?code`) // as India calls it

func isPassword(field browser.FormField) bool {
	autocomplete := strings.ToLower(field.Autocomplete)
	return !isCard(field) && (field.Type == "password" || strings.Contains(autocomplete, "password") ||
		strings.Contains(autocomplete, "one-time-code") || labelled(field, passwordWords) && !postalCode.MatchString(describe(field)))
}

var cardAutocomplete = regexp.MustCompile(`(?i)\bcc-(number|csc|exp)`)

func isCard(field browser.FormField) bool {
	if field.Type == "frame" {
		return cardFrame.MatchString(describe(field))
	}
	return cardAutocomplete.MatchString(field.Autocomplete) || labelled(field, cardWords) && !otherCards.MatchString(describe(field))
}
