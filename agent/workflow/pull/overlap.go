package pull

import (
	"regexp"
	"slices"
)

// entry is a row of a pull.
type entry struct {
	cells []string
	text  string
	id    string // may be empty
	slid  bool   // it begins a page with what ended the page before
}

func entriesOf(page Page) []entry {
	entries := make([]entry, len(page.Rows))
	for i, cells := range page.Rows {
		entries[i] = entry{cells: cells, text: RowText(cells)}
		if len(page.IDs) == len(page.Rows) {
			entries[i].id = page.IDs[i]
		}
	}
	return entries
}

func (e entry) mayBe(other entry) bool {
	return e.text == other.text && (e.id == other.id || e.id == "" || other.id == "")
}

// addPages adds the rows of one pull. A row comes twice where a list grows in place, or shifts between two pages.
// But two rows may also be equal, so one is dropped only if its id, its number or the stated total speaks for that.
func (j *Joined) addPages(pages []Page) {
	var all, before []entry
	had := map[[2]string]bool{}
	for _, page := range pages {
		shown := entriesOf(page)
		fresh := beyond(shown, before)
		kept := len(shown) - len(fresh)
		if !page.Scrolled && (len(shown) <= len(before) || kept*2 <= len(before)) {
			fresh = slices.Clone(shown)
		}
		j.Gap = j.Gap || page.Scrolled && kept == 0
		fresh = slices.DeleteFunc(fresh, func(e entry) bool { return e.id != "" && had[[2]string{e.id, e.text}] })
		for i := range overlap(all, fresh) {
			fresh[i].slid = true
		}
		for _, e := range fresh {
			had[[2]string{e.id, e.text}] = true
		}
		all = append(all, fresh...)
		before = shown
	}
	least, most := Totals(pages)
	steady := slices.DeleteFunc(slices.Clone(all), func(e entry) bool { return e.slid })
	shifted := least > 0 && len(steady) >= least || least == 0 && areNumbered(steady)
	if shifted && (least == 0 || most > least || len(all) > most) {
		all = steady
	}
	j.Doubtful += len(all) - len(steady)
	for _, e := range all {
		j.Rows = append(j.Rows, e.cells)
	}
}

// beyond returns the rows that were not shown before, counting equal ones.
func beyond(shown, before []entry) []entry {
	byID := len(shown) > 0 && len(before) > 0 && shown[0].id != "" && before[0].id != ""
	key := func(e entry) string {
		if byID {
			return e.id
		}
		return e.text
	}
	left := map[string]int{}
	for _, e := range before {
		left[key(e)]++
	}
	return slices.DeleteFunc(slices.Clone(shown), func(e entry) bool {
		left[key(e)]--
		return left[key(e)] >= 0
	})
}

// overlap is how many rows end the upper ones and begin the lower ones.
func overlap(upper, lower []entry) int {
	for size := min(len(upper), len(lower)); size > 0; size-- {
		if slices.EqualFunc(upper[len(upper)-size:], lower[:size], entry.mayBe) {
			return size
		}
	}
	return 0
}

// Totals returns the least and the most that the pages say their list holds, or zeros.
func Totals(pages []Page) (least, most int) {
	for _, page := range pages {
		if page.Total > 0 && (least == 0 || page.Total < least) {
			least = page.Total
		}
		most = max(most, page.Total)
	}
	return least, most
}

var recordNumber = regexp.MustCompile(`^(#|\pL+[-_ #]?)?\d+$|^\pL+[-_ #]?\d+(-\d+)+$`)

// areNumbered reports whether the first column that varies gives each row a number of its own, such as INV-12.
func areNumbered(entries []entry) bool {
	for column := 0; len(entries) > 1 && column < len(entries[0].cells); column++ {
		values := map[string]bool{}
		numbered := true
		for _, e := range entries {
			values[e.cells[column]] = true
			numbered = numbered && recordNumber.MatchString(e.cells[column])
		}
		if len(values) > 1 {
			return numbered && len(values) == len(entries)
		}
	}
	return false
}
