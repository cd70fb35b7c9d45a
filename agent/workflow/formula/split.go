package formula

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// A part of a text is either written as it is, or the inside of a ${…}.
type part struct {
	text         string
	isExpression bool
}

var errOpen = notClosed.New("opening", `"${"`, "example", `${"${"}`)

func split(text string) (parts []part, err error) {
	for text != "" {
		before, rest, found := strings.Cut(text, "${")
		if before != "" {
			parts = append(parts, part{text: before})
		}
		if !found {
			break
		}
		end := closingBrace(rest)
		if end < 0 {
			return nil, &Error{rest, errOpen}
		}
		parts = append(parts, part{text: strings.TrimSpace(rest[:end]), isExpression: true})
		text = rest[end+1:]
	}
	return parts, nil
}

// closingBrace finds the end of an expression, past the braces and quoted texts inside it.
func closingBrace(text string) int {
	var quote byte
	depth := 0
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quote != 0 && quote != '`':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'' || c == '`':
			quote = c
		case c == '{':
			depth++
		case c == '}' && depth == 0:
			return i
		case c == '}':
			depth--
		}
	}
	return -1
}

var (
	word       = regexp.MustCompile(`^[\pL\pN_]+$`)
	identifier = regexp.MustCompile(`^[\pL_][\pL\p{Nd}_]*$`)
	keywords   = strings.Fields("in or and not matches contains startsWith endsWith let if else true false nil")
)

// IsName reports whether a name can stand anywhere in an expression. Others, such as 1st or in, can stand
// alone in ${…}, and elsewhere as $env["1st"].
func IsName(name string) bool {
	return identifier.MatchString(name) && !slices.Contains(keywords, name)
}

// Literal writes a text so that nothing in it is taken for an expression.
func Literal(text string) string { return strings.ReplaceAll(text, "${", `${"${"}`) }

// Path writes the expression for a name or for a column of it, without ${…}: row.No, or row["Due date"].
func Path(name string, columns ...string) string {
	path := name
	if !IsName(name) {
		path = "$env[" + strconv.Quote(name) + "]"
	}
	for _, column := range columns {
		if IsName(column) {
			path += "." + column
		} else {
			path += "[" + strconv.Quote(column) + "]"
		}
	}
	return path
}
