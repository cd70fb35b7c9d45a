// Package compare says what a watch looks at on a page, and how that differs from the last time.
package compare

import (
	"slices"
	"strings"
	"unicode"

	"errand/agent/browser"
	"errand/internal/words"
)

const (
	maxLabelWords  = 5
	maxValueBlocks = 3 // that share a box with their label
)

// Line is a line of what is watched.
type Line struct {
	Text   string          `json:"text"`
	Footer bool            `json:"footer,omitempty"`
	Stamps []browser.Stamp `json:"stamps,omitempty"`
}

// Texts returns the lines' texts.
func Texts(lines []Line) []string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	return texts
}

// Part picks what some words name: the value beside a label, a column, the section under a heading, or else the lines
// that hold them. What is called exactly so leaves no room for the rest. Without words, it picks the whole page.
// It also reports whether the words named something, and were not merely mentioned.
func Part(blocks []browser.Block, part string) (lines []Line, named bool) {
	if part == "" {
		return linesOf(blocks), false
	}
	wanted := words.Plain(part)
	exactly := func(label string) bool { return wanted != "" && words.Plain(label) == wanted }
	for i, block := range blocks {
		if block.Heading > 0 && exactly(block.Text) {
			lines = append(lines, underHeading(blocks, i)...)
			continue
		}
		lines = append(lines, labelled(blocks, i, exactly)...)
	}
	if len(lines) > 0 {
		return lines, true
	}
	return mentions(blocks, part)
}

// mentions takes the section of a heading that holds the words only if no label before it does.
func mentions(blocks []browser.Block, part string) (lines []Line, named bool) {
	folded := words.Fold(part)
	holds := func(text string) bool { return strings.Contains(words.Fold(text), folded) }
	inLabel := func(label string) bool { return len(words.Split(label)) <= maxLabelWords && holds(label) }
	for i := 0; i < len(blocks); i++ {
		block := blocks[i]
		if !holds(block.Text) {
			continue
		}
		values := labelled(blocks, i, inLabel)
		switch {
		case len(values) > 0:
			lines = append(lines, values...)
			named = true
		case block.Heading == 0:
			lines = append(lines, joined("", block))
		case !named:
			under := section(blocks[i:])
			lines = append(lines, under...)
			i += len(under) - 1
		}
	}
	return lines, named
}

// labelled returns the values whose label is in a block, each on one line with it.
func labelled(blocks []browser.Block, at int, fits func(label string) bool) []Line {
	block := blocks[at]
	switch {
	case len(block.Cells) > 1:
		return inTable(blocks[at:], fits)
	case fits(leadingLabel(block.Text)), block.Heading == 0 && fits(block.Lead):
		return []Line{joined("", block)}
	case block.Heading > 0 || block.Control && !block.Term || !fits(block.Text):
		return nil
	case strings.Contains(strings.TrimRight(block.Text, ": "), ": "): // it has a value already
		return nil
	case at+1 < len(blocks) && words.Plain(leadingLabel(blocks[at+1].Text)) == words.Plain(block.Text): // a field says its own label
		return nil
	}
	return []Line{joined(block.Text, valueBeside(blocks, at)...)}
}

// leadingLabel is the start of "Price: 59" or "Price €59". It is empty if no value follows.
func leadingLabel(text string) string {
	label, value, _ := strings.Cut(strings.ReplaceAll(text, "：", ":"), ":")
	if strings.TrimSpace(value) != "" && !strings.ContainsFunc(label, unicode.IsDigit) {
		return label
	}
	return text[:max(strings.IndexFunc(text, unicode.IsDigit), 0)]
}

func valueBeside(blocks []browser.Block, at int) []browser.Block {
	label := blocks[at]
	after := blocks[at+1:]
	switch {
	case label.Term, label.Before == 0 && label.After > 0 && label.After <= maxValueBlocks:
		return after[:min(max(label.After, 0), len(after))]
	case label.After == 0 && label.Before > 0 && label.Before <= maxValueBlocks && !strings.HasSuffix(label.Text, ":"):
		return blocks[max(at-label.Before, 0):at] // a figure over its caption
	}
	return after[:min(1, len(after))]
}

func inTable(rows []browser.Block, fits func(label string) bool) (lines []Line) {
	row := rows[0]
	for i, cell := range row.Cells {
		value := row
		switch {
		case fits(leadingLabel(cell)):
			value.Text = cell
			lines = append(lines, joined("", value))
		case !fits(cell):
		case row.Header || i == len(row.Cells)-1:
			lines = append(lines, column(rows, i)...)
		case i == 0:
			lines = append(lines, joined("", row))
		default:
			value.Text = row.Cells[i+1]
			lines = append(lines, joined(cell, value))
		}
	}
	return lines
}

// column gives each value the first cell of its row, so that a difference says whose it is.
func column(rows []browser.Block, index int) (lines []Line) {
	header := rows[0]
	for _, row := range rows[1:] {
		if row.Cells == nil || row.Header && len(lines) > 0 {
			break
		}
		if index >= len(row.Cells) {
			continue
		}
		label := header.Cells[index]
		if index > 0 && row.Cells[0] != "" {
			label = row.Cells[0] + " | " + label
		}
		row.Text = row.Cells[index]
		lines = append(lines, joined(label, row))
	}
	return lines
}

// underHeading also serves a heading that is a label, whose value is set as a heading too.
func underHeading(blocks []browser.Block, at int) []Line {
	lines := section(blocks[at:])
	if len(lines) > 1 {
		return lines
	}
	return []Line{joined(blocks[at].Text, valueBeside(blocks, at)...)}
}

func section(blocks []browser.Block) []Line {
	level := blocks[0].Heading
	next := slices.IndexFunc(blocks[1:], func(b browser.Block) bool { return b.Heading > 0 && b.Heading <= level })
	if next < 0 {
		return linesOf(blocks)
	}
	return linesOf(blocks[:next+1])
}

func linesOf(blocks []browser.Block) []Line {
	lines := make([]Line, len(blocks))
	for i, block := range blocks {
		lines[i] = joined("", block)
	}
	return lines
}

// joined puts blocks on one line, after any label.
func joined(label string, blocks ...browser.Block) (line Line) {
	var texts []string
	if label != "" {
		texts = append(texts, strings.TrimRight(label, ":： ")+":")
	}
	for _, block := range blocks {
		texts = append(texts, block.Text)
		line.Footer = block.Footer
		line.Stamps = append(line.Stamps, block.Stamps...)
	}
	line.Text = strings.Join(texts, " ")
	return line
}
