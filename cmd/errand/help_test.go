package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryCommandHasAnExampleThatParses(t *testing.T) {
	t.Setenv("ERRAND_DATA_DIR", t.TempDir())
	shown := map[string]bool{}
	for _, example := range examples {
		var args []string
		for _, word := range regexp.MustCompile(`(?:"[^"]*"|\S)+`).FindAllString(regexp.MustCompile(` [<>] .*`).ReplaceAllString(example, ""), -1)[1:] {
			args = append(args, strings.ReplaceAll(word, `"`, ""))
		}
		traced, err := kong.Trace(new(commands).parser(t.Context()), args)
		require.NoError(t, err)
		require.NoError(t, traced.Error, example)
		shown[traced.Selected().FullPath()] = true
	}
	for _, command := range new(commands).parser(t.Context()).Model.Leaves(true) {
		assert.True(t, shown[command.FullPath()], command.FullPath())
	}
}

func TestCompletion(t *testing.T) {
	root := new(commands).parser(t.Context()).Model.Node
	for line, wanted := range map[string]string{
		"errand sch":                         "schedule",
		"errand comp":                        "completion",
		"errand task ":                       "list show follow stop continue",
		"errand task --url stop l":           "list",
		"errand run --mode a":                "assistive autonomous",
		"errand serve --tls":                 "--tls-cert --tls-key",
		"errand browser --head":              "--headless",
		"errand completion ":                 "bash zsh fish powershell",
		"errand backend add --context-tok":   "--context-tokens",
		"errand workflow import ./workflows": "",
	} {
		assert.Equal(t, wanted, strings.Join(completions(root, line), " "), line)
	}
}
