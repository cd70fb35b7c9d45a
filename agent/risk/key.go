package risk

import (
	"cmp"
	"regexp"
	"strings"
	"unicode/utf8"

	"errand/agent/browser"
)

var modifier = regexp.MustCompile(`^(alt|option|control|ctrl|meta|cmd|command|shift)\s*[+-]\s*(.+)$`)

// stroke reads a key or a chord as the extension does.
func stroke(chord string) (key string, shortcut, shift bool) {
	key = strings.ToLower(strings.TrimSpace(chord))
	if key == "" {
		key = strings.NewReplacer("\n", "enter", "\t", "tab").Replace(chord)
	}
	for match := modifier.FindStringSubmatch(key); match != nil; match = modifier.FindStringSubmatch(key) {
		key, shortcut, shift = match[2], shortcut || match[1] != "shift", shift || match[1] == "shift"
	}
	if utf8.RuneCountInString(key) > 1 {
		key = strings.TrimSuffix(strings.NewReplacer(" ", "", "_", "").Replace(key), "arrow")
	}
	aliases := map[string]string{"return": "enter", "space": " ", "spacebar": " ", "del": "delete"}
	return cmp.Or(aliases[key], key), shortcut, shift
}

// Presses reports whether a key presses a button or sends a form.
func Presses(chord string) bool {
	key, _, _ := stroke(chord)
	return key == "enter" || key == " "
}

// Key judges a key or a chord in an element, and reports whether it puts text into the page.
func Key(chord string, element browser.Element, pageURL string) (concern Concern, types bool) {
	key, shortcut, shift := stroke(chord)
	field := settingOf(element).Field
	switch {
	case key == "enter":
		concern = Enter(element, pageURL)
		if concern == "" && shortcut && field != nil {
			concern = Send // the usual shortcut for it
		}
		return concern, false
	case key == " ":
		return Click(element, pageURL), field != nil && isTyped(*field)
	case key == "delete" && field == nil:
		return Remove, false
	case shortcut && key == "v", shift && key == "insert", !shortcut && utf8.RuneCountInString(key) == 1:
		return Typing(element, ""), true
	}
	return "", false
}
