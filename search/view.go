package search

import (
	"context"

	blevesearch "github.com/blevesearch/bleve/v2/search"
	"github.com/blevesearch/bleve/v2/search/collector"
	"github.com/blevesearch/bleve/v2/search/query"
	bleveindex "github.com/blevesearch/bleve_index_api"
)

// view runs Bleve's queries on one person's part of an index, as it stood at one moment.
type view struct {
	bleveindex.IndexReader
	ownerID string
}

func (x *index) view(ownerID string) (view, error) {
	reader, err := x.bleve.Reader()
	return view{reader, ownerID}, err
}

func (v view) term(field, term string, boost float64) query.Query {
	q := query.NewTermQuery(owned(v.ownerID, term))
	q.SetField(field)
	q.SetBoost(boost)
	return q
}

func (v view) anyOf(field string, terms []string) query.Query {
	either := query.NewDisjunctionQuery(nil)
	for _, term := range terms {
		either.AddQuery(v.term(field, term, 1))
	}
	return either
}

// labelled narrows a query and leaves its order alone.
func (v view) labelled(q query.Query, labels ...string) query.Query {
	if len(labels) == 0 {
		return q
	}
	all := query.NewConjunctionQuery([]query.Query{q})
	for _, label := range labels {
		all.AddQuery(v.term(labelField, label, 0))
	}
	return all
}

// startingWith returns the first terms of a field that have a prefix, in alphabetical order.
func (v view) startingWith(field, prefix string, limit int) (terms []string, err error) {
	known, err := v.FieldDictPrefix(field, []byte(owned(v.ownerID, prefix)))
	if err != nil {
		return nil, err
	}
	defer known.Close()
	for len(terms) < limit {
		entry, err := known.Next()
		if entry == nil || err != nil {
			return terms, err
		}
		if term := entry.Term[len(owned(v.ownerID, "")):]; len(terms) == 0 || terms[len(terms)-1] != term {
			terms = append(terms, term)
		}
	}
	return terms, nil
}

// best returns the matches that Bleve scores highest.
func (v view) best(ctx context.Context, q query.Query, limit int) (blevesearch.DocumentMatchCollection, error) {
	return v.collect(ctx, q, blevesearch.SearcherOptions{}, topOf(limit))
}

// some returns any of the matches, in a time that hardly depends on how many there are.
func (v view) some(ctx context.Context, q query.Query, limit int) (blevesearch.DocumentMatchCollection, error) {
	top := topOf(limit)
	top.SetEarlyStop(limit)
	return v.collect(ctx, q, blevesearch.SearcherOptions{Score: "none"}, top)
}

func topOf(limit int) *collector.TopNCollector {
	return collector.NewTopNCollector(limit, 0, blevesearch.SortOrder{&blevesearch.SortScore{Desc: true}})
}

func (v view) collect(ctx context.Context, q query.Query, options blevesearch.SearcherOptions, top *collector.TopNCollector) (blevesearch.DocumentMatchCollection, error) {
	searcher, err := q.Searcher(ctx, v.IndexReader, nil, options) // queries of terms need no mapping
	if err != nil {
		return nil, err
	}
	defer searcher.Close()
	err = top.Collect(ctx, searcher, v.IndexReader)
	return top.Results(), err
}
