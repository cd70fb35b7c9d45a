package search

import (
	"cmp"
	"context"
	"encoding/binary"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/blevesearch/bleve/v2/index/scorch"
)

// The ranking is BM25 with its usual constants, raised by how many of the query's terms a memory has. Bleve's own
// scorers rank no better, and their slowest searches take twice as long over one person's 100,000 memories (docs/benchmarks.md).
const (
	saturation   = 1.2
	lengthWeight = 0.75
	minLength    = 50 // words; being shorter than a paragraph earns nothing, or "Thanks, Ann!" would be the best match for Ann

	minPrefixBytes = 3
	maxCompletions = 8
)

type scored struct {
	id    string
	score float64
}

type posting struct {
	doc           uint32
	count, length float32
}

type tally struct {
	score         float32
	terms, labels uint8
}

// scratch is a search's working memory, which is large enough to be worth using again.
type scratch struct {
	postings []posting
	tallies  []tally // by Bleve's document number
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// search returns the best memories, scored in standard deviations, and the terms that it looked for.
func (x *index) search(ctx context.Context, ownerID, text string, filter Filter, limit int) ([]scored, []string, error) {
	reader, err := x.bleve.Reader()
	if err != nil {
		return nil, nil, err
	}
	defer reader.Close()
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.postings, s.tallies = s.postings[:0], s.tallies[:0]
	q := lookup{ctx: ctx, reader: reader.(*scorch.IndexSnapshot), ownerID: ownerID, scratch: s}

	terms := q.completed(queryTerms(text))
	labels := filter.labels()
	memories := q.count(labelField, labels[0])
	q.score(terms, memories)
	deviation := q.coordinate(memories)
	for _, label := range labels[1:] {
		q.each(labelField, label, func(p posting) { q.tally(p.doc).labels++ })
	}
	found := q.best(limit, len(labels)-1)
	for i := range found {
		found[i].score /= deviation
	}
	return found, terms, q.err
}

// lookup reads one snapshot of the index, and keeps the first error.
type lookup struct {
	*scratch
	ctx     context.Context
	reader  *scorch.IndexSnapshot
	ownerID string
	err     error
}

func (q *lookup) ok(err error) bool {
	q.err = cmp.Or(q.err, err)
	return err == nil
}

func (q *lookup) count(field, term string) int {
	postings, err := q.reader.TermFieldReader(q.ctx, owned(q.ownerID, term), field, false, false, false)
	if !q.ok(err) {
		return 0
	}
	defer postings.Close()
	return int(postings.Count())
}

// each reads the segments themselves, since Bleve's reader above them adds half again to each posting. A document's
// number counts on through the segments, the deleted included.
func (q *lookup) each(field, term string, visit func(posting)) {
	first := uint64(0)
	for _, part := range q.reader.Segments() {
		dictionary, err := part.Segment().Dictionary(field)
		if !q.ok(err) {
			return
		}
		list, err := dictionary.PostingsList(owned(q.ownerID, term), part.Deleted(), nil)
		if !q.ok(err) {
			return
		}
		postings := list.Iterator(true, true, false, nil)
		next, err := postings.Next()
		for ; next != nil; next, err = postings.Next() {
			length := next.(interface{ NormUint64() uint64 }).NormUint64()
			visit(posting{uint32(first + next.Number()), float32(next.Frequency()), float32(max(length, minLength))})
		}
		q.ok(err)
		first += part.Segment().Count()
	}
}

// completed takes a last word that no memory has as the start of one, since it may still be being typed.
func (q *lookup) completed(terms []string) []string {
	if len(terms) == 0 {
		return nil
	}
	last := terms[len(terms)-1]
	if len(last) < minPrefixBytes || q.count(textField, last) > 0 {
		return terms
	}
	known, err := q.reader.FieldDictPrefix(textField, owned(q.ownerID, last))
	if !q.ok(err) {
		return terms
	}
	defer known.Close()
	for range maxCompletions {
		entry, err := known.Next()
		if !q.ok(err) || entry == nil {
			break
		}
		if _, term, _ := strings.Cut(entry.Term, " "); !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms
}

func (s *scratch) tally(doc uint32) *tally {
	if missing := int(doc) + 1 - len(s.tallies); missing > 0 {
		s.tallies = append(s.tallies, make([]tally, missing)...)
	}
	return &s.tallies[doc]
}

// score measures a memory's length against the others that match, which needs no running total.
func (q *lookup) score(terms []string, memories int) {
	ends, totalLength := make([]int, len(terms)), 0.0
	for i, term := range terms {
		q.each(textField, term, func(p posting) {
			q.postings, totalLength = append(q.postings, p), totalLength+float64(p.length)
		})
		ends[i] = len(q.postings)
	}
	usualLength, start := float32(totalLength)/float32(len(q.postings)), 0
	for _, end := range ends {
		having := float64(end - start)
		rarity := float32(math.Log(1 + (float64(memories)-having+0.5)/(having+0.5)))
		for _, p := range q.postings[start:end] {
			t := q.tally(p.doc)
			t.score += rarity * p.count / (p.count + saturation*(1-lengthWeight+lengthWeight*p.length/usualLength))
			t.terms++
		}
		start = end
	}
}

// coordinate favours the memories that have several terms, and returns the standard deviation of all scores.
func (s *scratch) coordinate(memories int) float64 {
	var all spread
	for i, t := range s.tallies {
		if t.terms > 0 {
			s.tallies[i].score *= float32(math.Sqrt(float64(t.terms)))
			all.add(float64(s.tallies[i].score))
		}
	}
	_, deviation := all.over(memories)
	return deviation
}

func (q *lookup) best(limit, labels int) []scored {
	type candidate struct {
		doc   int
		score float32
	}
	var top []candidate
	floor := float32(0)
	trim := func() {
		slices.SortStableFunc(top, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
		if len(top) >= limit {
			top, floor = top[:limit], top[limit-1].score
		}
	}
	for doc, t := range slices.Backward(q.tallies) {
		if t.score > floor && int(t.labels) == labels {
			if top = append(top, candidate{doc, t.score}); len(top) == 2*limit {
				trim()
			}
		}
	}
	trim()
	found := make([]scored, 0, len(top))
	for _, c := range top {
		if id, err := q.reader.ExternalID(binary.BigEndian.AppendUint64(nil, uint64(c.doc))); q.ok(err) {
			found = append(found, scored{memoryID(id), float64(c.score)})
		}
	}
	return found
}
