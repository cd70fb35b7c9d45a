package workflow

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"errand/agent/tools"
)

func TestEveryKindHasAllItsParts(t *testing.T) {
	seen := map[Kind]bool{}
	for _, spec := range kinds {
		t.Run(string(spec.Kind), func(t *testing.T) {
			assert.False(t, seen[spec.Kind], "it is defined twice")
			seen[spec.Kind] = true
			assert.NotEmpty(t, spec.Words)
			assert.Equal(t, spec.Target == Required, strings.Contains(spec.Words, "{target}"), "its words name its target")
			assert.False(t, spec.tool == "" && spec.begin == nil, "it calls a tool or steers the run")
			assert.False(t, spec.Holds && spec.end == nil, "it says what follows its own steps")
			assert.False(t, spec.Repeats && !spec.Holds, "it has steps to repeat")
			assert.False(t, spec.Addable && (spec.Target == Required || spec.Value == Required), "an empty one is valid")
			if spec.tool == "" {
				return
			}
			tool, known := tools.Browser(nil).Find(spec.tool)
			assert.True(t, known, "its tool exists")
			takes := slices.ContainsFunc(tool.Params, func(param tools.Param) bool { return param.Name == spec.valueArg })
			assert.True(t, takes || spec.valueArg == "", "its tool takes its value")
			assert.True(t, spec.Value == "" || takes || spec.arguments != nil, "its value is used")
		})
	}
}

func TestEveryRecordedToolIsPlayedByAKind(t *testing.T) {
	field := button(1, "Name", meaning{})
	done := tools.Done{
		Args:     tools.Args{"url": "https://a.example", "direction": "down", "fields": []tools.Args{{}}},
		Elements: elements{field, field},
	}
	for _, tool := range tools.Browser(nil) {
		if tool.Record.Steps == nil {
			continue
		}
		steps, err := tool.Record.Steps(done)
		assert.NoError(t, err, tool.Name)
		assert.NotEmpty(t, steps, tool.Name)
		for _, step := range steps {
			assert.NotEmpty(t, Kind(step.Kind).spec().tool, "%s is recorded as %q, which is no kind", tool.Name, step.Kind)
		}
	}
}
