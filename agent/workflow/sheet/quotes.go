package sheet

import "strings"

// requoted escapes each cell whose first quotation mark is part of its text, as in `"Bob" Smith`. A CSV reader would
// take it to open a cell, and run on into the rows below.
func requoted(text string, separator rune) string {
	if !strings.Contains(text, `"`) {
		return text
	}
	ends := string(separator) + "\n"
	var out strings.Builder
	for text != "" {
		cell := strings.TrimLeft(text, " ")
		size := cellEnd(cell, ends)
		written := cell[:size]
		if strings.HasPrefix(cell, `"`) {
			inner, rest, closed := cutQuoted(cell)
			after := cellEnd(rest, ends)
			whole := closed && strings.TrimSpace(rest[:after]) == ""
			holdsRows := separator == '\t' && strings.Contains(inner, "\t") && strings.Contains(inner, "\n")
			switch {
			case whole && !holdsRows:
				written = `"` + inner + `"`
				size = len(cell) - len(rest) + after
			case separator == '\t', strings.Count(written, `"`) > 1:
				written = `"` + strings.ReplaceAll(written, `"`, `""`) + `"`
			}
		}
		next := min(size+1, len(cell))
		out.WriteString(written)
		out.WriteString(cell[size:next])
		text = cell[next:]
	}
	return out.String()
}

func cellEnd(text, ends string) int {
	if at := strings.IndexAny(text, ends); at >= 0 {
		return at
	}
	return len(text)
}

// cutQuoted divides a text that begins with a quotation mark at the first one that is not doubled.
func cutQuoted(text string) (inner, rest string, closed bool) {
	for at := 1; at < len(text); at++ {
		if text[at] != '"' {
			continue
		}
		if !strings.HasPrefix(text[at+1:], `"`) {
			return text[1:at], text[at+1:], true
		}
		at++
	}
	return "", "", false
}
