package workflow

import (
	"slices"
	"strings"

	"errand/internal/words"
)

// setting holds the words of what a task did and where, which its goal may use without speaking of any row.
type setting struct{ places, entered string }

func (r *rule) surroundings() (about setting) {
	places := slices.Concat(r.table.Columns, []string{r.table.Name})
	var entered []string
	for _, action := range r.actions {
		if action.scene != nil {
			places = append(places, action.scene.Title, words.Unescape(action.scene.URL))
		}
		if !action.shows(r.table) || len(rowsWith(r.table, action.element())) == 0 || meaningOf(action.element()).Twins > 0 {
			places = append(places, action.element().Name, action.Label)
		}
		if action.Do.spec().enters && r.gave(action.Value) {
			entered = append(entered, action.Value)
		}
	}
	about.places = strings.Join(slices.DeleteFunc(places, r.isFlagHeading), "\n")
	about.entered = strings.Join(entered, "\n")
	return about
}

// isFlagHeading reports whether a goal that names a column may mean only the rows that are marked in it.
func (r *rule) isFlagHeading(heading string) bool {
	x := slices.Index(r.table.Columns, heading)
	return x >= 0 && !slices.ContainsFunc(cellsUnder(r.table, x), func(cell string) bool { return !slices.Contains(flagCells, plain(cell)) })
}

// mentions lets no page account for a number, which may be how many rows are meant.
func (about setting) mentions(word string) bool {
	return words.Holds(about.entered, word) || !hasDigit(word) && hasStem(about.places, singular(word))
}

func singular(word string) string {
	if len(word) > shortestTelling {
		return strings.TrimSuffix(word, "s")
	}
	return word
}

func hasStem(text, word string) bool { return words.Holds(text, word) || words.Holds(text, word+"s") }
