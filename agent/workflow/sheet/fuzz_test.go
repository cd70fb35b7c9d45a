package sheet

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
)

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"name,mail\r\nAda,\"a,\"\"b\"\r\n", "sep=;\nTitle\nName;Mail;\nAda;;\nTotal;3", "```csv\nname|x\n1|2\n```", "\xff\xfen\x00\t\x00m\x00\n\x00a\x00\t\x00b\x00", "caf\xe9\n1",
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		table, err := Read(data, []string{"name", "mail"}, Options{})
		if err != nil {
			return
		}
		assert.NotEmpty(t, table.Rows)
		for _, row := range table.Rows {
			assert.Len(t, row, len(table.Columns))
			for _, cell := range row {
				assert.True(t, utf8.ValidString(cell))
			}
		}
		for _, column := range table.Mapping {
			assert.Less(t, column, len(table.Columns))
		}
	})
}
