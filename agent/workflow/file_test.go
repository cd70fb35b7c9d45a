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
	retyped, err := Import([]byte(strings.NewReplacer(`"format": 1`, `"format": 1.0`, "Pull the", `Pull\n\u0000the`).Replace(string(data))))
	require.NoError(t, err)
	assert.Equal(t, file, retyped)

	for change, complaint := range map[[2]string]string{
		{`"format": 1`, `"format": 3`}:                    "update Errand",
		{`"value": "${user}"`, `"value": "${usr}"`}:       "${usr} stands for no parameter",
		{`"format": 1`, `"format": "1"`}:                  `"format" must be a number`,
		{`"skip"`, `"skipp"`}:                             `unknown field "skipp"`,
		{`errand-workflow`, `other`}:                      "not a workflow",
		{`"limit": 9,`, `"limit": 9`}:                     "line 59 is not valid JSON",
		{`"limit": 9`, `"limit": "9"`}:                    `"steps.limit" cannot be a JSON string`,
		{`"do": "extract"`, `"do": "run"`}:                `step 3.1 does "run"`,
		{`https://shop.example/login`, `javascript:void`}: "not an http or https address",
	} {
		_, err := Import([]byte(strings.Replace(string(data), change[0], change[1], 1)))
		assert.ErrorContains(t, err, complaint)
	}
}
