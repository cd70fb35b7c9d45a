package workflow

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"errand/agent/workflow/token"
	"errand/internal/failure"
	"errand/internal/words"
)

// Values are the parameters of a run, by name.
type Values map[string]string

var reference = regexp.MustCompile(`\$\{([\pL\pN_]+)\}`)

func (d Definition) defaults() Values {
	values := Values{}
	for _, param := range d.Params {
		values[param.Name] = param.Default
	}
	return values
}

// Values returns the defaults with the given values in their places, or says what is wrong with one.
func (d Definition) Values(given Values) (Values, error) {
	values := d.defaults()
	for name, value := range given {
		if _, known := values[name]; !known {
			return nil, noSuchParam.New("name", failure.Quoted(name), "names", fmt.Sprintf("%q", slices.Sorted(maps.Keys(values))))
		}
		values[name] = value
	}
	return values, d.checkAddresses(values)
}

// paramsIn lists the names that a text of format 1 refers to.
func paramsIn(text string) (names []string) {
	for _, found := range reference.FindAllStringSubmatch(text, -1) {
		names = append(names, found[1])
	}
	return names
}

// put is a single pass, so a value that looks like a reference stays text.
func (v Values) put(text string, escape func(string) string) string {
	return reference.ReplaceAllStringFunc(text, func(written string) string {
		if value, known := v[written[2:len(written)-1]]; known {
			return escape(value)
		}
		return written
	})
}

func (v Values) in(text string) string {
	return v.put(text, func(value string) string { return value })
}

// shortestTelling is the length below which a value turns up in other texts by chance.
const shortestTelling = 3

// out puts references in the place of the values, where a text holds one as whole words.
func (v Values) out(text string) string {
	names := slices.Sorted(maps.Keys(v))
	slices.SortStableFunc(names, func(a, b string) int { return len(v[b]) - len(v[a]) })
	for _, name := range names {
		value := strings.TrimSpace(v[name])
		if len([]rune(value)) < shortestTelling && text != value || value == "" || value == "true" || value == "false" {
			continue
		}
		if !strings.Contains(strings.ToLower(strings.ToUpper(text)), strings.ToLower(strings.ToUpper(value))) {
			continue // compiling the pattern takes far longer
		}
		whole := regexp.MustCompile(`(^|[^\pL\pN{_])(?i:` + regexp.QuoteMeta(value) + `)($|[^\pL\pN}_])`)
		text = whole.ReplaceAllString(text, "${1}$${"+name+"}${2}")
	}
	return text
}

func tells(value string) bool {
	return len([]rune(value)) >= shortestTelling && value != "true" && value != "false"
}

// mapTexts returns a copy of a target with each of its texts changed.
func (t *Target) mapTexts(change func(string) string) *Target {
	if t == nil {
		return nil
	}
	changed := *t
	changed.Name = change(t.Name)
	changed.Section = change(t.Section)
	changed.Row = mapped(t.Row, change)
	changed.RowHas = mapped(t.RowHas, change)
	if t.Where != nil {
		changed.Where = &Where{Column: t.Where.Column, Holds: change(t.Where.Holds), Pick: t.Where.Pick}
	}
	return &changed
}

var (
	count   = regexp.MustCompile(`\(\d+\)`)
	numbers = regexp.MustCompile(`\d+([.,:/-]\d+)*`)
	// fileSize is one in brackets after a file's name or kind. Anywhere else, as in "Plan (10 GB)", it may be the meaning.
	fileSize = regexp.MustCompile(
		`(?i)(\.[a-z][a-z\d]{1,3}\s*\(|\((?:pdf|csv|zip|xlsx?|docx?)\b[,;]?)\s*~?\d[\d.,]*\s*(?:[kmg]i?)?(?:b|o|bytes)\)`)
)

// plain drops what does not change a label's meaning: case, accents, tokens, a count or a file's size in brackets, and marks
// such as a colon.
func plain(text string) string {
	if strings.Contains(text, "(") {
		text = fileSize.ReplaceAllString(text, "$1)")
	}
	text = folded(count.ReplaceAllString(token.InText(text), " "))
	if bare := strings.Trim(text, " :*.…"); bare != "" {
		return bare
	}
	return text
}

func withoutNumbers(text string) string { return numbers.ReplaceAllString(text, " ") }

// folded drops only case, accents, spacing and the kind of quotation mark.
func folded(text string) string {
	return strings.ReplaceAll(words.Line(words.Fold(text)), `"`, "'")
}

func hasDigit(text string) bool { return strings.ContainsAny(text, "0123456789") }
