package workflow

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"errand/agent/workflow/formula"
	"errand/internal/words"
)

// carried is a text that was read from a page, and the expression that gives it in a run.
type carried struct {
	expression string
	text       string
	ofRow      bool
	isKey      bool // it alone says which row it is
	// telling holds where it would not turn up by chance, in a longer text or in the name of a control.
	telling bool
}

var (
	// anyReference matches one to a parameter, or to a value that a draft carries.
	anyReference = regexp.MustCompile(`\$\{[^{}]+\}`)
	bareNumber   = regexp.MustCompile(`\d+(?:\.\d+)?`)
	numberSign   = regexp.MustCompile(`^#(\d+)$`)
)

// draftCapture keeps of a capture how its value is found, and remembers what that was.
func (d *drafter) draftCapture(step *Step, action RecordedAction) {
	step.Name = cmp.Or(action.Name, d.freeName(cmp.Or(action.Label, action.element().Name)))
	step.Value = ""
	switch {
	case action.Label != "":
		step.Label = action.Label
		step.Target = nil
	case action.Place != "":
		step.Target = &Target{Role: placeRole, Shape: action.Place}
	}
	d.remember(carried{expression: step.Name, text: action.Value, telling: isTelling(action.Value)})
}

func (d *drafter) draftSet(step *Step, action RecordedAction) {
	step.Name = cmp.Or(action.Name, d.freeName(action.Label))
	step.Value = action.expression
	d.remember(carried{expression: step.Name, text: action.Value, telling: isTelling(action.Value)})
}

// freeName makes a name that no parameter, value or helper has.
func (d *drafter) freeName(label string) string {
	parts := words.Split(words.Fold(label))
	base := strings.Join(parts[:min(len(parts), 3)], "_")
	if !formula.IsName(base+"_") || base == "" || len(base) > 30 {
		base = "value"
	}
	name := base
	for n := 2; d.isTaken(name) || !formula.IsName(name); n++ {
		name = base + "_" + strconv.Itoa(n)
	}
	return name
}

func (d *drafter) isTaken(name string) bool {
	return d.paramAt(name) >= 0 || slices.Contains(d.taken, name) ||
		slices.ContainsFunc(d.Steps, func(step Step) bool { return step.Name == name }) ||
		slices.ContainsFunc(d.ahead, func(action RecordedAction) bool { return action.Name == name })
}

func isTelling(text string) bool {
	marked := strings.ContainsFunc(text, unicode.IsDigit) || strings.Contains(text, "@")
	return tells(text) && (marked || len(strings.Fields(text)) > 1)
}

// remember takes the place of an earlier value of that name.
func (d *drafter) remember(value carried) {
	d.Format = formulaFormat
	d.forget(func(other carried) bool { return other.expression == value.expression })
	value.text = strings.TrimSpace(value.text)
	if value.text == "" || value.text == "true" || value.text == "false" || d.given != nil && d.given(value.text) {
		return
	}
	d.carried = append(d.carried, value)
	if value.telling {
		d.follow(value)
	}
	if found := numberSign.FindStringSubmatch(value.text); found != nil {
		bare := "trimPrefix(" + value.expression + `, "#")`
		d.carried = append(d.carried, carried{expression: bare, text: found[1], ofRow: value.ofRow, telling: true})
	}
}

// follow has the later targets and effects that hold a value vary with it, as they do with a parameter.
func (d *drafter) follow(value carried) {
	d.values[value.expression] = value.text
	d.typedAt[value.expression] = max(len(d.visited), 1)
}

func (d *drafter) forget(gone func(carried) bool) {
	d.carried = slices.DeleteFunc(d.carried, func(value carried) bool {
		if gone(value) {
			delete(d.values, value.expression)
		}
		return gone(value)
	})
}

// carry writes a text that is or holds values that were read with references to them. literal writes the rest.
func (d *drafter) carry(text string, literal func(string) string) (written string, ok bool) {
	for _, value := range slices.Backward(d.carried) {
		if slices.Equal(strings.Fields(text), strings.Fields(value.text)) {
			d.follow(value)
			return "${" + value.expression + "}", true
		}
	}
	if amount, ok := d.carryAmount(text); ok {
		return amount, true
	}
	var numbered bool
	written, ok = d.carryWithin(text, func(rest string) string {
		key, from, to := d.shortKeyIn(rest)
		if numbered || from < 0 {
			return literal(rest)
		}
		numbered = true
		return literal(rest[:from]) + "${" + key + "}" + literal(rest[to:])
	})
	return written, ok || numbered
}

