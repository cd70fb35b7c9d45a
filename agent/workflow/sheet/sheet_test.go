package sheet

import (
	"encoding/csv"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

var params = []string{"name", "unit_price"}

func TestEveryWayOfSavingGivesTheSameRows(t *testing.T) {
	const tabs = "Name\tUnit price\r\nZoë\t1,50\r\nBo\t007\r\n"
	marked, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tabs)
	unmarked, _ := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewEncoder().String(tabs)
	for name, text := range map[string]string{
		"UTF-16, no BOM": unmarked,
		"clean":          "name,unit_price\nZoë,\"1,50\"\nBo,007\n",
		"fenced":         "```csv\n" + tabs + "```\n",
		"pasted":         tabs,
		"UTF-16":         marked,
		"semicolons":     "\uFEFFNAME;UNIT PRICE\rZoë;1,50\rBo;007",
		"Windows-1252":   "sep=;\r\nname;unit_price\r\nZo\xeb;1,50\r\nBo;007\r\n",
		"title, blanks":  "Prices, May;;\n;;\n;name;unit_price\n\n; Zoë ;1,50\n;;\n;Bo;007\n",
	} {
		table, err := Read([]byte(text), params, Options{})
		require.NoError(t, err, name)
		assert.Equal(t, [][]string{{"Zoë", "1,50"}, {"Bo", "007"}}, table.Rows, name)
		assert.Equal(t, map[string]int{"name": 0, "unit_price": 1}, table.Mapping, name)
	}
}

func TestAColumnMayHoldCommas(t *testing.T) {
	table, err := Read([]byte("name\nLovelace, Ada\n5\" nail\n"), params, Options{})
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"Lovelace, Ada"}, {`5" nail`}}, table.Rows)
}

func TestWhatIsUnclearIsNamed(t *testing.T) {
	for text, cause := range map[string]string{
		"a;b,c\n1;2,3\n":                   "semicolons or by commas",
		"name,unit_price\nZoë,1,50\n":      "line 2 has 3 cells",
		"name,unit_price\n\"Zoë,1\nBo,2\n": "line 2 is never closed",
		"name,Name,unit_price\nZoë,Bo,1\n": `two columns on line 1 are named "Name"`,
		"name,unit_price\n":                "no row below the header",
		"name,unit_price\nBo,2\nTotal,2\n": "line 3 begins with",
		"name,unit_price\n,$\nBo,2\n":      "line 2 holds only signs",
		"name\nBo\n\x1b[32mCy\n":           "line 3 holds the control code U+001B",
		"\n\n":                             "empty",
		"Asked for\npost\nname\n":          "line 1 or line 3 could be the header",
	} {
		_, err := Read([]byte(text), params, Options{})
		assert.ErrorContains(t, err, cause)
	}
}

func TestCellsStayInTheirRows(t *testing.T) {
	for text, rows := range map[string][][]string{
		"name\tcity\n\"Bob\" Smith\tLeeds\nJim \"Red\"\tHull\n":  {{`"Bob" Smith`, "Leeds"}, {`Jim "Red"`, "Hull"}},
		"name,city\n\"Bob\" Smith,Leeds\nJim \"Red\",Hull\n":     {{`"Bob" Smith`, "Leeds"}, {`Jim "Red"`, "Hull"}},
		"name\tcity\nAnn\t\"\nBo\t\"\n":                          {{"Ann", `"`}, {"Bo", `"`}},
		"name\tcity\n\"Ann\n\"\"A\"\"\"\tYork\n":                 {{"Ann\n\"A\"", "York"}},
		"name;city\nAda\u00A0Lee;1\u00A0200,50\n":                {{"Ada Lee", "1\u00A0200,50"}},
		"name, city\n \"Lee, Ann\" , York\n":                     {{"Lee, Ann", "York"}},
		"Guest,Asked for\nAda,name\nBo,post\n":                   {{"Ada", "name"}, {"Bo", "post"}},
		"Made,Monday,\nname,street,city\nAda,Mill Lane,London\n": {{"Ada", "Mill Lane", "London"}},
	} {
		table, err := Read([]byte(text), params, Options{})
		require.NoError(t, err, text)
		assert.Equal(t, rows, table.Rows, text)
	}
}

