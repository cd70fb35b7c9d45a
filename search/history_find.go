package search

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/blevesearch/bleve/v2/document"
	"github.com/blevesearch/bleve/v2/search/query"

	"errand/internal/words"
)

const (
	periodDigits   = 8   // of a task's id, which starts with its time: they name about a minute
	sortedAtOnce   = 128 // the most matches that a longer period is sorted with
	maxInOnePeriod = 10_000
	maxBeginnings  = 200 // the words that an unfinished one may stand for

	excerptRunes = 140
	excerptLead  = 4 // words before the match
)

// Found is a conversation that holds every word of a search.
type Found struct {
	ID      string
	Excerpt string // where a word that the title lacks was found
}

// period is the label of all conversations whose last task's id has that start.
func period(digits int, start string) string { return strconv.Itoa(digits) + " " + start }

// document has each word's stem, which finds its other forms, and the word and its compounds, which their beginnings find.
func (t Talk) document() *document.Document {
	text := t.Title + "\n" + strings.Join(t.Texts, "\n")
	var terms, periods []string
	for _, word := range spellings(text) {
		terms = append(terms, word.term, word.folded)
		terms = append(terms, word.compounds...)
	}
	slices.Sort(terms)
	for digits := 1; digits <= periodDigits; digits++ {
		periods = append(periods, period(digits, t.LastTaskID[:min(digits, len(t.LastTaskID))]))
	}
	return newDocument(t.ID, t.OwnerID, map[string][]string{textField: slices.Compact(terms), labelField: periods})
}

// Find returns a person's conversations that hold every word, the last used first. Nothing in the text is syntax.
// Unless before is empty, their last tasks are below that one.
func (h *History) Find(ctx context.Context, ownerID, text, before string, limit int) ([]Found, error) {
	wanted := spellings(text)
	if len(wanted) == 0 {
		return nil, nil
	}
	select {
	case <-h.built:
	case <-ctx.Done():
	case <-time.After(indexPatience):
	}
	if err := h.update(ctx); err != nil {
		return nil, err
	}
	v, err := h.index.view(ownerID)
	if err != nil {
		return nil, err
	}
	defer v.Close()
	descent := descent{view: v, store: h.store, before: before, limit: limit}
	if descent.words, err = v.everyWord(wanted); err != nil {
		return nil, err
	}
	if err := descent.into(ctx, ""); err != nil || len(descent.ids) == 0 {
		return nil, err
	}
	talks, err := h.store.Talks(ctx, descent.ids)
	slices.SortFunc(talks, func(a, b Talk) int { return strings.Compare(b.LastTaskID, a.LastTaskID) })
	found := make([]Found, len(talks))
	for i, talk := range talks {
		found[i] = Found{talk.ID, talk.excerpt(wanted)}
	}
	return found, err
}

func (v view) everyWord(wanted []spelling) ([]query.Query, error) {
	var every []query.Query
	for _, word := range wanted {
		terms, err := v.startingWith(textField, word.folded, maxBeginnings)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(terms, word.term) {
			terms = append(terms, word.term)
		}
		every = append(every, v.anyOf(textField, append(terms, word.compounds...)))
	}
	return every, nil
}

// descent finds the latest matches without visiting them all, as sorting in Bleve would. A period with many matches is
// split into shorter ones, of which only the latest are needed.
type descent struct {
	view
	store  HistoryStore
	words  []query.Query
	before string
	limit  int
	ids    []string
}

func (d *descent) into(ctx context.Context, start string) error {
	conditions, most := slices.Clone(d.words), sortedAtOnce
	if start != "" {
		conditions = append(conditions, d.term(labelField, period(len(start), start), 0))
	}
	if len(start) == periodDigits {
		most = maxInOnePeriod
	}
	matches, err := d.some(ctx, query.NewConjunctionQuery(conditions), most)
	if err != nil || len(matches) == 0 {
		return err
	}
	if len(matches) == sortedAtOnce && len(start) < periodDigits {
		return d.intoParts(ctx, start)
	}
	among := make([]string, len(matches))
	for i, match := range matches {
		among[i] = match.ID
	}
	ids, err := d.store.LastUsed(ctx, d.ownerID, among, d.before, d.limit-len(d.ids))
	d.ids = append(d.ids, ids...)
	return err
}

func (d *descent) intoParts(ctx context.Context, start string) error {
	const hexDigits = 16
	parts, err := d.startingWith(labelField, period(len(start)+1, start), hexDigits)
	for _, label := range slices.Backward(parts) {
		if err != nil || len(d.ids) == d.limit {
			break
		}
		if _, part, _ := strings.Cut(label, " "); d.before == "" || part < d.before {
			err = d.into(ctx, part)
		}
	}
	return err
}

// excerpt shows the last of the words that the title lacks.
func (t Talk) excerpt(wanted []spelling) string {
	for _, word := range slices.Backward(wanted) {
		if placeOf(word, t.Title) >= 0 {
			continue
		}
		for _, text := range t.Texts {
			at := placeOf(word, text)
			if at < 0 {
				continue
			}
			return words.Shorten(leadUpTo(text[:at])+text[at:], excerptRunes)
		}
	}
	return ""
}

// leadUpTo keeps the last few words of what comes before a match.
func leadUpTo(before string) string {
	fields := strings.SplitAfter(strings.ReplaceAll(before, "\n", " "), " ")
	lead := []rune(strings.Join(fields[max(len(fields)-excerptLead-1, 0):], ""))
	kept := string(lead[max(len(lead)-excerptRunes/2, 0):])
	if len(kept) < len(before) {
		return "… " + kept
	}
	return kept
}

// placeOf is -1 if the text lacks the word.
func placeOf(word spelling, text string) int {
	for _, t := range spellings(text) {
		if word.finds(t) {
			return t.start
		}
	}
	return -1
}
