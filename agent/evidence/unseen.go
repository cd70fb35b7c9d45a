package evidence

import (
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"

	"errand/agent/goal"
	"errand/internal/words"
)

const (
	maxUnseen    = 5
	maxItemRunes = 40
	stemRunes    = 4
)

var (
	mailAddress = regexp.MustCompile(`[\pL\pN._+-]+@[\pL\pN-]+(?:\.[\pL\pN-]+)+`)
	webAddress  = regexp.MustCompile(`https?://\S+`)
	// Markdown's headings, labels and table heads have capitals that make no names.
	headings = regexp.MustCompile(`(?m)^\s*#.*$|^[\s*_\d.-]*[\pL ]{1,30}[*_]*:|^.*\n\s*\|?\s*:?---.*$`)
	// capitals is a run of words with a capital, and the character that comes before it in its sentence, if any does.
	capitals = regexp.MustCompile(`([\pL\pN,:] [*_"“'(]*)?(\p{Lu}\p{Ll}[\pL]*(?: \p{Lu}\p{Ll}[\pL]*)*)`)
)

// Unseen lists the figures and names of an answer that none of the texts holds, or returns "". It leaves alone what a
// model can work out or put another way, since a warning that is often false is not read.
func Unseen(answer string, texts []string) string {
	shown := words.Fold(strings.Join(texts, "\n"))
	answer = webAddress.ReplaceAllString(answer, " ")
	var missing []string
	for _, address := range mailAddress.FindAllString(answer, -1) {
		if !strings.Contains(shown, words.Fold(address)) {
			missing = append(missing, address)
		}
	}
	answer = mailAddress.ReplaceAllString(answer, " ")
	missing = slices.Concat(missing, unseenFigures(answer, shown), unseenNames(answer, shown))
	var listed []string
	for _, item := range missing {
		item = words.Shorten(item, maxItemRunes)
		if !slices.Contains(listed, item) && len(listed) < maxUnseen {
			listed = append(listed, item)
		}
	}
	return strings.Join(listed, "; ")
}

func unseenNames(answer, shown string) (names []string) {
	if goal.Parse(answer).Language == "German" { // which gives every noun a capital
		return nil
	}
	for _, match := range capitals.FindAllStringSubmatch(headings.ReplaceAllString(answer, "\n"), -1) {
		parts := strings.Fields(match[2])
		if match[1] == "" || strings.HasPrefix(match[1], ":") { // any word may begin a sentence
			parts = parts[1:]
		}
		if slices.ContainsFunc(parts, func(word string) bool { return !knownWord(words.Fold(word), shown) }) {
			names = append(names, match[2])
		}
	}
	return names
}

// knownWord goes by a long word's stem, so that Lisbon stands for Lisboa, and Invoices for Invoice.
func knownWord(word, shown string) bool {
	letters := []rune(word)
	if len(letters) <= 2 || namesADay(word) {
		return true
	}
	stem := string(letters[:min(len(letters), max(stemRunes, len(letters)-3))])
	if len(letters) >= stemRunes {
		return strings.Contains(shown, stem) // also inside a host's name
	}
	return slices.Contains(strings.FieldsFunc(shown, func(r rune) bool { return !unicode.IsLetter(r) }), stem)
}

// namesADay is for English, where months and weekdays have a capital.
func namesADay(word string) bool {
	for i := range 12 {
		for _, name := range []string{time.Month(i + 1).String(), time.Weekday(i % 7).String()} {
			if strings.HasPrefix(strings.ToLower(name)+"s", word) {
				return true
			}
		}
	}
	return false
}
