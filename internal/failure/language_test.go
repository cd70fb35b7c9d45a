package failure

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSay(t *testing.T) {
	french := Language{
		"quoted": "« {words} »", "flow.kind.click": "Cliquer",
		"failure.test_step": "Étape {number} : {cause}", "failure.test_missing": "{name} manque en page {page}.",
		"failure.quotation": "« {words} » (en anglais)", "failure.network_reset": "{changed}",
	}
	lost := missing.New("name", Quoted("{page}"), "page", 2)
	click := missing.New("name", "click Save", "name_json", `{"do":"click","target":{"name":"Save"}}`, "page", 1)
	for want, failure := range map[string]*Failure{
		"Étape 3 : « {page} » manque en page 2.":       atStep.New("number", 3, "cause", lost),
		"Étape 3 : « zip: bad » (en anglais)":          atStep.New("number", 3, "cause", errors.New("zip: bad")),
		"Cliquer « Save » manque en page 1.":           click,
		"A page's words. « {page} » manque en page 2.": Text("A page's words. "+lost.Message, Phrases{lost}),
		"the connection was cut":                       networkCut.New(),
	} {
		assert.Equal(t, want, french.Say(failure))
	}
}
