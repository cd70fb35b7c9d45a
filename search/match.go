package search

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2/document"
)

const (
	minPrefixBytes = 3
	maxCompletions = 8
)

type scored struct {
	id    string
	score float64
}

// documentID has the revision in it, so that comparing ids shows what is stale.
func documentID(id string, revision int) string { return id + "/" + strconv.Itoa(revision) }

func (m Memory) documentID() string { return documentID(m.ID, m.Revision) }

// labels are all of a filter's conditions.
func (f Filter) labels() (labels []string) {
	if f.Type != "" {
		labels = append(labels, "type "+string(f.Type))
	}
	if f.Site != "" {
		labels = append(labels, "site "+f.Site)
	}
	return labels
}

// labels are the conditions that a memory meets.
func (m Memory) labels() []string {
	labels := Filter{Type: m.Type}.labels()
	for _, site := range m.Sites {
		for more := true; more; _, site, more = strings.Cut(site, ".") {
			labels = append(labels, "site "+site)
		}
	}
	return labels
}

// Searched is all of a memory that a search looks at.
func (m Memory) Searched() string { return m.Title + "\n" + m.Text + "\n" + strings.Join(m.Sites, " ") }

func documentsOf(memories []Memory) []*document.Document {
	documents := make([]*document.Document, len(memories))
	for i, m := range memories {
		fields := map[string][]string{labelField: m.labels()}
		for t := range tokens(m.Searched()) {
			field := textField
			if t.stop {
				field = commonField
			}
			fields[field] = append(fields[field], t.term)
		}
		documents[i] = newDocument(m.documentID(), m.OwnerID, fields)
	}
	return documents
}

// byWords returns the memories that Bleve scores highest, and the terms that it looked for.
func (l *Library) byWords(ctx context.Context, ownerID, text string, filter Filter, limit int) ([]scored, []string, error) {
	field, terms := queryTerms(text)
	if len(terms) == 0 {
		return nil, nil, nil
	}
	v, err := l.index.view(ownerID)
	if err != nil {
		return nil, nil, err
	}
	defer v.Close()
	if terms, err = v.completed(field, terms); err != nil {
		return nil, nil, err
	}
	matches, err := v.best(ctx, v.labelled(v.anyOf(field, terms), filter.labels()...), limit)
	found := make([]scored, len(matches))
	for i, match := range matches {
		id, _, _ := strings.Cut(match.ID, "/")
		found[i] = scored{id, match.Score}
	}
	return found, terms, err
}

// completed takes a last word that no memory has as the start of one, since it may still be being typed.
func (v view) completed(field string, terms []string) ([]string, error) {
	last := terms[len(terms)-1]
	if len(last) < minPrefixBytes {
		return terms, nil
	}
	known, err := v.startingWith(field, last, maxCompletions)
	if slices.Contains(known, last) {
		return terms, err
	}
	for _, term := range known {
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	return terms, err
}
