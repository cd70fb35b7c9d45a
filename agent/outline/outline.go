// Package outline chooses what a model with a small context is shown of a page that does not fit: what is in front,
// what bears on the goal, and the start of every list and menu. It asks no model and does no I/O.
package outline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"errand/agent/browser"
)

// Request is a page, with what decides which of its lines matter.
type Request struct {
	Layout browser.Layout
	Goal   string
	Tokens int // the most that the outline may take

	Reading bool // the goal may be answered by text that has none of its words
	More    bool // the model has asked to see more

	Before *browser.Layout // the same document before the last action; may be nil
	Told   browser.Lines   // what the prompt holds of this document
	Tried  []int           // the controls that have been acted on, the latest last
}

// Outline is the lines that were chosen.
type Outline struct {
	Text     string
	Lines    browser.Lines
	Controls []browser.Control
	Opened   bool  // the last action has brought up a dialog or a menu
	Likely   []int // the refs of the untried controls that fit the goal best, in that order
}

// page is a Request that has been cut into blocks.
type page struct {
	Request
	blocks    []block
	controls  map[int]browser.Control
	namesakes map[string]int     // how many controls have each name
	weights   map[string]float64 // of the goal's terms, which add up to 1
	best      float64            // the highest relevance of a block
}

// Of makes the outline.
func Of(request Request) Outline {
	p := pageOf(request)
	p.rank()
	outline := p.write(p.choose())
	outline.Opened = p.hasOpened()
	outline.Likely = p.likely()
	return outline
}

// Around is the blocks that have the goal's words, and no others. It gives the lines that a search found their rows.
func Around(request Request) Outline {
	p := pageOf(request)
	p.rank()
	c := p.newChoice()
	c.take(p.byRelevance(), c.left, func(b block) bool { return p.isRelevant(b) && len(b.refs) > 0 })
	return p.write(c.lines)
}

func pageOf(request Request) *page {
	p := &page{Request: request, blocks: blocksOf(request.Layout), controls: map[int]browser.Control{}, namesakes: map[string]int{}}
	for _, control := range request.Layout.Controls {
		p.controls[control.Ref] = control
		p.namesakes[control.Name]++
	}
	p.noteNews()
	return p
}

func (p *page) linesOf(b block) []browser.LaidLine { return p.Layout.Lines[b.from:b.to] }

// lineSet knows lines by their words, and by their words with their refs.
type lineSet map[string]bool

func wordsOf(line browser.Line) string { return fmt.Sprint(len(line.Refs), line.Text, "\n", line.Full) }

func wordsAndRefsOf(line browser.Line) string { return fmt.Sprint(wordsOf(line), "\n", line.Refs) }

func (s lineSet) add(line browser.Line) {
	s[wordsOf(line)] = true
	s[wordsAndRefsOf(line)] = true
}

func (s lineSet) holds(lines []browser.LaidLine, key func(browser.Line) string) bool {
	return !slices.ContainsFunc(lines, func(line browser.LaidLine) bool { return !s[key(line.Line)] })
}

// noteNews marks the blocks that have just come, and those that the prompt has already.
func (p *page) noteNews() {
	told, before := lineSet{}, lineSet{}
	for _, line := range p.Told {
		told.add(line)
	}
	for _, line := range cmp.Or(p.Before, &browser.Layout{}).Lines {
		before.add(line.Line)
	}
	for i := range p.blocks {
		b := &p.blocks[i]
		lines := p.linesOf(*b)
		b.fresh = p.Before != nil && !before.holds(lines, wordsOf)
		b.told = !b.fresh && told.holds(lines, wordsAndRefsOf)
		b.redrawn = !b.fresh && !b.told && told.holds(lines, wordsOf)
	}
}

// write puts the chosen lines in the page's order, after those that are in front.
func (p *page) write(chosen map[int]bool) (outline Outline) {
	var written []string
	add := func(front bool) {
		previous := -1
		for i, line := range p.Layout.Lines {
			if !chosen[i] || line.Front != front {
				continue
			}
			if previous >= 0 && i > previous+1 {
				written = append(written, "…")
			}
			previous = i
			written = append(written, line.Written)
			outline.Lines = append(outline.Lines, line.Line)
			for _, ref := range line.Line.Refs {
				outline.Controls = append(outline.Controls, p.controls[ref])
			}
		}
	}
	add(true)
	if len(written) > 0 {
		written = slices.Insert(written, 0, "(In front:)")
		if len(outline.Lines) < len(chosen) {
			written = append(written, "(The page:)")
		}
	}
	add(false)
	outline.Text = strings.Join(written, "\n")
	return outline
}
