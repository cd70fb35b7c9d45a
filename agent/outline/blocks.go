package outline

import (
	"cmp"
	"slices"

	"errand/agent/browser"
	"errand/agent/budget"
)

// The most tokens that are shown or left out together.
const (
	maxGroupTokens = 90
	maxItemTokens  = 260 // a row's controls mean nothing without its text
)

// block is lines that belong together: a row, a labelled field, a short menu, or one line.
type block struct {
	from, to int
	tokens   int
	refs     []int
	front    bool
	isRow    bool  // it is an item with text beside its controls
	place    int   // how many items of its list come before it
	headings []int // the lines of the headings that it stands under

	fresh     bool     // it has come with the last action
	redrawn   bool     // it says what it did before, but its controls have new refs
	told      bool     // the prompt has it already
	terms     []string // those of the goal that it has
	relevance float64  // their share of the goal's weight, from 0 to 1
}

// splitter cuts a layout into blocks.
type splitter struct {
	lines   []browser.LaidLine
	regions []browser.Region // outer ones first; those that have been passed are dropped
	before  []int            // the tokens of the lines before each
	blocks  []block
}

func blocksOf(layout browser.Layout) []block {
	s := splitter{lines: layout.Lines, regions: inOrder(layout.Regions, len(layout.Lines)), before: []int{0}}
	for i, line := range s.lines {
		s.before = append(s.before, s.before[i]+tokensOf(line))
	}
	s.split(0, len(s.lines), 0)
	s.noteHeadings()
	if !slices.ContainsFunc(s.blocks, func(b block) bool { return !b.front }) { // in front of nothing, it is the page
		for i := range s.blocks {
			s.blocks[i].front = false
		}
	}
	return s.blocks
}

func tokensOf(line browser.LaidLine) int { return budget.Estimate(line.Written) + 1 }

// Tokens estimates a whole page as an outline would count it.
func Tokens(layout browser.Layout) (tokens int) {
	for _, line := range layout.Lines {
		tokens += tokensOf(line)
	}
	return tokens
}

// inOrder sorts regions as a walk down the page meets them, and joins those of the same lines.
func inOrder(regions []browser.Region, lines int) (sorted []browser.Region) {
	for _, region := range slices.SortedFunc(slices.Values(regions), func(a, b browser.Region) int {
		return cmp.Or(a.From-b.From, b.To-a.To)
	}) {
		last := len(sorted) - 1
		switch {
		case region.From < 0 || region.To > lines || region.From >= region.To:
		case last >= 0 && sorted[last].From == region.From && sorted[last].To == region.To:
			sorted[last].Item = sorted[last].Item || region.Item
		default:
			sorted = append(sorted, region)
		}
	}
	return sorted
}

// split makes blocks of a range of lines, which is the item of a list at that place.
func (s *splitter) split(from, to, place int) {
	items := 0
	for at := from; at < to; {
		for len(s.regions) > 0 && s.regions[0].From < at {
			s.regions = s.regions[1:]
		}
		region := browser.Region{From: at, To: at + 1}
		if len(s.regions) > 0 && s.regions[0].From == at {
			region = s.regions[0]
			region.To = min(region.To, to)
			s.regions = s.regions[1:]
		}
		own := place
		if region.Item {
			own += items
			items++
		}
		if s.staysWhole(region) {
			s.add(region, own)
		} else {
			s.split(region.From, region.To, own)
		}
		at = region.To
	}
}

// staysWhole is false for a list, whose items are chosen one by one. A row's own buttons are no list.
func (s *splitter) staysWhole(region browser.Region) bool {
	lines := s.lines[region.From:region.To]
	if len(lines) == 1 {
		return true
	}
	if slices.ContainsFunc(lines, func(line browser.LaidLine) bool { return line.Front != lines[0].Front }) {
		return false
	}
	items, rows := 0, 0
	for _, inner := range s.regions {
		if inner.From >= region.To {
			break
		}
		if inner.Item {
			items++
		}
		if s.isRow(inner) {
			rows++
		}
	}
	tokens := s.before[region.To] - s.before[region.From]
	if s.isRow(region) {
		return tokens <= maxItemTokens && rows < 2
	}
	return tokens <= maxGroupTokens && rows < 2 && items < 3
}

func (s *splitter) isRow(region browser.Region) bool {
	lines := s.lines[region.From:region.To]
	hasText := slices.ContainsFunc(lines, func(line browser.LaidLine) bool { return len(line.Line.Refs) == 0 })
	return region.Item && (hasText || len(lines) == 1 && tokensOf(lines[0]) > maxMenuTokens)
}

func (s *splitter) add(region browser.Region, place int) {
	b := block{from: region.From, to: region.To, place: place, isRow: s.isRow(region), front: s.lines[region.From].Front}
	b.tokens = s.before[b.to] - s.before[b.from]
	for _, line := range s.lines[b.from:b.to] {
		b.refs = append(b.refs, line.Line.Refs...)
	}
	s.blocks = append(s.blocks, b)
}

func (s *splitter) noteHeadings() {
	var open []int
	for i, b := range s.blocks {
		if level := s.lines[b.from].Line.Heading; level > 0 {
			open = slices.DeleteFunc(slices.Clone(open), func(at int) bool { return s.lines[at].Line.Heading >= level })
		}
		s.blocks[i].headings = slices.DeleteFunc(slices.Clone(open), func(at int) bool { return s.lines[at].Front != b.front })
		if b.to-b.from == 1 && s.lines[b.from].Line.Heading > 0 {
			open = append(open, b.from)
		}
	}
}
