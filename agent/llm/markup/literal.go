package markup

import (
	"encoding/json"
	"errors"
	"regexp"
	"strings"
)

var (
	errUnfinished = errors.New("the text ends inside a call")
	errNoCall     = errors.New("not a call")
)

const maxDepth = 32

var (
	namePattern   = regexp.MustCompile(`^[A-Za-z_][\w.-]*`)
	scalarPattern = regexp.MustCompile(`^[\w.+-]+`)
	quotes        = []string{`<|"|>`, "<escape>", `"`, `'`}
	constants     = map[string]any{"true": true, "True": true, "false": false, "False": false, "null": nil, "None": nil}
)

// cursor reads the literals that models write: JSON, Python's and Gemma's.
type cursor struct {
	rest  string
	inTag bool // a tag has said that a call follows, so an odd object is still one
}

func (c *cursor) skipSpace() {
	c.rest = strings.TrimLeft(c.rest, " \t\r\n")
}

// take consumes the first of the words that comes next, if any does.
func (c *cursor) take(words ...string) bool {
	next := strings.TrimLeft(c.rest, " \t\r\n")
	for _, word := range words {
		if rest, ok := strings.CutPrefix(next, word); ok {
			c.rest = rest
			return true
		}
	}
	return false
}

// missing is the error for having met none of the words: they may yet come, if the text ends here.
func (c *cursor) missing(words ...string) error {
	c.skipSpace()
	if c.rest == "" || startsAny(c.rest, words) {
		return errUnfinished
	}
	return errNoCall
}

func (c *cursor) expect(words ...string) error {
	if c.take(words...) {
		return nil
	}
	return c.missing(words...)
}

// until consumes the text up to and including end, and returns what stood before it.
func (c *cursor) until(end string) (string, error) {
	before, after, found := strings.Cut(c.rest, end)
	if !found {
		return "", errUnfinished
	}
	c.rest = after
	return before, nil
}

func (c *cursor) word(pattern *regexp.Regexp) (string, error) {
	c.skipSpace()
	word := pattern.FindString(c.rest)
	if word == "" {
		return "", c.missing(quotes...)
	}
	c.rest = c.rest[len(word):]
	if c.rest == "" {
		return "", errUnfinished
	}
	return word, nil
}

func (c *cursor) value(depth int) (any, error) {
	switch {
	case depth > maxDepth:
		return nil, errNoCall
	case c.take("{"):
		return c.fields("}", depth)
	case c.take("["):
		items := []any{}
		err := c.list("]", func() error {
			item, err := c.value(depth + 1)
			items = append(items, item)
			return err
		})
		return items, err
	}
	if text, quoted, err := c.quoted(); quoted {
		return text, err
	}
	word, err := c.word(scalarPattern)
	if constant, ok := constants[word]; ok {
		return constant, nil
	}
	if json.Valid([]byte(word)) {
		return json.Number(word), nil
	}
	return word, err
}

func (c *cursor) list(end string, item func() error) error {
	for !c.take(end) {
		if err := item(); err != nil {
			return err
		}
		if !c.take(",") {
			return c.expect(end)
		}
	}
	return nil
}

// fields reads key: value or key=value pairs. With an error, it returns those that it had read.
func (c *cursor) fields(end string, depth int) (map[string]any, error) {
	fields := map[string]any{}
	err := c.list(end, func() error {
		key, quoted, err := c.quoted()
		if !quoted {
			key, err = c.word(namePattern)
		}
		if err == nil {
			err = c.expect(":", "=")
		}
		if err == nil {
			fields[key], err = c.value(depth + 1)
		}
		return err
	})
	return fields, err
}

func (c *cursor) quoted() (text string, quoted bool, err error) {
	for _, quote := range quotes {
		if !c.take(quote) {
			continue
		}
		if len(quote) > 1 {
			text, err = c.until(quote)
		} else {
			text, err = c.escaped(quote[0])
		}
		return text, true, err
	}
	return "", false, nil
}

var escapePattern = regexp.MustCompile(`(?:\\u[0-9a-fA-F]{4})+|\\.`)

func (c *cursor) escaped(quote byte) (string, error) {
	for i := 0; i < len(c.rest); i++ {
		switch c.rest[i] {
		case '\\':
			i++
		case quote:
			text := escapePattern.ReplaceAllStringFunc(c.rest[:i], unescape)
			c.rest = c.rest[i+1:]
			return text, nil
		}
	}
	return "", errUnfinished
}

func unescape(escape string) string {
	if escape == `\'` {
		return "'"
	}
	text := escape
	_ = json.Unmarshal([]byte(`"`+escape+`"`), &text) // an unknown escape stays as it was written
	return text
}

// startsAny reports whether text is the beginning of one of the words.
func startsAny(text string, words []string) bool {
	for _, word := range words {
		if strings.HasPrefix(word, text) {
			return true
		}
	}
	return false
}
