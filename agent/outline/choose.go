package outline

import (
	"cmp"
	"slices"
)

const (
	nearBest      = 0.6 // of the best block's relevance, from which a block is shown for its words
	minRelevance  = 0.2
	sureRelevance = 0.5 // from which the page likely has what the goal is about
	relevantShare = 0.6 // of the room, so that the ways to other pages keep theirs

	sureSkeletonTokens = 130
	redrawnTokens      = 70 // for controls that only have new refs
	maxMenuTokens      = 30 // a control with more beside it is a row, and no way to another page
	maxSettingTokens   = 50
	proseChars         = 100
	proseTokens        = 160 // of a page on which the goal's words find little
	placeTokens        = 2   // what each item before it in its list adds to a block's price
)

// choice is the lines that have been taken, and the room that they leave.
type choice struct {
	*page
	lines map[int]bool
	left  int
}

func (p *page) newChoice() choice { return choice{p, map[int]bool{}, p.Tokens} }

func (p *page) sortedBy(key func(block) float64) []block {
	return slices.SortedStableFunc(slices.Values(p.blocks), func(a, b block) int { return cmp.Compare(key(a), key(b)) })
}

func (p *page) byRelevance() []block {
	return p.sortedBy(func(b block) float64 { return -b.relevance })
}

func (p *page) isRelevant(b block) bool {
	return b.relevance >= nearBest*p.best && b.relevance >= minRelevance
}

func (p *page) choose() map[int]bool {
	c := p.newChoice()
	byPrice := p.sortedBy(p.price)
	c.take(p.byRelevance(), c.left/2, func(b block) bool { return b.front && b.relevance > 0 })
	c.take(byPrice, c.left, func(b block) bool { return b.front })
	if p.hasOpened() {
		return c.lines
	}
	isNews := func(b block) bool { return b.fresh || p.Before == nil }
	isSmallChange := p.Before != nil && p.freshTokens() <= c.left/2
	if isSmallChange {
		c.take(p.blocks, c.left, isNews)
	}
	c.takeRelevant()
	c.take(p.byRelevance(), maxMenuTokens*2, func(b block) bool { return b.relevance > 0 && p.isMenu(b) })
	if p.Reading {
		c.take(p.fromScreen(), c.left*2/3, func(b block) bool { return isNews(b) && !p.isMenu(b) })
	}
	skeleton := c.left
	if p.best >= sureRelevance && !p.More {
		skeleton = sureSkeletonTokens
	}
	c.take(byPrice, skeleton, func(b block) bool { return isNews(b) && p.isMenu(b) })
	c.take(byPrice, redrawnTokens, func(b block) bool { return b.redrawn && p.isMenu(b) })
	switch {
	case p.More:
		c.take(p.fromScreen(), c.left, isNews)
	case p.best < sureRelevance:
		c.take(p.fromScreen(), c.left, func(b block) bool {
			return isNews(b) && b.isRow && len(b.refs) > 0 && (b.place == 0 || p.isSetting(b))
		})
		c.take(p.fromScreen(), proseTokens, func(b block) bool { return isNews(b) && !b.isRow && p.isProse(b) })
	}
	return c.lines
}

// takeRelevant adds the blocks with the goal's words, and what each is of no use without.
func (c *choice) takeRelevant() {
	end := c.left - int(relevantShare*float64(c.left))
	for _, b := range c.byRelevance() {
		room := c.left - end
		if b.relevance == c.best {
			room = max(room, b.tokens+maxMenuTokens)
		}
		if !c.isRelevant(b) {
			return
		}
		c.add(b, room)
		if !c.lines[b.from] {
			continue
		}
		for _, sequel := range c.sequelsOf(b) {
			c.add(sequel, c.left)
		}
	}
}

// sequelsOf is the line after a bare text, which may be its value. For a field it is the next buttons and the page's
// last, either of which may send its form.
func (p *page) sequelsOf(b block) []block {
	after := p.blocks[slices.IndexFunc(p.blocks, func(other block) bool { return other.from == b.from })+1:]
	if len(b.refs) == 0 {
		return after[:min(len(after), 1)]
	}
	buttons := slices.DeleteFunc(slices.Clone(after), func(next block) bool { return !p.isMenu(next) || !p.hasOnly(next, "button") })
	if len(buttons) == 0 || p.hasOnly(b, "button", "link") {
		return nil
	}
	return []block{buttons[0], buttons[len(buttons)-1]}
}

// isSetting tells a short row with a control of its own from a record, for which the first of its list stands.
func (p *page) isSetting(b block) bool {
	return b.tokens <= maxSettingTokens && p.namesakes[p.controls[b.refs[0]].Name] <= 2
}

func (p *page) hasOnly(b block, roles ...string) bool {
	return !slices.ContainsFunc(b.refs, func(ref int) bool { return !slices.Contains(roles, p.controls[ref].Role) })
}

// isMenu reports whether a block is little more than controls.
func (p *page) isMenu(b block) bool {
	return !p.hasOnly(b, "pane") && b.tokens <= maxMenuTokens*len(b.refs) && !b.isRow && !p.isProse(b)
}

// isProse reports whether a block has a paragraph's worth of text beside its controls.
func (p *page) isProse(b block) bool {
	chars := 0
	for _, line := range p.linesOf(b) {
		chars += len(line.Line.Text)
	}
	for _, ref := range b.refs {
		chars -= len(p.controls[ref].Name)
	}
	return chars >= proseChars
}

// hasOpened reports whether the last action has brought up a dialog or a menu, and not just a toast with its button.
func (p *page) hasOpened() bool {
	controls := 0
	for _, b := range p.blocks {
		if b.front && b.fresh {
			controls += len(b.refs)
		}
	}
	return controls > 1
}

func (p *page) freshTokens() (tokens int) {
	for _, b := range p.blocks {
		if b.fresh {
			tokens += b.tokens
		}
	}
	return tokens
}

// fromScreen is the blocks in the order of a reading.
func (p *page) fromScreen() []block {
	at := max(slices.IndexFunc(p.blocks, func(b block) bool { return b.to > p.Layout.Anchor }), 0)
	return slices.Concat(p.blocks[at:], p.blocks[:at])
}

// price orders the blocks that make up the page's skeleton: short controls and the first items of lists are cheap.
func (p *page) price(b block) float64 {
	return float64(b.tokens/max(len(b.refs), 1) + placeTokens*b.place)
}

// take adds the wanted blocks, as far as they fit that many tokens.
func (c *choice) take(blocks []block, tokens int, wanted func(block) bool) {
	end := c.left - tokens
	for _, b := range blocks {
		if wanted(b) {
			c.add(b, c.left-end)
		}
	}
}

// add takes a block with its heading, if the prompt lacks it and it fits that many tokens.
func (c *choice) add(b block, tokens int) {
	cost := b.tokens + 1
	heading := b.headings[max(len(b.headings)-1, 0):]
	if len(heading) > 0 && !c.lines[heading[0]] {
		cost += tokensOf(c.Layout.Lines[heading[0]])
	}
	if b.told || c.lines[b.from] || cost > min(tokens, c.left) {
		return
	}
	c.left -= cost
	for at := b.from; at < b.to; at++ {
		c.lines[at] = true
	}
	for _, at := range heading {
		c.lines[at] = true
	}
}
