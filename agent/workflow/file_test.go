package workflow

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The file is never edited: it stands for every export that somebody has kept.
func TestTheFirstFormatStaysReadable(t *testing.T) {
	data, err := os.ReadFile("testdata/format-1.json")
	require.NoError(t, err)
	file, err := Import(append([]byte("\uFEFF"), data...))
	require.NoError(t, err)
	assert.JSONEq(t, string(data), string(Workflow{Name: file.Name, Definition: file.Definition}.Export()))

	for change, complaint := range map[[2]string]string{
		{`"format": 1`, `"format": 2`}:                    "update Errand",
		{`errand-workflow`, `other`}:                      "not a workflow",
		{`"limit": 9,`, `"limit": 9`}:                     "line 59 is not valid JSON",
		{`"limit": 9`, `"limit": "9"`}:                    "cannot be a JSON string",
		{`"do": "extract"`, `"do": "run"`}:                `step 3.1 does "run"`,
		{`https://shop.example/login`, `javascript:void`}: "not an http or https address",
	} {
		_, err := Import([]byte(strings.Replace(string(data), change[0], change[1], 1)))
		assert.ErrorContains(t, err, complaint)
	}
}
