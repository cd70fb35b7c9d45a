package workflow

import (
	"maps"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/internal/site"
)

const hrefMark = "href"

// aimAt describes an element so that it can be found again. Values that its texts hold become references.
func aimAt(element browser.Element, values Values) *Target {
	meaning := meaningOf(element)
	aim := &Target{Role: element.Role, Name: element.Name, Section: meaning.Section, Row: meaning.Keys, Marks: marksOf(element)}
	if meaning.Twins == 0 {
		aim.Shape = meaning.Shape
	}
	if meaning.Framed {
		aim.Frame = framePattern(element.FrameURL)
	}
	aim = aim.mapTexts(values.out)
	// A row that was chosen by a value is known by that value alone: its other texts change with it.
	var whole, within []string
	for _, text := range mapped(meaning.Row, values.out) {
		if found := reference.FindAllString(text, -1); len(found) == 1 && found[0] == text {
			whole = append(whole, text)
		} else {
			within = append(within, found...)
		}
	}
	if len(aim.Row) > 0 && (len(whole)+len(within) > 0 || reference.MatchString(aim.Name)) {
		aim.Row, aim.RowHas = whole, within
	}
	if aim.varies() {
		aim.Marks = nil
	}
	return aim
}

func meaningOf(element browser.Element) browser.Meaning {
	if element.Meaning == nil {
		return browser.Meaning{}
	}
	return *element.Meaning
}

// marksOf counts a link's address only if it leads somewhere.
func marksOf(element browser.Element) map[string]string {
	marks := maps.Clone(meaningOf(element).Marks)
	if element.Role == "link" && site.Of(element.Href) != "" && !strings.HasSuffix(element.Href, "#") && element.Href != element.FrameURL {
		if marks == nil {
			marks = map[string]string{}
		}
		marks[hrefMark] = element.Href
	}
	return marks
}

func framePattern(address string) string {
	if pattern := addressPattern(address, nil); pattern != "" {
		return pattern
	}
	return "about:blank"
}

// varies reports whether a parameter has a say in which element is meant.
func (a *Target) varies() bool {
	return a != nil && reference.MatchString(strings.Join(slices.Concat([]string{a.Name, a.Section}, a.Row, a.RowHas), " "))
}

// means reports whether an element of the right kind has everything that the aim says of it.
func (a *Target) means(element browser.Element) bool {
	meaning := meaningOf(element)
	switch {
	case element.Meaning == nil, plain(element.Name) != plain(a.Name):
		return false
	case meaning.Framed != (a.Frame != ""), meaning.Framed && framePattern(element.FrameURL) != a.Frame:
		return false
	case a.Marks[hrefMark] != "" && marksOf(element)[hrefMark] == a.Marks[hrefMark]:
		return true // a link means where it leads, wherever it stands
	}
	return plain(meaning.Section) == plain(a.Section) && a.inRow(element)
}

func (a *Target) inRow(element browser.Element) bool {
	meaning := meaningOf(element)
	texts := mapped(append([]string{meaning.Section}, meaning.Row...), plain)
	for _, key := range a.Row {
		if !slices.Contains(texts, plain(key)) {
			return false
		}
	}
	for _, part := range a.RowHas {
		if !slices.ContainsFunc(texts, func(text string) bool { return hasWords(text, part) }) {
			return false
		}
	}
	return true
}

// among returns the elements that the aim may mean. Only a single one may be acted on.
func (a *Target) among(elements []browser.Element) []browser.Element {
	plausible := slices.DeleteFunc(slices.Clone(elements), func(element browser.Element) bool { return !a.means(element) })
	if len(plausible) < 2 {
		return plausible
	}
	// Marks settle it only if every mark that speaks for any of them speaks for the same one.
	marked := slices.DeleteFunc(slices.Clone(plausible), func(element browser.Element) bool {
		for key, value := range a.Marks {
			has := func(element browser.Element) bool { return marksOf(element)[key] == value }
			if !has(element) && slices.ContainsFunc(plausible, has) {
				return true
			}
		}
		return false
	})
	if len(marked) == 0 {
		return plausible
	}
	href := marksOf(marked[0])[hrefMark]
	if href != "" && !slices.ContainsFunc(marked, func(element browser.Element) bool { return element.Href != href }) {
		return marked[:1] // links to one address are as good as one
	}
	return marked
}
