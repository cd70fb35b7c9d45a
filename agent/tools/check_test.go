package tools

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryBrowserToolHasAllItsParts(t *testing.T) {
	require.NoError(t, Browser(nil).Check())

	for part, remove := range map[string]func(*Tool){
		"Does":   func(tool *Tool) { tool.Does = nil },
		"Verb":   func(tool *Tool) { tool.Verb = "" },
		"Record": func(tool *Tool) { tool.Record = Recording{} },
		"Run":    func(tool *Tool) { tool.Run = nil },
	} {
		tool, _ := Browser(nil).Find(Click)
		remove(&tool)
		assert.ErrorContains(t, Set{tool}.Check(), part)
	}
}

func TestAToolThatDoesNotSayWhatItDoesMayDoAnything(t *testing.T) {
	behaviour, err := Tool{Risk: Medium, Acts: true}.Behaviour(nil)
	require.NoError(t, err)
	assert.True(t, behaviour.RunsSteps)
}