// shortKeyIn finds the number of a loop's row where it is too short to be told from chance, as in "Issue 1". Loops are
// mostly shown with such a row, so its first mention is taken for it.
func (d *drafter) shortKeyIn(text string) (expression string, from, to int) {
	for _, value := range d.carried {
		if value.isKey && !tells(value.text) && bareNumber.MatchString(value.text) {
			from, to = wholeWordsIn(text, value.text)
			return value.expression, from, to
		}
	}
	return "", -1, -1
}

func (d *drafter) carryAmount(typed string) (string, bool) {
	for _, value := range slices.Backward(d.carried) {
		if isAmountOf(typed, value.text) {
			return "${number(" + value.expression + ")}", true
		}
	}
	return "", false
}

// carryWithin takes the longest value first, since it may hold another.
func (d *drafter) carryWithin(text string, literal func(string) string) (string, bool) {
	longest := slices.Clone(d.carried)
	slices.Reverse(longest)
	slices.SortStableFunc(longest, func(a, b carried) int { return len(b.text) - len(a.text) })
	for _, value := range longest {
		from, to := wholeWordsIn(text, value.text)
		if from < 0 || !value.telling && !tells(value.text) {
			continue
		}
		d.follow(value)
		before, _ := d.carryWithin(text[:from], literal)
		after, _ := d.carryWithin(text[to:], literal)
		return before + "${" + value.expression + "}" + after, true
	}
	for _, figure := range bareNumber.FindAllString(text, -1) {
		amount, ok := d.carryAmount(figure)
		if from, to := wholeWordsIn(text, figure); ok && from >= 0 {
			before, _ := d.carryWithin(text[:from], literal)
			after, _ := d.carryWithin(text[to:], literal)
			return before + amount + after, true
		}
	}
	return literal(text), false
}

// wholeWordsIn returns where a text holds another, whatever its spacing, and not as part of a word or a figure.
func wholeWordsIn(text, part string) (from, to int) {
	if first := strings.Fields(part)[0]; !strings.Contains(text, first) {
		return -1, -1
	}
	spaced := strings.Join(mapped(strings.Fields(part), regexp.QuoteMeta), `\s+`)
	pattern := regexp.MustCompile(`(?:^|[^\pL\pN.,]|(?:^|\D)[.,])(` + spaced + `)(?:$|[^\pL\pN.,]|[.,](?:$|\D))`)
	if found := pattern.FindStringSubmatchIndex(text); found != nil {
		return found[2], found[3]
	}
	return -1, -1
}

// isAmountOf reports whether a bare number was typed for an amount that the page writes otherwise.
func isAmountOf(typed, shown string) bool {
	number, err := strconv.ParseFloat(strings.TrimSpace(typed), 64)
	if err != nil || !tells(typed) || !strings.ContainsAny(shown, ".,") && !strings.ContainsFunc(shown, unicode.IsSymbol) {
		return false
	}
	read, err := formula.Text("${number(shown)}", formula.Scope{Values: map[string]any{"shown": shown}}, nil)
	return err == nil && read == strconv.FormatFloat(number, 'f', -1, 64)
}

// carryInAddress serves an address that is a link which was read, or whose path or query holds values that were.
func (d *drafter) carryInAddress(address string) (string, bool) {
	at := slices.IndexFunc(d.carried, func(value carried) bool { return value.text == address })
	if at >= 0 {
		return "${" + d.carried[at].expression + "}", true
	}
	scheme, rest, isAddress := strings.Cut(address, "://")
	if !isAddress {
		return address, false
	}
	rest = addressPart.ReplaceAllStringFunc(rest, func(part string) string {
		decoded, _ := url.QueryUnescape(part[1:]) // what cannot be decoded holds no value
		held := slices.ContainsFunc(d.carried, func(value carried) bool {
			from, _ := wholeWordsIn(decoded, value.text)
			return from >= 0 && (value.telling || part[0] == '=' && decoded == value.text)
		})
		if written, ok := d.carry(decoded, url.PathEscape); held && ok && !strings.Contains(d.StartURL, part) {
			return part[:1] + written
		}
		return part
	})
	return scheme + "://" + rest, scheme+"://"+rest != address
}
