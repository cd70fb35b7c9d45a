package sheet

import (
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
		"clean":          "name,unit_price\nZoë,\"1,50\"\nBo,007\n",
		"fenced":         "```csv\n" + tabs + "```\n",
		"pasted":         tabs,
		"UTF-16":         marked,
		"UTF-16, no BOM": unmarked,
		"semicolons":     "\uFEFFNAME;UNIT PRICE\rZoë;1,50\rBo;007",
		"Windows-1252":   "sep=;\r\nname;unit_price\r\nZo\xeb;1,50\r\nBo;007\r\n",
		"title, blanks":  "Prices, May;;\n;;\n;name;unit_price\n\n; Zoë ;1,50\n;;\n;Bo;007\n",
	} {
		table, err := Read([]byte(text), params)
		require.NoError(t, err, name)
		assert.Equal(t, [][]string{{"Zoë", "1,50"}, {"Bo", "007"}}, table.Rows, name)
		assert.Equal(t, map[string]int{"name": 0, "unit_price": 1}, table.Mapping, name)
	}
}

func TestAColumnMayHoldCommas(t *testing.T) {
	table, err := Read([]byte("name\nLovelace, Ada\n5\" nail\n"), params)
	require.NoError(t, err)
	assert.Equal(t, [][]string{{"Lovelace, Ada"}, {`5" nail`}}, table.Rows)
}

func TestWhatIsUnclearIsNamed(t *testing.T) {
	for text, cause := range map[string]string{
		"a;b,c\n1;2,3\n":                    "semicolons or by commas",
		"name,unit_price\nZoë,1,50\n":       "line 2 has 3 cells",
		"name,unit_price\n\"Zoë,1\nBo,2\n":  "line 2 is never closed",
		"name,Name,unit_price\nZoë,Bo,1\n":  `two columns on line 1 are named "Name"`,
		"name,unit_price\n":                 "no row below the header",
		"name,unit_price\nBo,2\nTotal,2\n":  "line 3 begins with",
		"name,unit_price\n,$\nBo,2\n":       "line 2 holds only signs",
		"name\nBo\n\x1b[32mCy\n":            "line 3 holds the control code U+001B",
		"\n\n":                              "empty",
		"PK\x03\x04 the rest of a workbook": "save it as CSV",
	} {
		_, err := Read([]byte(text), params)
		assert.ErrorContains(t, err, cause)
	}
}
