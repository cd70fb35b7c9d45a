package outline

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"errand/search"
)

const headingWeight = 0.4 // of a word that is only in a heading above the block

// rank gives each block its share of the weight of the goal's words. A word weighs the more, the fewer blocks have it.
func (p *page) rank() {
	p.weights = map[string]float64{}
	for _, term := range search.Terms(p.Goal) {
		p.weights[term] = 0
	}
	inLine := make([][]string, len(p.Layout.Lines))
	for i, line := range p.Layout.Lines {
		inLine[i] = p.wantedIn(cmp.Or(line.Line.Full, line.Line.Text))
	}
	holders := map[string]float64{}
	for i, b := range p.blocks {
		p.blocks[i].terms = distinct(inLine[b.from:b.to]...)
		for _, term := range p.blocks[i].terms {
			holders[term]++
		}
	}
	total := 0.0
	for _, term := range slices.Sorted(maps.Keys(p.weights)) {
		p.weights[term] = math.Log(1 + float64(len(p.blocks))/max(holders[term], 1))
		total += p.weights[term]
	}
	for term := range p.weights {
		p.weights[term] /= total
	}
	for i, b := range p.blocks {
		withHeadings := b.terms
		for _, at := range b.headings {
			withHeadings = distinct(withHeadings, inLine[at])
		}
		p.blocks[i].relevance = (1-headingWeight)*p.weightOf(b.terms) + headingWeight*p.weightOf(withHeadings)
		p.best = max(p.best, p.blocks[i].relevance)
	}
}

func (p *page) weightOf(terms []string) (sum float64) {
	for _, term := range terms {
		sum += p.weights[term]
	}
	return sum
}

func (p *page) wantedIn(text string) []string {
	return slices.DeleteFunc(search.Terms(text), func(term string) bool {
		_, wanted := p.weights[term]
		return !wanted
	})
}

func distinct(lists ...[]string) []string {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Compact(all)
}
