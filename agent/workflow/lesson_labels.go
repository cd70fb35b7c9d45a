package workflow

import (
	"slices"
	"strings"
	"unicode"

	"errand/agent/browser"
	"errand/internal/words"
)

const (
	maxLabelWords = 5
	maxLabelRunes = 40
)

// labelled is a value on a page, with the label that stands directly before it.
type labelled struct{ label, value string }

// labelledIn lists what a capture could find by its label: so no label that the page has with two values.
func labelledIn(blocks []browser.Block) []labelled {
	var all []labelled
	columns := 0 // of the list that the blocks have come to, whose cells have no labels beside them
	for i, block := range blocks {
		switch {
		case block.Header:
			columns = len(block.Cells)
		case len(block.Cells) > 1 && len(block.Cells) != columns:
			all = append(all, labelledInRow(block.Cells)...)
		case len(block.Cells) <= 1:
			columns = 0
			all = append(all, labelledBy(block, blocks[i+1:])...)
		}
	}
	for i := range all {
		all[i] = labelled{strings.Trim(all[i].label, " :：*"), strings.TrimSpace(strings.TrimLeft(all[i].value, " :："))}
	}
	var sure []labelled
	for _, one := range all {
		rival := func(other labelled) bool { return plain(other.label) == plain(one.label) && other.value != one.value }
		if isLabel(one.label) && one.value != "" && !slices.ContainsFunc(all, rival) && !slices.Contains(sure, one) {
			sure = append(sure, one)
		}
	}
	return sure
}

func labelledInRow(cells []string) (found []labelled) {
	for i := 0; i+1 < len(cells); i += 2 {
		found = append(found, labelled{cells[i], cells[i+1]})
	}
	return found
}

// labelledBy takes a block for a label only where the markup or a colon says that it is one.
func labelledBy(block browser.Block, later []browser.Block) (found []labelled) {
	for piece := range strings.SplitSeq(strings.ReplaceAll(block.Text, "：", ": "), " · ") {
		if label, value, has := strings.Cut(piece, ": "); has && strings.TrimSpace(value) != "" {
			found = append(found, labelled{label, value})
		}
	}
	rest, leads := strings.CutPrefix(block.Text, block.Lead)
	opensPair := block.Before == 0 && block.After == 1 && !block.Control
	switch {
	case len(found) > 0:
	case block.Lead != "" && leads && strings.TrimSpace(rest) != "":
		found = append(found, labelled{block.Lead, rest})
	case len(later) > 0 && (block.Term && block.After <= 1 || opensPair || strings.HasSuffix(block.Text, ":")):
		found = append(found, labelled{block.Text, later[0].Text})
	}
	return found
}

// isLabel refuses a text with a digit, which would be another in the next run.
func isLabel(text string) bool {
	count := len(words.Split(text))
	return count > 0 && count <= maxLabelWords && len([]rune(text)) <= maxLabelRunes && !strings.ContainsFunc(text, unicode.IsDigit)
}
