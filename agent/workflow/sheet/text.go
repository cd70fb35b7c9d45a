package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"errand/internal/failure"
)

var (
	separatorLine = regexp.MustCompile(`(?i)^"?sep=(.)"?\n`)
	codeFence     = regexp.MustCompile("(?s)^\\s*```\\w*\n(.*)\n```\\s*$")
	controlCode   = regexp.MustCompile(`[\x00-\x08\x0e-\x1f]`)
	separators    = map[rune]*failure.Failure{'\t': byTabs.New(), ';': bySemicolons.New(), ',': byCommas.New(), '|': byBars.New()}
	lineEnds      = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
	hardSpace     = regexp.MustCompile(`\d(\x{A0}\d{3})+|\x{A0}`)
)

// typable gives a text the line ends, spaces and accents that a keyboard would. A number's thousands stay as written.
func typable(text string) string {
	text = lineEnds.Replace(norm.NFC.String(text))
	if !strings.Contains(text, "\u00A0") {
		return text
	}
	return hardSpace.ReplaceAllStringFunc(text, func(found string) string {
		if found == "\u00A0" {
			return " "
		}
		return found
	})
}

func readText(data []byte, params []string, label string) (Sheet, error) {
	text, encoding, err := decodeWhole(data, label)
	if err != nil {
		return Sheet{}, err
	}
	text = typable(text)
	if fenced := codeFence.FindStringSubmatch(text); fenced != nil {
		text = "\n" + fenced[1]
	}
	if at := controlCode.FindStringIndex(text); at != nil {
		return Sheet{}, controlInText.New("line", lineAt(text, at[0]), "code", fmt.Sprintf("%U", text[at[0]]))
	}
	best, err := bestDivision(text, params)
	if err != nil {
		return Sheet{}, err
	}
	table, err := best.sheet(params)
	table.Encoding = encoding
	return table, err
}

func bestDivision(text string, params []string) (reading, error) {
	tried := []rune("\t;,|")
	if declared := separatorLine.FindStringSubmatch(text); declared != nil {
		tried = []rune(declared[1])
		text = "\n" + text[len(declared[0]):]
	}
	var readings []reading
	for _, separator := range tried {
		readings = append(readings, divide(text, separator, params))
	}
	slices.SortStableFunc(readings, func(a, b reading) int { return b.rank() - a.rank() })
	best := readings[0]
	if len(readings) > 1 && best.width > 1 && best.err == nil && best.separator != '\t' && readings[1].rank() == best.rank() {
		return best, twoSeparators.New("line", best.lines[0].number, "first", separators[best.separator], "second", separators[readings[1].separator], "sign", fmt.Sprintf("%c", best.separator))
	}
	return best, best.err
}

func divide(text string, separator rune, params []string) reading {
	r := reading{separator: separator}
	text = requoted(text, separator)
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = separator
	reader.FieldsPerRecord = -1
	reader.LazyQuotes = true
	for from := int64(0); len(r.lines) <= 2*MaxRows; from = reader.InputOffset() {
		cells, err := reader.Read()
		if err != nil {
			if !errors.Is(err, io.EOF) {
				r.err = err
			}
			break
		}
		number, _ := reader.FieldPos(0)
		// A stray quotation mark is taken as text, but one that opens a cell and never closes swallows the rows below.
		if written := strings.TrimSpace(text[from:reader.InputOffset()]); strings.Contains(written, "\n") && strings.Count(written, `"`)%2 == 1 {
			r.err = openQuote.New("line", number)
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(unguard(strings.TrimSpace(cells[i])))
		}
		if filled(cells) > 0 {
			r.lines = append(r.lines, line{number, cells})
		}
	}
	r.findHeader(params)
	return r
}
