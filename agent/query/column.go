package query

import (
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	"errand/agent/browser"
	"errand/agent/workflow/formula/amount"
	"errand/agent/workflow/formula/dates"
	"errand/internal/words"
)

// column is a column's amounts, or its dates as seconds.
type column struct {
	name    string
	values  map[int]float64 // by row, of the cells that could be read
	dated   bool
	mark    string   // the decimal one, where a cell left that open
	caveats []string // for the model
}

func (c column) has(row int) bool {
	_, read := c.values[row]
	return read
}

// columnNamed takes a column's name, or a part of only one name.
func columnNamed(table browser.Table, name string) (int, error) {
	var near []int
	wanted := words.Plain(name)
	for i, own := range table.Columns {
		known := words.Plain(own)
		switch {
		case own == name && name != "", known == wanted && wanted != "":
			return i, nil
		case wanted != "" && known != "" && (strings.Contains(words.Padded(own), " "+wanted) || strings.Contains(words.Padded(name), " "+known)):
			near = append(near, i)
		}
	}
	if len(near) == 1 {
		return near[0], nil
	}
	return 0, fmt.Errorf("there is no one column %.40q. The table begins:\n%s", name, strings.Join(linesOf(table, firstRows(table)), "\n"))
}

var (
	figures      = regexp.MustCompile(`\d(?:[\d.,' ]*\d)?`)
	currencySign = regexp.MustCompile(`\p{Sc}`)
)

// readColumn reads the cells that have a digit as amounts, or all that are not blank as dates.
func readColumn(table browser.Table, at int, now time.Time) (column, error) {
	texts := map[int]string{}
	for row := range table.Rows {
		if text := cell(table, row, at); len(words.Split(text)) > 0 {
			texts[row] = text
		}
	}
	c := readAmounts(texts)
	if len(c.values)*2 <= len(texts) {
		var err error
		c, err = readDates(texts, now)
		if err != nil || len(texts) == 0 {
			return c, fmt.Errorf("the column %q holds neither amounts nor dates that code is sure of. Ask for the list", table.Columns[at])
		}
	}
	c.name = table.Columns[at]
	return c, nil
}

func readDates(texts map[int]string, now time.Time) (column, error) {
	c := column{values: map[int]float64{}, dated: true}
	var rows []int
	var all []string
	for row, text := range texts {
		rows = append(rows, row)
		all = append(all, text)
	}
	read, err := dates.ReadAll(all, now)
	for i, date := range read {
		c.values[rows[i]] = float64(date.Unix())
	}
	return c, err
}

func readAmounts(texts map[int]string) column {
	texts = withoutUnit(texts)
	c := amountsBy(texts, "")
	point, comma := amountsBy(texts, "."), amountsBy(texts, ",")
	unsure := slices.DeleteFunc(slices.Sorted(maps.Keys(texts)), func(row int) bool { return c.has(row) || !point.has(row) || !comma.has(row) })
	if len(unsure) > 0 {
		row := unsure[0]
		// Other cells may tell the mark. If none does, three digits after it are more often thousands.
		c = comma
		if len(point.values) > len(comma.values) || len(point.values) == len(comma.values) && point.values[row] > comma.values[row] {
			c = point
		}
		if len(point.values) == len(comma.values) {
			c.caveats = append(c.caveats, fmt.Sprintf("%q was read as %s.", texts[row], amount.Print(c.values[row])))
		}
	}
	var signs []string
	for row := range c.values {
		if sign := currencySign.FindString(texts[row]); sign != "" && !slices.Contains(signs, sign) {
			signs = append(signs, sign)
		}
	}
	if len(signs) > 1 {
		slices.Sort(signs)
		c.caveats = append(c.caveats, "The column mixes currencies, which were not converted: "+strings.Join(signs, " "))
	}
	return c
}

func amountsBy(texts map[int]string, mark string) column {
	c := column{values: map[int]float64{}, mark: mark}
	for row, text := range texts {
		if value, err := amount.Read(text, mark); err == nil {
			c.values[row] = value
		}
	}
	return c
}

// withoutUnit takes off a word that follows every figure, as in "12 comments". With "GB" beside "MB" it stays.
func withoutUnit(texts map[int]string) map[int]string {
	bare := map[int]string{}
	units := map[string]bool{}
	for row, text := range texts {
		bare[row] = text
		places := figures.FindAllStringIndex(text, -1)
		if len(places) == 1 && strings.HasPrefix(text[places[0][1]:], " ") {
			bare[row] = text[:places[0][1]]
			units[strings.TrimSuffix(words.Fold(text[places[0][1]:]), "s")] = true
		} else if len(places) > 0 {
			return texts
		}
	}
	if len(units) != 1 {
		return texts
	}
	for unit := range units {
		if strings.ContainsAny(unit, "()-") || len(strings.Fields(unit)) > 1 { // a sign, or "days ago"
			return texts
		}
	}
	return bare
}

// isTotal reports whether a row is the table's last, lacks a cell that the row before it has or says "total", and
// holds the sum of the others.
func (c column) isTotal(table browser.Table, row int) bool {
	if c.dated || row != len(table.Rows)-1 || row < 2 {
		return false
	}
	apart := strings.Contains(words.Padded(strings.Join(table.Rows[row], " ")), " total")
	for i := range table.Columns {
		apart = apart || cell(table, row, i) == "" && cell(table, row-1, i) != ""
	}
	others := -c.values[row]
	for _, value := range c.values {
		others += value
	}
	return apart && math.Abs(others-c.values[row]) < 0.005
}
