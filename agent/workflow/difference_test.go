package workflow

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func typing(value string) Step { return Step{Do: Fill, Target: &Target{Role: "textbox"}, Value: value} }

func TestARemovedStepLeavesNoParameter(t *testing.T) {
	save := Step{Do: Press, Value: "Enter", Effect: &Effect{Shows: []string{"Saved ${town}", "Saved ${name}"}}}
	before := Definition{
		Params: []Parameter{{Name: "name"}, {Name: "town"}, {Name: "spare"}},
		Steps:  []Step{typing("${name}"), typing("${town}"), save},
	}
	edited := Definition{Params: before.Params, Steps: []Step{typing("${name}"), save}}.WithoutOrphans(before)
	assert.Equal(t, []Parameter{{Name: "name"}, {Name: "spare"}}, edited.Params)
	assert.Equal(t, []string{"Saved ${name}"}, edited.Steps[1].Effect.Shows)
}

func TestAVersionShowsEveryDifference(t *testing.T) {
	version := func(start, name string, steps ...Step) Version {
		return Version{Definition: Definition{StartURL: start, Params: []Parameter{{Name: "name", Default: name}}, Steps: steps}}
	}
	latest := version("https://b.test", "Bo", typing("a"), typing("c"))
	latest.Compare(version("https://a.test", "Ada", typing("a"), typing("b")))
	assert.Equal(t, []StepChange{{Step: typing("b"), Number: "2"}, {Added: true, Step: typing("c"), Number: "2"}}, latest.Changes)
	assert.Equal(t, []ValueChange{{"", "https://a.test", "https://b.test"}, {"name", "Ada", "Bo"}}, latest.ValueChanges)
}

func TestAValueInAnAddress(t *testing.T) {
	definition := Definition{
		StartURL: "${page}", Params: []Parameter{{Name: "page", Default: "https://a.test/x?y=1"}, {Name: "id", Default: "7"}},
		Steps: []Step{{Do: Open, Value: "https://a.test/items/${id}/edit?from=${id}"}},
	}
	require.NoError(t, definition.Check())
	values, err := definition.Values(Values{"id": "../a"})
	require.NoError(t, err)
	assert.Equal(t, "https://a.test/x?y=1", values.inAddress(definition.StartURL))
	assert.Equal(t, "https://a.test/items/..%2Fa/edit?from=..%2Fa", values.inAddress(definition.Steps[0].Value))

	_, err = definition.Values(Values{"id": ".."})
	assert.ErrorContains(t, err, `${id} cannot be ".."`)
	_, err = definition.Values(Values{"page": "about:blank"})
	assert.ErrorContains(t, err, "not an http or https address")
}
