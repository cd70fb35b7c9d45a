package workflow

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"errand/agent/browser"
	"errand/agent/workflow/token"
	"errand/internal/site"
	"errand/internal/words"
)

const hrefMark = "href"

// targetOf describes an element so that it can be found again. Values that its texts hold become references.
func targetOf(element browser.Element, values Values) *Target {
	meaning := meaningOf(element)
	target := &Target{Role: element.Role, Name: element.Name, Section: meaning.Section, Row: meaning.Keys, Marks: marksOf(element)}
	target.Naming = meaning.Naming
	if id := meaning.Identity; id != nil && (id.ID != "" || id.Name != "" || id.Href != "" || id.Action != "") {
		target.Identity = new(*id)
	}
	if meaning.Twins == 0 {
		target.Shape = meaning.Shape
	}
	if meaning.Framed {
		target.Frame = framePattern(element.FrameURL)
	}
	target = target.withoutTokens().mapTexts(values.out)
	// A row that was chosen by a value is known by that value alone: its other texts change with it.
	var whole, within []string
	for _, text := range mapped(meaning.Row, values.out) {
		if found := anyReference.FindAllString(text, -1); len(found) == 1 && found[0] == text {
			whole = append(whole, text)
		} else {
			within = append(within, found...)
		}
	}
	if len(target.Row) > 0 && (len(whole)+len(within) > 0 || anyReference.MatchString(target.Name)) {
		target.Row = whole
		target.RowHas = within
	}
	if target.varies() {
		target.Marks = nil
		target.Identity = nil
	}
	return target
}

// seek lists the controls that are named like the target, by the rules that named it.
func (t *Target) seek() browser.Seek {
	return browser.Seek{Role: t.Role, Name: t.Name, Naming: t.Naming}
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
		marks = withEntry(marks, hrefMark, token.Mark(element.Href, len(meaningOf(element).Keys) > 0))
	}
	return marks
}

func framePattern(address string) string {
	if pattern := addressPattern(address, nil); pattern != "" {
		return pattern
	}
	return "about:blank"
}

// varies reports whether a value has a say in which element is meant.
func (t *Target) varies() bool {
	return t != nil && (t.Where != nil || strings.Contains(strings.Join(t.texts(), " "), "${"))
}

// means reports whether an element of the right kind has everything that the target says of it.
func (t *Target) means(element browser.Element) bool {
	meaning := meaningOf(element)
	switch {
	case element.Meaning == nil, plain(element.Name) != plain(t.Name):
		return false
	case meaning.Framed != (t.Frame != ""), meaning.Framed && framePattern(element.FrameURL) != t.Frame:
		return false
	case t.Marks[hrefMark] != "" && token.Same(marksOf(element)[hrefMark], t.Marks[hrefMark]):
		return token.Telling(element.Href) || t.inRow(element) // a link means where it leads, wherever it stands
	}
	return sameSection(meaning.Section, t.Section) && t.inRow(element)
}

var relativeTime = regexp.MustCompile(`\b(ago|just now|yesterday|ha \d+|agora mesmo|ontem|il y a|hier|hace \d+|vor \d+)\b`)

// sameSection takes headings that say when something happened, such as a comment's, for one and the same.
func sameSection(a, b string) bool {
	a, b = plain(a), plain(b)
	return a == b || relativeTime.MatchString(a) && relativeTime.MatchString(b)
}

func (t *Target) inRow(element browser.Element) bool {
	meaning := meaningOf(element)
	texts := mapped(append([]string{meaning.Section}, meaning.Row...), plain)
	for _, key := range t.Row {
		if !slices.Contains(texts, plain(key)) {
			return false
		}
	}
	for _, part := range t.RowHas {
		if !slices.ContainsFunc(texts, func(text string) bool { return words.Holds(text, part) }) {
			return false
		}
	}
	return true
}

// among returns the elements that the target may mean. Only a single one may be acted on.
func (t *Target) among(elements []browser.Element) []browser.Element {
	plausible := slices.DeleteFunc(slices.Clone(elements), func(element browser.Element) bool { return !t.means(element) })
	if len(plausible) < 2 {
		return plausible
	}
	leadsElsewhere := func(element browser.Element) bool { return !token.Same(element.Href, t.Marks[hrefMark]) }
	if exact := slices.DeleteFunc(slices.Clone(plausible), leadsElsewhere); t.Marks[hrefMark] != "" && len(exact) > 0 {
		plausible = exact // what looked like a token is the record's id
	}
	// Marks settle it only if every mark that speaks for any of them speaks for the same one.
	marked := slices.DeleteFunc(slices.Clone(plausible), func(element browser.Element) bool {
		for key, value := range t.Marks {
			has := func(element browser.Element) bool { return sameMark(key, marksOf(element)[key], value) }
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
	if href != "" && !slices.ContainsFunc(marked, func(element browser.Element) bool { return marksOf(element)[hrefMark] != href }) {
		return marked[:1] // links to one address are as good as one
	}
	return marked
}

func sameMark(key, a, b string) bool {
	return a == b || key == hrefMark && token.Alike(a, b)
}