func TestReadingCostsNoMoreForACellOfAWideTable(t *testing.T) {
	cost := func(columns int) float64 {
		data := []byte("name" + strings.Repeat(",h", columns) + strings.Repeat("\nAda"+strings.Repeat(",x", columns), 200))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read(data, params, Options{})
		runtime.ReadMemStats(&after)
		require.NoError(t, err)
		return float64(after.TotalAlloc-before.TotalAlloc) / float64(columns)
	}
	assert.Less(t, cost(400), 2*cost(20))
}

func TestOnlyWhatCouldBeAFormulaIsGuarded(t *testing.T) {
	for _, text := range []string{
		"-$1,200.00", "-12,50 €", "-0.5 %", "-1 200,50 zł", "-R$ 12,00", "+3.5%", "-.5", "+1 415 555 0100", "+1 (415) 555-0100", "-", "it's",
	} {
		assert.Equal(t, text, Guard(text))
	}
	for _, text := range []string{"=1", "-1+2", "+1-415-555", "-R$12", "-A1", "-1 A1", "- item", "@ada", "-1|cmd", "'=1"} {
		assert.Equal(t, "'"+text, Guard(text))
	}
}

func TestAGuardedCellIsReadAsItWas(t *testing.T) {
	for _, text := range []string{"=1+1", "@ada", "-A1", "'=1", "'quoted'", "a;=1", "a;'=1", "list:\n- one\n- two", "-12,50 €"} {
		var file strings.Builder
		require.NoError(t, csv.NewWriter(&file).WriteAll([][]string{{"name", "unit_price"}, {Guard(text), "1"}}))
		table, err := Read([]byte(file.String()), params, Options{})
		require.NoError(t, err, text)
		assert.Equal(t, text, table.Rows[0][0])
	}
}

func TestTheEncodingIsFoundOrNamed(t *testing.T) {
	filler := strings.Repeat("Ada\n", 500)
	for _, file := range []struct{ text, label, last, encoding string }{
		{"name\nZoë", "", "Zoë", "utf-8"},
		{"name\n" + filler + "Zoë\n", "", "Zoë", "utf-8"},
		{"name\n" + filler + "Zo\xeb \x80\n", "", "Zoë €", "windows-1252"},
		{"name\n\xc8\xe2\xe0\xed\n", "cp1251", "Иван", "windows-1251"},
		{"n\x00\n\x00\x2f\x04", "utf-16le", "Я", "utf-16le"},
		{"n\x00a\x00m\x00e\x00\n\x00\x2f\x04\x3d\x04", "", "Ян", "utf-16le"},
		{"name\nZoë <meta charset=latin1>\n", "", "Zoë <meta charset=latin1>", "utf-8"},
		{"\uFEFFname\nZoë\n", "latin1", "Zoë", "utf-8"},
	} {
		table, err := Read([]byte(file.text), params, Options{Encoding: file.label})
		require.NoError(t, err, file.last)
		assert.Equal(t, file.last, table.Rows[len(table.Rows)-1][0])
		assert.Equal(t, file.encoding, table.Encoding)
	}
	for cause, file := range map[string]struct{ text, label string }{
		`no encoding is called "ansi"`: {"name\nAda\n", "ansi"},
		"line 2 is not valid utf-8":    {"name\nZo\xeb\n", "utf-8"},
		"line 503 is not valid utf-8":  {"name\nZoë\n" + filler + "Zo\xeb\n", ""},
		"such as utf-16le":             {"n\x00\n\x00a\x00", ""},
	} {
		_, err := Read([]byte(file.text), params, Options{Encoding: file.label})
		assert.ErrorContains(t, err, cause)
	}
}
